//! The CSV file with a row for each bot in each game. It grows as the run goes on, and `run.json`
//! says how much of it counts.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use wbw_engine::Discard;

use super::{Permission, refuse_file_of_round};
use crate::disk;
use crate::model::{BotRecord, Error, Finished, InFile, PerGame, Result, usage};
use crate::text::{quoted_path, with_slashes};

const HEADER: &str = "game,name,score,turn,credits,splashes,hits,discards,fault\n";

pub struct PerGameFile {
    out: csv::Writer<File>,
    /// As the user knows it.
    path: PathBuf,
    written: PerGame,
}

/// The rows that a run in some folder has saved.
#[derive(Clone, Copy)]
pub struct SavedRows<'a> {
    pub folder: &'a Path,
    pub saved: &'a PerGame,
}

impl PerGameFile {
    /// Fails unless a new file may be made there.
    pub fn check_free(path: &Path, force: bool) -> Result {
        let shown = path.display();
        if path == Path::new("-") || (path.exists() && !path.is_file()) {
            Err(usage!("--per-game needs a plain file, so that a resumed run can go on with it"))
        } else if path.exists() && !force {
            Err(usage!("{shown} exists: add --force to replace it, or name another file"))
        } else {
            refuse_file_of_round(path)
        }
    }

    /// A file with no rows yet, for the run in `folder` that has this seed.
    pub fn create(path: &Path, folder: &Path, seed: u64) -> Result<Self> {
        disk::create_folder(path.parent().unwrap_or(Path::new("")))?;
        let mut file = File::create(path).writing(path)?;
        file.write_all(HEADER.as_bytes()).writing(path)?;
        let real = path.canonicalize().writing(path)?;
        // A file inside the run's folder moves with it.
        let inside = folder.canonicalize().ok().and_then(|folder| real.strip_prefix(folder).ok());
        if inside.is_none() {
            Permission::to_write(folder, seed, &real).grant()?;
        }
        let stored = inside.map_or(real.to_string_lossy().into(), with_slashes).into();
        let written = PerGame { path: stored, games: 0, bytes: 0, may_have_more: true };
        Ok(Self { out: csv_writer(file), path: path.into(), written })
    }

    /// Goes on from the last save, or starts again if the file is gone.
    pub fn reopen(rows: SavedRows<'_>, seed: u64) -> Result<Self> {
        let path = rows.path();
        if !path.exists() {
            return Self::create(&path, rows.folder, seed);
        }
        rows.open()?;
        let mut file = File::options().write(true).open(&path).writing(&path)?;
        file.set_len(rows.saved.bytes).writing(&path)?;
        file.seek(SeekFrom::End(0)).writing(&path)?;
        Ok(Self { out: csv_writer(file), path, written: rows.saved.clone() })
    }

    /// Whether the file at `path` has nothing but the start of these rows joined.
    pub fn is_start_of(path: &Path, parts: &[SavedRows<'_>]) -> Result<bool> {
        if !path.is_file() {
            return Ok(false);
        }
        let mut found = BufReader::new(disk::open(path)?).bytes();
        let mut agrees_with = |expected: &mut dyn Read| {
            let mut pairs = BufReader::new(expected).bytes().zip(&mut found);
            pairs.all(|pair| matches!(pair, (Ok(expected), Ok(found)) if expected == found))
        };
        let mut agrees = agrees_with(&mut HEADER.as_bytes());
        for part in parts {
            agrees = agrees && agrees_with(&mut part.open()?);
        }
        Ok(agrees && found.next().is_none())
    }

    /// How many games it has.
    pub fn games(&self) -> u64 {
        self.written.games
    }

    pub fn add(&mut self, game: &Finished, bots: &[BotRecord]) -> Result {
        for (bot, record) in game.records() {
            let discards: u32 = Discard::ALL.iter().map(|&cause| record.discarded(cause)).sum();
            let row = (
                game.game,
                &bots[bot].name,
                record.score(),
                record.turn,
                record.credits,
                record.splashes,
                record.hits,
                discards,
                record.fault.as_ref().map(|fault| fault.cause.key()),
            );
            self.out.serialize(row).map_err(|error| match error.into_kind() {
                csv::ErrorKind::Io(error) => Error::writing(&self.path, &error),
                other => unreachable!("every row has the same plain fields: {other:?}"),
            })?;
        }
        self.written.games += 1;
        Ok(())
    }

    /// Adds the rows of a shard.
    pub fn append(&mut self, rows: SavedRows<'_>) -> Result {
        let mut source = rows.open()?;
        let copied = self.out.flush().and_then(|()| io::copy(&mut source, &mut self.out.get_ref()));
        copied.writing(&self.path)?;
        self.written.games += rows.saved.games;
        Ok(())
    }

    /// Waits until the rows have reached the disk, and says what `run.json` should count.
    pub fn save(&mut self, is_playing: bool) -> Result<PerGame> {
        self.out.flush().writing(&self.path)?;
        let mut file = self.out.get_ref();
        file.sync_data().writing(&self.path)?;
        self.written.bytes = file.stream_position().writing(&self.path)?;
        self.written.may_have_more = is_playing;
        Ok(self.written.clone())
    }
}

fn csv_writer(file: File) -> csv::Writer<File> {
    csv::WriterBuilder::new().has_headers(false).from_writer(file)
}

impl SavedRows<'_> {
    pub fn path(self) -> PathBuf {
        self.folder.join(&self.saved.path)
    }

    /// Fails if the file lies outside the run's folder, at a path that this user never named for it.
    pub fn check_permission(self, seed: u64) -> Result {
        // Unlike a move, a write also follows a link at the end of its path.
        let path: PathBuf = self.path().components().collect();
        let is_inside = !disk::leads_out(self.folder, &self.saved.path) && !path.is_symlink();
        if is_inside || Permission::to_write(self.folder, seed, &self.path()).is_granted() {
            return Ok(());
        }
        Err(usage!(
            "the run writes its per-game rows outside its folder, to {}: name that file, or \
             another, with --per-game",
            quoted_path(&self.path())
        ))
    }

    /// The rows that count, if the file still looks as it was left.
    fn open(self) -> Result<impl Read + use<>> {
        let path = self.path();
        let changed = || {
            let path = path.display();
            usage!(
                "{path} has changed since the run wrote it: move it away, and --resume writes it again"
            )
        };
        if !path.is_file() {
            return Err(changed());
        }
        let PerGame { bytes, may_have_more, .. } = *self.saved;
        let mut file = disk::open(&path)?;
        let mut last = [0];
        let mut header = [0; HEADER.len()];
        let read = (file.seek(SeekFrom::Start(bytes.saturating_sub(1))))
            .and_then(|_| file.read_exact(&mut last))
            .and_then(|()| file.rewind())
            .and_then(|()| file.read_exact(&mut header));
        let has_more = file.metadata().is_ok_and(|it| it.len() > bytes) && !may_have_more;
        if read.is_err() || has_more || header != HEADER.as_bytes() || last != *b"\n" {
            return Err(changed());
        }
        Ok(file.take(bytes.saturating_sub(HEADER.len() as u64)))
    }
}
