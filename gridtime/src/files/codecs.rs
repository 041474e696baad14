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

/// How a format knows its files, and how it reads one.
pub(super) enum Reader {
    /// By the file's first bytes.
    Bytes(fn(&[u8]) -> bool, fn(&mut Source, &[u8]) -> Result<Document>),
    /// By the file's text. It gives `None` for text in another format.
    Text(fn(&Text, &mut Source) -> Result<Option<Document>>),
}

macro_rules! codecs {
    (@if $present:expr, $format:expr) => { $format };
    ($($format:ident { $(read: $read:expr,)? $(write: $write:expr,)? })*) => {
        impl Format {
            /// The formats that [`open`](crate::open()) reads.
            pub const READABLE: &[Self] = &[$($(codecs!(@if $read, Self::$format),)?)*];

            /// The formats that [`export`](crate::export) writes.
            pub const WRITABLE: &[Self] = &[$($(codecs!(@if $write, Self::$format),)?)*];

            pub(super) fn reader(self) -> Option<Reader> {
                match self { $($(Self::$format => Some($read),)?)* _ => None }
            }

            pub(super) fn write(self, document: &Document, sink: Sink) -> Result<()> {
                match self { $($(Self::$format => $write(document, sink),)?)* _ => Err(not_writable(self.extension())) }
            }
        }
    };
}

// Readers are tried in this order.
codecs! {
    Document { read: Reader::Text(document::read), write: document::write, }
    Json { read: Reader::Text(list::read), write: list::write, }
    Csv { read: Reader::Text(table::read), write: csv::write, }
    EsriAscii { read: Reader::Text(esri::read), write: esri::write, }
    Npy { read: Reader::Bytes(|head| head.starts_with(npy::MAGIC), npy::read), write: npy::write, }
    Pgm { read: Reader::Bytes(pgm::is_netpbm, pgm::read), write: pgm::write, }
    Png { read: Reader::Bytes(png::claims, png::read), write: png::write, }
    Tiff { read: Reader::Bytes(tiff::claims, tiff::read), write: tiff::write, }
    Rust { write: firmware::rust::write, }
    RosMap { read: Reader::Bytes(ros::is_map, ros::read), write: ros::write, }
    Grass { read: Reader::Text(grass::read), }
    Surfer { read: Reader::Text(surfer::read), }
    Lattice { read: Reader::Text(lattice::read), }
    Characters { read: Reader::Text(characters::read), }
    Xpm { read: Reader::Bytes(xpm::claims, xpm::read), }
    C { write: firmware::c::write, }
}

impl Format {
    /// The writable format that a path's extension names, in either case.
    pub fn of_path(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        extension.parse().map_err(|error: Error| error.in_file(path))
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
        let mut formats = Self::WRITABLE.iter().copied();
        let found = formats.find(|format| format.extension().eq_ignore_ascii_case(extension));
        found.ok_or_else(|| not_writable(extension))
    }
}

fn not_writable(extension: &str) -> Error {
    let known: Vec<_> = Format::WRITABLE.iter().map(|format| format.extension()).collect();
    let (extension, known) = (quoted(extension), known.join(", "));
    let message =
        format!("no format is written under the extension {extension}; expected one of {known}");
    Error::new(ErrorKind::UnknownFormat, message)
}
