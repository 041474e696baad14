//! Shading, as if a low sun stood in the top left.

use gridtime_nostd::{Pos, Size};

use super::heat::spread;
use crate::grid::color_map::mix;
use crate::{HeatScale, Raster};

const MOST_SAMPLES: usize = 1024;
/// With fewer cells along a side, each is read by its own color, which shading would falsify.
const SHORTEST_SIDE: usize = 24;

/// How strongly slopes are shaded. A grid's values need not be lengths, so slopes are measured
/// against the grid's own usual one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Relief {
    usual_step: f64,
}

impl Relief {
    /// The shading for a picture that shows every `stride`th row and column.
    pub fn of(raster: &Raster, stride: Size) -> Self {
        let steps = steps(raster, stride);
        let usual = steps.get(steps.len() * 3 / 4).copied().unwrap_or(1.0);
        // Rounded, so that a small edit does not change the shade of every other cell.
        Self { usual_step: ((usual.log2() * 2.0).round() / 2.0).exp2() }
    }

    /// Whether the raster is a smooth surface, and no maze, noise or small table. Nor does it suit
    /// a clearance, whose creases would look like ridges and whose shadows would hide the walls.
    pub fn suits(raster: &Raster, is_clearance: bool) -> bool {
        let Size { rows, cols } = raster.size();
        let (low, high) = HeatScale::of(raster).range().into_inner();
        let steps = steps(raster, Size::new(1, 1));
        !is_clearance
            && rows.min(cols) >= SHORTEST_SIDE
            && steps.get(steps.len() / 2).is_some_and(|&step| step < high / 8.0 - low / 8.0)
    }

    /// How much a cell faces the sun, from -1 to 1. `around` holds the values a stride up, down,
    /// left and right, with NaN where there is none.
    #[inline]
    pub fn light(self, here: f64, around: [f64; 4]) -> f32 {
        let [up, down, left, right] = around;
        let slope = |before: f64, after: f64| {
            let step = match (before.is_finite(), after.is_finite()) {
                (true, true) => after / 2.0 - before / 2.0,
                (true, false) => here - before,
                (false, true) => after - here,
                (false, false) => 0.0,
            };
            (step / self.usual_step) as f32
        };
        let (x, y) = (slope(left, right), slope(up, down));
        // Ground that rises away from the sun faces it.
        (x + y) / (2.0 * (3.0 + x * x + y * y)).sqrt()
    }

    /// A color in that much light.
    #[inline]
    pub fn shade(color: [u8; 3], light: f32) -> [u8; 3] {
        match light {
            0.0.. => mix(color, [255, 252, 240], light * 0.34),
            ..0.0 => mix(color, [16, 20, 36], light * -0.5),
            _ => color,
        }
    }
}

/// A sample of the differences between cells a stride apart, in rising order, without the zeros.
fn steps(raster: &Raster, stride: Size) -> Vec<f64> {
    let step = |a, b| Some((raster.get(a)?.to_f64() - raster.get(b)?.to_f64()).abs());
    let both = |pos: Pos| {
        let below = Pos::new(pos.row + stride.rows, pos.col);
        [step(pos, below), step(pos, Pos::new(pos.row, pos.col + stride.cols))]
    };
    let sample = spread(raster.size(), MOST_SAMPLES).flat_map(both).flatten();
    let mut steps: Vec<_> = sample.filter(|step| step.is_normal()).collect();
    steps.sort_unstable_by(f64::total_cmp);
    steps
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{GridKind, generate};

    #[test]
    fn slopes_that_face_the_top_left_are_lit_and_flat_ground_keeps_its_color() {
        let shade =
            |around| Relief::shade([100; 3], Relief { usual_step: 1.0 }.light(5.0, around))[0];
        assert!(shade([4.0, 6.0, 4.0, 6.0]) > 100 && shade([6.0, 4.0, 6.0, 4.0]) < 100);
        assert_eq!(shade([5.0; 4]), 100);
        assert_eq!(shade([f64::NAN, 6.0, 4.0, f64::INFINITY]), shade([4.0, 6.0, 4.0, 6.0]));
    }

    #[test]
    fn it_suits_terrain_and_neither_noise_nor_a_maze_nor_a_clearance() {
        let grid = |kind| generate(kind, Size::new(99, 99), 1).unwrap();
        let kinds = [GridKind::Terrain, GridKind::Permutation, GridKind::Maze];
        assert_eq!(kinds.map(|kind| Relief::suits(&grid(kind), false)), [true, false, false]);
        assert!(!Relief::suits(&grid(GridKind::Terrain), true));
    }
}
