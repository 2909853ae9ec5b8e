//! A `bots/mod.rs` with its `wbw::bots!` list: the checkout's, or that of a user's crate.

use std::ops::Range;
use std::path::{Path, PathBuf};

use syn::punctuated::Punctuated;
use syn::{Item, Token};
use wbw_engine::fold_name;

use super::bot_file::BotFile;
use super::name::is_taken;
use crate::disk;
use crate::model::{InFile, Result, usage};

const LIST: &str = "wbw::bots!";

pub struct Registry {
    folder: PathBuf,
    text: String,
}

/// The list, with places in the registry's text.
struct List {
    /// Each bot's module, and where its `file::Type` lies.
    entries: Vec<(String, Range<usize>)>,
    lacks_last_comma: bool,
    /// Where the closing brace is.
    end: usize,
}

impl Registry {
    /// The registry of the project that the current folder is in.
    pub fn find() -> Result<Option<Self>> {
        let here = std::env::current_dir().reading(Path::new("."))?;
        let roots = (0..here.ancestors().count()).map(|up| PathBuf::from("../".repeat(up)));
        let folders =
            roots.flat_map(|root| ["players/src/bots", "src/bots"].map(|it| root.join(it)));
        let mut candidates = folders.filter_map(|folder| Self::open(folder).ok());
        Ok(candidates.find(|registry| registry.text.contains(LIST)))
    }

    /// Makes an empty registry, unless there is one.
    pub fn create(folder: PathBuf) -> Result<Self> {
        if !folder.join("mod.rs").exists() {
            disk::create_folder(&folder)?;
            let text =
                format!("//! One line for each bot: its file, then its type.\n\n{LIST} {{\n}}\n");
            disk::write(&folder.join("mod.rs"), &text)?;
        }
        Self::open(folder)
    }

    fn open(folder: PathBuf) -> Result<Self> {
        Ok(Self { text: disk::read_text(&folder.join("mod.rs"))?, folder })
    }

    fn list(&self) -> Result<List> {
        List::within(&self.text).ok_or_else(|| {
            let path = self.folder.join("mod.rs");
            usage!(
                "{} has no `{LIST} {{ file::Type, }}` list that can be read: mend it",
                path.display()
            )
        })
    }

    fn file_of(&self, module: &str) -> PathBuf {
        self.folder.join(format!("{module}.rs"))
    }

    /// The module whose file holds a bot of the same name. Only that file may be replaced by it.
    pub fn module_of(&self, bot: &BotFile) -> Result<Option<String>> {
        let listed = self.list()?.entries.into_iter().map(|entry| entry.0);
        Ok(listed.chain([bot.module.clone()]).find(|module| {
            let held = BotFile::received(&self.file_of(module));
            held.is_ok_and(|held| fold_name(&held.name) == fold_name(&bot.name))
        }))
    }

    /// Writes the bots' files, lists them, and returns their paths.
    pub fn add(mut self, bots: &[BotFile], force: bool) -> Result<Vec<PathBuf>> {
        let mut modules = Vec::new();
        for bot in bots {
            modules.push(match self.module_of(bot)? {
                Some(module) if force => module,
                Some(module) => {
                    return Err(usage!(
                        "{} exists: choose another name, or add --force to replace it",
                        self.file_of(&module).display()
                    ));
                }
                None => self.free_module(&bot.module, &modules),
            });
        }
        for (bot, module) in bots.iter().zip(&modules) {
            disk::write(&self.file_of(module), &bot.text)?;
            self.add_to_list(module, &bot.type_name)?;
        }
        disk::write(&self.folder.join("mod.rs"), &self.text)?;
        Ok(modules.iter().map(|module| self.file_of(module)).collect())
    }

    /// Different names can give one module, so a number keeps them apart.
    fn free_module(&self, wanted: &str, claimed: &[String]) -> String {
        let is_free = |module: &String| {
            let places = [self.file_of(module), self.folder.join(module).join("mod.rs")];
            !claimed.contains(module) && !places.iter().any(|place| is_taken(place))
        };
        let numbered = (2..).map(|number| format!("{wanted}_{number}"));
        [wanted.to_owned()].into_iter().chain(numbered).find(is_free).expect("they never run out")
    }

    fn add_to_list(&mut self, module: &str, type_name: &str) -> Result {
        let list = self.list()?;
        let entry = format!("{module}::{type_name}");
        if let Some((_, place)) = list.entries.iter().find(|listed| listed.0 == module) {
            self.text.replace_range(place.clone(), &entry);
            return Ok(());
        }
        let end_of_line = if self.text.contains("\r\n") { "\r\n" } else { "\n" };
        let space = self.text[..list.end].trim_end().len()..list.end;
        self.text.replace_range(space, &format!("{end_of_line}    {entry},{end_of_line}"));
        if let Some((_, last)) = list.entries.last().filter(|_| list.lacks_last_comma) {
            self.text.insert(last.end, ',');
        }
        Ok(())
    }
}

impl List {
    fn within(text: &str) -> Option<Self> {
        let call = syn::parse_file(text).ok()?.items.into_iter().find_map(|item| match item {
            Item::Macro(call) if call.mac.path.segments.last()?.ident == "bots" => Some(call.mac),
            _ => None,
        })?;
        let paths =
            call.parse_body_with(Punctuated::<syn::Path, Token![,]>::parse_terminated).ok()?;
        let entries = paths.iter().map(|path| {
            let module = &path.segments.first()?.ident;
            let bot = &path.segments.last()?.ident;
            Some((
                module.to_string(),
                module.span().byte_range().start..bot.span().byte_range().end,
            ))
        });
        Some(Self {
            entries: entries.collect::<Option<_>>()?,
            lacks_last_comma: !paths.empty_or_trailing(),
            end: call.delimiter.span().close().byte_range().start,
        })
    }
}
