//! How large a grid may be.

use gridtime_nostd::Size;

use crate::error::{Error, ErrorKind, Result, quoted};

/// The most rows, and the most columns, that a [`Raster`](crate::Raster) may have.
pub const MAX_SIDE: usize = 65_535;

/// The most cells that a [`Raster`](crate::Raster) may have.
pub const MAX_CELLS: usize = 1 << 28;

/// Refuses a size with no cells, or one past the limits.
pub(crate) fn check_size(size: Size) -> Result<Size> {
    if size.rows == 0 || size.cols == 0 {
        return Err(empty_grid());
    }
    if size.rows > MAX_SIDE || size.cols > MAX_SIDE || size.rows * size.cols > MAX_CELLS {
        return Err(too_large(format_args!("a grid of {size}")));
    }
    Ok(size)
}

pub(crate) fn empty_grid() -> Error {
    Error::new(ErrorKind::Size, "the grid is empty: it has no cells")
}

pub(crate) fn too_large(what: impl std::fmt::Display) -> Error {
    let limit = format!("the limit is {MAX_SIDE} cells a side and {MAX_CELLS} in all");
    Error::new(ErrorKind::TooLarge, format_args!("{what} is too large: {limit}"))
}

/// A count of rows or columns, as a header gives it.
pub(crate) fn parse_side(word: &str) -> Result<usize> {
    match word.parse::<f64>() {
        Ok(side) if side > MAX_SIDE as f64 => {
            Err(too_large(format_args!("a side of {}", quoted(word))))
        }
        Ok(side) if side >= 0.0 && side.fract() == 0.0 => Ok(side as usize),
        _ => Err(Error::unexpected("a whole number", word)),
    }
}
