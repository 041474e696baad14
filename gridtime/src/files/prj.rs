//! The `.prj` file beside an ESRI grid, which holds its coordinate system.

use std::fs;
use std::path::{Path, PathBuf};

use super::atomic;
use super::sidecar::{self, Sidecars, name_of};
use super::source::Source;
use crate::error::Result;
use crate::{CoordinateSystem, Document};

/// Gives a grid its system.
pub(super) fn read(source: &mut Source, document: &mut Document) -> Result<()> {
    let path = Sidecars::of(source.path).with_extension("prj");
    if let Some(path) = path.filter(|_| document.georeference.is_some()) {
        document.coordinate_system =
            sidecar::parse(source, &path, |text| Ok(CoordinateSystem::from_wkt(text)))?;
        source.notes.extend(document.coordinate_system.is_none().then(|| format!(
            "left out the coordinate system in {}, which is not well-known text (gdalsrsinfo -o wkt1 prints that)",
            name_of(&path)
        )));
    }
    Ok(())
}

/// What writing a grid to a path does about the `.prj` beside it.
pub(super) enum Plan<'a> {
    Nothing,
    Write(PathBuf, &'a str),
    /// One that says something else is there, and stays.
    Leave(PathBuf),
}

impl<'a> Plan<'a> {
    /// A `.prj` is replaced only together with its grid, since it may be a shapefile's.
    pub(super) fn of(document: &'a Document, grid: &Path) -> Self {
        let wkt = document.coordinate_system.as_ref().and_then(CoordinateSystem::wkt);
        let says = |path: &Path, wkt| {
            let system =
                fs::read_to_string(path).ok().and_then(|text| CoordinateSystem::from_wkt(&text));
            system.is_some_and(|system| system.wkt() == Some(wkt))
        };
        match (Sidecars::of(Some(grid)).with_extension("prj"), wkt) {
            _ if grid.exists() && !grid.is_file() => Self::Nothing,
            (None, None) => Self::Nothing,
            (None, Some(wkt)) => Self::Write(grid.with_extension("prj"), wkt),
            (Some(old), Some(wkt)) if says(&old, wkt) => Self::Nothing,
            (Some(old), Some(wkt)) if grid.exists() => Self::Write(old, wkt),
            (Some(old), _) => Self::Leave(old),
        }
    }

    pub(super) fn carry_out(self) -> Result<()> {
        let Self::Write(path, wkt) = self else { return Ok(()) };
        atomic::write_file(&path, |output| Ok(output.write_all(wkt.as_bytes())?))
    }
}
