//! A picture of a raster and its answer.

pub(crate) mod heat;

use std::path::Path;

use gridtime_nostd::{Pos, Query, Size};

use crate::error::Result;
use crate::files::{self, atomic};
use crate::{Answer, HeatScale, Raster};

type Color = [u8; 3];

const PAPER: Color = [255, 255, 255];
const INK: Color = [0, 0, 0];
const WALL: Color = [150, 150, 150];
const BOTTLENECK: Color = [255, 64, 32];

/// Small grids are enlarged to about this many pixels along their longer side.
const USUAL_SIDE: usize = 1024;
/// Larger grids are sampled down to this many.
const LONGEST_SIDE: usize = 4096;
/// A thin grid is stretched to this many, so that it can be seen.
const SHORTEST_SIDE: usize = 32;
const LARGEST_CELL: usize = 96;

/// Saves a PNG of the heat map, with grey walls, the route as a white line, the start as a circle,
/// the goal as a square and the bottleneck in a red diamond.
///
/// The write is atomic: if it fails, a file that was at `path` is as it was.
pub fn save_picture(
    raster: &Raster,
    query: &Query,
    answer: Option<&Answer>,
    path: impl AsRef<Path>,
) -> Result<()> {
    let canvas = draw(raster, query, answer);
    atomic::write_file(path.as_ref(), |output| {
        files::write_rgb(output, canvas.size, canvas.pixels.as_flattened())
    })
}

fn draw(raster: &Raster, query: &Query, answer: Option<&Answer>) -> Canvas {
    let mut canvas = Canvas::for_grid(raster.size());
    canvas.heat_map(raster);
    let pen = canvas.pen;
    let outline = (pen / 2.0).max(1.0);
    if let Some(answer) = answer {
        canvas.line(answer.route(), pen + outline, INK);
        canvas.line(answer.route(), pen, PAPER);
        let diamond = |x: f64, y: f64| x.abs() + y.abs();
        let center = canvas.center(answer.bottleneck());
        canvas.stamp(center, 9.0 * pen + 1.5 * outline, INK, diamond);
        canvas.stamp(center, 9.0 * pen, BOTTLENECK, diamond);
    }
    let square: fn(f64, f64) -> f64 = |x, y| x.abs().max(y.abs()) * 1.1;
    for (end, shape) in [(query.goal(raster.size()), square), (query.start(), f64::hypot)] {
        if raster.size().contains(end) {
            let center = canvas.center(end);
            canvas.stamp(center, 4.0 * pen + outline, INK, shape);
            canvas.stamp(center, 4.0 * pen, PAPER, shape);
        }
    }
    canvas
}

/// Pixels: the grid's area, and a margin around it that has room for the marks.
struct Canvas {
    pixels: Vec<Color>,
    size: Size,
    grid: Size,
    area: Size,
    margin: usize,
    /// Half the width of the route's line.
    pen: f64,
}

impl Canvas {
    fn for_grid(grid: Size) -> Self {
        let longer = grid.rows.max(grid.cols);
        let cell = (USUAL_SIDE / longer).clamp(1, LARGEST_CELL);
        let longer_side = (longer * cell).min(LONGEST_SIDE);
        let side = |cells: usize| (cells * longer_side / longer).max(SHORTEST_SIDE);
        let area = Size::new(side(grid.rows), side(grid.cols));
        let pen = (longer_side as f64 / 700.0).max(cell as f64 / 24.0).max(1.5);
        let margin = (11.0 * pen) as usize;
        let size = Size::new(area.rows + 2 * margin, area.cols + 2 * margin);
        Self { pixels: vec![PAPER; size.cell_count()], size, grid, area, margin, pen }
    }

    fn heat_map(&mut self, raster: &Raster) {
        let scale = HeatScale::of(raster);
        for pixel in self.area.positions() {
            let row = pixel.row * self.grid.rows / self.area.rows;
            let col = pixel.col * self.grid.cols / self.area.cols;
            let color =
                raster.get(Pos::new(row, col)).map_or(WALL, |time| scale.color(time.to_f64()));
            self.pixels[(pixel.row + self.margin) * self.size.cols + pixel.col + self.margin] =
                color;
        }
    }

    /// A cell's center, in pixels from the left and from the top.
    fn center(&self, pos: Pos) -> [f64; 2] {
        let along = |cell: usize, cells: usize, pixels: usize| {
            self.margin as f64 + (cell as f64 + 0.5) * pixels as f64 / cells as f64
        };
        [
            along(pos.col, self.grid.cols, self.area.cols),
            along(pos.row, self.grid.rows, self.area.rows),
        ]
    }

    fn line(&mut self, route: &[Pos], radius: f64, color: Color) {
        for pair in route.windows(2) {
            let ([x0, y0], [x1, y1]) = (self.center(pair[0]), self.center(pair[1]));
            let dabs = (x1 - x0).hypot(y1 - y0).ceil();
            for dab in 0..dabs as usize {
                let along = dab as f64 / dabs;
                let center = [x0 + (x1 - x0) * along, y0 + (y1 - y0) * along];
                self.stamp(center, radius, color, |x, y| (x * x + y * y).sqrt());
            }
        }
    }

    /// Paints the pixels within `radius` of a point, by a `distance` that gives the shape.
    fn stamp(
        &mut self,
        [x, y]: [f64; 2],
        radius: f64,
        color: Color,
        distance: impl Fn(f64, f64) -> f64,
    ) {
        let around = |middle: f64, end: usize| {
            (middle - radius) as usize..end.min((middle + radius) as usize + 1)
        };
        for row in around(y, self.size.rows) {
            for col in around(x, self.size.cols) {
                if distance(col as f64 + 0.5 - x, row as f64 + 0.5 - y) <= radius {
                    self.pixels[row * self.size.cols + col] = color;
                }
            }
        }
    }
}
