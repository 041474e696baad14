//! Colors for unlock times.

use std::ops::RangeInclusive;

use gridtime_nostd::Pos;

use crate::Raster;

/// Maps a raster's unlock times to viridis, a palette that color-blind readers can order too.
///
/// The palette spans the 2nd to the 98th percentile, so a few outliers do not flatten the rest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HeatScale {
    low: f64,
    high: f64,
}

const MOST_SAMPLES: usize = 1 << 14;

impl HeatScale {
    /// The scale that suits a raster. It reads a bounded sample, however large the raster is.
    pub fn of(raster: &Raster) -> Self {
        let mut times = sample(raster);
        times.sort_unstable_by(f64::total_cmp);
        let without = |outliers: usize| {
            Some(Self { low: *times.get(outliers)?, high: times[times.len() - 1 - outliers] })
        };
        without(times.len() / 50)
            .filter(|scale| scale.low < scale.high)
            .or_else(|| without(0))
            .unwrap_or(Self { low: 0.0, high: 0.0 })
    }

    /// The times at the two ends of the palette. Times beyond them get the end colors.
    pub fn range(&self) -> RangeInclusive<f64> {
        self.low..=self.high
    }

    /// Where a time lies along the palette, from 0 to 1.
    pub fn fraction(&self, time: f64) -> f64 {
        // Halved first, since the distance between two finite times can overflow.
        let fraction = (time / 2.0 - self.low / 2.0) / (self.high / 2.0 - self.low / 2.0);
        if fraction.is_nan() { 0.5 } else { fraction.clamp(0.0, 1.0) }
    }

    /// A time's color, as sRGB.
    pub fn color(&self, time: f64) -> [u8; 3] {
        colorous::VIRIDIS.eval_continuous(self.fraction(time)).into_array()
    }

    /// One to six round times within the range, in rising order, to label a legend.
    pub fn ticks(&self) -> Vec<f64> {
        let least_step = self.high / 5.0 - self.low / 5.0;
        let exponent = least_step.log10().floor() as i32;
        // Dividing by a power of ten gives 0.3 where multiplying by 0.1 would not.
        let scaled = |digits: f64| match exponent {
            ..0 => digits / 10_f64.powi(exponent.saturating_neg()),
            _ => digits * 10_f64.powi(exponent),
        };
        let unit =
            [1.0, 2.0, 5.0].into_iter().find(|&unit| scaled(unit) >= least_step).unwrap_or(10.0);
        let first = (self.low / scaled(unit)).ceil();
        let multiples = (0..6).map(|count| scaled((first + f64::from(count)) * unit));
        let mut ticks: Vec<_> = multiples.filter(|tick| self.range().contains(tick)).collect();
        ticks.dedup();
        if ticks.is_empty() { vec![self.low] } else { ticks }
    }
}

/// The finite unlock times of every cell of a small raster, or of cells spread over a large one.
fn sample(raster: &Raster) -> Vec<f64> {
    // A prime above any cell count: its multiples never repeat a cell, nor keep to one column.
    const STRIDE: u64 = 2_654_435_761;
    let size = raster.size();
    let cells = size.cell_count();
    (0..cells.min(MOST_SAMPLES) as u64)
        .map(|count| (count * STRIDE % cells as u64) as usize)
        .filter_map(|index| raster.get(Pos::new(index / size.cols, index % size.cols)))
        .map(|time| time.to_f64())
        .filter(|time| time.is_finite())
        .collect()
}
