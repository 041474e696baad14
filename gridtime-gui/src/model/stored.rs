//! Small things that are kept from one run to the next. They are a convenience, so failing to keep
//! them is no error.

use std::fs;
use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub(crate) fn load<T: DeserializeOwned + Default>(folder: Option<&Path>, name: &str) -> T {
    let text = folder.and_then(|folder| fs::read(folder.join(name)).ok());
    text.and_then(|text| serde_json::from_slice(&text).ok()).unwrap_or_default()
}

pub(crate) fn store(value: &impl Serialize, folder: &Path, name: &str) {
    _ = fs::create_dir_all(folder);
    _ = serde_json::to_vec(value).map(|text| fs::write(folder.join(name), text));
}
