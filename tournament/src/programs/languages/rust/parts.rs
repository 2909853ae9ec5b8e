//! The files that an entry is made of: its own, and those that it names with `mod` or an include.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Component, Path, PathBuf};

use super::outline::{Call, Module, Outline};
use crate::disk;
use crate::model::{Error, ErrorKind, Result};

const MAX_FILES: usize = 1000;
const MAX_BYTES: u64 = 256 << 20;

pub struct Parts {
    /// The folder of the entry's own file, which each place starts from.
    pub folder: PathBuf,
    /// That folder, as the user named it.
    pub shown: PathBuf,
    /// The entry's own file comes first.
    pub files: Vec<Part>,
    /// Whether the modules of `bot.rs` are in `bot/`, as within a crate, rather than beside it.
    pub is_nested: bool,
    /// The environment variables that it asks the compiler for.
    pub variables: BTreeSet<String>,
    pub uses_roster: bool,
    bytes: u64,
}

pub struct Part {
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

impl Part {
    /// Whether a copy of the entry uses a copy of it. An absolute path leads to the original.
    pub fn is_movable(&self) -> bool {
        !self.place.components().any(|it| matches!(it, Component::Prefix(_) | Component::RootDir))
    }
}

impl Parts {
    /// `file` is as the user gave it, from `base`. A named file that is missing is left for the
    /// compiler to report, since the code that names it may be switched off.
    pub fn of(file: &Path, base: &Path) -> Result<Self> {
        let shown = file.parent().unwrap_or(Path::new(""));
        let place = PathBuf::from(file.file_name().unwrap_or_default());
        let mut parts = Self {
            folder: base.join(shown),
            shown: shown.into(),
            files: Vec::new(),
            is_nested: false,
            variables: BTreeSet::new(),
            uses_roster: false,
            bytes: 0,
        };
        let code = parts.read(&place)?;
        let nest = place.with_extension("");
        let is_in_nest = |module| parts.module_file(module, Path::new(""), &nest).is_some();
        parts.is_nested = syn::parse_str::<syn::Ident>(&format!("r#{}", nest.display())).is_ok()
            && code.outline.modules.iter().filter(|it| it.path.is_none()).any(is_in_nest);
        // Beside each file, the folder in which its modules are sought.
        let mut nests = vec![if parts.is_nested { nest } else { PathBuf::new() }];
        parts.files.push(Part { place, code: Some(code), is_plain_module: true });
        let mut next = 0;
        while next < parts.files.len() {
            for (place, nest, is_plain_module) in parts.named_by(next, &nests[next])? {
                if parts.admit(&place, nest.is_some())? {
                    let code = nest.is_some().then(|| parts.read(&place)).transpose()?;
                    parts.files.push(Part { place, code, is_plain_module });
                    nests.push(nest.unwrap_or_default());
                }
            }
            next += 1;
        }
        Ok(parts)
    }

    pub fn entry(&self) -> &Code {
        self.files[0].code.as_ref().expect("the entry's own file is code")
    }

    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        self.files.iter().map(|part| self.folder.join(&part.place))
    }

    /// The error for a problem that is worded to follow the name of the file at `place`.
    pub fn refusal(&self, place: &Path, problem: &str) -> Error {
        let shown = self.shown.join(place);
        Error::new(ErrorKind::BotCannotStart, format!("{} {problem}", shown.display()))
    }

    fn read(&self, place: &Path) -> Result<Code> {
        let text = disk::read_text(&self.folder.join(place))?;
        let outline = Outline::of(&text).map_err(|problem| self.refusal(place, &problem))?;
        Ok(Code { text, outline })
    }

    /// Each file's place, its folder for modules if it is code, and whether it is a plain module.
    fn named_by(
        &mut self,
        index: usize,
        nest: &Path,
    ) -> Result<Vec<(PathBuf, Option<PathBuf>, bool)>> {
        let Part { place, code: Some(code), is_plain_module } = &self.files[index] else {
            return Ok(Vec::new());
        };
        let beside = place.parent().unwrap_or(Path::new(""));
        let mut named = Vec::new();
        for module in &code.outline.modules {
            let Some(file) = self.module_file(module, beside, nest) else { continue };
            let is_plain = module.path.is_none();
            let has_own_nest = is_plain && !file.ends_with("mod.rs");
            let nest = if has_own_nest { file.with_extension("") } else { file.with_file_name("") };
            named.push((file, Some(nest), is_plain && *is_plain_module));
        }
        for call in &code.outline.calls {
            match call {
                Call::Code(path) => named.push((beside.join(path), Some(nest.into()), false)),
                Call::Data(path) => named.push((beside.join(path), None, false)),
                Call::Variable(name) => drop(self.variables.insert(name.clone())),
                Call::Roster => self.uses_roster = true,
                Call::Computed(line) => {
                    let problem = format!(
                        "includes a computed path on line {line}: write it as one plain string"
                    );
                    return Err(self.refusal(place, &problem));
                }
            }
        }
        Ok(named)
    }

    fn module_file(&self, module: &Module, beside: &Path, nest: &Path) -> Option<PathBuf> {
        let nest = nest.join(module.within.iter().collect::<PathBuf>());
        let places = match &module.path {
            Some(path) if module.within.is_empty() => vec![beside.join(path)],
            Some(path) => vec![nest.join(path)],
            None => {
                vec![
                    nest.join(format!("{}.rs", module.name)),
                    nest.join(&module.name).join("mod.rs"),
                ]
            }
        };
        places.into_iter().find(|place| self.folder.join(place).is_file())
    }

    /// Whether this is a file that has not been met, within the limits.
    fn admit(&mut self, place: &Path, is_code: bool) -> Result<bool> {
        let is_known = |part: &Part| part.place == place && (part.code.is_some() || !is_code);
        let file = fs::metadata(self.folder.join(place)).ok().filter(fs::Metadata::is_file);
        let Some(file) = file.filter(|_| !self.files.iter().any(is_known)) else {
            return Ok(false);
        };
        self.bytes += file.len();
        if self.files.len() == MAX_FILES || self.bytes > MAX_BYTES {
            let problem = format!(
                "uses over {MAX_FILES} files or {} MiB, which are the limits: use less",
                MAX_BYTES >> 20
            );
            return Err(self.refusal(&self.files[0].place, &problem));
        }
        Ok(true)
    }

    /// Refuses a stranger's entry that names a file which may be the host's or a rival's. It may
    /// use what is in its own folder, and plain modules beside it that hold no bot.
    pub fn check_private(&self) -> Result {
        let entry = &self.files[0].place;
        let nest = if entry == Path::new("mod.rs") { "".into() } else { entry.with_extension("") };
        let folder =
            fs::canonicalize(&self.folder).map_err(|it| Error::reading(&self.shown, &it))?;
        // `...rs` has `..` for its stem.
        let has_nest = nest.components().all(|it| matches!(it, Component::Normal(_)));
        let is_allowed = |part: &&Part| {
            let is_helper =
                part.is_plain_module && part.code.as_ref().is_some_and(|it| !it.outline.has_bot());
            fs::canonicalize(folder.join(&part.place)).is_ok_and(|real| {
                (has_nest && real.starts_with(folder.join(&nest)))
                    || (is_helper && real == folder.join(&part.place))
            })
        };
        match self.files[1..].iter().find(|part| !is_allowed(part)) {
            None => Ok(()),
            Some(part) => {
                let problem = format!(
                    "uses {}, which --sandbox does not show it: \
                     keep its files in the folder {}, and name them by relative paths",
                    self.shown.join(&part.place).display(),
                    self.shown.join(&nest).join("").display(),
                );
                Err(self.refusal(entry, &problem))
            }
        }
    }
}
