//! An engine's latest probes: the bounds as they close, and each verdict.

use egui::{Grid, Rect, Sense, Ui, WidgetInfo, pos2, vec2};
use gridtime::drawing::Axis;

use super::palette::RIM;
use crate::model::Model;
use crate::model::solving::{Bounds, Probe, Run};

pub(super) fn ui(ui: &mut Ui, model: &Model, run: &Run) {
    let Some(first) = run.probes.front() else { return };
    let stops = &model.solver.stops;
    let last = first.bounds.latest.or(stops.times.last().copied()).unwrap_or(first.time);
    let axis = Axis::new(first.bounds.earliest.to_f64(), last.to_f64());
    let bar_width = ui.available_width() * 0.4;
    Grid::new("probes").spacing([8.0, 0.0]).min_row_height(16.0).min_col_width(0.0).show(
        ui,
        |ui| {
            for probe in run.probes.iter().rev() {
                bar(ui, model, probe, axis, bar_width);
                let time = match stops.is_after_the_last(probe.time) {
                    true => "All open".into(),
                    false => model.number(probe.time),
                };
                let verdict = match probe.verdict {
                    None => "trying",
                    Some(true) => "joined",
                    Some(false) => "separated",
                };
                ui.label(format!("{time}: {verdict}"));
                ui.end_row();
            }
        },
    );
}

/// What is known of the answer, in words.
pub(super) fn knowledge(model: &Model, Bounds { earliest, latest }: Bounds) -> String {
    let first = model.number(earliest);
    match latest {
        Some(latest) if latest == earliest => format!("The bounds have closed on {first}."),
        Some(latest) => format!("Left to try: {first} to {}", model.number(latest)),
        None => format!("Left to try: from {first} on"),
    }
}

/// The times that were left when the probe began, and a notch at the one that it tried.
fn bar(ui: &mut Ui, model: &Model, probe: &Probe, axis: Axis, width: f32) {
    let (rail, response) = ui.allocate_exact_size(vec2(width, 12.0), Sense::hover());
    let x = |time: gridtime::Value| egui::lerp(rail.x_range(), axis.fraction(time.to_f64()) as f32);
    let Bounds { earliest, latest } = probe.bounds;
    let left = Rect::from_two_pos(
        pos2(x(earliest) - 1.0, rail.top() + 2.0),
        pos2(latest.map_or(rail.right(), x) + 1.0, rail.bottom() - 2.0),
    );
    let (painter, visuals) = (ui.painter(), ui.visuals());
    painter.hline(rail.x_range(), rail.center().y, visuals.widgets.noninteractive.bg_stroke);
    painter.rect_filled(left, 2, visuals.selection.bg_fill);
    let notch = if probe.verdict == Some(false) { RIM } else { visuals.strong_text_color() };
    painter.vline(x(probe.time), rail.y_range(), (2.0, notch));
    let about = knowledge(model, probe.bounds);
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Image, true, &about));
    response.on_hover_text(about);
}
