//! What the pointer does on the grid.

use egui::{CursorIcon, Event, Painter, PointerButton, Pos2, Rect, Response, StrokeKind, Ui};
use gridtime::gridtime_nostd::{End, Pos};

use super::camera::Camera;
use super::overlay::symbol_radius;
use crate::model::editing::{Brush, Edit, SheetKey, SignedPos};
use crate::model::{Command, Model};
use crate::views::Commands;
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

    /// The straight strokes that make the shape being dragged out.
    fn sides(self) -> Vec<[SignedPos; 2]> {
        match self {
            Self::Shape(_, Motion::Rectangle, [a, c]) => {
                let (b, d) = (SignedPos { col: c.col, ..a }, SignedPos { col: a.col, ..c });
                vec![[a, b], [b, c], [c, d], [d, a]]
            }
            Self::Shape(_, _, ends) => vec![ends],
            _ => Vec::new(),
        }
    }
}

pub(super) struct PointerInput<'a> {
    pub(super) gesture: &'a mut Gesture,
    pub(super) camera: &'a mut Camera,
    pub(super) toolbox: &'a mut Toolbox,
    pub(super) model: &'a Model,
    pub(super) commands: &'a mut Commands,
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
                Event::Key { key: egui::Key::Escape, .. } if !self.gesture.sides().is_empty() => {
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
            self.commands.push(Command::Key(SheetKey::Amend));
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
        let cell = spot.inside(self.model.editor.size());
        if button != PointerButton::Primary {
            return Gesture::Pan(point);
        }
        if let Some((end, index, pos)) =
            self.end_at(point).filter(|_| !extends && tool != Motion::Pick)
        {
            // A click that does not move selects the end's cell like any other.
            self.commands.extend((tool == Motion::Select).then_some(Command::Select(pos, pos)));
            return Gesture::Drag(end, index, pos, spot);
        }
        match (tool, cell, self.toolbox.paint(self.model)) {
            (Motion::Select, Some(pos), _) => {
                return Gesture::Select(
                    self.model.sheet.cursor().filter(|_| extends).unwrap_or(pos),
                );
            }
            (Motion::Select | Motion::Pan, ..) => {
                self.commands.extend((tool == Motion::Select).then_some(Command::Deselect));
                return Gesture::Pan(point);
            }
            (Motion::Pick, Some(pos), _) => self.toolbox.pick(self.model, pos),
            (_, _, Err(cause)) => {
                self.commands.push(Command::error(&cause));
            }
            (Motion::Fill, Some(pos), Ok(paint)) => {
                let selection = self
                    .model
                    .sheet
                    .selection()
                    .filter(|area| area.contains(pos) && area.min != area.max);
                self.commands.push(Command::Edit(
                    selection.map_or(Edit::FillPatch(pos, paint), |area| Edit::Fill(area, paint)),
                ));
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
        let (spot, size) = (self.spot(point), self.model.editor.size());
        match self.gesture {
            Gesture::None => {}
            Gesture::Pan(last) => {
                if point != *last {
                    self.camera.pan(point - std::mem::replace(last, point));
                }
            }
            Gesture::Select(anchor) => {
                self.commands.push(Command::Select(*anchor, spot.nearest_in(size)));
            }
            Gesture::Stroke(brush, last) => {
                if is_first || spot != *last {
                    self.commands.push(Command::Stroke(
                        *brush,
                        std::mem::replace(last, spot),
                        spot,
                    ));
                }
            }
            Gesture::Shape(_, _, [_, far]) => *far = spot,
            Gesture::Drag(end, index, origin, grabbed) => {
                let moved = SignedPos::from(*origin)
                    .moved(spot.row - grabbed.row, spot.col - grabbed.col)
                    .nearest_in(size);
                let snaps = self.model.minima.is_snapping && moved != *origin;
                let to = self.model.minima.bottom_below(moved).filter(|_| snaps).unwrap_or(moved);
                self.commands.push(Command::DragEnd(*end, *index, to));
                self.commands.extend((moved != *origin).then_some(Command::Deselect));
            }
        }
    }

    fn end(&mut self) {
        let gesture = std::mem::take(self.gesture);
        if let Gesture::Shape(brush, ..) = gesture {
            let sides = gesture.sides().into_iter();
            self.commands.extend(sides.map(|[from, to]| Command::Stroke(brush, from, to)));
        }
        if let Gesture::Stroke(..) | Gesture::Shape(..) | Gesture::Drag(..) = gesture {
            self.commands.push(Command::FinishStep);
        }
    }
}
