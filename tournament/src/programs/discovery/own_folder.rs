//! Which folder around a bot's main file belongs to the bot.

use std::path::{Path, PathBuf};

use super::left_out::is_clutter;
use super::source::{Source, SourceKind};
use crate::disk::{self, extension, file_name};
use crate::programs::languages::common::Contents;

/// A bot's file becomes its whole folder, unless all that is there comes along with the file. That
/// folder is `outermost` or lies in it.
pub fn with_its_folder(bot: Source, outermost: &Path, base: &Path) -> Source {
    let main = Path::new(&bot.spec);
    let on_disk = base.join(main);
    let (SourceKind::Path(language), Some(parent)) = (&bot.kind, main.parent()) else {
        return bot;
    };
    if on_disk.is_dir() || on_disk.is_symlink() || main.ends_with("mod.rs") {
        return bot;
    }
    let outer = outer_folder_in_use(main, outermost, base);
    if outer.is_none() && needs_no_folder(&bot, parent, base) {
        return bot;
    }
    let folder = outer.unwrap_or(parent);
    let main_file = main.strip_prefix(folder).unwrap_or(main).into();
    let kind = SourceKind::Folder { main_file, language: *language };
    Source::new(folder.to_string_lossy().into_owned(), kind)
}

/// The farthest folder with something that the code names, as `src/bot.py` may name `"weights.npy"`
/// beside `src`.
fn outer_folder_in_use<'a>(main: &'a Path, outermost: &Path, base: &Path) -> Option<&'a Path> {
    let list = |folder: &Path| disk::list(&base.join(folder)).unwrap_or_default().into_iter();
    let is_code =
        |it: &PathBuf| extension(it) == extension(main) && it.is_file() && !it.is_symlink();
    let code: String =
        list(main.parent()?).filter(is_code).flat_map(|it| disk::read_text(&it)).collect();
    let words: Vec<&str> = code.split(['"', '\'', '`', '/']).collect();
    let on_disk = base.join(main);
    let is_named = |path: PathBuf| {
        !on_disk.starts_with(&path) && !is_clutter(&path) && words.contains(&&*file_name(&path))
    };
    let outer = main.ancestors().skip(2).take_while(|it| it.starts_with(outermost));
    outer.filter(|folder| list(folder).any(is_named)).last()
}

/// A folder that is over the limits is refused later, when it is hashed.
fn needs_no_folder(bot: &Source, folder: &Path, base: &Path) -> bool {
    let main = Path::new(&bot.spec);
    let real = |file: &Path| base.join(file).canonicalize().ok();
    let is_helper = |file: &PathBuf| {
        extension(file) == extension(main) || file.starts_with(main.with_extension(""))
    };
    let helpers = bot.files(base).unwrap_or_default().into_iter().filter(is_helper);
    let helpers: Vec<_> = helpers.map(|file| real(&file)).collect();
    let comes_along = |own: &PathBuf| {
        let file = folder.join(own);
        let mut places = file.ancestors().take(own.iter().count());
        places.any(|it| is_clutter(&base.join(it))) || helpers.contains(&real(&file))
    };
    let contents = Contents::of(base, &folder.to_string_lossy(), &[]);
    contents.is_ok_and(|it| it.files.iter().all(comes_along))
}
