//! The file formats, and what each is called.

use std::fmt::{self, Display};
use std::io::Write;

use crate::error::{Error, Result};
use crate::progress::Progress;
use crate::{Raster, Value};

/// Where a format writes to, and who hears how far it has come.
pub(super) struct Sink<'a, 'p> {
    pub(super) output: &'a mut dyn Write,
    pub(super) progress: &'a mut Progress<'p>,
}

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
    /// A single-band TIFF or GeoTIFF image.
    Tiff,
    /// Rust source for [`gridtime_nostd`]. Written only.
    Rust,
    /// A robot's map: a YAML file that names an image.
    RosMap,
    /// A GRASS ASCII grid. Read only.
    Grass,
    /// A Surfer ASCII grid. Read only.
    Surfer,
    /// Points that fill a lattice, one a line, as PLUMED, Colvars and GDAL write them. Read only.
    Lattice,
    /// A character for each cell: rows of digits, a maze of `.` and `#`, or a MovingAI map. Read only.
    Characters,
    /// A matrix as GROMACS writes it. Read only.
    Xpm,
    /// A C header for `gridtime-c`. Written only.
    C,
}

impl Format {
    fn name_and_extensions(self) -> (&'static str, &'static [&'static str]) {
        match self {
            Self::Document => ("gridtime document", &["gridtime"]),
            Self::Json => ("JSON", &["json"]),
            Self::Csv => ("CSV", &["csv", "tsv", "txt"]),
            Self::EsriAscii => ("ESRI ASCII grid", &["asc", "dem"]),
            Self::Npy => ("NumPy array", &["npy"]),
            Self::Pgm => ("PGM", &["pgm"]),
            Self::Png => ("PNG", &["png"]),
            Self::Tiff => ("TIFF", &["tif", "tiff"]),
            Self::Rust => ("Rust source", &["rs"]),
            Self::RosMap => ("ROS map", &["yaml", "yml"]),
            Self::Grass => ("GRASS ASCII grid", &["asc"]),
            Self::Surfer => ("Surfer ASCII grid", &["grd"]),
            Self::Lattice => ("points on a lattice", &["xyz", "dat", "pmf"]),
            Self::Characters => ("character map", &["map", "txt"]),
            Self::Xpm => ("GROMACS XPM", &["xpm"]),
            Self::C => ("C header", &["h"]),
        }
    }

    /// The extensions that such files usually have, for a file dialog's filter.
    pub fn extensions(self) -> &'static [&'static str] {
        self.name_and_extensions().1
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
        f.pad(self.name_and_extensions().0)
    }
}
