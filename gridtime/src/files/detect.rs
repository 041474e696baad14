//! Telling a file's format from its content.

use super::codecs::{BINARY_READERS, TEXT_READERS};
use super::source::Source;
use super::text::Text;
use crate::error::{Error, ErrorKind, Result};
use crate::grid::limits::empty_grid;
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
    (
        b"\x89HDF",
        "HDF5 or netCDF; convert it with gdal_translate -of GTiff, or save the array as .npy",
    ),
    (b"CDF\x01", "netCDF; convert it with gdal_translate -of GTiff"),
    (b"CDF\x02", "netCDF; convert it with gdal_translate -of GTiff"),
    (b"DSBB", "a binary Surfer grid; convert it with gdal_translate -of GTiff"),
    (b"DSRB", "a binary Surfer grid; convert it with gdal_translate -of GTiff"),
    (
        b"<VRTDataset",
        "a GDAL VRT, which only names other files; convert it with gdal_translate -of GTiff",
    ),
    (b"MATLAB 5.0", "a MAT-file; save the grid with writematrix"),
    (b"%%MatrixMarket", "a Matrix Market file; save the matrix as CSV or .npy"),
];

fn foreign(head: &[u8]) -> Option<&'static str> {
    let mut lines = head.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
    let first = lines.find(|line| !line.is_empty() && !line.starts_with(b"!"))?;
    let mut fields = first.split(|&byte| byte == b',').map(<[u8]>::trim_ascii);
    if first.starts_with(b"@")
        && fields.nth(1).is_some_and(|kind| kind.eq_ignore_ascii_case(b"GRID"))
    {
        return Some("a ZMap grid; convert it with gdal_translate -of GTiff");
    }
    FOREIGN.iter().find(|(magic, _)| head.starts_with(magic)).map(|&(_, what)| what)
}

/// Reads the file in the first format that claims it.
pub(super) fn read(source: &mut Source) -> Result<(Format, Document)> {
    let head = source.head()?;
    if let Some(what) = foreign(&head) {
        return Err(Error::new(ErrorKind::UnknownFormat, format_args!("this file is {what}")));
    }
    if let Some((format, _, read)) = BINARY_READERS.iter().find(|(_, claims, _)| claims(&head)) {
        return Ok((*format, read(source, &head)?));
    }
    let mut lines = source.read_lines()?;
    let text = Text::decode(&mut lines)?;
    for &(format, read) in TEXT_READERS {
        if let Some(document) = read(&text, source)? {
            return Ok((format, document));
        }
    }
    Err(empty_grid())
}
