//! The status line, with the cell under the pointer and work in progress, and the last notice.

use egui::{Align, Frame, Label, Layout, Margin, Panel, ProgressBar, RichText, Shadow, Ui};
use gridtime::gridtime_nostd::Pos;

use crate::model::files::FileCommand;
use crate::model::solving::Layer;
use crate::model::{Command, Model, Notice};

pub(super) fn ui(ui: &mut Ui, model: &Model, hovered: Option<Pos>) {
    ui.horizontal(|ui| {
        ui.set_min_height(22.0);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let raster = model.editor.raster();
            ui.weak(format!("{} {}", raster.size(), raster.cell_type()));
            if let Some((label, fraction)) = model.activity() {
                if model.files.can_cancel() && ui.small_button("Cancel").clicked() {
                    model.send(FileCommand::Cancel);
                }
                let bar = ProgressBar::new(fraction).desired_width(150.0).desired_height(16.0);
                ui.add(bar.text(label));
            }
            if model.files.crash_copies().next().is_some()
                && ui.button("Recover unsaved work…").clicked()
            {
                model.send(FileCommand::AskRecovery);
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let hint = "Drag Start or Goal, or click a cell and type. F1 lists the shortcuts.";
                let text =
                    hovered.or(model.sheet.cursor()).map_or(hint.into(), |pos| cell(model, pos));
                ui.add(Label::new(text).truncate());
            });
        });
    });
}

fn cell(model: &Model, pos: Pos) -> String {
    let document = model.editor.document();
    let on_map = model.coordinates(pos).map(|point| format!(" ({point})"));
    let place = format!("Row {}, column {}{}", pos.row, pos.col, on_map.unwrap_or_default());
    let Some(value) = model.surface().get(pos) else { return format!("{place}: wall") };
    let named = |layer: Layer, value| {
        let amount =
            if layer == Layer::Depth { model.rounded(value) } else { model.measured(value) };
        format!("{} {amount}", layer.name(document))
    };
    let mut facts = vec![named(Layer::Cells, value)];
    if document.query.is_too_tight(value) {
        facts.push("too tight".into());
    } else if document.query.radius().is_some() {
        facts[0] += " or more";
    }
    for layer in [Layer::Arrival, Layer::Depth] {
        match model.solver.layer(layer).map(|raster| raster.get(pos)) {
            Some(Some(value)) => facts.push(named(layer, value)),
            Some(None) if layer == Layer::Arrival => facts.push("never reached".into()),
            _ => {}
        }
    }
    format!("{place}: {}", facts.join(", "))
}

/// At the foot of the side panel, where it hides no cell that it speaks of, and no control.
pub(super) fn notice(ui: &mut Ui, model: &Model) {
    let visuals = ui.visuals();
    let (text, ink, tint) = match &model.notice {
        None => return,
        Some(Notice::Info(text) | Notice::ImportNotes(text)) => {
            (text, visuals.text_color(), visuals.hyperlink_color)
        }
        Some(Notice::Problem(text)) => (text, visuals.error_fg_color, visuals.error_fg_color),
    };
    let fill = visuals.window_fill.lerp_to_gamma(tint, 0.08);
    let frame = Frame::popup(ui.style()).fill(fill).stroke((1.0, tint)).shadow(Shadow::NONE);
    let around = Frame::new().inner_margin(Margin::symmetric(0, 5));
    Panel::bottom("notice").frame(around).show_separator_line(false).show(ui, |ui| {
        frame.show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.add(Label::new(RichText::new(text).color(ink)).wrap());
            ui.horizontal(|ui| {
                if ui.button("OK").clicked() {
                    model.send(Command::Notify(None));
                }
                if matches!(model.notice, Some(Notice::ImportNotes(_)))
                    && ui.button("Import options…").clicked()
                {
                    model.send(FileCommand::AskImport);
                }
            });
        });
    });
}
