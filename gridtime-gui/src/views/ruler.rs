//! Ticks and small numbers along a plot.

use std::sync::Arc;

use egui::{Align2, Galley, Painter, Rect, TextStyle, Ui, pos2};
use gridtime::drawing::Axis;

const TICK: f32 = 3.0;

/// Each number's fraction of the way along the axis, and its text.
pub(super) fn numbers(ui: &Ui, axis: Axis) -> Vec<(f32, Arc<Galley>)> {
    let (font, ink) = (TextStyle::Small.resolve(ui.style()), ui.visuals().text_color());
    let small = |text| ui.painter().layout_no_wrap(text, font.clone(), ink);
    let ticks = axis.ticks(6).into_iter();
    ticks.map(|tick| (axis.fraction(tick.value) as f32, small(tick.label))).collect()
}

/// A number at either end moves inward to stay whole, and one with no room is left out.
pub(super) fn below(ui: &Ui, painter: &Painter, plot: Rect, axis: Axis) {
    let (ink, room, mut last) = (ui.visuals().text_color(), painter.clip_rect(), Rect::NOTHING);
    for (along, galley) in numbers(ui, axis) {
        let (x, half) = (egui::lerp(plot.x_range(), along), galley.size().x / 2.0);
        let top = pos2(x.min(room.right() - half).max(room.left() + half), plot.bottom() + TICK);
        let place = Align2::CENTER_TOP.anchor_size(top, galley.size());
        if !place.intersects(last) {
            last = place.expand(6.0);
            painter.vline(x, plot.bottom()..=place.top(), (1.0, ink));
            painter.galley(place.min, galley, ink);
        }
    }
}

/// Left of the plot, for an axis that runs upward.
pub(super) fn beside(ui: &Ui, painter: &Painter, plot: Rect, axis: Axis) {
    let (ink, room, mut last) = (ui.visuals().text_color(), painter.clip_rect(), f32::MAX);
    for (along, galley) in numbers(ui, axis) {
        let (y, half) = (egui::lerp(plot.bottom()..=plot.top(), along), galley.size().y / 2.0);
        let right =
            pos2(plot.left() - TICK - 2.0, y.min(room.bottom() - half).max(room.top() + half));
        if (last - right.y).abs() >= 2.0 * half {
            last = right.y;
            painter.hline(plot.left() - TICK..=plot.left(), y, (1.0, ink));
            painter.galley(Align2::RIGHT_CENTER.anchor_size(right, galley.size()).min, galley, ink);
        }
    }
}
