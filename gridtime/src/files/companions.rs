//! What writing a grid does to the files beside it, so that it reads back as what was written.

use std::path::{Path, PathBuf};

use super::metadata::Metadata;
use super::sidecar::{Sidecars, listed, name_of, text_of, world_file};
use super::{ros, tiff};
use crate::error::{Error, ErrorKind, Result};
use crate::grid::coordinate_system::Definition;
use crate::{CoordinateSystem, Document, Format, Georeference};

/// The kinds of file that may own a `.prj` or a `.wld`, whose names do not say whose they are.
const PRJ_OWNERS: &[&str] =
    &["shp", "asc", "dem", "flt", "bil", "bsq", "bip", "grd", "sdat", "xyz", "txt", "dat"];
const WORLD_OWNERS: &[&str] = &["tif", "tiff", "png", "pgm", "jpg", "jpeg", "bmp", "gif"];
const WORLD_FILES: &[(&str, &str)] =
    &[("tif", "tfw"), ("tiff", "tfw"), ("png", "pgw"), ("pgm", "pmw"), ("jpg", "jgw")];

#[derive(Default)]
pub(super) struct Plan {
    /// Each sidecar with its new text, or with none if it is to go.
    pub(super) changes: Vec<(PathBuf, Option<String>)>,
    pub(super) notes: Vec<String>,
}

impl Plan {
    /// With no path, the grid goes to a stream. Fails if a sidecar that is in the way may belong to
    /// another file.
    pub(super) fn of(document: &Document, format: Format, grid: Option<&Path>) -> Result<Self> {
        let is_file = |path: &&Path| path.is_file() || !path.exists();
        let grid = grid.filter(is_file).filter(|_| format.has_sidecars());
        let (mut plan, mut rest) = (Self::default(), Metadata::of(document));
        let (system, transform) = (rest.system.clone(), rest.transform);
        if format == Format::EsriAscii && grid.is_some() {
            rest.system = None;
        }
        let bare = Some(Georeference::bare(document.raster.size().rows));
        match format {
            Format::Document | Format::Tiff => rest = Metadata::default(),
            // A header that looks bare needs a sidecar to say that it is meant.
            Format::EsriAscii if document.georeference != bare || system.is_some() => {
                rest.transform = None;
            }
            Format::RosMap | Format::Rust | Format::C => {
                let system = rest.system.filter(|system| *system != ros::map_frame());
                rest = Metadata { system, ..Metadata::default() };
            }
            _ => {}
        }
        let parts = Some(rest.parts()).filter(|parts| !parts.is_empty()).map(listed);
        let Some(grid) = grid else {
            plan.notes.extend(parts.map(|parts| format!("left out {parts}")));
            return Ok(plan);
        };
        let is_whole = |system: &CoordinateSystem| match system.definition {
            Definition::Geotiff { .. } => format == Format::Tiff,
            _ => format == Format::EsriAscii,
        };
        if let Some(system) = system.as_ref().filter(|it| !(it.wkt().is_some() || is_whole(it))) {
            plan.notes.push(format!(
                "kept only the name and the units of the coordinate system ({system})"
            ));
        }

        let old = Sidecars::of(Some(grid));
        let aux = old.with_added_extension("aux.xml");
        if let Some(parts) = parts {
            let aux = aux.unwrap_or_else(|| grid.with_added_extension("aux.xml"));
            plan.notes.push(format!("wrote {parts} to {}", name_of(&aux)));
            let size = Some(document.raster.size().to_string());
            plan.changes.push((aux, Some(Metadata { size, ..rest }.to_sidecar())));
        } else {
            plan.remove(&old, aux);
        }
        // GDAL takes a mask and overviews from beside a grid of any format.
        plan.remove(&old, ["msk", "ovr"].iter().filter_map(|each| old.with_added_extension(each)));

        // For GDAL, a PNG's world file overrules even its `.aux.xml`.
        let agrees = |world: &PathBuf| {
            text_of(world)
                .and_then(|text| world_file(&text))
                .is_ok_and(|old| Some(old) == transform)
        };
        for world in old.world_files(format).filter(|world| !agrees(world)) {
            let is = |name| world.extension().is_some_and(|it| it.eq_ignore_ascii_case(name));
            let owners = if is("wld") {
                WORLD_OWNERS
            } else if is("pgw") {
                &["png"][..]
            } else {
                &[]
            };
            check_is_own(&old, &world, owners)?;
            plan.remove(&old, [world]);
        }
        if format == Format::EsriAscii || transform.is_some() && system.is_none() {
            plan.change_prj(&old, format, system.as_ref().map(prj_text))?;
        }
        Ok(plan)
    }

    fn change_prj(&mut self, old: &Sidecars, format: Format, text: Option<String>) -> Result<()> {
        let prj = old.prj(format);
        let said = prj.as_ref().and_then(|prj| CoordinateSystem::from_text(&text_of(prj).ok()?));
        if said.as_ref().map(prj_text) == text {
            return Ok(());
        }
        prj.iter().try_for_each(|prj| check_is_own(old, prj, PRJ_OWNERS))?;
        // An image takes a `.prj` only if it has a place, and no system of its own.
        let path = prj.clone().unwrap_or_else(|| old.grid.with_extension("prj"));
        for &(extension, world) in WORLD_FILES {
            let Some(image) = old.with_extension(extension) else { continue };
            let own = tiff::tags_of(&image).unwrap_or_default();
            let has_world = old.with_extension(world).or(old.with_extension("wld")).is_some();
            if (has_world || own.transform.is_some()) && own.system.is_none() {
                check_is_own(old, &path, &[extension])?;
            }
        }
        match text {
            None => self.remove(old, prj),
            text => {
                self.notes.push(format!("wrote the coordinate system to {}", name_of(&path)));
                self.changes.push((path, text));
            }
        }
        Ok(())
    }

    fn remove(&mut self, old: &Sidecars, paths: impl IntoIterator<Item = PathBuf>) {
        for path in paths {
            self.notes.push(format!("removed the old {}", name_of(&path)));
            self.changes.extend(old.spellings(&path).map(|path| (path, None)));
        }
    }
}

fn check_is_own(old: &Sidecars, sidecar: &Path, owners: &[&str]) -> Result<()> {
    let Some(owner) = owners.iter().find_map(|each| old.with_extension(each)) else {
        return Ok(());
    };
    let (sidecar, owner) = (name_of(sidecar), name_of(&owner));
    let message = format!("this grid needs {sidecar} changed, which may belong to {owner}");
    let kind = ErrorKind::Io(std::io::ErrorKind::AlreadyExists);
    Err(Error::new(kind, message).advise("choose another name").in_file(&old.grid))
}

fn prj_text(system: &CoordinateSystem) -> String {
    match &system.definition {
        Definition::ArcInfo(text) => text.clone(),
        _ => system.nearest_wkt().into(),
    }
}
