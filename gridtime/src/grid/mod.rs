//! Grids whose size and cell type are known only at run time, and where they lie on a map.

pub(crate) mod buffer;
pub(crate) mod cell_type;
pub(crate) mod color_map;
pub(crate) mod coordinate_system;
pub(crate) mod generate;
pub(crate) mod georeference;
pub(crate) mod ground;
pub(crate) mod limits;
pub(crate) mod no_data;
pub(crate) mod raster;
pub(crate) mod scale;
pub(crate) mod steps;
pub(crate) mod unit;
pub(crate) mod value;
