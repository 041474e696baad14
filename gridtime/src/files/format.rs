//! The names of the file formats.

use std::fmt::{self, Display};
use std::path::Path;
use std::str::FromStr;

use crate::error::{Error, ErrorKind, Result, quoted};

/// A file format. A file's content decides how it is read, and its extension how it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// A whole [`Document`](crate::Document) as versioned JSON: the one format that drops nothing.
    Document,
    /// A list of rows, such as `[[0,2],[1,3]]`.
    Json,
    /// A table: read with any usual separator, and written with commas.
    Csv,
    /// An ESRI ASCII grid.
    EsriAscii,
    /// A NumPy array.
    Npy,
    /// A Netpbm grey map.
    Pgm,
    /// A grey PNG image.
    Png,
    /// A single-band TIFF or GeoTIFF image. Read only.
    Tiff,
    /// Rust source for [`gridtime_nostd`]. Written only.
    Rust,
}

impl Format {
    /// The formats that [`open`](crate::open()) reads.
    pub const READABLE: &[Self] = &[
        Self::Document,
        Self::Json,
        Self::Csv,
        Self::EsriAscii,
        Self::Npy,
        Self::Pgm,
        Self::Png,
        Self::Tiff,
    ];

    /// The formats that [`export`](crate::export) writes.
    pub const WRITABLE: &[Self] = &[
        Self::Document,
        Self::Json,
        Self::Csv,
        Self::EsriAscii,
        Self::Npy,
        Self::Pgm,
        Self::Png,
        Self::Rust,
    ];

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

    /// The extensions that such files usually have, for a file dialog's filter.
    pub fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Document => &["gridtime"],
            Self::Json => &["json"],
            Self::Csv => &["csv", "tsv", "txt"],
            Self::EsriAscii => &["asc", "dem"],
            Self::Npy => &["npy"],
            Self::Pgm => &["pgm"],
            Self::Png => &["png"],
            Self::Tiff => &["tif", "tiff"],
            Self::Rust => &["rs"],
        }
    }
}

impl Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Document => "gridtime document",
            Self::Json => "JSON",
            Self::Csv => "CSV",
            Self::EsriAscii => "ESRI ASCII grid",
            Self::Npy => "NumPy array",
            Self::Pgm => "PGM",
            Self::Png => "PNG",
            Self::Tiff => "TIFF",
            Self::Rust => "Rust source",
        })
    }
}

/// Finds the writable format with this [`extension`](Format::extension), in either case.
impl FromStr for Format {
    type Err = Error;

    fn from_str(extension: &str) -> Result<Self> {
        let mut formats = Self::WRITABLE.iter().copied();
        let found = formats.find(|format| format.extension().eq_ignore_ascii_case(extension));
        found.ok_or_else(|| not_writable(extension))
    }
}

pub(crate) fn not_writable(extension: &str) -> Error {
    let known: Vec<_> = Format::WRITABLE.iter().map(|format| format.extension()).collect();
    let (extension, known) = (quoted(extension), known.join(", "));
    let message =
        format!("no format is written under the extension {extension}; expected one of {known}");
    Error::new(ErrorKind::UnknownFormat, message)
}
