//! The files that GIS programs keep beside a grid, to say where it lies and what it leaves out.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};

use super::source::Source;
use crate::error::{Error, Result};
use crate::{Georeference, MapPoint};

/// The files in one grid's folder whose names start as its own does.
pub(super) struct Sidecars {
    grid: PathBuf,
    names: Vec<OsString>,
}

impl Sidecars {
    /// A stream has none.
    pub(super) fn of(grid: Option<&Path>) -> Self {
        let Some(grid) = grid else { return Self { grid: PathBuf::new(), names: Vec::new() } };
        let stem = grid.file_stem().unwrap_or_default().as_encoded_bytes();
        let is_kin = |name: &OsString| {
            name.as_encoded_bytes()
                .get(..stem.len())
                .is_some_and(|start| start.eq_ignore_ascii_case(stem))
        };
        let entries = fs::read_dir(grid.with_file_name(".")).into_iter().flatten().flatten();
        let mut names: Vec<_> = entries.map(|entry| entry.file_name()).filter(is_kin).collect();
        names.sort();
        Self { grid: grid.into(), names }
    }

    /// The file with another extension: `dem.tfw` for `dem.tif`.
    pub(super) fn with_extension(&self, extension: impl AsRef<OsStr>) -> Option<PathBuf> {
        self.find(self.grid.with_extension(extension))
    }

    /// The file with a further extension: `dem.tif.msk` for `dem.tif`.
    pub(super) fn with_added_extension(&self, extension: &str) -> Option<PathBuf> {
        self.find(self.grid.with_added_extension(extension))
    }

    /// A world file, under any of the names that GDAL tries.
    pub(super) fn world_file(&self) -> Option<PathBuf> {
        let extension = self.grid.extension().unwrap_or_default().to_string_lossy();
        ["tfw", &format!("{extension}w"), "wld"].iter().find_map(|each| self.with_extension(each))
    }

    /// Files that came from Windows have their names in any case.
    fn find(&self, exact: PathBuf) -> Option<PathBuf> {
        let wanted = exact.file_name()?;
        let alike = self.names.iter().filter(|name| name.eq_ignore_ascii_case(wanted));
        let mut paths =
            std::iter::once(exact.clone()).chain(alike.map(|name| exact.with_file_name(name)));
        paths.find(|path| path.is_file() && *path != self.grid)
    }
}

pub(super) fn name_of(path: &Path) -> impl std::fmt::Display {
    path.file_name().unwrap_or_default().display()
}

/// Parses a sidecar's text, and names the file in any error.
pub(super) fn parse<T>(
    source: &mut Source,
    path: &Path,
    parse: impl FnOnce(&str) -> Result<T>,
) -> Result<T> {
    source.companions.push(path.into());
    let bytes = fs::read(path).map_err(Error::from);
    bytes
        .and_then(|bytes| parse(&encoding_rs::UTF_8.decode(&bytes).0))
        .map_err(|error| error.at(name_of(path)))
}

/// GDAL's six numbers that take a corner's column and row to the map:
/// `x = t[0] + col * t[1] + row * t[2]` and `y = t[3] + col * t[4] + row * t[5]`.
#[derive(Clone, Copy)]
pub(super) struct Transform(pub(super) [f64; 6]);

impl Transform {
    /// A world file has one number a line, in another order, and places the first cell's center.
    pub(super) fn from_world_file(text: &str) -> Result<Self> {
        let [a, d, b, e, x, y] = six_numbers(text.replace(',', ".").split_whitespace().take(6))?;
        Ok(Self([x, a, b, y, d, e]).centers_to_corners())
    }

    pub(super) fn from_list(text: &str) -> Result<Self> {
        six_numbers(text.split(',')).map(Self)
    }

    pub(super) fn centers_to_corners(self) -> Self {
        let [x, a, b, y, d, e] = self.0;
        Self([x - (a + b) / 2.0, a, b, y - (d + e) / 2.0, d, e])
    }

    /// `None` unless north is up.
    pub(super) fn georeference(self, rows: usize) -> Option<Georeference> {
        let [x, width, 0.0, y, 0.0, rise] = self.0 else { return None };
        Georeference::from_top_left(MapPoint { x, y }, rows, width, -rise).ok()
    }
}

fn six_numbers<'a>(words: impl Iterator<Item = &'a str>) -> Result<[f64; 6]> {
    let numbers: Option<Vec<f64>> = words.map(|word| word.trim().parse().ok()).collect();
    let six = numbers.and_then(|numbers| numbers.try_into().ok());
    six.ok_or_else(|| Error::malformed("expected the six numbers of a transform"))
}
