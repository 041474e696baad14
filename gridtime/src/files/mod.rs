//! One module for each file format, and the choice between them.

pub(crate) mod atomic;
mod document;
mod esri;
pub(crate) mod format;
mod list;
mod npy;
pub(crate) mod open;
pub(crate) mod options;
mod pgm;
mod png;
mod rust;
mod samples;
pub(crate) mod save;
mod source;
mod table;
mod text;
mod tiff;

use std::io::Write;

pub(crate) use png::write_rgb;
pub(crate) use source::{Input, MAX_BYTES, Source};

use crate::error::{Error, ErrorKind, Result};

use crate::progress::Progress;
use crate::{Document, Format, Opened, Raster, ReadOptions, Value};
use format::not_writable;
use text::Text;

/// What elevation grids most often put where they have no data.
pub(crate) const USUAL_NO_DATA: i32 = -9999;

/// Files that people may well hold a grid in, but that gridtime does not read.
const FOREIGN: &[(&[u8], &str)] = &[
    (
        b"PK\x03\x04",
        "a ZIP archive, as .xlsx, .ods and .npz files are; save the grid as CSV or .npy",
    ),
    (b"\xD0\xCF\x11\xE0", "an .xls workbook; save the sheet as CSV"),
    (b"\x1F\x8B", "compressed with gzip; unpack it first"),
    (b"\xFF\xD8\xFF", "a JPEG image, whose values are not exact; use PNG, PGM or TIFF"),
];

pub(crate) fn read(source: &mut Source, options: &ReadOptions) -> Result<Opened> {
    let head = source.head()?;
    if let Some((_, what)) = FOREIGN.iter().find(|(magic, _)| head.starts_with(magic)) {
        return Err(Error::new(ErrorKind::UnknownFormat, format_args!("this file is {what}")));
    }
    let mut notes = Vec::new();
    let (format, document) = if head.starts_with(npy::MAGIC) {
        (Format::Npy, Document::new(npy::read(source, &head, &mut notes)?))
    } else if head.starts_with(png::MAGIC) {
        (Format::Png, Document::new(png::read(source, &mut notes)?))
    } else if tiff::MAGIC.iter().any(|magic| head.starts_with(magic)) {
        (Format::Tiff, tiff::read(source, &mut notes)?)
    } else if pgm::is_netpbm(&head) {
        (Format::Pgm, Document::new(pgm::read(source, &head, &mut notes)?))
    } else {
        esri::check_claimed_size(&Text::decode(&head)?)?;
        let text = Text::decode(&source.read_all()?)?;
        read_text(&text, options, &mut source.progress, &mut notes)?
    };
    Ok(Opened { document, format, notes })
}

fn read_text(
    text: &Text,
    options: &ReadOptions,
    progress: &mut Progress,
    notes: &mut Vec<String>,
) -> Result<(Format, Document)> {
    notes.extend(text.comment_note());
    Ok(if document::is_document(text) {
        (Format::Document, document::read(text, progress)?)
    } else if let Some(start) = esri::find_header(text) {
        (Format::EsriAscii, esri::read(text, start, progress, notes)?)
    } else if let Some(start) = list::find(text) {
        (Format::Json, Document::new(list::read(text, start, progress, notes)?))
    } else {
        (Format::Csv, Document::new(table::read(text, options, progress, notes)?))
    })
}

pub(crate) fn write(
    document: &Document,
    format: Format,
    output: &mut dyn Write,
    progress: &mut Progress,
) -> Result<()> {
    let raster = &document.raster;
    match format {
        Format::Document => document::write(document, output, progress),
        Format::Json => list::write(raster, output, progress),
        Format::Csv => table::write(raster, output, progress),
        Format::EsriAscii => esri::write(document, output, progress),
        Format::Npy => npy::write(raster, output, progress),
        Format::Pgm => pgm::write(raster, output, progress),
        Format::Png => png::write(raster, output, progress),
        Format::Rust => rust::write(document, output, progress),
        Format::Tiff => Err(not_writable(format.extension())),
    }
}

/// Refuses a raster with a cell that `format` cannot hold.
fn refuse(
    raster: &Raster,
    format: Format,
    holds: &str,
    is_misfit: impl Fn(Value) -> bool,
) -> Result<()> {
    match raster.find(is_misfit) {
        Some((pos, value)) => Err(Error::inexact(format_args!(
            "cell {pos} is {value}, but the {format} format holds only {holds}"
        ))),
        None => Ok(()),
    }
}
