//! Writing documents to files.

use std::io::Write;
use std::ops::ControlFlow;
use std::path::Path;

use super::prj::Plan;
use super::sidecar::{Sidecars, name_of};
use super::{Sink, atomic, firmware, tiff};
use crate::error::Result;
use crate::progress::Progress;
use crate::{Document, Format};

/// Writes a document to a file, in a format such as [`Format::of_path`] gives. The callback hears
/// the progress, from 0 to 1, and can cancel.
///
/// Fails if the format cannot hold every unlock time and wall exactly. The write is atomic: if it
/// fails, a file that was at `path` is as it was. An ESRI grid's coordinate system goes into a
/// `.prj` beside it; see [`export_notes`].
pub fn export(
    document: &Document,
    path: impl AsRef<Path>,
    format: Format,
    mut progress: impl FnMut(f32) -> ControlFlow<()>,
) -> Result<()> {
    let path = path.as_ref();
    let prj = if format == Format::EsriAscii { Plan::of(document, path) } else { Plan::Nothing };
    atomic::write_file(path, |output| {
        format.write(document, Sink { output, progress: &mut Progress::new(&mut progress) })
    })?;
    prj.carry_out()
}

/// What to tell the user about writing a document to a path, or with `None` to a stream: what the
/// format leaves out, and old files beside it that will be read with it. Ask before writing.
pub fn export_notes(document: &Document, format: Format, path: Option<&Path>) -> Vec<String> {
    let left_out = document.coordinate_system.as_ref().filter(|system| match format {
        Format::Document => false,
        Format::Tiff => document.georeference.is_none(),
        Format::EsriAscii => path.is_none() || system.wkt().is_none(),
        _ => true,
    });
    let mut notes = Vec::from_iter(left_out.map(|system| {
        format!("left out the coordinate system ({system}), which a .tif or a .gridtime keeps")
    }));
    let mut old = Vec::new();
    match (format, path) {
        (Format::EsriAscii, Some(path)) => match Plan::of(document, path) {
            Plan::Nothing => {}
            Plan::Write(prj, _) => {
                notes.push(format!("the coordinate system is in {}", name_of(&prj)));
            }
            Plan::Leave(prj) => old.push(prj),
        },
        (Format::Tiff, _) => {
            notes.extend(tiff::no_data_note(document));
            let sidecars = Sidecars::of(path);
            old.extend(
                ["aux.xml", "msk", "ovr"]
                    .iter()
                    .filter_map(|each| sidecars.with_added_extension(each)),
            );
            old.extend(sidecars.world_file().filter(|_| document.georeference.is_none()));
        }
        (Format::Rust | Format::C, _) => notes.extend(firmware::notes(document, format)),
        _ => {}
    }
    notes.extend(old.iter().map(|old| {
        format!(
            "the older {} will be read with it, so remove that unless it still holds",
            name_of(old)
        )
    }));
    notes
}

/// Writes a document to a stream, which it buffers. A format that cannot hold the raster is
/// refused before anything is written.
pub fn write(
    document: &Document,
    output: impl Write,
    format: Format,
    mut progress: impl FnMut(f32) -> ControlFlow<()>,
) -> Result<()> {
    atomic::buffered(output, |output| {
        format.write(document, Sink { output, progress: &mut Progress::new(&mut progress) })
    })
}
