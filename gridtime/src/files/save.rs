//! Writing documents to files.

use std::io::Write;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::atomic::{self, Batch};
use super::companions::Plan;
use super::{Sink, firmware, ros, tiff};
use crate::error::Result;
use crate::progress::Progress;
use crate::{Document, Format};

/// Writes a document to a file, in a format such as [`Format::of_path`] gives. The callback hears
/// the progress, from 0 to 1, and can cancel.
///
/// What the format cannot say of the grid goes into sidecars, and old ones that would change how it
/// reads are removed; see [`export_notes`]. Fails if the format cannot hold every unlock time and
/// wall exactly. The write is atomic: if it fails, all those files are as they were.
pub fn export(
    document: &Document,
    path: impl AsRef<Path>,
    format: Format,
    mut progress: impl FnMut(f32) -> ControlFlow<()>,
) -> Result<()> {
    let (path, progress) = (path.as_ref(), &mut Progress::new(&mut progress));
    let (plan, mut batch) = (Plan::of(document, format, Some(path))?, Batch::default());
    match format {
        Format::RosMap => ros::export(document, path, &mut batch, progress)?,
        _ => batch.write(path, |output| format.write(document, Sink { output, progress }))?,
    }
    for (sidecar, text) in plan.changes {
        match text {
            Some(text) => batch.write(&sidecar, |output| Ok(output.write_all(text.as_bytes())?))?,
            None => batch.remove(&sidecar)?,
        }
    }
    batch.commit()
}

/// The other files that [`export`] would write or remove.
pub fn export_companions(document: &Document, format: Format, path: &Path) -> Vec<PathBuf> {
    let changes = Plan::of(document, format, Some(path)).unwrap_or_default().changes;
    let image = (format == Format::RosMap).then(|| ros::image_of(path));
    changes.into_iter().map(|(path, _)| path).chain(image).collect()
}

/// What to tell the user about writing a document to a path, or with `None` to a stream: what is
/// left out, and what happens to the files beside it. Ask before writing.
pub fn export_notes(document: &Document, format: Format, path: Option<&Path>) -> Vec<String> {
    let mut notes = Plan::of(document, format, path).unwrap_or_default().notes;
    match format {
        Format::Tiff => notes.extend(tiff::no_data_note(document)),
        _ if format.is_source_code() => notes.extend(firmware::notes(document, format)),
        _ => {}
    }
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
