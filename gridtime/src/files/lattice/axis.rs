//! Fitting evenly spaced places to coordinates that were rounded when they were printed.

use crate::MAX_SIDE;
use crate::error::{Error, Result};
use crate::files::table::doubts::last_digit;
use crate::grid::limits::too_large;

pub(super) struct Axis {
    pub(super) first: f64,
    pub(super) step: f64,
    pub(super) len: usize,
}

impl Axis {
    /// `ticks` are the coordinates that occur, in rising order. A lone one gets a step of 1.
    pub(super) fn fit(ticks: &[f64], name: &str) -> Result<Self> {
        let (first, last) = (ticks[0], ticks[ticks.len() - 1]);
        let gaps = || ticks.windows(2).map(|pair| pair[1] - pair[0]);
        let Some(least) = gaps().reduce(f64::min) else {
            return Ok(Self { first, step: 1.0, len: 1 });
        };
        let uneven = |detail: String| {
            Error::malformed(format_args!(
                "the points are no lattice: {name} is not evenly spaced, as {detail}"
            ))
        };
        if ticks.len() > MAX_SIDE {
            return Err(too_large(format_args!(
                "the points are scattered, or their lattice with so many values of {name}"
            )));
        }
        // Most neighbors are one step apart, and their mean is exact enough to count the steps in a hole.
        let single: Vec<_> = gaps().filter(|&gap| gap < 1.5 * least).collect();
        if 2 * single.len() < ticks.len() - 1 {
            return Err(uneven(format!("few of its {} values lie one step apart", ticks.len())));
        }
        let mean = single.iter().sum::<f64>() / single.len() as f64;
        let steps: f64 = gaps().map(|gap| (gap / mean).round()).sum();
        if steps.is_nan() || steps >= MAX_SIDE as f64 {
            return Err(too_large(format_args!(
                "a lattice from {name} {first:?} to {last:?} in steps of {mean:?}"
            )));
        }
        let axis = Self { first, step: (last - first) / steps, len: steps as usize + 1 };
        let room = last_digit(ticks).clamp(0.02 * axis.step, 0.15 * axis.step);
        let is_off =
            |tick: &&f64| (first + axis.index_of(**tick) as f64 * axis.step - **tick).abs() >= room;
        match ticks.iter().find(is_off) {
            Some(tick) => Err(uneven(format!("{tick} lies between steps"))),
            None => Ok(axis),
        }
    }

    /// Indices count from 0, or from 1 if no row or column is 0.
    pub(super) fn of_indices(ticks: &[f64], first: f64) -> Result<Self> {
        if let Some(tick) = ticks.iter().find(|&&tick| tick < 0.0 || tick.fract() != 0.0) {
            return Err(Error::malformed(format_args!(
                "expected a row or a column to be a whole number from 0 up, found {tick}"
            )));
        }
        Ok(Self { first, step: 1.0, len: (ticks[ticks.len() - 1] - first + 1.0) as usize })
    }

    pub(super) fn index_of(&self, coordinate: f64) -> usize {
        (((coordinate - self.first) / self.step).round() as usize).min(self.len - 1)
    }
}
