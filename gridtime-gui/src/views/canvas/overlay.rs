//! What is drawn over the heat map.

use egui::{Color32, FontId, Painter, Rect, Stroke, StrokeKind, vec2};
use gridtime::Value;
use gridtime::gridtime_nostd::{Pos, Size};

use super::camera::Camera;
use super::shading::Shading;
use super::symbols::{Symbol, hatch_wall, paint_route};
use crate::model::editing::{Area, Brush, Spot};
use crate::model::solving::{Phase, RouteDrawing, Solved};
use crate::model::{Mode, Model};
use crate::views::palette::{OUTLINE, READ, SELECTION, ink_on};

/// The cell sizes, in points, from which there is room for grid lines and for numbers.
const LINES_FROM: f32 = 12.0;
const NUMBERS_FROM: f32 = 19.0;
const MOST_ROUTE_POINTS: usize = 3000;

pub(super) struct Overlay<'a> {
    pub(super) painter: &'a Painter,
    pub(super) camera: &'a Camera,
    pub(super) model: &'a Model,
    pub(super) shading: &'a Shading<'a>,
}

/// How far a symbol reaches from its cell's center.
pub(super) fn symbol_radius(camera: &Camera) -> f32 {
    (camera.cell_size().min_elem() * 0.42).max(8.0)
}

impl Overlay<'_> {
    pub(super) fn paint(&self) {
        let Self { model, camera, painter, .. } = *self;
        let cell = camera.cell_size().min_elem();
        if cell >= LINES_FROM {
            self.lines_and_walls();
        }
        match (self.open_route(), model.solver.outdated_drawing()) {
            (Some(solved), _) => self.route(&solved.drawing, 1.0),
            (None, Some(outdated)) if model.mode == Mode::Answer => self.route(outdated, 0.2),
            _ => {}
        }
        let symbols = self.symbols();
        let radius = symbol_radius(camera);
        if cell >= NUMBERS_FROM {
            camera.visible().positions().for_each(|pos| self.number(pos, cell));
        }
        for &(symbol, pos) in &symbols {
            symbol.paint(painter, camera.screen_from_cell(pos), radius);
        }
        if let Some(head) = model
            .watch
            .run()
            .filter(|run| model.mode == Mode::Engines && !run.is_over())
            .and_then(|run| run.head)
        {
            self.frame(Area::cell(head), READ);
        }
        for &(symbol, pos) in &symbols {
            symbol.label(painter, camera.screen_from_cell(pos), radius);
        }
        self.selection();
    }

    /// The answer, once the slider or the engine has come to it.
    fn open_route(&self) -> Option<&Solved> {
        let Model { mode, solver, timeline, watch, .. } = self.model;
        solver.solved().filter(|_| match mode {
            Mode::Answer => !timeline.is_early(solver.stops()),
            Mode::Engines => watch.run().is_some_and(|run| matches!(run.phase, Phase::Solved(_))),
        })
    }

    fn symbols(&self) -> Vec<(Symbol, Pos)> {
        let (query, size) = (self.model.editor.query(), self.model.editor.size());
        let solved = if self.model.mode == Mode::Answer {
            self.model.solver.solved()
        } else {
            self.open_route()
        };
        let bottleneck = solved.map(|solved| (Symbol::Bottleneck, solved.answer.bottleneck()));
        [(Symbol::Start, query.start()), (Symbol::Goal, query.goal(size))]
            .into_iter()
            .chain(bottleneck)
            .collect()
    }

    fn lines_and_walls(&self) {
        let visible = self.camera.visible();
        let bounds = self.camera.screen_from_area(visible);
        let stroke = Stroke::new(1.0, Color32::from_black_alpha(36));
        let corner = |row, col| self.camera.screen_from_corner(Pos::new(row, col).into());
        for row in visible.min.row..visible.max.row + 2 {
            self.painter.hline(bounds.x_range(), corner(row, 0).y, stroke);
        }
        for col in visible.min.col..visible.max.col + 2 {
            self.painter.vline(corner(0, col).x, bounds.y_range(), stroke);
        }
        for wall in visible.positions().filter(|&pos| self.model.editor.raster().is_wall(pos)) {
            hatch_wall(self.painter, self.camera.screen_from_area(Area::cell(wall)).shrink(1.0));
        }
    }

    fn route(&self, drawing: &RouteDrawing, opacity: f32) {
        let cell = self.camera.cell_size().min_elem();
        let lines = drawing.lines(self.camera.visible(), f64::from(3.0 / cell), MOST_ROUTE_POINTS);
        let on_screen =
            |line: &[Pos]| line.iter().map(|&pos| self.camera.screen_from_cell(pos)).collect();
        paint_route(
            self.painter,
            &lines.map(on_screen).collect::<Vec<_>>(),
            (cell / 9.0).clamp(2.0, 6.0),
            opacity,
        );
    }

    fn number(&self, pos: Pos, cell: f32) {
        let Some(time) = self.model.editor.raster().get(pos) else { return };
        let fill = self.shading.color(pos, Size::new(1, 1));
        let largest = (cell * 0.36).clamp(11.0, 20.0).round();
        let room = |font: f32| ((cell - 3.0) / (font * 0.58)) as usize;
        let Some(text) = self.fitted(time, room(10.0)) else { return };
        let font = (10..=largest as u8)
            .rev()
            .map(f32::from)
            .find(|&font| room(font) >= text.len())
            .unwrap_or(10.0);
        let galley = self.painter.layout_no_wrap(text, FontId::proportional(font), ink_on(fill));
        let place = Rect::from_center_size(self.camera.screen_from_cell(pos), galley.size());
        // A patch of the cell's own color parts the route where it would cross the number.
        self.painter.rect_filled(place.expand2(vec2((cell / 12.0).min(6.0), 0.0)), 3, fill);
        self.painter.galley(place.min, galley, Color32::PLACEHOLDER);
    }

    /// The value in at most `room` characters: whole, or with its fraction cut short.
    fn fitted(&self, time: Value, room: usize) -> Option<String> {
        let text = self.model.shown(time);
        if text.len() <= room {
            return Some(text);
        }
        let whole = text.find('.').filter(|_| !text.contains('e'))?;
        (whole + 2 <= room).then(|| format!("{}…", text[..room - 1].trim_end_matches('.')))
    }

    fn selection(&self) {
        let sheet = &self.model.sheet;
        let (Some(selection), Some(cursor)) = (sheet.selection(), sheet.cursor()) else { return };
        if selection != Area::cell(cursor) {
            self.painter.rect_filled(
                self.camera.screen_from_area(selection),
                0,
                SELECTION.gamma_multiply(0.2),
            );
        }
        self.frame(selection, SELECTION);
        if let Some(entry) = sheet.entry() {
            let galley = self.painter.layout_no_wrap(
                format!("{entry}|"),
                FontId::proportional(16.0),
                Color32::BLACK,
            );
            let size = (galley.size() + vec2(10.0, 6.0)).max(self.camera.cell_size());
            let field = Rect::from_center_size(self.camera.screen_from_cell(cursor), size);
            self.painter.rect(
                field,
                0,
                Color32::WHITE,
                Stroke::new(2.0, SELECTION),
                StrokeKind::Outside,
            );
            self.painter.galley(field.center() - galley.size() / 2.0, galley, Color32::BLACK);
        }
    }

    fn frame(&self, area: Area, color: Color32) {
        let rect = self.camera.screen_from_area(area);
        let rect = Rect::from_center_size(rect.center(), rect.size().max(vec2(7.0, 7.0)));
        for stroke in [Stroke::new(4.5, OUTLINE), Stroke::new(2.5, color)] {
            self.painter.rect_stroke(rect, 0, stroke, StrokeKind::Middle);
        }
    }

    /// Tints the cells that a brush would paint at `spot`.
    pub(super) fn brush(&self, spot: Spot, width: usize) {
        let shows_numbers = self.camera.cell_size().min_elem() >= NUMBERS_FROM;
        let opacity = if shows_numbers { 0.22 } else { 0.45 };
        for (row, first, last) in Brush::outline(width) {
            let corner = |rows, cols| self.camera.screen_from_corner(spot.moved(rows, cols));
            let span = Rect::from_min_max(corner(row, first), corner(row + 1, last + 1));
            self.painter.rect_filled(span, 0, SELECTION.gamma_multiply(opacity));
        }
    }
}
