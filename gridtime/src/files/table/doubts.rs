//! Labels and totals that a table leaves unmarked, and that would give a wrong answer as cells.

use gridtime_nostd::{Pos, Size};

use crate::error::{Error, Result};
use crate::{Choice, Raster, Value};

/// So many numbers in order are no accident.
const LONG: usize = 8;
/// How many lines the first is compared with.
const COMPARED: usize = 64;

/// What the file and the options have settled already.
#[derive(Clone, Copy, Default)]
pub(crate) struct Settled {
    pub(super) header: bool,
    pub(super) row_names: bool,
    pub(super) totals: bool,
    /// An empty first field is how R and pandas mark labels, and how a spreadsheet leaves a wall.
    pub(super) has_empty_corner: bool,
    /// Rows with names were not typed as an exercise, so their sums are no accident.
    pub(super) has_names: bool,
}

/// Refuses a table whose first row or column may be labels, or whose last may be totals.
pub(crate) fn refuse(raster: &Raster, settled: Settled) -> Result<()> {
    let [rows, cols] = [false, true].map(|are_columns| Lines { raster, are_columns });
    let has_header = !settled.header && rows.begin_with_labels(settled.has_empty_corner);
    let has_names = !settled.row_names && cols.begin_with_labels(settled.has_empty_corner);
    if (has_header || has_names) && !is_permutation(raster) {
        let what = match (has_header, has_names) {
            (true, true) => "the first row and the first column look like labels",
            (true, false) => "the first row looks like a header",
            (false, _) => "the first column looks like row names, or the one axis of a profile",
        };
        let header = [true, false].map(Choice::Header).into_iter().filter(|_| has_header);
        let names = [true, false].map(Choice::RowNames).into_iter().filter(|_| has_names);
        let doubt =
            Error::malformed(format_args!("{what}, being in order where the others are not"));
        return Err(doubt.settled_by(header.chain(names)));
    }
    for (lines, last) in [(cols, "row"), (rows, "column")] {
        let is_named = settled.has_names && lines.are_columns;
        if !settled.totals && lines.end_in_sums() && (is_named || !is_typed(raster, 5)) {
            let doubt = format!("the last {last} is the sum of the others");
            let doubt = Error::malformed(doubt).advise("if it holds totals, delete it");
            return Err(doubt.settled_by([Choice::KeepAll]));
        }
    }
    Ok(())
}

/// A raster's rows, or its columns.
#[derive(Clone, Copy)]
struct Lines<'a> {
    raster: &'a Raster,
    are_columns: bool,
}

impl Lines<'_> {
    fn count(self) -> usize {
        if self.are_columns { self.raster.size().cols } else { self.raster.size().rows }
    }

    fn crosswise(self) -> Self {
        Self { are_columns: !self.are_columns, ..self }
    }

    /// A wall is NaN.
    fn get(self, line: usize) -> Vec<f64> {
        let pos = |at| if self.are_columns { Pos::new(at, line) } else { Pos::new(line, at) };
        let cell = |at| self.raster.get(pos(at)).map_or(f64::NAN, Value::to_f64);
        (0..self.crosswise().count()).map(cell).collect()
    }

    fn begin_with_labels(self, has_empty_corner: bool) -> bool {
        let (first, others) = (self.get(0), 1..self.count().min(COMPARED));
        let stands_out = |is_ordered: fn(&[f64]) -> bool, from: usize| {
            let alike = others.clone().filter(|&line| is_ordered(&self.get(line)[from..]));
            is_ordered(&first[from..]) && !others.is_empty() && 2 * alike.count() <= others.len()
        };
        let crossing = self.crosswise().get(0);
        // Beside an empty corner, uneven coordinates are labels too.
        let is_marked = has_empty_corner && !crossing[1..].iter().any(|cell| cell.is_nan());
        if is_marked && stands_out(is_monotonic, 1) && !is_typed(self.raster, LONG) {
            return true;
        }
        // The corner may hold anything.
        let Some(from) = (0..2).find(|&from| stands_out(is_even, from)) else { return false };
        let labels = &first[from..];
        let counts = [0.0, 1.0].contains(&labels[0]) && labels[1] == labels[0] + 1.0;
        let is_profile = self.are_columns && self.count() <= (labels.len() / 2).min(6);
        let is_long = labels.len() >= LONG && (counts || is_profile)
            || is_profile && !is_typed(self.raster, LONG);
        is_monotonic(labels) && (is_long || self.lie_far_from(&first[1..], is_even(&crossing[1..])))
    }

    /// Whether the other lines' cells, without their own labels, lie far from all of `labels`, or
    /// from most of a long run, which may reach past the cells on both sides.
    fn lie_far_from(self, labels: &[f64], have_labels: bool) -> bool {
        let cells = (1..self.count()).flat_map(|line| self.get(line).split_off(have_labels.into()));
        let Some([low, high]) = range(cells) else { return false };
        let is_typed = is_typed(self.raster, LONG);
        let far = if is_typed { 10.0 + 4.0 * (high - low) } else { (high - low) / 4.0 };
        let near = labels.iter().filter(|label| (low - far..=high + far).contains(*label)).count();
        near == 0 || labels.len() + 1 >= LONG && 2 * near < labels.len()
    }

    /// Whether each line ends in the sum of its other cells. A lone addend proves nothing, nor do multiples of 1, 2, 3.
    fn end_in_sums(self) -> bool {
        let (mut proofs, mut are_ramps) = (0, true);
        let ends_in_sum = |line| {
            let mut cells = self.get(line);
            are_ramps &= is_even(&cells);
            let last = cells.pop().filter(|last| !last.is_nan()).unwrap_or(0.0);
            cells.retain(|cell| cell.abs() > 0.0);
            proofs += usize::from(cells.len() > 1);
            let sum: f64 = cells.iter().sum();
            (sum - last).abs() <= 1e-6 * sum.abs() && sum.is_finite()
        };
        (0..self.count()).all(ends_in_sum) && proofs > 1 && !are_ramps
    }
}

/// The least and the greatest of the finite numbers.
pub(crate) fn range(numbers: impl Iterator<Item = f64>) -> Option<[f64; 2]> {
    let ranges = numbers.filter(|number| number.is_finite()).map(|number| [number; 2]);
    ranges.reduce(|[low, high], [number, _]| [low.min(number), high.max(number)])
}

/// Whether three or more are evenly spaced, but for the rounding of printed coordinates.
pub(super) fn is_even(numbers: &[f64]) -> bool {
    let [first, _, .., last] = *numbers else { return false };
    let step = (last - first) / (numbers.len() - 1) as f64;
    let is_within =
        |room: f64| numbers.windows(2).all(|pair| (pair[1] - pair[0] - step).abs() <= room);
    let is_rounded = || Some(last_digit(numbers)).filter(|&it| it < 1.0).is_some_and(is_within);
    is_within(0.04 * step.abs()) || is_within(0.15 * step.abs()) && is_rounded()
}

/// What the last printed digit of these numbers is worth.
pub(crate) fn last_digit(numbers: &[f64]) -> f64 {
    let decimals =
        |number: &f64| number.to_string().split_once('.').map_or(0, |(_, decimals)| decimals.len());
    0.1_f64.powi(numbers.iter().map(decimals).max().unwrap_or(0) as i32)
}

fn is_monotonic(numbers: &[f64]) -> bool {
    numbers.len() > 2 && [f64::lt, f64::gt].iter().any(|order| numbers.is_sorted_by(order))
}

/// Whether a person may well have typed it: small whole numbers, with a side shorter than `side`.
fn is_typed(raster: &Raster, side: usize) -> bool {
    let Size { rows, cols } = raster.size();
    let is_other = |value: Value| value.to_f64().abs() > 100.0 || value.to_i128().is_none();
    rows.min(cols) < side && rows.max(cols) < 2 * LONG && raster.find(is_other).is_none()
}

/// Whether the cells count from 0 or 1 in some order, as the classic exercise's do.
fn is_permutation(raster: &Raster) -> bool {
    let (count, first) = (raster.size().cell_count(), i128::from(!raster.contains(0.into())));
    let mut is_seen = vec![false; count];
    raster.values().all(|cell| {
        let index = cell.and_then(|value| usize::try_from(value.to_i128()? - first).ok());
        index
            .and_then(|index| is_seen.get_mut(index))
            .is_some_and(|it| !std::mem::replace(it, true))
    })
}
