//! Whether points lie as those of a lattice do, or as two columns of a table might by chance.

use crate::files::table::doubts::range;

/// So many short lines are more likely a list of points than a narrow grid.
const MANY_LINES: usize = 50;

/// The coordinates that occur among some points, and how many different points there are.
pub(super) struct Survey {
    /// For x and for y, in rising order.
    pub(super) ticks: [Vec<f64>; 2],
    points: usize,
    different: usize,
    is_in_order: bool,
}

impl Survey {
    pub(super) fn of(points: &[[f64; 2]]) -> Self {
        let exact = Self::merging(points, 0.0);
        if exact.is_full() {
            return exact;
        }
        // A coordinate that was computed anew for each point may differ in its last digits.
        let loose = Self::merging(points, 1e-3);
        if loose.different == exact.different && loose.is_beyond_chance() { loose } else { exact }
    }

    /// Takes coordinates as one if their gap is at most this share of the widest.
    fn merging(points: &[[f64; 2]], share: f64) -> Self {
        let ticks = [0, 1].map(|axis| {
            let mut ticks: Vec<_> = points.iter().map(|point| point[axis]).collect();
            ticks.sort_unstable_by(f64::total_cmp);
            let widest = ticks.windows(2).map(|pair| pair[1] - pair[0]).fold(0.0, f64::max);
            ticks.dedup_by(|next, kept| next == kept || *next - *kept <= share * widest);
            ticks.shrink_to_fit();
            ticks
        });
        let place = |point: &[f64; 2]| {
            [0, 1].map(|axis| ticks[axis].partition_point(|&tick| tick <= point[axis]) as u32)
        };
        let mut places: Vec<_> = points.iter().map(place).collect();
        let is_in_order = (0..2).any(|axis| {
            places.is_sorted_by_key(|place| place[axis])
                || places.iter().rev().is_sorted_by_key(|place| place[axis])
        });
        places.sort_unstable();
        places.dedup();
        Self { ticks, points: points.len(), different: places.len(), is_in_order }
    }

    fn crossings(&self) -> usize {
        self.ticks[0].len() * self.ticks[1].len()
    }

    /// Whether some points share an x and some a y, in two or more lines each way.
    pub(super) fn has_lines(&self) -> bool {
        self.ticks.iter().all(|ticks| (2..self.different).contains(&ticks.len()))
    }

    /// Whether each crossing of those lines has one point.
    fn is_full(&self) -> bool {
        self.has_lines() && self.different == self.crossings() && !self.has_repeats()
    }

    /// Whether both coordinates count up from 0 or 1.
    pub(super) fn could_be_indices(&self) -> bool {
        self.ticks
            .iter()
            .all(|ticks| ticks.starts_with(&[0.0, 1.0]) || ticks.starts_with(&[1.0, 2.0]))
    }

    fn has_repeats(&self) -> bool {
        self.different < self.points
    }

    /// Whether lines of `width` fields that nothing declares are taken as a lattice.
    pub(super) fn is_likely(&self, width: usize) -> bool {
        let is_long =
            self.points >= 2 * width && (self.points >= MANY_LINES || !self.has_repeats());
        self.is_beyond_chance() && (width <= 3 || is_long)
    }

    /// Whether three columns that are no sure lattice still look like points: a few in a lattice's
    /// order, or many scattered ones, with a column whose range is unlike the next one's.
    pub(super) fn may_be_points(&self, values: impl Iterator<Item = f64>) -> bool {
        let is_scattered = self.points >= MANY_LINES && self.ticks.iter().all(|it| it.len() > 2);
        let [xs, ys] = self.ticks.each_ref().map(|ticks| range(ticks.iter().copied()));
        let are_unlike = |one: Option<[f64; 2]>, other| {
            one.zip(other).is_some_and(|([a, b], [c, d]): (_, [f64; 2])| {
                3.0 * (b.min(d) - a.max(c)) < b.max(d) - a.min(c)
            })
        };
        (is_scattered || self.is_full() && self.is_in_order)
            && (are_unlike(xs, ys) || are_unlike(ys, range(values)))
    }

    /// Whether the points repeat because further columns are axes too, with one left for the value.
    pub(super) fn has_more_axes(&self, width: usize, column: impl Fn(usize) -> Vec<f64>) -> bool {
        if width < 4 || !self.has_lines() || 2 * self.different > self.points {
            return false;
        }
        // Each point's place among all the crossings of the columns so far.
        let (mut places, mut crossings) = (vec![0; self.points], 1);
        for index in 0..width - 1 {
            let coordinates = column(index);
            let mut ticks = coordinates.clone();
            ticks.sort_unstable_by(f64::total_cmp);
            ticks.dedup();
            crossings *= ticks.len();
            // Few points prove a lattice only if they fill it.
            if crossings > self.points * if self.points < 27 { 1 } else { 3 } {
                return false;
            }
            for (place, coordinate) in places.iter_mut().zip(coordinates) {
                *place = *place * ticks.len() + ticks.partition_point(|&tick| tick < coordinate);
            }
            let mut is_seen = vec![false; crossings];
            if places.iter().all(|&place| !std::mem::replace(&mut is_seen[place], true)) {
                return true;
            }
        }
        false
    }

    /// Of `n` random points on `c` crossings, about `n * n / 2c` would repeat another. Where that
    /// is over four, a table has none less than once in a hundred.
    fn is_beyond_chance(&self) -> bool {
        let has_few_repeats =
            self.points - self.different <= (self.points / 50).max(self.is_in_order.into());
        let is_measured =
            || self.ticks.iter().flatten().any(|tick| tick.fract() != 0.0 || tick.abs() >= 1000.0);
        // Fewer points will do if they come line by line, and are not the small numbers of a puzzle.
        let is_small_lattice = self.different >= 6
            && 2 * self.different > self.crossings()
            && self.is_in_order
            && is_measured();
        self.has_lines()
            && has_few_repeats
            && (self.different.pow(2) >= 9 * self.crossings() || is_small_lattice)
    }
}
