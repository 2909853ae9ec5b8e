//! The files that an entry is made of: its own, and those that it names with `mod` or an include.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Component, Path, PathBuf};

use super::outline::{Call, Module, Outline};
use crate::disk;
use crate::model::{Cause, EntryError, EntryResult, Problem};

const MAX_FILES: usize = 1000;
const MAX_BYTES: u64 = 256 << 20;

#[derive(Default)]
pub struct EntryFiles {
    /// The folder of the entry's own file, which each place starts from.
    pub folder: PathBuf,
    /// That folder, as the user named it.
    pub shown: PathBuf,
    /// The entry's own file comes first.
    pub files: Vec<EntryFile>,
    /// Whether the modules of `bot.rs` are in `bot/`, as within a crate, rather than beside it.
    pub has_module_folder: bool,
    /// The environment variables that it asks the compiler for.
    pub variables: BTreeSet<String>,
    pub uses_roster: bool,
    bytes: u64,
}

pub struct EntryFile {
    /// Its path as the compiler will spell it.
    pub place: PathBuf,
    /// Nothing, for a file of data.
    pub code: Option<Code>,
    /// Whether the rules for modules led to it, rather than a path that the author wrote.
    is_plain_module: bool,
}

pub struct Code {
    pub text: String,
    pub outline: Outline,
}

impl EntryFile {
    /// Whether a copy of the entry uses a copy of it. An absolute path leads to the original.
    pub fn is_relative(&self) -> bool {
        !self.place.components().any(|it| matches!(it, Component::Prefix(_) | Component::RootDir))
    }
}

impl EntryFiles {
    /// `file` is as the user gave it, from `base`. A named file that is missing is left for the
    /// compiler to report, since the code that names it may be switched off.
    pub fn of(file: &Path, base: &Path) -> EntryResult<Self> {
        let shown = file.parent().unwrap_or(Path::new(""));
        let place = PathBuf::from(file.file_name().unwrap_or_default());
        let mut found = Self { folder: base.join(shown), shown: shown.into(), ..Self::default() };
        let code = found.read(&place)?;
        let module_folder = place.with_extension("");
        let is_in_module_folder =
            |module| found.module_file(module, Path::new(""), &module_folder).is_some();
        found.has_module_folder =
            syn::parse_str::<syn::Ident>(&format!("r#{}", module_folder.display())).is_ok()
                && code
                    .outline
                    .modules
                    .iter()
                    .filter(|it| it.path.is_none())
                    .any(is_in_module_folder);
        // Beside each file, the folder in which its modules are sought.
        let mut module_folders =
            vec![if found.has_module_folder { module_folder } else { PathBuf::new() }];
        found.files.push(EntryFile { place, code: Some(code), is_plain_module: true });
        let mut next = 0;
        while next < found.files.len() {
            for (place, module_folder, is_plain_module) in
                found.named_by(next, &module_folders[next])?
            {
                if found.count_if_new(&place, module_folder.is_some())? {
                    let code = module_folder.is_some().then(|| found.read(&place)).transpose()?;
                    found.files.push(EntryFile { place, code, is_plain_module });
                    module_folders.push(module_folder.unwrap_or_default());
                }
            }
            next += 1;
        }
        Ok(found)
    }

    pub fn entry(&self) -> &Code {
        self.files[0].code.as_ref().expect("the entry's own file is code")
    }

    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        self.files.iter().map(|file| self.folder.join(&file.place))
    }

    /// `text` is worded to follow the name of the file at `place`.
    fn refusal(&self, cause: Cause, place: &Path, text: &str) -> EntryError {
        let file = self.shown.join(place);
        Problem::new(cause, format!("does not compile: {} {text}", file.display())).into()
    }

    fn read(&self, place: &Path) -> EntryResult<Code> {
        let text = disk::read_text(&self.folder.join(place)).map_err(EntryError::unreadable)?;
        let outline =
            Outline::of(&text).map_err(|problem| self.refusal(Cause::TooLarge, place, &problem))?;
        Ok(Code { text, outline })
    }

    /// Each file's place, its folder for modules if it is code, and whether it is a plain module.
    fn named_by(
        &mut self,
        index: usize,
        module_folder: &Path,
    ) -> EntryResult<Vec<(PathBuf, Option<PathBuf>, bool)>> {
        let EntryFile { place, code: Some(code), is_plain_module } = &self.files[index] else {
            return Ok(Vec::new());
        };
        let beside = place.parent().unwrap_or(Path::new(""));
        let mut named = Vec::new();
        for module in &code.outline.modules {
            let Some(file) = self.module_file(module, beside, module_folder) else { continue };
            let is_plain = module.path.is_none();
            let has_own_folder = is_plain && !file.ends_with("mod.rs");
            let module_folder =
                if has_own_folder { file.with_extension("") } else { file.with_file_name("") };
            named.push((file, Some(module_folder), is_plain && *is_plain_module));
        }
        for call in &code.outline.calls {
            match call {
                Call::Code(path) => {
                    named.push((beside.join(path), Some(module_folder.into()), false))
                }
                Call::Data(path) => named.push((beside.join(path), None, false)),
                Call::Variable(name) => drop(self.variables.insert(name.clone())),
                Call::Roster => self.uses_roster = true,
                Call::Computed(line) => {
                    let problem = format!(
                        "includes a computed path on line {line}: write it as one plain string"
                    );
                    return Err(self.refusal(Cause::Build, place, &problem));
                }
            }
        }
        Ok(named)
    }

    fn module_file(&self, module: &Module, beside: &Path, module_folder: &Path) -> Option<PathBuf> {
        let module_folder = module_folder.join(module.within.iter().collect::<PathBuf>());
        let places = match &module.path {
            Some(path) if module.within.is_empty() => vec![beside.join(path)],
            Some(path) => vec![module_folder.join(path)],
            None => {
                vec![
                    module_folder.join(format!("{}.rs", module.name)),
                    module_folder.join(&module.name).join("mod.rs"),
                ]
            }
        };
        places.into_iter().find(|place| self.folder.join(place).is_file())
    }

    /// Whether this is a file that has not been met, within the limits.
    fn count_if_new(&mut self, place: &Path, is_code: bool) -> EntryResult<bool> {
        let is_known = |file: &EntryFile| file.place == place && (file.code.is_some() || !is_code);
        let metadata = fs::metadata(self.folder.join(place)).ok().filter(fs::Metadata::is_file);
        let Some(metadata) = metadata.filter(|_| !self.files.iter().any(is_known)) else {
            return Ok(false);
        };
        self.bytes += metadata.len();
        if self.files.len() == MAX_FILES || self.bytes > MAX_BYTES {
            let problem = format!(
                "uses over {MAX_FILES} files or {} MiB, which are the limits: use less",
                MAX_BYTES >> 20
            );
            return Err(self.refusal(Cause::TooLarge, &self.files[0].place, &problem));
        }
        Ok(true)
    }

    /// Refuses a stranger's entry that names a file which may be the host's or a rival's. It may
    /// use what is in its own folder, and plain modules beside it that hold no bot.
    pub fn check_private(&self, own_folder: Option<&Path>) -> EntryResult {
        let entry = &self.files[0].place;
        let module_folder =
            if entry == Path::new("mod.rs") { "".into() } else { entry.with_extension("") };
        let folder =
            fs::canonicalize(&self.folder).map_err(|it| EntryError::reading(&self.shown, &it))?;
        let own_folder = own_folder.and_then(|it| fs::canonicalize(it).ok());
        // `...rs` has `..` for its stem.
        let has_module_folder =
            module_folder.components().all(|it| matches!(it, Component::Normal(_)));
        let is_allowed = |file: &&EntryFile| {
            let is_helper =
                file.is_plain_module && file.code.as_ref().is_some_and(|it| !it.outline.has_bot());
            fs::canonicalize(folder.join(&file.place)).is_ok_and(|real| {
                own_folder.as_ref().is_some_and(|it| real.starts_with(it))
                    || (has_module_folder && real.starts_with(folder.join(&module_folder)))
                    || (is_helper && real == folder.join(&file.place))
            })
        };
        match self.files[1..].iter().find(|file| !is_allowed(file)) {
            None => Ok(()),
            Some(file) => {
                let problem = format!(
                    "uses {}, which the sandbox does not show it: \
                     keep its files in the folder {}, and name them by relative paths",
                    self.shown.join(&file.place).display(),
                    self.shown.join(&module_folder).join("").display(),
                );
                Err(self.refusal(Cause::OutsideFile, entry, &problem))
            }
        }
    }
}
