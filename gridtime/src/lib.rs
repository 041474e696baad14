#![doc = include_str!("../README.md")]

mod answer;
mod arrival;
mod atomic;
mod cell_type;
mod document;
mod error;
mod format;
mod formats;
mod generate;
mod georeference;
mod heat;
mod limits;
mod named;
mod open;
mod options;
mod picture;
mod progress;
mod raster;
mod save;
mod value;

pub use gridtime_nostd;

pub use answer::{Answer, solve, solve_with};
pub use arrival::{arrival_map, arrival_map_with};
pub use cell_type::{CellType, CellValue};
pub use document::Document;
pub use error::{Error, ErrorKind};
pub use format::Format;
pub use generate::{GridKind, generate};
pub use georeference::{Georeference, MapPoint};
pub use heat::HeatScale;
pub use limits::{MAX_CELLS, MAX_SIDE};
pub use named::Named;
pub use open::{Opened, open, open_with, parse_text, read};
pub use options::{DecimalMark, ReadOptions};
pub use picture::save_picture;
pub use raster::{Raster, TerrainVisitor};
pub use save::{export, export_with, save_document, write};
pub use value::Value;
