//! What the pointer does on the grid.

use std::mem::{replace, take};

use egui::{CursorIcon, Event, Painter, PointerButton, Pos2, Rect, Response, StrokeKind, Ui};
use gridtime::gridtime_nostd::{End, Pos};

use super::camera::Camera;
use super::overlay::symbol_radius;
use crate::model::editing::{Brush, Edit, SheetKey, SignedPos};
use crate::model::{Command, Model};
use crate::views::palette::SELECTION;
use crate::views::toolbox::{Motion, Toolbox};

const ZOOM_A_POINT_SCROLLED: f32 = 0.005;

#[derive(Clone, Copy, Default)]
pub(super) enum Gesture {
    #[default]
    None,
    Pan(Pos2),
    Select(Pos),
    Stroke(Brush, SignedPos),
    /// A line or a rectangle, which is painted when the button is let go.
    Shape(Brush, Motion, [SignedPos; 2]),
    /// The end and its index, where it was, and the spot at which it was grabbed.
    Drag(End, usize, Pos, SignedPos),
}

impl Gesture {
    /// Shows where a shape would go.
    pub(super) fn paint(self, painter: &Painter, camera: &Camera) {
        let Self::Shape(Brush { width, .. }, motion, ends) = self else { return };
        let cell = camera.cell_size();
        // A brush of even width leans down and to the right.
        let to_center = cell * if width.is_multiple_of(2) { 1.0 } else { 0.5 };
        let stroke = ((width as f32 * cell.min_elem()).max(2.0), SELECTION.gamma_multiply(0.45));
        let [from, to] = ends.map(|end| camera.screen_from_corner(end) + to_center);
        if motion == Motion::Rectangle {
            painter.rect_stroke(Rect::from_two_pos(from, to), 0, stroke, StrokeKind::Middle);
        } else {
            painter.line_segment([from, to], stroke);
        }
    }
}

pub(super) struct PointerInput<'a> {
    pub(super) gesture: &'a mut Gesture,
    pub(super) camera: &'a mut Camera,
    pub(super) toolbox: &'a mut Toolbox,
    pub(super) model: &'a Model,
}

impl PointerInput<'_> {
    /// Goes through every event of the frame, so that a fast stroke keeps its curve.
    pub(super) fn handle(&mut self, ui: &Ui, canvas: &Response, may_begin: bool) {
        let is_over = |point| {
            may_begin
                && canvas.rect.contains(point)
                && ui.ctx().layer_id_at(point).is_none_or(|layer| layer == canvas.layer_id)
        };
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::PointerButton { pos, button, pressed: true, modifiers } if is_over(pos) => {
                    canvas.request_focus();
                    self.end();
                    *self.gesture = self.begin(pos, button, modifiers.shift);
                    self.go_on(pos, true);
                }
                Event::PointerMoved(pos) => self.go_on(pos, false),
                Event::PointerButton { pressed: false, .. } | Event::WindowFocused(false) => {
                    self.end();
                }
                Event::Key { key: egui::Key::Escape, .. }
                    if let Gesture::Shape(..) = self.gesture =>
                {
                    *self.gesture = Gesture::None;
                }
                _ => {}
            }
        }
        let Some(pointer) = canvas.hover_pos().filter(|_| may_begin) else { return };
        let (scroll, pinch) = ui.input(|input| (input.smooth_scroll_delta(), input.zoom_delta()));
        if scroll != egui::Vec2::ZERO || pinch != 1.0 {
            self.camera.zoom_by(pinch * (scroll.y * ZOOM_A_POINT_SCROLLED).exp(), Some(pointer));
            self.camera.pan(egui::vec2(scroll.x, 0.0));
        }
        if canvas.double_clicked()
            && self.toolbox.tool.motion == Motion::Select
            && self.spot(pointer).inside(self.model.editor.size()).is_some()
        {
            self.model.send(Command::Key(SheetKey::Amend));
        }
        ui.ctx().set_cursor_icon(match (*self.gesture, self.toolbox.tool.motion) {
            (Gesture::Pan(_) | Gesture::Drag(..), _) => CursorIcon::Grabbing,
            (Gesture::None, _) if self.end_at(pointer).is_some() => CursorIcon::Grab,
            (_, Motion::Pan) => CursorIcon::Grab,
            (_, Motion::Select) => CursorIcon::Cell,
            _ => CursorIcon::Crosshair,
        });
    }

    fn spot(&self, point: Pos2) -> SignedPos {
        self.camera.spot_from_screen(point)
    }

    fn end_at(&self, point: Pos2) -> Option<(End, usize, Pos)> {
        let is_under = |&(.., pos): &(End, usize, Pos)| {
            self.spot(point) == pos.into()
                || self.camera.screen_from_cell(pos).distance(point)
                    <= symbol_radius(self.camera) + 2.0
        };
        self.model.editor.end_cells().into_iter().find(is_under)
    }

    fn begin(&mut self, point: Pos2, button: PointerButton, extends: bool) -> Gesture {
        let (spot, tool) = (self.spot(point), self.toolbox.tool.motion);
        let (cell, sheet) = (spot.inside(self.model.editor.size()), &self.model.sheet);
        if button != PointerButton::Primary {
            return Gesture::Pan(point);
        }
        if let Some((end, index, pos)) =
            self.end_at(point).filter(|_| !extends && tool != Motion::Pick)
        {
            // A click that does not move selects the end's cell like any other.
            if tool == Motion::Select {
                self.model.send(Command::Select(pos, pos));
            }
            return Gesture::Drag(end, index, pos, spot);
        }
        match (tool, cell, self.toolbox.paint(self.model)) {
            (Motion::Select, Some(pos), _) => {
                return Gesture::Select(sheet.cursor().filter(|_| extends).unwrap_or(pos));
            }
            (Motion::Select, None, _) => {
                self.model.send(Command::Deselect);
                return Gesture::Pan(point);
            }
            (Motion::Pan, ..) => return Gesture::Pan(point),
            (Motion::Pick, Some(pos), _) => self.toolbox.pick(self.model, pos),
            (_, _, Err(cause)) => self.model.send(Command::error(cause)),
            (Motion::Fill, Some(pos), Ok(paint)) => {
                let range = sheet.selection().filter(|it| it.contains(pos) && it.min != it.max);
                let patch = Edit::FillPatch(pos, paint);
                self.model.send(range.map_or(patch, |area| Edit::Fill(area, paint)));
            }
            (Motion::Pick | Motion::Fill, None, _) => {}
            (_, _, Ok(paint)) => {
                let brush = Brush { paint, width: self.toolbox.width };
                return match tool {
                    Motion::Brush => Gesture::Stroke(brush, spot),
                    _ => Gesture::Shape(brush, tool, [spot; 2]),
                };
            }
        }
        Gesture::None
    }

    fn go_on(&mut self, point: Pos2, is_first: bool) {
        let (model, spot, size) = (self.model, self.spot(point), self.model.editor.size());
        match self.gesture {
            Gesture::Pan(last) if point != *last => self.camera.pan(point - replace(last, point)),
            Gesture::Select(anchor) => model.send(Command::Select(*anchor, spot.nearest_in(size))),
            Gesture::Stroke(brush, last) if is_first || spot != *last => {
                model.send(Command::Stroke(*brush, replace(last, spot), spot));
            }
            Gesture::None | Gesture::Pan(_) | Gesture::Stroke(..) => {}
            Gesture::Shape(_, _, [_, far]) => *far = spot,
            Gesture::Drag(end, index, origin, grabbed) => {
                let (rows, cols) = (spot.row - grabbed.row, spot.col - grabbed.col);
                let moved = SignedPos::from(*origin).moved(rows, cols).nearest_in(size);
                let snaps = model.minima.is_snapping && moved != *origin;
                let to = model.minima.bottom_below(moved).filter(|_| snaps).unwrap_or(moved);
                model.send(Command::DragEnd(*end, *index, to));
                if moved != *origin {
                    model.send(Command::Deselect);
                }
            }
        }
    }

    fn end(&mut self) {
        let gesture = take(self.gesture);
        if let Gesture::Shape(brush, motion, [a, c]) = gesture {
            let (b, d) = (SignedPos { col: c.col, ..a }, SignedPos { col: a.col, ..c });
            let corners = if motion == Motion::Rectangle { &[a, b, c, d, a][..] } else { &[a, c] };
            for &[from, to] in corners.array_windows() {
                self.model.send(Command::Stroke(brush, from, to));
            }
        }
        if let Gesture::Stroke(..) | Gesture::Shape(..) | Gesture::Drag(..) = gesture {
            self.model.send(Command::FinishStep);
        }
    }
}
