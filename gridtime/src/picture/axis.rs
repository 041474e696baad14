//! Axes with round numbers, color bars, and numbers cut short for a label.

use ecolor::Color32;
use emath::{Pos2, Rect, Vec2};
use gridtime_nostd::Pos;

use super::drawing::Backend;
use crate::{Georeference, Value};

/// In ems: a tick's length, how far out the numbers begin, and how wide one may be.
const TICK: f32 = 0.3;
const NUMBERS_FROM: f32 = 0.45;
const WIDEST_NUMBER: f32 = 5.5;

/// The values at the two ends of a line. Either may be the greater.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Axis {
    pub(super) from: f64,
    pub(super) to: f64,
    is_whole: bool,
}

/// The side of a plot that has an axis, which runs from left to right or from bottom to top.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    /// Numbers stand to its left.
    Left,
    /// Numbers stand to its right.
    Right,
    /// Numbers stand below it.
    Bottom,
}

impl Side {
    pub(super) fn outward(self) -> Vec2 {
        match self {
            Self::Left => Vec2::LEFT,
            Self::Right => Vec2::RIGHT,
            Self::Bottom => Vec2::DOWN,
        }
    }

    /// The point at a fraction of the way along this side.
    pub(super) fn point(self, plot: Rect, along: f32) -> Pos2 {
        plot.lerp_inside(match self {
            Self::Left => [0.0, 1.0 - along],
            Self::Right => [1.0, 1.0 - along],
            Self::Bottom => [along, 1.0],
        })
    }

    /// How much of a size lies along this side.
    pub(super) fn length(self, size: Vec2) -> f32 {
        if self == Self::Bottom { size.x } else { size.y }
    }
}

/// A round value on an [`Axis`].
pub(super) struct Tick {
    /// Its fraction of the way along.
    pub(super) along: f32,
    label: String,
    size: Vec2,
}

impl Axis {
    /// An axis between two finite values.
    pub fn new(from: f64, to: f64) -> Self {
        Self { from, to, is_whole: false }
    }

    /// An axis that counts, so that no tick falls between two whole numbers.
    pub fn counting(from: f64, to: f64) -> Self {
        Self { from, to, is_whole: true }
    }

    /// A rising axis over some values, with a little room at each end.
    pub fn around(values: impl IntoIterator<Item = f64>) -> Self {
        let finite = values.into_iter().filter(|value| value.is_finite());
        let ends = finite.map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let (low, high) = ends.unwrap_or_default();
        let room = if low < high { high / 12.0 - low / 12.0 } else { (low.abs() / 8.0).max(1.0) };
        Self::new((low - room).max(f64::MIN), (high + room).min(f64::MAX))
    }

    /// Across and up a part of a grid, whose corners are given in columns and rows. The sides of a
    /// turned grid follow neither x nor y, so they show distances from its top left corner.
    pub fn of_map(place: Option<Georeference>, min: [f64; 2], max: [f64; 2]) -> [Self; 2] {
        let (origin, step) = match place {
            None => ([-0.5; 2], [1.0; 2]),
            Some(place) if place.is_axis_aligned() => {
                let ([per_col, per_row], corner) = (place.steps(), place.corner(Pos::default()));
                ([corner.x, corner.y], [per_col.x, per_row.y])
            }
            Some(place) => ([0.0; 2], place.cell_size()),
        };
        [(0, min, max), (1, max, min)].map(|(axis, from, to)| {
            let [from, to] = [from, to].map(|corner| origin[axis] + step[axis] * corner[axis]);
            Self { from, to, is_whole: place.is_none() }
        })
    }

    /// Where a value lies, from 0 at the first end to 1 at the second, and no farther.
    #[inline]
    pub fn fraction(&self, value: f64) -> f64 {
        // Halved first, since the distance between two finite values can overflow.
        let fraction = (value / 2.0 - self.from / 2.0) / (self.to / 2.0 - self.from / 2.0);
        if fraction.is_nan() { 0.5 } else { fraction.clamp(0.0, 1.0) }
    }

    /// Draws ticks and numbers. A number at either end moves inward to stay whole, and is left out
    /// if it then has no room.
    pub fn draw(self, backend: &mut impl Backend, plot: Rect, side: Side) {
        let (style, outward, mut last) = (backend.style(), side.outward(), Rect::NOTHING);
        for Tick { along, label, size } in self.ticks(backend, plot, side) {
            let (foot, room) = (side.point(plot, along), backend.clip().shrink2(size / 2.0));
            let center = foot + outward * (size / 2.0 + Vec2::splat(NUMBERS_FROM * style.em));
            let place = Rect::from_center_size(center.min(room.max).max(room.min), size);
            if !place.intersects(std::mem::replace(&mut last, place)) {
                let tick = Rect::from_two_pos(foot, foot + outward * TICK * style.em);
                backend.rect(tick.expand(style.em / 26.0), 0.0, style.ink);
                backend.text(&label, place, style.ink);
            }
        }
    }

    /// How far from the plot its numbers reach.
    pub fn depth(self, backend: &impl Backend, plot: Rect, side: Side) -> f32 {
        let depth = |tick: Tick| tick.size.dot(side.outward()).abs();
        let deepest = self.ticks(backend, plot, side).into_iter().map(depth).fold(0.0, f32::max);
        deepest + NUMBERS_FROM * backend.style().em
    }

    /// As many as leave room between their numbers.
    pub(super) fn ticks(self, backend: &impl Backend, plot: Rect, side: Side) -> Vec<Tick> {
        let (style, length) = (backend.style(), side.length(plot.size()));
        let tick = |(value, label): (f64, String)| {
            let label = label.replace('-', "−");
            let size = backend.text_size(&label).min(Vec2::splat(WIDEST_NUMBER * style.em));
            Tick { along: self.fraction(value) as f32, label, size }
        };
        let up_to = |most| Vec::from_iter(self.round_values(most).into_iter().map(tick));
        let are_apart = |[a, b]: &[Tick; 2]| {
            (a.along - b.along).abs() * length >= side.length(a.size.max(b.size)) + style.em / 2.0
        };
        let has_room = |ticks: &Vec<Tick>| ticks.array_windows().all(are_apart);
        (3..=style.most_ticks).rev().map(up_to).find(has_room).unwrap_or_else(|| up_to(2))
    }

    /// From one to `most`, in rising order, with labels that all have the same decimals.
    fn round_values(self, most: usize) -> Vec<(f64, String)> {
        let (low, high) = (self.from.min(self.to), self.from.max(self.to));
        let gaps = most.max(3) as f64 - 1.0;
        let least_step = (high / gaps - low / gaps).max(if self.is_whole { 1.0 } else { 0.0 });
        let exponent = least_step.log10().floor() as i32;
        // Dividing by a power of ten gives 0.3 where multiplying by 0.1 would not.
        let scaled = |digits: f64| match exponent {
            ..0 => digits / 10_f64.powi(exponent.saturating_neg()),
            _ => digits * 10_f64.powi(exponent),
        };
        let unit =
            [1.0, 2.0, 5.0].into_iter().find(|&unit| scaled(unit) >= least_step).unwrap_or(10.0);
        let first = (low / scaled(unit)).ceil();
        let multiples = (0..most).map(|count| scaled((first + count as f64) * unit));
        let mut values: Vec<_> = multiples.filter(|tick| (low..=high).contains(tick)).collect();
        values.dedup();
        if values.is_empty() {
            return vec![(low, rounded(low.into()))];
        }
        let last_digit = exponent.saturating_add(i32::from(unit == 10.0));
        values.into_iter().map(|value| (value, down_to(value, last_digit))).collect()
    }
}

/// Fills a bar with the color at each fraction of the way along one of its sides.
pub fn draw_gradient(
    backend: &mut impl Backend,
    bar: Rect,
    side: Side,
    color: impl Fn(f32) -> Color32,
) {
    let (bands, across) = ((side.length(bar.size()) / 4.0).ceil(), side.outward() * bar.size());
    for band in 0..bands as u16 {
        // Each band runs on under the next, so that no seam shows.
        let [from, to] = [band, band + 2].map(|edge| (f32::from(edge) / bands).min(1.0));
        let rect = Rect::from_two_pos(side.point(bar, from), side.point(bar, to) - across);
        backend.rect(rect, 0.0, color(from + 0.5 / bands));
    }
}

/// The digits of `value` down to the one that is worth `10^last_digit`.
fn down_to(value: f64, last_digit: i32) -> String {
    let first_digit = value.abs().log10().floor() as i32;
    let decimals = |count: i32| count.clamp(0, 16) as usize;
    match last_digit {
        -6..=6 => format!("{value:.*}", decimals(-last_digit)),
        _ if value == 0.0 => "0".into(),
        _ => format!("{value:.*e}", decimals(first_digit.saturating_sub(last_digit))),
    }
}

/// An integer exactly, and any other value to six digits, which hides the noise of an `f32`.
pub fn rounded(value: Value) -> String {
    let number = value.to_f64();
    // Past six digits, a number keeps its whole part.
    let digits =
        if (1e6..1e15).contains(&number.abs()) { number.abs().log10() as usize } else { 5 };
    match format!("{number:.digits$e}").parse::<f64>() {
        Ok(short) if value.to_i128().is_none() => Value::from(short).to_string(),
        _ => value.to_string(),
    }
}

/// A cell's center on the map, to a tenth of a cell or better.
pub fn coordinates(place: &Georeference, pos: Pos) -> String {
    let center = place.center(pos);
    let [per_col, per_row] = place.steps();
    let [x, y] = [(center.x, per_col.x.hypot(per_row.x)), (center.y, per_col.y.hypot(per_row.y))]
        .map(|(at, cell)| down_to(at, (cell.log10().floor() as i32 - 1).min(0)));
    format!("x {x}, y {y}")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(axis: Axis) -> String {
        axis.round_values(6).into_iter().map(|(_, label)| label).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn ticks_are_round_and_share_their_decimals() {
        assert_eq!(labels(Axis::new(-0.13, 0.31)), "-0.1 0.0 0.1 0.2 0.3");
        assert_eq!(labels(Axis::new(5_190_300.0, 5_141_800.0)).get(..15), Some("5150000 5160000"));
        assert_eq!(labels(Axis::new(0.0, 4.2e-9)), "0 1e-9 2e-9 3e-9 4e-9");
        assert_eq!(labels(Axis::new(f64::MIN, f64::MAX)), "-1e308 0 1e308");
        assert_eq!(labels(Axis::counting(-0.5, 1.5)), "0 1");
        assert_eq!(labels(Axis::new(7.0, 7.0)), "7");
    }

    #[test]
    fn the_axes_of_a_turned_grid_give_distances_along_its_sides() {
        let turned = Georeference::from_transform([500.0, 3.0, 4.0, 900.0, 4.0, -3.0], 2).ok();
        let axes = Axis::of_map(turned, [0.0; 2], [6.0, 2.0]);
        assert_eq!(axes, [Axis::new(0.0, 30.0), Axis::new(10.0, 0.0)]);
    }

    #[test]
    fn a_flat_profile_still_gets_several_ticks() {
        assert_eq!(labels(Axis::around([3.0, f64::INFINITY])), "2.0 2.5 3.0 3.5 4.0");
    }

    #[test]
    fn a_label_drops_noise_and_no_digit_of_an_integer() {
        assert_eq!(rounded(0.1_f32.into()), "0.1");
        assert_eq!(rounded(12_345_678.4.into()), "12345678");
        assert_eq!(rounded(u64::MAX.into()), "18446744073709551615");
        assert_eq!(rounded(f64::INFINITY.into()), "inf");
    }
}
