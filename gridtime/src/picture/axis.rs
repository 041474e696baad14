//! Round numbers along an axis, and numbers cut short for a label.

use gridtime_nostd::Pos;

use crate::{Georeference, Value};

/// The values at the two ends of a line. Either may be the greater.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Axis {
    pub(super) from: f64,
    pub(super) to: f64,
    is_whole: bool,
}

/// A round value on an [`Axis`].
#[derive(Clone, Debug, PartialEq)]
pub struct Tick {
    /// The value.
    pub value: f64,
    /// Its text, with as many decimals as the other ticks have.
    pub label: String,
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

    /// Where a value lies, from 0 at the first end to 1 at the second, and no farther.
    #[inline]
    pub fn fraction(&self, value: f64) -> f64 {
        // Halved first, since the distance between two finite values can overflow.
        let fraction = (value / 2.0 - self.from / 2.0) / (self.to / 2.0 - self.from / 2.0);
        if fraction.is_nan() { 0.5 } else { fraction.clamp(0.0, 1.0) }
    }

    /// From one to `most` ticks, in rising order.
    pub fn ticks(&self, most: usize) -> Vec<Tick> {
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
            return vec![Tick { value: low, label: rounded(low.into()) }];
        }
        let last_digit = exponent.saturating_add(i32::from(unit == 10.0));
        let tick = |value: f64| Tick { value, label: down_to(value, last_digit) };
        values.into_iter().map(tick).collect()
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
        axis.ticks(6).into_iter().map(|tick| tick.label).collect::<Vec<_>>().join(" ")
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
