//! The values along the route, as a plot.

use egui::{
    Align2, Color32, Rangef, Rect, Sense, Shape, Stroke, StrokeKind, Ui, WidgetInfo, pos2, vec2,
};
use gridtime::drawing::{Axis, Symbol};

use super::canvas::symbols::paint_symbol;
use super::palette::BOTTLENECK;
use super::ruler;
use crate::model::Model;
use crate::model::solving::Solved;

const HEIGHTS: Rangef = Rangef { min: 104.0, max: 210.0 };
/// The room above the plot for the answer's label, and below it for the steps.
const TEXT_ROOM: f32 = 18.0;

pub(super) fn ui(ui: &mut Ui, model: &Model, Solved { answer, drawing }: &Solved) {
    let size = vec2(ui.available_width(), HEIGHTS.clamp(ui.available_height()));
    let (response, painter) = ui.allocate_painter(size, Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Image, true, "Profile"));
    let last_step = answer.route().len() - 1;
    let steps = Axis::counting(0.0, last_step as f64);
    let values = Axis::around(drawing.profile.iter().map(|&[_, value]| value));
    let numbers = ruler::numbers(ui, values);
    let widest = numbers.iter().map(|(_, text)| text.size().x).fold(0.0, f32::max);
    let plot = Rect::from_min_max(
        response.rect.min + vec2(widest + 5.0, TEXT_ROOM),
        response.rect.max - vec2(6.0, TEXT_ROOM),
    );
    let point = |[step, value]: [f64; 2]| {
        plot.lerp_inside([steps.fraction(step) as f32, 1.0 - values.fraction(value) as f32])
    };

    let faint = ui.visuals().widgets.noninteractive.bg_stroke;
    painter.rect(plot, 0, ui.visuals().extreme_bg_color, faint, StrokeKind::Outside);
    for (along, _) in numbers {
        painter.hline(plot.x_range(), egui::lerp(plot.bottom()..=plot.top(), along), faint);
    }
    ruler::beside(ui, &painter, plot, values);
    ruler::below(ui, &painter, plot, steps);

    let pass = point([drawing.bottleneck_step as f64, answer.time().to_f64()]);
    let level = [pos2(plot.left(), pass.y), pos2(plot.right(), pass.y)];
    painter.extend(Shape::dashed_line(&level, Stroke::new(1.0, BOTTLENECK), 6.0, 4.0));
    let line = drawing.profile.iter().copied().map(point).collect();
    painter.line(line, Stroke::new(1.5, ui.visuals().strong_text_color()));
    paint_symbol(&painter, Symbol::Bottleneck, pass, 4.5);

    // The label sits on the answer's line, beside the diamond, on the side that has more room.
    let time = model.measured(answer.time());
    let label = painter.layout_no_wrap(time, egui::FontId::proportional(11.0), Color32::WHITE);
    let (anchor, aside) = match pass.x < plot.center().x {
        true => (Align2::LEFT_BOTTOM, 12.0),
        false => (Align2::RIGHT_BOTTOM, -12.0),
    };
    let is_on_top = pass.y < plot.center().y;
    let rise = if is_on_top { -2.0 } else { label.size().y / 2.0 };
    let place = anchor.anchor_size(pass + vec2(aside, rise), label.size());
    painter.rect_filled(place.expand2(vec2(3.0, 0.0)), 3, BOTTLENECK);
    painter.galley(place.min, label, Color32::WHITE);

    if let Some(pointer) = response.hover_pos() {
        let along = ((pointer.x - plot.left()) / plot.width()).clamp(0.0, 1.0);
        let step = (f64::from(along) * last_step as f64).round() as usize;
        let (cell, value) = (answer.route()[step], answer.profile()[step]);
        painter.vline(point([step as f64, 0.0]).x, plot.y_range(), faint);
        response.on_hover_text_at_pointer(format!(
            "Step {step}, cell {cell}: {}",
            model.measured(value)
        ));
    }
}
