//! The files that GIS programs keep beside a grid, to say where it lies and what its values mean.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};

use gridtime_nostd::Size;

use super::metadata::{Metadata, centers_to_corners, six_numbers};
use super::source::Source;
use super::text::walls_note;
use crate::error::{Error, Result};
use crate::{CoordinateSystem, Document, Format, Georeference};

/// The files in one grid's folder whose names start as its own does.
pub(super) struct Sidecars {
    pub(super) grid: PathBuf,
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
        // Beside both `DEM.asc` and `dem.asc`, `DEM.prj` is the first one's alone.
        let own = grid.file_name().unwrap_or_default();
        if names.iter().any(|name| name != own && name.eq_ignore_ascii_case(own)) {
            names.retain(|name| name.as_encoded_bytes().starts_with(stem));
        }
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

    /// An image's world files, under the names that GDAL tries and in its order.
    pub(super) fn world_files(&self, format: Format) -> impl Iterator<Item = PathBuf> {
        let own = self.grid.extension().unwrap_or_default().to_string_lossy() + "w";
        let extensions = match format {
            Format::Tiff => vec!["tfw", &own, "wld"],
            Format::Png => vec!["pgw", &own, "wld"],
            Format::Pgm => vec!["pmw", &own, "pgw", "wld"],
            _ => Vec::new(),
        };
        Vec::from_iter(extensions.iter().filter_map(|each| self.with_extension(each))).into_iter()
    }

    /// The `.prj`, if the format is one that GIS programs give one to.
    pub(super) fn prj(&self, format: Format) -> Option<PathBuf> {
        let is_table = matches!(format, Format::Csv | Format::Json | Format::Npy);
        self.with_extension("prj").filter(|_| !is_table)
    }

    fn find(&self, exact: PathBuf) -> Option<PathBuf> {
        self.spellings(&exact).next()
    }

    /// The files of this name, the exact one first. Those from Windows have it in any case.
    pub(super) fn spellings(&self, exact: &Path) -> impl Iterator<Item = PathBuf> {
        let wanted = exact.file_name().unwrap_or_default();
        let others = self
            .names
            .iter()
            .filter(move |name| *name != wanted && name.eq_ignore_ascii_case(wanted));
        std::iter::once(exact.into())
            .chain(others.map(move |name| exact.with_file_name(name)))
            .filter(|path| path.is_file() && *path != self.grid)
    }

    /// Adds to the source's metadata. A `.aux.xml` overrules the grid's own file, and a world file
    /// or a `.prj` gives only what neither of those does.
    pub(super) fn read(
        &self,
        source: &mut Source,
        format: Format,
        size: Size,
        has_place: bool,
    ) -> Result<()> {
        if let Some(path) = self.with_added_extension("aux.xml") {
            let (text, mut own) = (read_text(source, &path)?, Metadata::default());
            own.overrule(&text).map_err(|error| error.at(name_of(&path)))?;
            if own.size.as_ref().is_some_and(|own| *own != size.to_string()) {
                source.note(format!("skipped {}, which is another grid's", name_of(&path)));
            } else if !own.parts().is_empty() {
                source.metadata.overrule(&text)?;
                source.note(format!("took {} from {}", listed(own.parts()), name_of(&path)));
            }
        }
        if source.metadata.transform.is_none()
            && let Some(path) = self.world_files(format).next()
        {
            let transform = world_file(&read_text(source, &path)?);
            source.metadata.transform = Some(transform.map_err(|error| error.at(name_of(&path)))?);
            source.note(format!("took the georeferencing from {}", name_of(&path)));
        }
        if source.metadata.system.is_none()
            && (has_place || source.metadata.transform.is_some())
            && let Some(path) = self.prj(format)
        {
            source.metadata.system = CoordinateSystem::from_text(&read_text(source, &path)?);
            if source.metadata.system.is_none() {
                source
                    .note(format!("skipped {}, which names no coordinate system", name_of(&path)));
            }
        }
        Ok(())
    }
}

/// Gives a document that was just read all that its file and its sidecars say, but for the scale.
pub(super) fn complete(source: &mut Source, format: Format, document: &mut Document) -> Result<()> {
    let size = document.raster.size();
    // A TIFF's reader needs them before it unpacks the cells.
    if format.has_sidecars() && format != Format::Tiff {
        Sidecars::of(source.path).read(source, format, size, document.georeference.is_some())?;
        if let Some(no_data) = source.metadata.no_data {
            let before = document.raster.wall_count();
            let cell = no_data.cast(document.raster.cell_type());
            cell.inspect(|&cell| document.raster.wall_off_no_data(cell));
            source.notes.extend(walls_note(document.raster.wall_count() - before, "no-data"));
            document.no_data = Some(no_data);
        }
    }
    // An ESRI header has no way to say that a grid has no place.
    if format == Format::EsriAscii && source.metadata.system.is_none() {
        document.georeference.take_if(|place| *place == Georeference::bare(size.rows));
    }
    source.metadata.apply_to(document)
}

pub(super) fn name_of(path: &Path) -> impl std::fmt::Display {
    path.file_name().unwrap_or_default().display()
}

/// "a, b and c"
pub(super) fn listed(mut parts: Vec<String>) -> String {
    let last = parts.pop().unwrap_or_default();
    if parts.is_empty() { last } else { format!("{} and {last}", parts.join(", ")) }
}

fn read_text(source: &mut Source, path: &Path) -> Result<String> {
    source.companions.push(path.into());
    text_of(path)
}

pub(super) fn text_of(path: &Path) -> Result<String> {
    let bytes = fs::read(path).map_err(|error| Error::from(error).at(name_of(path)))?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into())
}

/// It has one number a line, in its own order, and places the first cell's center.
pub(super) fn world_file(text: &str) -> Result<[f64; 6]> {
    let [a, d, b, e, x, y] = six_numbers(text.replace(',', ".").split_whitespace().take(6))?;
    Ok(centers_to_corners([x, a, b, y, d, e]))
}
