//! What reads and writes each format.

use std::path::Path;
use std::str::FromStr;

use super::format::{Format, Sink};
use super::source::Source;
use super::text::Text;
use super::{
    characters, csv, document, esri, firmware, grass, lattice, list, npy, pgm, png, ros, surfer,
    table, tiff, xpm,
};
use crate::Document;
use crate::error::{Error, ErrorKind, Result, quoted};

type Claims = fn(head: &[u8]) -> bool;
type BinaryReader = fn(&mut Source, head: &[u8]) -> Result<Document>;
/// It gives `None` for text in another format.
type TextReader = fn(&Text, &mut Source) -> Result<Option<Document>>;
type Writer = fn(&Document, Sink) -> Result<()>;

/// The formats that are known by a file's first bytes.
pub(super) const BINARY_READERS: &[(Format, Claims, BinaryReader)] = &[
    (Format::Npy, npy::claims, npy::read),
    (Format::Pgm, pgm::claims, pgm::read),
    (Format::Png, png::claims, png::read),
    (Format::Tiff, tiff::claims, tiff::read),
    (Format::RosMap, ros::claims, ros::read),
    (Format::Xpm, xpm::claims, xpm::read),
];

/// The others, in the order in which they are tried. Any text would pass for a table.
pub(super) const TEXT_READERS: &[(Format, TextReader)] = &[
    (Format::Document, document::read),
    (Format::Json, list::read),
    (Format::EsriAscii, esri::read),
    (Format::Grass, grass::read),
    (Format::Surfer, surfer::read),
    (Format::Lattice, lattice::read),
    (Format::Characters, characters::read),
    (Format::Csv, table::read),
];

const WRITERS: &[(Format, Writer)] = &[
    (Format::Document, document::write),
    (Format::Json, list::write),
    (Format::Csv, csv::write),
    (Format::EsriAscii, esri::write),
    (Format::Npy, npy::write),
    (Format::Pgm, pgm::write),
    (Format::Png, png::write),
    (Format::Tiff, tiff::write),
    (Format::Rust, firmware::rust::write),
    (Format::RosMap, ros::write),
    (Format::C, firmware::c::write),
];

impl Format {
    /// The formats that [`open`](crate::open()) reads.
    pub fn readable() -> impl Iterator<Item = Self> {
        TEXT_READERS.iter().map(|text| text.0).chain(BINARY_READERS.iter().map(|binary| binary.0))
    }

    /// The formats that [`export`](crate::export) writes.
    pub fn writable() -> impl Iterator<Item = Self> {
        WRITERS.iter().map(|&(format, _)| format)
    }

    /// Whether this is source code for firmware, which cannot be read back.
    pub fn is_source_code(self) -> bool {
        matches!(self, Self::Rust | Self::C)
    }

    /// The writable format that a path's extension names, in either case.
    pub fn of_path(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        extension.parse().map_err(|error: Error| error.in_file(path))
    }

    pub(super) fn write(self, document: &Document, sink: Sink) -> Result<()> {
        let writer = WRITERS.iter().find(|&&(format, _)| format == self);
        let (_, write) = writer.ok_or_else(|| not_writable(self.extension()))?;
        write(document, sink)
    }
}

/// Finds the writable format with this [`extension`](Format::extension), in either case.
impl FromStr for Format {
    type Err = Error;

    fn from_str(extension: &str) -> Result<Self> {
        let extension = match extension.to_ascii_lowercase().as_str() {
            "tiff" => "tif",
            "yml" => "yaml",
            _ => extension,
        };
        let found = Self::writable().find(|it| it.extension().eq_ignore_ascii_case(extension));
        found.ok_or_else(|| not_writable(extension))
    }
}

fn not_writable(extension: &str) -> Error {
    let known = Vec::from_iter(Format::writable().map(Format::extension));
    let (extension, known) = (quoted(extension), known.join(", "));
    let message =
        format!("no format is written under the extension {extension}; expected one of {known}");
    Error::new(ErrorKind::UnknownFormat, message)
}
