//! Ticks and small numbers along a plot.

use std::sync::Arc;

use egui::{Galley, Painter, Pos2, Rect, TextStyle, Ui, Vec2, vec2};
use gridtime::drawing::Axis;

const TICK: f32 = 3.0;

/// Each number's fraction of the way along the axis, and its text.
pub(super) fn numbers(ui: &Ui, axis: Axis) -> Vec<(f32, Arc<Galley>)> {
    let (font, ink) = (TextStyle::Small.resolve(ui.style()), ui.visuals().text_color());
    let small = |text| ui.painter().layout_no_wrap(text, font.clone(), ink);
    let ticks = axis.ticks(6).into_iter();
    ticks.map(|tick| (axis.fraction(tick.value) as f32, small(tick.label))).collect()
}

/// For an axis that runs to the right.
pub(super) fn below(ui: &Ui, painter: &Painter, plot: Rect, axis: Axis) {
    along(ui, painter, [plot.left_bottom(), plot.right_bottom()], Vec2::DOWN, axis);
}

/// On the left, for an axis that runs upward.
pub(super) fn beside(ui: &Ui, painter: &Painter, plot: Rect, axis: Axis) {
    along(ui, painter, [plot.left_bottom(), plot.left_top()], Vec2::LEFT, axis);
}

/// A number at either end moves inward to stay whole, and one with no room is left out.
fn along(ui: &Ui, painter: &Painter, [from, to]: [Pos2; 2], outward: Vec2, axis: Axis) {
    let (ink, mut last) = (ui.visuals().text_color(), Rect::NOTHING);
    for (fraction, galley) in numbers(ui, axis) {
        let (foot, half) = (from.lerp(to, fraction), galley.size() / 2.0);
        let room = painter.clip_rect().shrink2(half);
        let center =
            (foot + outward * (half + Vec2::splat(TICK + 1.0))).min(room.max).max(room.min);
        let place = Rect::from_center_size(center, galley.size());
        if !place.intersects(last) {
            last = place.expand2(vec2(6.0, 0.0));
            painter.line_segment([foot, foot + outward * TICK], (1.0, ink));
            painter.galley(place.min, galley, ink);
        }
    }
}
