//! The grid alone, with a margin that has room for the markers.

use gridtime_nostd::Size;

use super::Bounds;
use super::canvas::Canvas;
use super::map::{Map, Scene};
use crate::grid::color_map::wall_color;

/// Small grids are enlarged to about this many pixels along their longer side.
const USUAL_SIDE: usize = 1024;
/// Larger grids are sampled down to this many.
const LONGEST_SIDE: usize = 4096;
/// A thin grid is stretched to this many, so that it can be seen.
const SHORTEST_SIDE: usize = 32;
const LARGEST_CELL: usize = 96;

pub(super) fn draw(scene: &Scene) -> Canvas {
    let grid = scene.surface.size();
    let longer = grid.rows.max(grid.cols);
    let cell = (USUAL_SIDE / longer).clamp(1, LARGEST_CELL);
    let longer_side = (longer * cell).min(LONGEST_SIDE);
    let [width, height] =
        [grid.cols, grid.rows].map(|cells| (cells * longer_side / longer).max(SHORTEST_SIDE));
    let pen = (longer_side as f32 / 700.0).max(cell as f32 / 24.0).max(1.5);
    let margin = (11.0 * pen) as usize;

    let mut canvas = Canvas::new(Size::new(height + 2 * margin, width + 2 * margin));
    let max = [width, height].map(|side| (margin + side) as f32);
    let map = Map { scene, area: Bounds { min: [margin as f32; 2], max }, pen };
    map.cells(&mut canvas, |_| wall_color(scene.scale.map));
    map.route(&mut canvas, &map.course());
    canvas
}
