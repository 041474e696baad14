//! Totals that a table leaves unnamed, or names in words that are not known.

use gridtime_nostd::{Pos, Size};

use crate::{Raster, Value};

/// Says so if the last row or column is the sum of the others.
pub(super) fn note(raster: &Raster) -> Option<String> {
    let Size { rows, cols } = raster.size();
    let at = |row, col| raster.get(Pos::new(row, col)).map_or(0.0, Value::to_f64);
    let last =
        match (ends_in_sums(cols, rows, |col, row| at(row, col)), ends_in_sums(rows, cols, at)) {
            (true, true) => "row and column are",
            (true, false) => "row is",
            (false, true) => "column is",
            (false, false) => return None,
        };
    Some(format!(
        "the last {last} the total of the others, but read as cells (delete totals first)"
    ))
}

/// Whether each of several lines ends in the sum of its other cells. Zeros prove nothing.
fn ends_in_sums(lines: usize, len: usize, at: impl Fn(usize, usize) -> f64) -> bool {
    let ends_in_sum = |line| {
        let sum: f64 = (0..len - 1).map(|index| at(line, index)).sum();
        (sum - at(line, len - 1)).abs() <= 1e-6 * sum.abs() && sum.is_finite()
    };
    len > 2
        && (0..lines).all(ends_in_sum)
        && (0..lines).filter(|&line| at(line, len - 1) != 0.0).count() > 1
}
