//! The symbols for the route, the ends and the bottleneck, on the grid and in the legend.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};

use crate::views::palette::{BOTTLENECK, OUTLINE, ROUTE, WALL_HATCH, ink_on};

#[derive(Clone, Copy, PartialEq)]
pub(in crate::views) enum Symbol {
    Start,
    Goal,
    Bottleneck,
}

impl Symbol {
    fn color(self) -> Color32 {
        if self == Self::Bottleneck { BOTTLENECK } else { ROUTE }
    }

    /// Hollow, so that the cell's number shows, and outlined, so that it stands out on any color.
    pub(in crate::views) fn paint(self, painter: &Painter, center: Pos2, radius: f32) {
        let width = (radius / 6.0).clamp(2.0, 4.0);
        for stroke in [Stroke::new(width + 2.5, OUTLINE), Stroke::new(width, self.color())] {
            let corners = |offsets: [Vec2; 4], reach: f32| {
                offsets.map(|offset| center + offset * reach).to_vec()
            };
            painter.add(match self {
                Self::Start => Shape::circle_stroke(center, radius - stroke.width / 2.0, stroke),
                Self::Goal => Shape::closed_line(
                    corners(
                        [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0)],
                        radius * 0.9,
                    ),
                    stroke,
                ),
                Self::Bottleneck => Shape::closed_line(
                    corners([Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT], radius * 1.3),
                    stroke,
                ),
            });
        }
    }

    /// Names the symbol above it or, for the bottleneck, below: the two may share a cell.
    pub(super) fn label(self, painter: &Painter, center: Pos2, radius: f32) {
        // Kept clear of the next cell's number, even if that covers the tip of the diamond.
        let below = (radius * 1.3 + 6.0).min(radius * 0.7 + 12.0);
        let (text, anchor, reach) = match self {
            Self::Start => ("Start", Align2::CENTER_BOTTOM, -radius - 3.0),
            Self::Goal => ("Goal", Align2::CENTER_BOTTOM, -radius - 3.0),
            Self::Bottleneck => ("Bottleneck", Align2::CENTER_TOP, below),
        };
        let ink = if self == Self::Bottleneck { Color32::WHITE } else { ink_on(self.color()) };
        let galley = painter.layout_no_wrap(text.into(), FontId::proportional(12.0), ink);
        let place = anchor.anchor_size(center + vec2(0.0, reach), galley.size());
        painter.rect(
            place.expand2(vec2(4.0, 1.0)),
            4,
            self.color(),
            Stroke::new(1.0, OUTLINE),
            egui::StrokeKind::Outside,
        );
        painter.galley(place.min, galley, ink);
    }
}

/// All outlines go first, so that the pieces of a route join without a seam.
pub(in crate::views) fn paint_route(
    painter: &Painter,
    lines: &[Vec<Pos2>],
    width: f32,
    opacity: f32,
) {
    for (width, color) in [(width + 2.5, OUTLINE), (width, ROUTE)] {
        let stroke = Stroke::new(width, color.gamma_multiply(opacity));
        painter.extend(lines.iter().map(|points| Shape::line(points.clone(), stroke)));
    }
}

pub(in crate::views) fn hatch_wall(painter: &Painter, cell: Rect) {
    let stroke = Stroke::new(1.5, WALL_HATCH);
    painter.line_segment([cell.left_top(), cell.right_bottom()], stroke);
    painter.line_segment([cell.left_bottom(), cell.right_top()], stroke);
}
