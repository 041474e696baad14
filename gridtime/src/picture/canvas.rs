//! Pixels, and the few shapes that pictures are made of.

use gridtime_nostd::{Pos, Size};

use super::labels::Bounds;
use crate::grid::color_map::{Color, mix};

pub(super) const PAPER: Color = [255, 255, 255];
pub(super) const INK: Color = [0, 0, 0];

pub(super) struct Canvas {
    pub(super) pixels: Vec<Color>,
    pub(super) size: Size,
    /// Shapes and lines are cut to this.
    pub(super) clip: Bounds,
}

impl Canvas {
    pub(super) fn new(size: Size) -> Self {
        let clip = Bounds { min: [0.0; 2], max: [size.cols as f32, size.rows as f32] };
        Self { pixels: vec![PAPER; size.cell_count()], size, clip }
    }

    /// Covers a share of a pixel. Those outside the canvas are dropped.
    pub(super) fn blend(&mut self, pixel: Pos, color: Color, share: f32) {
        if let Some(index) = self.size.index_of(pixel).filter(|_| share > 0.0) {
            self.pixels[index] = mix(self.pixels[index], color, share.min(1.0));
        }
    }

    /// Paints the whole pixels of a rectangle, each by its place within it.
    pub(super) fn fill(&mut self, bounds: Bounds, mut color: impl FnMut(Pos) -> Color) {
        let [[left, top], [right, bottom]] =
            [bounds.min, bounds.max].map(|corner| corner.map(|at| at.round() as usize));
        for row in top..bottom.min(self.size.rows) {
            for col in left..right.min(self.size.cols) {
                self.pixels[row * self.size.cols + col] = color(Pos::new(row - top, col - left));
            }
        }
    }

    /// A line round the outside of a rectangle.
    pub(super) fn frame(&mut self, bounds: Bounds) {
        let Bounds { min: [left, top], max: [right, bottom] } = bounds.grown(1.0);
        let corners = [[left, top], [right, top], [right, bottom], [left, bottom], [left, top]];
        self.line(&corners, 1.0, INK);
    }

    /// A line with round joints, `pen` to each side of the points.
    pub(super) fn line(&mut self, points: &[[f32; 2]], pen: f32, color: Color) {
        /// A long slanting segment goes in pieces, since all of a piece's box is looked at.
        const PIECE: f32 = 24.0;
        for &[from, to] in points.array_windows() {
            let way = [to[0] - from[0], to[1] - from[1]];
            let pieces = (length(way) / PIECE).ceil().max(1.0);
            let [dx, dy] = way.map(|along| along / pieces / 2.0);
            let squared = (dx * dx + dy * dy).max(f32::MIN_POSITIVE);
            for piece in 0..pieces as usize {
                let halves = 2.0 * piece as f32 + 1.0;
                let middle = [from[0] + dx * halves, from[1] + dy * halves];
                self.shape(middle, [dx.abs() + pen, dy.abs() + pen], color, |[x, y]| {
                    let along = ((x * dx + y * dy) / squared).clamp(-1.0, 1.0);
                    length([x - along * dx, y - along * dy]) - pen
                });
            }
        }
    }

    /// Paints a shape that stays within `reach` of its center. `outside` says how far a point,
    /// given from the center, is beyond the shape's edge.
    pub(super) fn shape(
        &mut self,
        center: [f32; 2],
        reach: [f32; 2],
        color: Color,
        outside: impl Fn([f32; 2]) -> f32,
    ) {
        let Bounds { min, max } = self.clip;
        let span = |axis: usize| {
            let first = (center[axis] - reach[axis] - 0.5).max(min[axis]);
            first as usize..(center[axis] + reach[axis] + 1.5).min(max[axis]) as usize
        };
        for row in span(1) {
            for col in span(0) {
                let point = [col as f32 + 0.5 - center[0], row as f32 + 0.5 - center[1]];
                self.blend(Pos::new(row, col), color, 0.5 - outside(point));
            }
        }
    }

    /// A triangle as wide as it is long, which points along `heading` from the middle of its base.
    pub(super) fn arrow(&mut self, base: [f32; 2], heading: [f32; 2], size: f32, color: Color) {
        for (color, border) in [(INK, 1.5), (color, 0.0)] {
            self.shape(base, [size + 4.0; 2], color, |[x, y]| {
                let (along, across) =
                    (x * heading[0] + y * heading[1], x * heading[1] - y * heading[0]);
                (-along).max((along + 2.0 * across.abs() - size) / 5_f32.sqrt()) - border
            });
        }
    }
}

pub(super) fn length([x, y]: [f32; 2]) -> f32 {
    (x * x + y * y).sqrt()
}
