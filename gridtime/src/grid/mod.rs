//! Grids whose size and cell type are known only at run time, and where they lie on a map.

pub(crate) mod cell_type;
pub(crate) mod generate;
pub(crate) mod georeference;
pub(crate) mod limits;
pub(crate) mod raster;
pub(crate) mod value;
