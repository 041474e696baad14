//! The symbols for the route, the ends and the bottleneck, on the grid and in the legend.

use egui::epaint::CircleShape;
use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};
use gridtime::drawing::{Bounds, Labels, Marker, Symbol};

use crate::views::palette::{BOTTLENECK, FOLLOWER, OUTLINE, ROUTE, SELECTION, ink_on};

/// How much wider an outline is than what it surrounds.
const BORDER: f32 = 2.5;
/// The radius from which a symbol has room for its cell's number.
pub(super) const HOLLOW_FROM: f32 = 12.0;

fn color(symbol: Symbol) -> Color32 {
    if symbol == Symbol::Bottleneck { BOTTLENECK } else { ROUTE }
}

/// How far a symbol reaches from its center, for a circle of this radius.
fn reach(symbol: Symbol, radius: f32) -> f32 {
    match symbol {
        // Small enough for the diamond to show round an end that shares its cell.
        Symbol::Start if radius < HOLLOW_FROM => radius * 0.75,
        Symbol::Goal if radius < HOLLOW_FROM => radius * 0.6,
        Symbol::Start => radius,
        Symbol::Goal => radius * 0.9,
        Symbol::Bottleneck => radius * 1.3,
    }
}

/// Outlined, so that it stands out on any color. A large one is hollow, so that the number shows.
pub(in crate::views) fn paint_symbol(painter: &Painter, symbol: Symbol, center: Pos2, radius: f32) {
    let (width, reach) = ((radius / 6.0).clamp(2.0, 4.0), reach(symbol, radius));
    let corners = |offsets: [Vec2; 4]| offsets.map(|offset| center + offset * reach).to_vec();
    let square = [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0)];
    let diamond = [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT];
    let draw = |fill: Color32, stroke: Stroke| {
        painter.add(match symbol {
            Symbol::Start => {
                CircleShape { center, radius: reach - stroke.width / 2.0, fill, stroke }.into()
            }
            Symbol::Goal => Shape::convex_polygon(corners(square), fill, stroke),
            Symbol::Bottleneck => Shape::convex_polygon(corners(diamond), fill, stroke),
        });
    };
    if radius < HOLLOW_FROM {
        draw(color(symbol), Stroke::new(BORDER / 2.0, OUTLINE));
    } else {
        draw(Color32::TRANSPARENT, Stroke::new(width + BORDER, OUTLINE));
        draw(Color32::TRANSPARENT, Stroke::new(width, color(symbol)));
    }
}

/// Names each marker, clear of the others and, where there is room, of the route and of `avoided`.
pub(super) fn paint_labels(
    painter: &Painter,
    markers: &[(&Marker, Pos2)],
    radius: f32,
    route: &RouteShape,
    avoided: &[Rect],
) {
    let bounds = |Rect { min, max }| Bounds { min: min.into(), max: max.into() };
    let around = |symbol, center: Pos2| {
        // A label may touch the tip of a large diamond, to keep clear of the next cell's number.
        let reach = reach(symbol, radius).min(radius.max(18.0));
        Bounds::around(center.into(), [2.0 * (reach + BORDER); 2])
    };
    let mut labels = Labels::within(bounds(painter.clip_rect().shrink(2.0)));
    markers.iter().for_each(|&(marker, center)| labels.keep_clear(around(marker.symbol, center)));
    for &(base, way) in &route.arrows {
        labels.keep_clear(Bounds::around((base + way / 2.0).into(), [1.4 * way.length(); 2]));
    }
    avoided.iter().for_each(|&rect| labels.avoid(bounds(rect)));
    for &[from, to] in route.lines.iter().flat_map(|line| line.array_windows()) {
        labels.avoid(bounds(Rect::from_two_pos(from, to).expand(route.width)));
    }
    for &(marker, center) in markers {
        let (fill, font) = (color(marker.symbol), FontId::proportional(12.0));
        let galley = painter.layout_no_wrap(marker.label.clone(), font, ink_on(fill));
        let size = galley.size() + vec2(10.0, 4.0);
        let Bounds { min, max } = labels.place(around(marker.symbol, center), size.into());
        let place = Rect::from_min_max(min.into(), max.into());
        painter.rect(place, 4, fill, Stroke::new(1.0, OUTLINE), StrokeKind::Inside);
        painter.galley(place.center() - galley.size() / 2.0, galley, Color32::PLACEHOLDER);
    }
}

/// The route on the screen.
#[derive(Default)]
pub(in crate::views) struct RouteShape {
    pub(in crate::views) lines: Vec<Vec<Pos2>>,
    pub(in crate::views) width: f32,
    /// Where the line swells to carry a cell's number.
    pub(in crate::views) beads: Vec<Rect>,
    /// Where it leaves the grid or comes back: each arrow's base, and the way to its tip.
    pub(in crate::views) arrows: Vec<(Pos2, Vec2)>,
}

impl RouteShape {
    /// All outlines go first, so that the pieces join without a seam.
    pub(in crate::views) fn paint(&self, painter: &Painter, opacity: f32) {
        for (border, color) in [(BORDER, OUTLINE), (0.0, ROUTE)] {
            let color = color.gamma_multiply(opacity);
            let stroke = Stroke::new(self.width + border, color);
            painter.extend(self.lines.iter().map(|points| Shape::line(points.clone(), stroke)));
            for bead in &self.beads {
                painter.rect_filled(bead.expand(border / 2.0), 9, color);
            }
            for &(base, way) in &self.arrows {
                let corners = vec![base + way.rot90() * 0.6, base + way, base - way.rot90() * 0.6];
                painter.add(Shape::convex_polygon(corners, color, Stroke::new(border, color)));
            }
        }
    }
}

/// A dot, with its number clear of an end's symbol of this radius.
pub(super) fn paint_minimum(
    painter: &Painter,
    center: Pos2,
    radius: f32,
    number: usize,
    is_selected: bool,
) -> Rect {
    let fill = if is_selected { SELECTION } else { FOLLOWER };
    if radius < HOLLOW_FROM {
        painter.circle(center, 3.5, fill, (1.0, OUTLINE));
    }
    let galley = painter.layout_no_wrap(number.to_string(), FontId::proportional(11.0), OUTLINE);
    let place = Align2::LEFT_BOTTOM.anchor_size(center + vec2(0.7, -0.5) * radius, galley.size());
    painter.rect(place.expand2(vec2(3.0, 0.0)), 6, fill, (1.0, OUTLINE), StrokeKind::Outside);
    painter.galley(place.min, galley, OUTLINE);
    place
}

/// One of the contour engine's two followers. The one that moved last is filled.
pub(in crate::views) fn paint_follower(painter: &Painter, center: Pos2, radius: f32, moved: bool) {
    painter.circle_filled(center, radius + BORDER / 2.0, OUTLINE);
    painter.circle_filled(center, radius, FOLLOWER);
    if !moved {
        painter.circle_filled(center, radius * 0.55, OUTLINE);
    }
}

pub(in crate::views) fn paint_frame(painter: &Painter, rect: Rect, color: Color32) {
    for stroke in [Stroke::new(4.5, OUTLINE), Stroke::new(2.5, color)] {
        painter.rect_stroke(rect, 0, stroke, StrokeKind::Middle);
    }
}

pub(in crate::views) fn hatch_wall(painter: &Painter, cell: Rect, wall: Color32) {
    let stroke = Stroke::new(1.2, wall.lerp_to_gamma(ink_on(wall), 0.35));
    painter.line_segment([cell.left_top(), cell.right_bottom()], stroke);
    painter.line_segment([cell.left_bottom(), cell.right_top()], stroke);
}
