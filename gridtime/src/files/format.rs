//! The file formats: what each is called, and what reads and writes it.

use std::fmt::{self, Display};
use std::io::Write;
use std::path::Path;
use std::str::FromStr;

use super::source::Source;
use super::text::Text;
use super::{
    characters, csv, document, esri, firmware, grass, lattice, list, npy, pgm, png, ros, surfer,
    table, tiff, xpm,
};
use crate::error::{Error, ErrorKind, Result, quoted};
use crate::progress::Progress;
use crate::{Document, Raster, Value};

/// Where a format writes to, and who hears how far it has come.
pub(super) struct Sink<'a, 'p> {
    pub(super) output: &'a mut dyn Write,
    pub(super) progress: &'a mut Progress<'p>,
}

/// How a format knows its files, and how it reads one.
pub(super) enum Reader {
    /// By the file's first bytes.
    Bytes(fn(&[u8]) -> bool, fn(&mut Source, &[u8]) -> Result<Document>),
    /// By the file's text. It gives `None` for text in another format.
    Text(fn(&Text, &mut Source) -> Result<Option<Document>>),
}

macro_rules! formats {
    (@if $present:expr, $format:expr) => { $format };
    ($($(#[$doc:meta])* $format:ident($name:literal, $extensions:expr) {
        $(read: $read:expr,)? $(write: $write:expr,)?
    })*) => {
        /// A file format. A file's content decides how it is read, and its extension how it is written.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Format { $($(#[$doc])* $format),* }

        impl Format {
            /// The formats that [`open`](crate::open()) reads.
            pub const READABLE: &[Self] = &[$($(formats!(@if $read, Self::$format),)?)*];

            /// The formats that [`export`](crate::export) writes.
            pub const WRITABLE: &[Self] = &[$($(formats!(@if $write, Self::$format),)?)*];

            /// The extensions that such files usually have, for a file dialog's filter.
            pub fn extensions(self) -> &'static [&'static str] {
                match self { $(Self::$format => &$extensions),* }
            }

            fn name(self) -> &'static str {
                match self { $(Self::$format => $name),* }
            }

            pub(super) fn reader(self) -> Option<Reader> {
                match self { $($(Self::$format => Some($read),)?)* _ => None }
            }

            pub(super) fn write(self, document: &Document, sink: Sink) -> Result<()> {
                match self { $($(Self::$format => $write(document, sink),)?)* _ => Err(not_writable(self.extension())) }
            }
        }
    };
}

// A new format goes last, so that the others keep their discriminants.
formats! {
    /// A whole [`Document`] as versioned JSON: the one format that drops nothing.
    Document("gridtime document", ["gridtime"]) {
        read: Reader::Text(document::read),
        write: document::write,
    }
    /// A list of rows, such as `[[0,2],[1,3]]`.
    Json("JSON", ["json"]) {
        read: Reader::Text(list::read),
        write: list::write,
    }
    /// A table: read with any usual separator, and written with commas.
    Csv("CSV", ["csv", "tsv", "txt"]) {
        read: Reader::Text(table::read),
        write: csv::write,
    }
    /// An ESRI ASCII grid.
    EsriAscii("ESRI ASCII grid", ["asc", "dem"]) {
        read: Reader::Text(esri::read),
        write: esri::write,
    }
    /// A NumPy array.
    Npy("NumPy array", ["npy"]) {
        read: Reader::Bytes(|head| head.starts_with(npy::MAGIC), npy::read),
        write: npy::write,
    }
    /// A Netpbm grey map.
    Pgm("PGM", ["pgm"]) {
        read: Reader::Bytes(pgm::is_netpbm, pgm::read),
        write: pgm::write,
    }
    /// A grey PNG image.
    Png("PNG", ["png"]) {
        read: Reader::Bytes(png::claims, png::read),
        write: png::write,
    }
    /// A single-band TIFF or GeoTIFF image.
    Tiff("TIFF", ["tif", "tiff"]) {
        read: Reader::Bytes(tiff::claims, tiff::read),
        write: tiff::write,
    }
    /// Rust source for [`gridtime_nostd`]. Written only.
    Rust("Rust source", ["rs"]) {
        write: firmware::rust::write,
    }
    /// A robot's map: a YAML file that names an image.
    RosMap("ROS map", ["yaml", "yml"]) {
        read: Reader::Bytes(ros::is_map, ros::read),
        write: ros::write,
    }
    /// A GRASS ASCII grid. Read only.
    Grass("GRASS ASCII grid", ["asc"]) {
        read: Reader::Text(grass::read),
    }
    /// A Surfer ASCII grid. Read only.
    Surfer("Surfer ASCII grid", ["grd"]) {
        read: Reader::Text(surfer::read),
    }
    /// Points that fill a lattice, one a line, as PLUMED, Colvars and GDAL write them. Read only.
    Lattice("points on a lattice", ["xyz", "dat", "pmf"]) {
        read: Reader::Text(lattice::read),
    }
    /// A character for each cell: rows of digits, a maze of `.` and `#`, or a MovingAI map. Read only.
    Characters("character map", ["map", "txt"]) {
        read: Reader::Text(characters::read),
    }
    /// A matrix as GROMACS writes it. Read only.
    Xpm("GROMACS XPM", ["xpm"]) {
        read: Reader::Bytes(xpm::claims, xpm::read),
    }
    /// A C header for `gridtime-c`. Written only.
    C("C header", ["h"]) {
        write: firmware::c::write,
    }
}

impl Format {
    /// The writable format that a path's extension names, in either case.
    pub fn of_path(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        extension.parse().map_err(|error: Error| error.in_file(path))
    }

    /// The extension that names this format, with no dot.
    pub fn extension(self) -> &'static str {
        self.extensions()[0]
    }

    /// Whether the files beside one of this format count as a part of it.
    pub(super) fn has_sidecars(self) -> bool {
        !matches!(self, Self::Document | Self::RosMap | Self::Rust | Self::C)
    }

    /// Refuses a raster with a cell that this format cannot hold.
    pub(super) fn refuse(
        self,
        raster: &Raster,
        holds: &str,
        is_misfit: impl Fn(Value) -> bool,
    ) -> Result<()> {
        let Some((pos, value)) = raster.find(is_misfit) else { return Ok(()) };
        Err(Error::inexact(format_args!(
            "cell {pos} is {value}, but the {self} format holds only {holds}"
        )))
    }
}

impl Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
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
