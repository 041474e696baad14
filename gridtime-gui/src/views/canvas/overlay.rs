//! What is drawn over the heat map.

use std::collections::HashSet;
use std::sync::Arc;

use egui::{Align2, Color32, FontId, Galley, Painter, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};
use gridtime::drawing::*;
use gridtime::gridtime_nostd::{Pos, Size};
use gridtime::{Place, Value};

use super::camera::Camera;
use super::shading::Shading;
use crate::model::editing::{self, Brush, SignedPos};
use crate::model::solving::{Outcome, Phase, RouteDrawing, Run, Solved, StepKind};
use crate::model::{Mode, Model};
use crate::views::palette::{FOLLOWER, PUSHED, SELECTION};
use crate::views::shapes::{BORDER, Screen, hatch_wall, paint_follower, paint_frame, paint_hollow};

/// The cell sizes, in points, from which there is room for grid lines and for numbers.
const LINES_FROM: f32 = 12.0;
const NUMBERS_FROM: f32 = 19.0;
const MOST_ROUTE_POINTS: usize = 3000;
const MOST_CROSSINGS: usize = 200;
/// The radius from which a symbol has room for its cell's number.
const HOLLOW_FROM: f32 = 12.0;

pub(super) struct Overlay<'a> {
    pub(super) painter: &'a Painter,
    pub(super) camera: &'a Camera,
    pub(super) model: &'a Model,
    pub(super) shading: &'a Shading<'a>,
}

/// A cell's value, laid out.
struct Number {
    pos: Pos,
    time: Value,
    place: Rect,
    galley: Arc<Galley>,
}

/// How far a symbol reaches from its cell's center.
pub(super) fn symbol_radius(camera: &Camera) -> f32 {
    let cell = camera.cell_size().min_elem();
    (cell * 0.42).max(if cell >= NUMBERS_FROM { HOLLOW_FROM } else { 9.0 })
}

impl Overlay<'_> {
    pub(super) fn paint(&self) {
        let Self { model, camera, painter, .. } = *self;
        let screen = &mut Screen(painter);
        let (cell, radius) = (camera.cell_size().min_elem(), symbol_radius(camera));
        if cell >= LINES_FROM {
            self.lines_and_walls();
        }
        self.edge();

        let open = self.open_route().map(|solved| &*solved.drawing);
        let mut route = open.map(|drawing| self.route(drawing)).unwrap_or_default();
        let (mut numbers, mut on_route) = (Vec::new(), HashSet::new());
        if cell >= NUMBERS_FROM {
            numbers.extend(camera.visible().positions().filter_map(|pos| self.number(pos, cell)));
            on_route.extend(open.into_iter().flat_map(|drawing| drawing.cells(camera.visible())));
        }
        let beads = numbers.iter().filter(|number| on_route.contains(&number.pos));
        route.beads.extend(beads.map(|Number { place, .. }| {
            let Vec2 { x, y } = place.size();
            Rect::from_center_size(place.center(), vec2(y.max(x + 4.0), y))
        }));
        if let Some(outdated) =
            model.solver.outdated_drawing.as_ref().filter(|_| self.run().is_none())
        {
            self.route(outdated).draw(screen, 0.2);
        }

        // The route runs over the symbols and the numbers sit on it, so that nothing breaks it.
        let markers = self.markers_in_sight();
        let symbols = markers.iter().map(|(marker, bounds)| (marker.symbol, bounds.center()));
        if radius >= HOLLOW_FROM {
            symbols.for_each(|(symbol, center)| paint_hollow(painter, symbol, center, radius));
            route.draw(screen, 1.0);
        } else {
            route.draw(screen, 1.0);
            symbols.for_each(|(symbol, center)| symbol.draw(screen, center, radius));
        }
        let mut avoided = self.minima();
        // A label on a cell would seem to name that cell, and hide its number.
        avoided.extend(numbers.iter().map(|number| number.place));
        let grid = camera.screen_from_area(camera.visible());
        let inland = grid.shrink2(camera.cell_size());
        if cell >= NUMBERS_FROM && markers.iter().all(|(_, at)| !inland.contains(at.center())) {
            avoided.push(grid);
        }
        for Number { pos, time, place, galley } in numbers {
            let cell_color = || self.shading.of_cell(pos, time, Size::new(1, 1)).1;
            let fill = if on_route.contains(&pos) { ROUTE } else { cell_color() };
            painter.galley(place.min, galley, ink_on(fill));
        }
        // A label would hide the cells round an end, which is where an engine begins.
        match self.run().filter(|run| !run.is_over()) {
            Some(run) => self.engine(run),
            None if markers.len() <= MOST_LABELS => {
                label_markers(screen, &markers, &route, &avoided, Symbol::color);
            }
            None => {}
        }
        if let Some((pos, _)) = model.robot() {
            self.frame(Area::cell(pos), FOLLOWER);
        }
        self.selection();
    }

    fn run(&self) -> Option<&Run> {
        self.model.watch.run.as_ref().filter(|_| self.model.mode == Mode::Engines)
    }

    /// The answer, once the slider or the engine has come to it.
    fn open_route(&self) -> Option<&Solved> {
        let Model { mode, solver, timeline, .. } = self.model;
        solver.solved().filter(|_| match mode {
            Mode::Answer => !timeline.is_early(&solver.stops) || self.model.robot().is_some(),
            // Between other ends, it would be clutter.
            Mode::Minima => solver.solved().is_some_and(|it| self.joins_minima(it.answer.route())),
            Mode::Engines => self.run().is_some_and(|run| matches!(run.phase, Phase::Solved(_))),
        })
    }

    fn joins_minima(&self, route: &[Pos]) -> bool {
        let is_minimum = |end| self.model.minima.bottom_below(end) == Some(end);
        is_minimum(route[0]) && is_minimum(route[route.len() - 1])
    }

    /// A numbered dot on each of the first minima, and on the chosen one. Returns the numbers' places.
    fn minima(&self) -> Vec<Rect> {
        let (table, radius) = (&self.model.minima, symbol_radius(self.camera));
        let shown = if self.model.mode == Mode::Minima { table.rows.len() } else { 0 };
        let chosen = table.selected().map(|(row, _)| row).filter(|&row| row < shown);
        let paint = |row: usize| {
            let center = self.camera.screen_from_cell(table.minima()?.get(row)?.pos);
            let fill = if Some(row) == chosen { SELECTION } else { FOLLOWER };
            if radius < HOLLOW_FROM {
                self.painter.circle(center, 3.5, fill, (1.0, OUTLINE));
            }
            // The number stands clear of an end's symbol.
            let (screen, number) = (&mut Screen(self.painter), (row + 1).to_string());
            let size = label_size(screen, &number, f32::INFINITY);
            let place = Align2::LEFT_BOTTOM.anchor_size(center + vec2(0.4, -0.4) * radius, size);
            draw_label(screen, &number, place, fill);
            Some(place)
        };
        (0..shown.min(MOST_NUMBERED)).rev().chain(chosen).filter_map(paint).collect()
    }

    /// Each with the bounds of its symbol.
    fn markers_in_sight(&self) -> Vec<(Marker, Rect)> {
        let solved = match self.model.mode {
            Mode::Answer => self.model.solver.solved(),
            Mode::Minima | Mode::Engines => self.open_route(),
        };
        let answer = solved.map(|solved| &solved.answer);
        let mut markers = Marker::all(self.model.editor.document(), answer);
        markers.retain(|it| it.symbol != Symbol::Bottleneck || self.model.has_bottleneck());
        if let Some(Outcome::TooWide { tightest: pos, .. }) = self.model.solver.outcome {
            markers.insert(0, Marker { symbol: Symbol::Bottleneck, pos, label: "Tightest".into() });
        }
        if let Some((pos, awaited)) = self.model.robot() {
            let label = awaited.map_or("Robot".into(), |next| format!("Robot, waiting for {next}"));
            markers.push(Marker { symbol: Symbol::Start, pos, label });
        }
        let chosen = self.model.minima.selected().filter(|_| self.model.mode == Mode::Minima);
        if let Some(pos) = chosen.and_then(|(_, minimum)| Some(minimum.lake?.pass)) {
            markers.retain(|it| (it.symbol, it.pos) != (Symbol::Bottleneck, pos));
            markers.insert(0, Marker { symbol: Symbol::Bottleneck, pos, label: "Pass".into() });
        }
        let radius = symbol_radius(self.camera);
        let placed = |marker: Marker| {
            // A label may touch the tip of a large diamond, to keep clear of the next cell's number.
            let reach = match radius < HOLLOW_FROM || marker.symbol == Symbol::Bottleneck {
                true => marker.symbol.reach(radius).min(radius.max(18.0)),
                false => radius,
            };
            let bounds =
                Rect::from_pos(self.camera.screen_from_cell(marker.pos)).expand(reach + BORDER);
            self.painter.clip_rect().intersects(bounds).then_some((marker, bounds))
        };
        markers.into_iter().filter_map(placed).collect()
    }

    /// A dashed line round the grid, if its border is an end.
    fn edge(&self) {
        let question = &self.model.editor.document().query;
        let mut ends = question.starts.iter().chain(&question.goals);
        if ends.any(|place| matches!(place, Place::Edge | Place::Outside)) {
            let grid = self.camera.screen_from_area(Area::whole(self.model.editor.size()));
            // Cut to the window, since a dash costs as much out of sight.
            let rect = grid.expand(4.0).intersect(self.painter.clip_rect().expand(8.0));
            let top_left = rect.left_top();
            let path = [top_left, rect.right_top(), rect.max, rect.left_bottom(), top_left];
            self.painter.rect_stroke(rect, 0, Stroke::new(4.0, OUTLINE), StrokeKind::Middle);
            self.painter.extend(Shape::dashed_line(&path, Stroke::new(2.0, ROUTE), 8.0, 6.0));
        }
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
        for wall in visible.positions().filter(|&pos| self.shading.raster.is_wall(pos)) {
            let cell = self.camera.screen_from_area(Area::cell(wall)).shrink(1.0);
            hatch_wall(self.painter, cell, self.shading.palette.wall);
        }
    }

    fn route(&self, drawing: &RouteDrawing) -> RouteShape {
        let cell = self.camera.cell_size().min_elem();
        let width = (cell / 9.0).clamp(2.0, 6.0);
        let project = |point: Pos2| self.camera.screen_from_place([point.x.into(), point.y.into()]);
        // Close up, every turn can be seen, and few fit in the window.
        let most_points = if cell >= LINES_FROM { usize::MAX } else { MOST_ROUTE_POINTS };
        let lines = drawing.lines(self.camera.visible(), f64::from(3.0 / cell), most_points);
        let mut shape = RouteShape::new(lines, &drawing.crossings, width, project);
        shape.arrows.retain(|&(base, _)| self.painter.clip_rect().expand(20.0).contains(base));
        shape.arrows.truncate(2 * MOST_CROSSINGS);
        shape
    }

    fn number(&self, pos: Pos, cell: f32) -> Option<Number> {
        let time = self.shading.raster.get(pos)?;
        let largest = (cell * 0.34).clamp(11.0, 20.0).round();
        // Some of the cell stays free, so that the route shows between two numbers.
        let room = |font: f32, share: f32| ((cell * share - 2.0) / (font * 0.58)) as usize;
        let text = self.fitted(time, room(10.0, 0.84))?;
        let mut fonts = (10..=largest as u8).rev().map(f32::from);
        let font = fonts.find(|&font| room(font, 0.7) >= text.len()).unwrap_or(10.0);
        let galley =
            self.painter.layout_no_wrap(text, FontId::proportional(font), Color32::PLACEHOLDER);
        let place = Rect::from_center_size(self.camera.screen_from_cell(pos), galley.size());
        Some(Number { pos, time, place, galley })
    }

    /// The value in at most `room` characters: whole, or with its fraction cut short.
    fn fitted(&self, time: Value, room: usize) -> Option<String> {
        if time.to_f64().is_infinite() {
            return Some(if time.to_f64() < 0.0 { "-∞" } else { "∞" }.into());
        }
        let text = editing::shown(time, self.shading.raster.cell_type());
        if text.len() <= room {
            return Some(text);
        }
        let whole = text.find('.').filter(|_| !text.contains('e'))?;
        (whole + 2 <= room).then(|| format!("{}…", text[..room - 1].trim_end_matches('.')))
    }

    /// Where a watched engine stands.
    fn engine(&self, run: &Run) {
        if run.last_step == Some(StepKind::Pushed) {
            run.pushed.iter().for_each(|&pos| self.frame(Area::cell(pos), PUSHED));
        }
        let Some(followers) = run.followers else {
            return run.head.into_iter().for_each(|head| self.frame(Area::cell(head), FOLLOWER));
        };
        // Each in a corner of its cell, since they set out from the same one and meet again.
        let cell = self.camera.cell_size().min_elem();
        let (radius, aside) = ((cell * 0.14).max(5.0), (cell * 0.3).max(4.0));
        for (pos, moved, side) in [(followers[1], false, -aside), (followers[0], true, aside)] {
            let center = self.camera.screen_from_cell(pos) + vec2(side, -aside);
            paint_follower(self.painter, center, radius, moved);
        }
    }

    fn selection(&self) {
        let sheet = &self.model.sheet;
        let (Some(selection), Some(cursor)) = (sheet.selection(), sheet.cursor()) else { return };
        if selection != Area::cell(cursor) {
            let tint = SELECTION.gamma_multiply(0.2);
            self.painter.rect_filled(self.camera.screen_from_area(selection), 0, tint);
        }
        self.frame(selection, SELECTION);
        if let Some(entry) = &sheet.entry {
            let font = FontId::proportional(16.0);
            let galley = self.painter.layout_no_wrap(format!("{entry}|"), font, Color32::BLACK);
            let size = (galley.size() + vec2(10.0, 6.0)).max(self.camera.cell_size());
            let field = Rect::from_center_size(self.camera.screen_from_cell(cursor), size);
            self.painter.rect(field, 0, Color32::WHITE, (2.0, SELECTION), StrokeKind::Outside);
            self.painter.galley(field.center() - galley.size() / 2.0, galley, Color32::BLACK);
        }
    }

    fn frame(&self, area: Area, color: Color32) {
        let rect = self.camera.screen_from_area(area);
        let rect = Rect::from_center_size(rect.center(), rect.size().max(vec2(7.0, 7.0)));
        paint_frame(self.painter, rect, color);
    }

    /// Tints the cells that a brush would paint at `spot`.
    pub(super) fn brush(&self, spot: SignedPos, width: usize) {
        let shows_numbers = self.camera.cell_size().min_elem() >= NUMBERS_FROM;
        let opacity = if shows_numbers { 0.22 } else { 0.45 };
        for (row, first, last) in Brush::outline(width) {
            let corner = |rows, cols| self.camera.screen_from_corner(spot.moved(rows, cols));
            let span = Rect::from_min_max(corner(row, first), corner(row + 1, last + 1));
            self.painter.rect_filled(span, 0, SELECTION.gamma_multiply(opacity));
        }
    }
}
