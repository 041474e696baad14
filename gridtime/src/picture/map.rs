//! The grid in a rectangle of a picture, with its route and its markers.

use gridtime_nostd::{Pos, Size};

use super::canvas::{Canvas, INK, PAPER, length};
use super::{Bounds, Course, Marker, Relief, Sampling, Subject, Symbol};
use crate::grid::color_map::{Color, wall_color};
use crate::{Answer, HeatScale, Minima, Raster, Value};

pub(super) const BOTTLENECK: Color = [255, 64, 32];

/// All that a picture shows.
pub(super) struct Scene<'a> {
    /// The cells as the question sees them.
    pub(super) surface: &'a Raster,
    /// The cells that are shown.
    pub(super) subject: Subject,
    pub(super) answer: Option<&'a Answer>,
    pub(super) minima: Option<&'a Minima>,
    pub(super) markers: Vec<Marker>,
    pub(super) scale: HeatScale,
    pub(super) has_relief: bool,
}

impl Scene<'_> {
    /// The answer's time, unless steps take time: that is then an arrival, and no cell's value.
    pub(super) fn bottleneck_value(&self) -> Option<Value> {
        let answer = self.answer?;
        let step = answer.route().iter().position(|&pos| pos == answer.bottleneck());
        let waited_for = step.filter(|_| !answer.arrivals().is_empty());
        Some(waited_for.map_or(answer.time(), |step| answer.profile()[step]))
    }
}

pub(super) struct Map<'a> {
    pub(super) scene: &'a Scene<'a>,
    /// In whole pixels.
    pub(super) area: Bounds,
    /// Half the width of the route's line.
    pub(super) pen: f32,
}

impl Map<'_> {
    /// `among_walls` gives the color at a pixel of a wall that has no open cell beside it.
    pub(super) fn cells(&self, canvas: &mut Canvas, among_walls: impl Fn(Pos) -> Color) {
        let Scene { surface, scale, has_relief, .. } = *self.scene;
        let Subject { corner, size: grid } = self.scene.subject;
        let [width, height] = self.area.size().map(|side| side as usize);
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
        canvas.fill(self.area, |pixel| {
            let (down, right) = (pixel.row * grid.rows / height, pixel.col * grid.cols / width);
            let cell = Pos::new(corner.row + down, corner.col + right);
            if last.0 != Some(cell) {
                last = (Some(cell), color(cell));
            }
            last.1.unwrap_or_else(|| among_walls(pixel))
        });
    }

    /// The route, in pixels.
    pub(super) fn course(&self) -> Course {
        let mut course = Course::of(self.scene.answer.map_or(&[], Answer::route));
        let crossings = course.crossings.iter_mut().flat_map(|it| [&mut it.leaves, &mut it.enters]);
        for point in course.lines.iter_mut().flatten().chain(crossings) {
            *point = self.pixel_from_place(*point);
        }
        course
    }

    pub(super) fn route(&self, canvas: &mut Canvas, course: &Course) {
        let (size, whole) = (7.0 * self.pen, canvas.clip);
        // The route may leave a part of the grid that is shown alone.
        canvas.clip = self.area.grown(2.0 * self.pen);
        draw_route(canvas, &course.lines, self.pen);
        canvas.clip = self.area.grown(size + 4.0);
        for crossing in &course.crossings {
            let behind = [0, 1].map(|axis| crossing.enters[axis] - crossing.heading[axis] * size);
            for base in [crossing.leaves, behind] {
                canvas.arrow(base, crossing.heading, size, PAPER);
            }
        }
        canvas.clip = whole;
        for marker in &self.scene.markers {
            draw_symbol(canvas, marker.symbol, self.center(marker.pos), self.pen_for(marker));
        }
    }

    /// Markers with no label, which are minima and their passes, shrink as they get many.
    pub(super) fn pen_for(&self, marker: &Marker) -> f32 {
        let shrink = (20.0 / self.scene.markers.len() as f32).powf(0.25).clamp(0.35, 1.0);
        match marker.symbol {
            _ if !marker.label.is_empty() => self.pen,
            Symbol::Bottleneck => self.pen * shrink / 2.0,
            _ => self.pen * shrink,
        }
    }

    pub(super) fn center(&self, pos: Pos) -> [f32; 2] {
        self.pixel_from_place([pos.col as f32 + 0.5, pos.row as f32 + 0.5])
    }

    fn pixel_from_place(&self, [col, row]: [f32; 2]) -> [f32; 2] {
        let Subject { corner, size } = self.scene.subject;
        let [right, down] = [col - corner.col as f32, row - corner.row as f32];
        self.area.at([right / size.cols as f32, down / size.rows as f32])
    }
}

fn outline(pen: f32) -> f32 {
    (pen / 2.0).max(1.0)
}

/// All outlines go first, so that the lines join without a seam.
pub(super) fn draw_route(canvas: &mut Canvas, lines: &[Vec<[f32; 2]>], pen: f32) {
    for (pen, color) in [(pen + outline(pen), INK), (pen, PAPER)] {
        lines.iter().for_each(|line| canvas.line(line, pen, color));
    }
}

/// How far a symbol reaches from its center. The diamond shows round an end that shares its cell.
pub(super) fn reach(symbol: Symbol, pen: f32) -> f32 {
    pen * if symbol == Symbol::Bottleneck { 9.0 } else { 4.0 }
}

pub(super) fn draw_symbol(canvas: &mut Canvas, symbol: Symbol, center: [f32; 2], pen: f32) {
    let radius = reach(symbol, pen);
    let outside = |[x, y]: [f32; 2]| match symbol {
        Symbol::Start => length([x, y]) - radius,
        Symbol::Goal => x.abs().max(y.abs()) - radius * 0.9,
        Symbol::Bottleneck => (x.abs() + y.abs() - radius) / 2_f32.sqrt(),
    };
    let fill = if symbol == Symbol::Bottleneck { BOTTLENECK } else { PAPER };
    for (color, border) in [(INK, outline(pen)), (fill, 0.0)] {
        canvas.shape(center, [radius + 2.0 * border; 2], color, |point| outside(point) - border);
    }
}
