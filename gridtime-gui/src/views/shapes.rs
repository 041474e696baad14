//! The window as a backend for the library's drawing, and the marks that only the app has.

use egui::{Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2};
use gridtime::drawing::{Backend, OUTLINE, Style, Symbol, ink_on};

use super::palette::FOLLOWER;

const FONT: f32 = 12.0;
/// How much wider an outline is than what it surrounds.
pub(super) const BORDER: f32 = 2.5;

pub(super) struct Screen<'a>(pub(super) &'a Painter);

impl Backend for Screen<'_> {
    fn style(&self) -> Style {
        Style { ink: self.0.ctx().global_style().visuals.text_color(), em: FONT, most_ticks: 6 }
    }

    fn clip(&self) -> Rect {
        self.0.clip_rect()
    }

    fn line(&mut self, points: &[Pos2], width: f32, color: Color32) {
        self.0.line(points.into(), Stroke::new(width, color));
    }

    fn polygon(&mut self, corners: &[Pos2], border: f32, color: Color32) {
        self.0.add(Shape::convex_polygon(corners.into(), color, Stroke::new(2.0 * border, color)));
    }

    fn rect(&mut self, rect: Rect, radius: f32, color: Color32) {
        self.0.rect_filled(rect, radius, color);
    }

    fn text_size(&self, text: &str) -> Vec2 {
        self.0.layout_no_wrap(text.into(), FontId::proportional(FONT), Color32::PLACEHOLDER).size()
    }

    fn text(&mut self, text: &str, place: Rect, color: Color32) {
        let size = (FONT * place.width() / self.text_size(text).x).round().clamp(6.0, FONT);
        self.0.text(
            place.center(),
            egui::Align2::CENTER_CENTER,
            text,
            FontId::proportional(size),
            color,
        );
    }
}

/// A symbol that leaves its cell's number in sight.
pub(super) fn paint_hollow(painter: &Painter, symbol: Symbol, center: Pos2, radius: f32) {
    let reach = if symbol == Symbol::Bottleneck { symbol.reach(radius) } else { 0.9 * radius };
    let width = (radius / 6.0).clamp(2.0, 4.0);
    for stroke in [Stroke::new(width + BORDER, OUTLINE), Stroke::new(width, symbol.color())] {
        painter.add(Shape::closed_line(symbol.corners(center, reach), stroke));
    }
}

/// One of the contour engine's two followers. The one that moved last is filled.
pub(super) fn paint_follower(painter: &Painter, center: Pos2, radius: f32, moved: bool) {
    painter.circle(center, radius, FOLLOWER, (BORDER / 2.0, OUTLINE));
    if !moved {
        painter.circle_filled(center, radius * 0.55, OUTLINE);
    }
}

pub(super) fn paint_frame(painter: &Painter, rect: Rect, color: Color32) {
    for stroke in [Stroke::new(4.5, OUTLINE), Stroke::new(2.5, color)] {
        painter.rect_stroke(rect, 0, stroke, StrokeKind::Middle);
    }
}

pub(super) fn hatch_wall(painter: &Painter, cell: Rect, wall: Color32) {
    let stroke = Stroke::new(1.2, wall.lerp_to_gamma(ink_on(wall), 0.35));
    painter.line_segment([cell.left_top(), cell.right_bottom()], stroke);
    painter.line_segment([cell.left_bottom(), cell.right_top()], stroke);
}
