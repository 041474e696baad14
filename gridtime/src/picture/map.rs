//! The grid in a rectangle of a picture, with its route and its markers.

use emath::{Pos2, Rect, Vec2, vec2};
use gridtime_nostd::{Pos, Size};

use super::bitmap::Bitmap;
use super::drawing::{Area, Marker, Relief, RouteLines, RouteShape, Sampling, Symbol, center_of};
use crate::grid::color_map::{Color, wall_color};
use crate::{Answer, HeatScale, Minima, Raster};

/// A plain picture enlarges a small grid to about this many pixels along their longer side.
const USUAL_SIDE: usize = 1024;
/// Larger grids are sampled down to this many.
const LONGEST_SIDE: usize = 4096;
/// A thin grid is stretched to this many, so that it can be seen.
const SHORTEST_SIDE: usize = 32;
const LARGEST_CELL: usize = 96;

/// All that a picture shows.
pub(super) struct Scene<'a> {
    /// The cells as the question sees them.
    pub(super) surface: &'a Raster,
    /// The cells that are shown.
    pub(super) area: Area,
    pub(super) answer: Option<&'a Answer>,
    pub(super) minima: Option<&'a Minima>,
    pub(super) markers: Vec<Marker>,
    pub(super) scale: HeatScale,
    pub(super) has_relief: bool,
}

/// The grid alone, with a margin that has room for the markers.
pub(super) fn plain(scene: &Scene) -> Bitmap {
    let grid = scene.surface.size();
    let longer = grid.rows.max(grid.cols);
    let cell = (USUAL_SIDE / longer).clamp(1, LARGEST_CELL);
    let longer_side = (longer * cell).min(LONGEST_SIDE);
    let [width, height] =
        [grid.cols, grid.rows].map(|cells| (cells * longer_side / longer).max(SHORTEST_SIDE));
    let pen = (longer_side as f32 / 700.0).max(cell as f32 / 24.0).max(1.5);
    let (size, margin) = (vec2(width as f32, height as f32), Vec2::splat(11.0 * pen).floor());
    let mut bitmap = Bitmap::new(size + 2.0 * margin);
    let map = Map { scene, rect: Rect::from_min_size(margin.to_pos2(), size), pen };
    map.draw(&mut bitmap, |_| wall_color(scene.scale.map));
    bitmap
}

pub(super) struct Map<'a> {
    pub(super) scene: &'a Scene<'a>,
    /// In whole pixels.
    pub(super) rect: Rect,
    /// Half the width of the route's line.
    pub(super) pen: f32,
}

impl Map<'_> {
    /// `among_walls` gives the color at a pixel of a wall that has no open cell beside it.
    pub(super) fn draw(
        &self,
        bitmap: &mut Bitmap,
        among_walls: impl Fn(Pos) -> Color,
    ) -> RouteShape {
        self.cells(bitmap, among_walls);
        let RouteLines { lines, crossings } =
            RouteLines::of(self.scene.answer.map_or(&[], Answer::route));
        let route =
            RouteShape::new(lines, &crossings, 2.0 * self.pen, |at| self.pixel_from_place(at));
        // The route may leave a part of the grid that is shown alone.
        let margin = route.arrows.first().map_or(2.0 * self.pen, |(_, way)| way.length() + 4.0);
        let whole = std::mem::replace(&mut bitmap.clip, self.rect.expand(margin));
        route.draw(bitmap, 1.0);
        bitmap.clip = whole;
        for marker in &self.scene.markers {
            let (center, radius) = self.circle_of(marker);
            marker.symbol.draw(bitmap, center, radius);
        }
        route
    }

    fn cells(&self, bitmap: &mut Bitmap, among_walls: impl Fn(Pos) -> Color) {
        let Scene { surface, scale, has_relief, .. } = *self.scene;
        let (corner, grid) = (self.scene.area.min, self.scene.area.size());
        let (width, height) = (self.rect.width() as usize, self.rect.height() as usize);
        let stride = Size::new(grid.rows.div_ceil(height), grid.cols.div_ceil(width));
        let relief = has_relief.then(|| Relief::of(surface, stride));
        let sampling = Sampling::new(surface, stride);
        let value = |row, col| sampling.get(Pos::new(row, col)).map(|time| time.to_f64());
        let color = |Pos { row, col }| {
            let around = [
                (row.wrapping_sub(stride.rows), col),
                (row + stride.rows, col),
                (row, col.wrapping_sub(stride.cols)),
                (row, col + stride.cols),
            ];
            let around = || around.map(|(row, col)| value(row, col).unwrap_or(f64::NAN));
            let Some(here) = value(row, col) else {
                return around().iter().any(|it| !it.is_nan()).then(|| wall_color(scale.map));
            };
            let color = scale.color(here);
            Some(relief.map_or(color, |relief| Relief::shade(color, relief.light(here, around()))))
        };
        let mut last = (None, None);
        bitmap.fill(self.rect, |pixel| {
            let (down, right) = (pixel.row * grid.rows / height, pixel.col * grid.cols / width);
            let cell = Pos::new(corner.row + down, corner.col + right);
            if last.0 != Some(cell) {
                last = (Some(cell), color(cell));
            }
            last.1.unwrap_or_else(|| among_walls(pixel))
        });
    }

    /// A marker's center and radius. Those with no label, which are minima and their passes, shrink
    /// as they get many.
    pub(super) fn circle_of(&self, marker: &Marker) -> (Pos2, f32) {
        let shrink = (20.0 / self.scene.markers.len() as f32).powf(0.25).clamp(0.35, 1.0);
        let scale = match marker.symbol {
            _ if !marker.label.is_empty() => 1.0,
            Symbol::Bottleneck => shrink / 2.0,
            _ => shrink,
        };
        (self.pixel_from_place(center_of(marker.pos)), 6.0 * self.pen * scale)
    }

    fn pixel_from_place(&self, place: Pos2) -> Pos2 {
        let Area { min, max } = self.scene.area;
        let shown = Rect::from_two_pos(center_of(min), center_of(max)).expand(0.5);
        self.rect.lerp_inside((place - shown.min) / shown.size())
    }
}
