//! The files opened and saved lately. The list is a convenience, so failing to keep it is no error.

use std::fs;
use std::path::{Path, PathBuf};

const MOST: usize = 10;

pub(super) struct Recent {
    store: Option<PathBuf>,
    /// The newest first.
    pub(super) paths: Vec<PathBuf>,
}

impl Recent {
    pub(super) fn load(store: Option<PathBuf>) -> Self {
        let paths =
            store.as_ref().and_then(|store| serde_json::from_slice(&fs::read(store).ok()?).ok());
        Self { store, paths: paths.unwrap_or_default() }
    }

    pub(super) fn add(&mut self, path: &Path) {
        let path = std::path::absolute(path).unwrap_or(path.into());
        self.paths.retain(|known| *known != path);
        self.paths.insert(0, path);
        self.paths.truncate(MOST);
        if let (Some(store), Ok(text)) = (&self.store, serde_json::to_string(&self.paths)) {
            _ = store.parent().map(fs::create_dir_all);
            _ = fs::write(store, text);
        }
    }
}
