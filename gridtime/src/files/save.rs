//! Writing documents to files.

use std::io::Write;
use std::ops::ControlFlow;
use std::path::Path;

use crate::error::Result;
use crate::files::atomic;
use crate::progress::{Progress, unwatched};
use crate::{Document, Format};

/// Saves everything in a document as versioned JSON, whatever the path's extension.
///
/// The write is atomic: if it fails, a file that was at `path` is as it was.
pub fn save_document(document: &Document, path: impl AsRef<Path>) -> Result<()> {
    export_with(document, path, Format::Document, unwatched)
}

/// Writes a document in the format that the path's extension names.
///
/// Fails if the format cannot hold every unlock time and wall exactly. The write is atomic: if it
/// fails, a file that was at `path` is as it was.
pub fn export(document: &Document, path: impl AsRef<Path>) -> Result<()> {
    export_with(document, &path, Format::of_path(&path)?, unwatched)
}

/// [`export`] in a given format, with a callback that hears the progress, from 0 to 1, and can
/// cancel.
pub fn export_with(
    document: &Document,
    path: impl AsRef<Path>,
    format: Format,
    mut progress: impl FnMut(f32) -> ControlFlow<()>,
) -> Result<()> {
    atomic::write_file(path.as_ref(), |output| {
        format.writer()?(document, output, &mut Progress::new(&mut progress))
    })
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
        format.writer()?(document, output, &mut Progress::new(&mut progress))
    })
}
