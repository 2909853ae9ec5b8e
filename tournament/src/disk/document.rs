//! JSON documents that carry their format and its version.

use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::whole::{read_text, write};
use crate::model::{Error, Result, usage};
use crate::text::json;

pub struct Kind {
    pub file: &'static str,
    pub format: &'static str,
    /// The newest that this release reads.
    pub version: u64,
}

#[derive(Serialize)]
struct Labelled<T> {
    format: &'static str,
    version: u64,
    #[serde(flatten)]
    body: T,
}

impl Kind {
    pub fn read<T: DeserializeOwned>(&self, path: &Path) -> Result<T> {
        if path.exists() && !path.is_file() {
            return Err(damaged(path, "it is not a plain file"));
        }
        self.parse(&read_text(path)?, path)
    }

    /// The text is from the file at `path`.
    pub fn parse<T: DeserializeOwned>(&self, text: &str, path: &Path) -> Result<T> {
        #[derive(Deserialize)]
        struct Label {
            format: String,
            version: u64,
        }
        let label: Label = serde_json::from_str(text).map_err(|error| damaged(path, error))?;
        if label.format != self.format {
            return Err(usage!("{} is not a run's {}: check the path", path.display(), self.file));
        } else if label.version > self.version {
            let path = path.display();
            let version = label.version;
            return Err(usage!("{path} has format version {version}, which needs a newer wbw"));
        }
        serde_json::from_str(text).map_err(|error| damaged(path, error))
    }

    /// None if the folder has no such file.
    pub fn read_in<T: DeserializeOwned>(&self, folder: &Path) -> Result<Option<T>> {
        let path = folder.join(self.file);
        path.exists().then(|| self.read(&path)).transpose()
    }

    /// A document in one line, with its end.
    pub fn line(&self, body: &impl Serialize) -> String {
        let document = Labelled { format: self.format, version: self.version, body };
        serde_json::to_string(&document).expect("every key is a string") + "\n"
    }

    pub fn write_in(&self, folder: &Path, body: &impl Serialize) -> Result {
        let document = Labelled { format: self.format, version: self.version, body };
        write(&folder.join(self.file), &json(&document))
    }
}

pub fn damaged(path: &Path, cause: impl std::fmt::Display) -> Error {
    usage!("{} is damaged ({cause}): restore it from a copy, or run again", path.display())
}
