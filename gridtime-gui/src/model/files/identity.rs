//! Which file a document belongs to, and whether that file is still as the app knew it.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

/// Tells one content of a file from the next without reading it.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
pub(super) struct Stamp {
    bytes: u64,
    modified: Option<SystemTime>,
}

impl Stamp {
    /// `None` where there is no content to lose: no file, or a pipe or a device.
    pub(super) fn of(path: &Path) -> Option<Self> {
        let file = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
        Some(Self { bytes: file.len(), modified: file.modified().ok() })
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub(super) struct SavedFile {
    pub(super) path: PathBuf,
    /// The file as it was last opened or saved.
    pub(super) stamp: Option<Stamp>,
}

impl SavedFile {
    pub(super) fn new(path: PathBuf, stamp: Option<Stamp>) -> Self {
        Self { path: std::path::absolute(&path).unwrap_or(path), stamp }
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub(super) struct Identity {
    pub(super) name: String,
    /// Where Save writes: never an imported file, whose format would drop something.
    #[serde(rename = "home")]
    pub(super) file: Option<SavedFile>,
}

impl Identity {
    pub(super) fn without_file(name: &str) -> Self {
        Self { name: name.into(), file: None }
    }

    pub(super) fn of(file: SavedFile) -> Self {
        Self { name: name_of(&file.path), file: Some(file) }
    }

    /// Its file, if `path` leads to it.
    pub(super) fn file_at(&self, path: &Path) -> Option<&SavedFile> {
        let path = fs::canonicalize(path).ok()?;
        self.file.as_ref().filter(|file| fs::canonicalize(&file.path).is_ok_and(|own| own == path))
    }
}

pub(super) fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}
