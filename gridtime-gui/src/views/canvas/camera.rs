//! Which part of the grid is in the window, and how large.

use egui::{Pos2, Rect, Vec2, pos2, vec2};
use gridtime::gridtime_nostd::{Pos, Size};

use crate::model::editing::{Area, SignedPos};

const MARGIN: f32 = 33.0;
const LARGEST_CELL: f64 = 140.0;
/// A thin grid is stretched to this many points, so that it can be seen and hit.
const THINNEST: f64 = 24.0;

#[derive(Clone, Copy)]
pub(crate) struct Camera {
    window: Rect,
    grid: Size,
    /// The place in the middle of the window, in columns and rows.
    center: [f64; 2],
    /// A cell's height in points.
    zoom: f64,
    /// Its width over its height.
    aspect: f64,
    /// Until the user moves, these cells are kept fitted to the window.
    fitted: Option<Area>,
}

impl Default for Camera {
    fn default() -> Self {
        let window = Rect::from_min_size(Pos2::ZERO, Vec2::ZERO);
        Self {
            window,
            grid: Size::new(1, 1),
            center: [0.5; 2],
            zoom: 1.0,
            aspect: 1.0,
            fitted: None,
        }
    }
}

impl Camera {
    pub(super) fn frame(&mut self, window: Rect, grid: Size, aspect: f64) {
        if grid != self.grid {
            self.fit_to(Area::whole(grid), grid);
        }
        (self.window, self.aspect) = (window, aspect);
        if let Some(area @ Area { min, max }) = self.fitted {
            self.center =
                [min.col + max.col + 1, min.row + max.row + 1].map(|sum| sum as f64 / 2.0);
            self.zoom = self.fitting_zoom(area.size());
        }
    }

    pub(crate) fn fit(&mut self) {
        self.show(Area::whole(self.grid));
    }

    pub(crate) fn show(&mut self, area: Area) {
        self.fitted = Some(area);
    }

    pub(super) fn fit_to(&mut self, area: Area, grid: Size) {
        (self.fitted, self.grid) = (Some(area), grid);
    }

    /// Keeps the cell under `anchor` in place; with `None`, the one in the middle.
    pub(crate) fn zoom_by(&mut self, factor: f32, anchor: Option<Pos2>) {
        let anchor = anchor.unwrap_or(self.window.center());
        let place = self.place_from_screen(anchor);
        self.zoom =
            (self.zoom * f64::from(factor)).clamp(self.fitting_zoom(self.grid) / 2.0, LARGEST_CELL);
        self.pan(anchor - self.screen_from_place(place));
    }

    pub(crate) fn pan(&mut self, by: Vec2) {
        let (cell, counts) = (self.cell(), self.counts());
        self.center = [0, 1].map(|axis| {
            (self.center[axis] - f64::from(by[axis]) / cell[axis]).clamp(0.0, counts[axis])
        });
        self.fitted = None;
    }

    /// Centers a cell, close enough to read it.
    pub(crate) fn go_to(&mut self, pos: Pos) {
        self.center = [pos.col as f64 + 0.5, pos.row as f64 + 0.5];
        (self.zoom, self.fitted) = (self.zoom.max(48.0), None);
    }

    /// Pans just far enough to show a cell.
    pub(crate) fn reveal(&mut self, pos: Pos) {
        let cell = self.screen_from_area(Area::cell(pos));
        let by = (self.window.min - cell.min).max(Vec2::ZERO)
            + (self.window.max - cell.max).min(Vec2::ZERO);
        if by != Vec2::ZERO {
            self.pan(by);
        }
    }

    /// A cell's width and height in points.
    pub(crate) fn cell_size(&self) -> Vec2 {
        let [width, height] = self.cell();
        vec2(width as f32, height as f32)
    }

    pub(super) fn spot_from_screen(&self, point: Pos2) -> SignedPos {
        let [col, row] = self.place_from_screen(point).map(|place| place.floor() as isize);
        SignedPos { row, col }
    }

    pub(super) fn screen_from_corner(&self, spot: SignedPos) -> Pos2 {
        self.screen_from_place([spot.col as f64, spot.row as f64])
    }

    pub(crate) fn screen_from_cell(&self, pos: Pos) -> Pos2 {
        self.screen_from_place([pos.col as f64 + 0.5, pos.row as f64 + 0.5])
    }

    pub(super) fn screen_from_area(&self, area: Area) -> Rect {
        Rect::from_min_max(
            self.screen_from_corner(area.min.into()),
            self.screen_from_corner(SignedPos::from(area.max).moved(1, 1)),
        )
    }

    pub(super) fn visible(&self) -> Area {
        let [min, max] = [self.window.min, self.window.max]
            .map(|corner| self.spot_from_screen(corner).nearest_in(self.grid));
        Area::between(min, max)
    }

    fn counts(&self) -> [f64; 2] {
        [self.grid.cols as f64, self.grid.rows as f64]
    }

    fn cell(&self) -> [f64; 2] {
        let [cols, rows] = self.counts();
        [(self.zoom * self.aspect).max(THINNEST / cols), self.zoom.max(THINNEST / rows)]
    }

    fn fitting_zoom(&self, cells: Size) -> f64 {
        let room = (self.window.size() - Vec2::splat(2.0 * MARGIN)).max(Vec2::splat(MARGIN));
        let [cols, rows] = [cells.cols as f64 * self.aspect, cells.rows as f64];
        (f64::from(room.x) / cols).min(f64::from(room.y) / rows).min(LARGEST_CELL)
    }

    pub(super) fn place_from_screen(&self, point: Pos2) -> [f64; 2] {
        let (offset, cell) = (point - self.window.center(), self.cell());
        [0, 1].map(|axis| self.center[axis] + f64::from(offset[axis]) / cell[axis])
    }

    pub(super) fn screen_from_place(&self, place: [f64; 2]) -> Pos2 {
        let cell = self.cell();
        let [x, y] = [0, 1].map(|axis| ((place[axis] - self.center[axis]) * cell[axis]) as f32);
        pos2(x, y) + self.window.center().to_vec2()
    }
}
