#![doc = include_str!("../README.md")]

mod error;
mod files;
mod grid;
#[doc(hidden)]
pub mod memory;
mod named;
mod note;
mod picture;
mod progress;
mod question;
#[doc(hidden)]
pub mod workers;

pub use gridtime_nostd;

pub use error::{Error, ErrorKind};
pub use files::firmware::workspace::ExportedWorkspace;
pub use files::format::Format;
pub use files::lakes::{save_basins, save_minima, write_basins, write_minima};
pub use files::open::{Opened, open, parse_text};
pub use files::options::ReadOptions;
pub use files::route::{RouteFormat, save_route};
pub use files::save::{export, export_companions, export_notes, write};
pub use grid::cell_type::{CellType, CellValue};
pub use grid::color_map::{ColorMap, Colors};
pub use grid::coordinate_system::CoordinateSystem;
pub use grid::generate::{GridKind, generate};
pub use grid::georeference::{Georeference, MapPoint};
pub use grid::ground::Ground;
pub use grid::limits::{MAX_CELLS, MAX_SIDE};
pub use grid::raster::Raster;
pub use grid::value::Value;
pub use named::Named;
pub use note::{Choice, DecimalMark, Layout, Note, Notes};
pub use picture::heat::HeatScale;
pub use picture::{Picture, drawing};
pub use question::answer::{Answer, solve};
pub use question::arrival::arrival_map;
pub use question::document::{Document, Quantity};
pub use question::place::Place;
pub use question::solver::Solver;
pub use question::tree::Tree;
pub use question::tree::basins::{Basin, Basins};
pub use question::tree::minima::{Lake, Minima, Minimum};
pub use question::verdict::Verdict;
pub use question::{Question, RouteKind};
