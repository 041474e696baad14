//! Finding room for labels.

/// What it costs to cover a unit of area, where a unit of distance from the marker costs 1.
const MARKER_WEIGHT: f32 = 100.0;
const ROUTE_WEIGHT: f32 = 0.2;

/// A rectangle, with y growing downward.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The top left corner.
    pub min: [f32; 2],
    /// The bottom right corner.
    pub max: [f32; 2],
}

impl Bounds {
    /// The rectangle of a width and a height round a point.
    pub fn around([x, y]: [f32; 2], [width, height]: [f32; 2]) -> Self {
        Self { min: [x - width / 2.0, y - height / 2.0], max: [x + width / 2.0, y + height / 2.0] }
    }

    pub(super) fn size(self) -> [f32; 2] {
        [self.max[0] - self.min[0], self.max[1] - self.min[1]]
    }

    /// The point at these fractions of the width and the height.
    pub(super) fn at(self, fractions: [f32; 2]) -> [f32; 2] {
        [0, 1].map(|axis| self.min[axis] + fractions[axis] * self.size()[axis])
    }

    pub(super) fn grown(self, by: f32) -> Self {
        Self { min: self.min.map(|side| side - by), max: self.max.map(|side| side + by) }
    }

    fn shared_area(self, other: Self) -> f32 {
        let shared = |axis: usize| {
            (self.max[axis].min(other.max[axis]) - self.min[axis].max(other.min[axis])).max(0.0)
        };
        shared(0) * shared(1)
    }
}

/// Puts labels beside their markers, where they cover the least.
pub struct Labels {
    window: Bounds,
    /// What should stay in sight, and how much it matters.
    taken: Vec<(Bounds, f32)>,
}

impl Labels {
    /// Labels stay inside `window`.
    pub fn within(window: Bounds) -> Self {
        Self { window, taken: Vec::new() }
    }

    /// Keeps labels off a marker.
    pub fn keep_clear(&mut self, marker: Bounds) {
        self.taken.push((marker, MARKER_WEIGHT));
    }

    /// Keeps labels off something, such as a part of the route, where there is room.
    pub fn avoid(&mut self, part: Bounds) {
        self.taken.push((part, ROUTE_WEIGHT));
    }

    /// The place for a label of this width and height. Later labels keep off it.
    pub fn place(&mut self, marker: Bounds, size: [f32; 2]) -> Bounds {
        const SIDES: [[f32; 2]; 8] =
            [[0., -1.], [0., 1.], [1., 0.], [-1., 0.], [1., -1.], [-1., -1.], [1., 1.], [-1., 1.]];
        // A small marker may stand on a larger one, which the label must clear too.
        let is_under = |other: &Bounds| {
            let [here, there] = [marker, *other].map(|bounds| bounds.at([0.5; 2]));
            (here[0] - there[0]).hypot(here[1] - there[1]) < 0.5
        };
        let stacked = self.taken.iter().filter(|(_, weight)| *weight == MARKER_WEIGHT);
        let stacked = stacked.map(|&(other, _)| other).filter(is_under);
        let marker = stacked.max_by(|a, b| a.size()[0].total_cmp(&b.size()[0])).unwrap_or(marker);
        let beside = |side: [f32; 2], gap: f32| {
            let center = [0, 1].map(|axis| {
                let reach = (marker.size()[axis] + size[axis]) / 2.0 + gap;
                let wanted = marker.at([0.5; 2])[axis] + side[axis] * reach;
                let half = size[axis] / 2.0;
                wanted.min(self.window.max[axis] - half).max(self.window.min[axis] + half)
            });
            let place = Bounds::around(center, size);
            let covered = |&(other, weight): &(Bounds, f32)| place.shared_area(other) * weight;
            (place, self.taken.iter().map(covered).sum::<f32>() + gap)
        };
        let gaps = [0.0, 1.0, 2.0].map(|rows| 2.0 + rows * (size[1] + 4.0));
        let places = gaps.into_iter().flat_map(|gap| SIDES.map(|side| beside(side, gap)));
        let best = places.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(marker, |(place, _)| place);
        self.keep_clear(best.grown(2.0));
        best
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_label_of_a_marker_that_stands_on_a_larger_one_stays_beside_them() {
        let [large, small] = [26.0, 12.0].map(|side| Bounds::around([200.0; 2], [side; 2]));
        let mut labels = Labels::within(Bounds { min: [0.0; 2], max: [400.0; 2] });
        [large, small].into_iter().for_each(|marker| labels.keep_clear(marker));
        assert_eq!(labels.place(small, [40.0, 16.0]).max[1], large.min[1] - 2.0);
    }

    #[test]
    fn labels_of_crowded_markers_stay_in_the_window_and_cover_nothing() {
        let window = Bounds { min: [0.0; 2], max: [400.0; 2] };
        for (corner, apart) in [(200.0, 0.0), (200.0, 18.0), (30.0, 9.0), (360.0, 12.0)] {
            let marker = |count: f32| Bounds::around([corner, corner + count * apart], [16.0; 2]);
            let mut taken = [0.0, 1.0, 2.0].map(marker).to_vec();
            let mut labels = Labels::within(window);
            taken.iter().for_each(|&marker| labels.keep_clear(marker));
            for index in 0..3 {
                let label = labels.place(taken[index], [70.0, 16.0]);
                assert_eq!(label.shared_area(window), 70.0 * 16.0);
                assert!(taken.iter().all(|&other| label.shared_area(other) == 0.0), "{label:?}");
                taken.push(label);
            }
        }
    }
}
