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
pub(super) struct Home {
    pub(super) path: PathBuf,
    /// The file as it was last opened or saved.
    pub(super) stamp: Option<Stamp>,
}

impl Home {
    pub(super) fn new(path: PathBuf, stamp: Option<Stamp>) -> Self {
        Self { path: std::path::absolute(&path).unwrap_or(path), stamp }
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub(super) struct Identity {
    pub(super) name: String,
    /// Where Save writes: never an imported file, whose format would drop something.
    pub(super) home: Option<Home>,
}

impl Identity {
    pub(super) fn without_file(name: &str) -> Self {
        Self { name: name.into(), home: None }
    }

    pub(super) fn at_home(home: Home) -> Self {
        Self { name: name_of(&home.path), home: Some(home) }
    }

    /// The home, if `path` leads to it.
    pub(super) fn home_at(&self, path: &Path) -> Option<&Home> {
        let path = fs::canonicalize(path).ok()?;
        self.home.as_ref().filter(|home| fs::canonicalize(&home.path).is_ok_and(|own| own == path))
    }
}

pub(super) fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}
