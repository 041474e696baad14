//! Colors for unlock times.

use std::ops::RangeInclusive;

use gridtime_nostd::{Pos, Size};

use super::axis::Axis;
use crate::error::{Error, Result};
use crate::grid::color_map::is_range;
use crate::{ColorMap, Raster};

/// Maps a raster's unlock times to colors: viridis, unless another [`ColorMap`] is chosen.
///
/// The palette spans the 2nd to the 98th percentile, so a few outliers do not flatten the rest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HeatScale {
    pub(super) axis: Axis,
    pub(super) map: ColorMap,
}

const MOST_SAMPLES: usize = 1 << 14;

impl HeatScale {
    /// The scale that suits a raster. It reads a bounded sample, however large the raster is.
    pub fn of(raster: &Raster) -> Self {
        let sample = spread(raster.size(), MOST_SAMPLES).filter_map(|pos| raster.get(pos));
        let mut times: Vec<_> =
            sample.map(|time| time.to_f64()).filter(|time| time.is_finite()).collect();
        times.sort_unstable_by(f64::total_cmp);
        let without =
            |outliers: usize| Some((*times.get(outliers)?, times[times.len() - 1 - outliers]));
        let (low, high) = without(times.len() / 50)
            .filter(|(low, high)| low < high)
            .or_else(|| without(0))
            .unwrap_or_default();
        Self { axis: Axis::new(low, high), map: ColorMap::default() }
    }

    /// The same range in other colors.
    pub fn with_map(self, map: ColorMap) -> Self {
        Self { map, ..self }
    }

    /// The same colors over another range. Fails unless its ends are finite and rise.
    pub fn with_range(self, range: RangeInclusive<f64>) -> Result<Self> {
        let (low, high) = range.into_inner();
        if !is_range(low, high) {
            return Err(Error::malformed(format_args!(
                "expected a range of colors from a finite value to a greater one, \
                 found {low} to {high}"
            )));
        }
        Ok(Self { axis: Axis::new(low, high), ..self })
    }

    /// The times at the two ends of the palette. Times beyond them get the end colors.
    pub fn range(&self) -> RangeInclusive<f64> {
        self.axis.from..=self.axis.to
    }

    /// Where a time lies along the palette, from 0 to 1.
    #[inline]
    pub fn fraction(&self, time: f64) -> f64 {
        self.axis.fraction(time)
    }

    /// A time's color, as sRGB.
    pub fn color(&self, time: f64) -> [u8; 3] {
        self.map.color(self.fraction(time))
    }
}

/// Every cell of a small grid, or `most` cells spread over a large one.
pub(super) fn spread(size: Size, most: usize) -> impl Iterator<Item = Pos> {
    // A prime above any cell count: its multiples never repeat a cell, nor keep to one column.
    const STRIDE: u64 = 2_654_435_761;
    let cells = size.cell_count();
    (0..cells.min(most) as u64)
        .map(move |count| (count * STRIDE % cells as u64) as usize)
        .map(move |index| Pos::new(index / size.cols, index % size.cols))
}
