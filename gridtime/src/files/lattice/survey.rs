//! Whether points lie as those of a lattice do, or as two columns of a table might by chance.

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
    pub(super) fn is_full(&self) -> bool {
        self.has_lines() && self.different == self.crossings() && !self.has_repeats()
    }

    /// Whether both coordinates count up from 0 or 1.
    pub(super) fn could_be_indices(&self) -> bool {
        self.ticks
            .iter()
            .all(|ticks| ticks.starts_with(&[0.0, 1.0]) || ticks.starts_with(&[1.0, 2.0]))
    }

    pub(super) fn has_repeats(&self) -> bool {
        self.different < self.points
    }

    /// Of `n` random points on `c` crossings, about `n * n / 2c` would repeat another. Where that
    /// is over four, a table has none less than once in a hundred.
    pub(super) fn is_beyond_chance(&self) -> bool {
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
