//! Telling a file's format from its content.

use super::format::Reader;
use super::source::Source;
use super::text::Text;
use super::{esri, table};
use crate::error::{Error, ErrorKind, Result};
use crate::{Document, Format};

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

/// Reads the file in the first format that claims it. Text that none claims is a table.
pub(super) fn read(source: &mut Source) -> Result<(Format, Document, Vec<String>)> {
    let head = source.head()?;
    if let Some((_, what)) = FOREIGN.iter().find(|(magic, _)| head.starts_with(magic)) {
        return Err(Error::new(ErrorKind::UnknownFormat, format_args!("this file is {what}")));
    }
    let mut notes = Vec::new();
    for &format in Format::READABLE {
        if let Some(Reader::Bytes(claims, read)) = format.reader()
            && claims(&head)
        {
            return Ok((format, read(source, &head, &mut notes)?, notes));
        }
    }
    esri::check_claimed_size(&Text::decode(&head)?)?;
    let text = Text::decode(&source.read_all()?)?;
    notes.extend(text.comment_note());
    for &format in Format::READABLE {
        if let Some(Reader::Text(find, read)) = format.reader()
            && let Some(start) = find(&text)
        {
            return Ok((format, read(&text, start, source, &mut notes)?, notes));
        }
    }
    Ok((Format::Csv, table::read(&text, &text, source, &mut notes)?, notes))
}
