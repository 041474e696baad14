//! The lines at the bottom: the last notice, the cell under the pointer, and work in progress.

use egui::{Align, Label, Layout, ProgressBar, RichText, Ui};
use gridtime::drawing::{Naming, coordinates, rounded};
use gridtime::gridtime_nostd::Pos;

use super::Commands;
use crate::model::files::{Destination, FileCommand};
use crate::model::solving::Layer;
use crate::model::{Command, Model, Notice};

pub(super) fn ui(ui: &mut Ui, model: &Model, hovered: Option<Pos>, commands: &mut Commands) {
    ui.horizontal(|ui| {
        ui.set_min_height(22.0);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let raster = model.editor.raster();
            ui.weak(format!("{} {}", raster.size(), raster.cell_type()));
            if let Some((label, fraction)) = model.activity() {
                if model.files.can_cancel() && ui.small_button("Cancel").clicked() {
                    commands.push(Command::File(FileCommand::Cancel));
                }
                ui.add(
                    ProgressBar::new(fraction)
                        .desired_width(150.0)
                        .desired_height(16.0)
                        .text(label),
                );
            }
            if let Some(copy) = model.files.orphan()
                && ui.button("Restore unsaved work").clicked()
            {
                commands.push(Command::from(Destination::Recovered(copy)));
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let text = hovered.or(model.sheet.cursor()).map_or(
                    "Point at a cell for its times; F1 lists the shortcuts.".into(),
                    |pos| cell(model, pos),
                );
                ui.add(Label::new(text).truncate());
            });
        });
    });
}

fn cell(model: &Model, pos: Pos) -> String {
    let document = model.editor.document();
    let on_map = document.georeference.map(|map| format!(" ({})", coordinates(&map, pos)));
    let place = format!("Row {}, column {}{}", pos.row, pos.col, on_map.unwrap_or_default());
    let Some(value) = model.surface().get(pos) else { return format!("{place}: wall") };
    let named = |layer: Layer, value| {
        // A difference of floats has digits that mean nothing.
        let number = if layer == Layer::Depth { rounded(value) } else { model.number(value) };
        format!("{} {}", layer.name(document), Naming::of(document).amount(number))
    };
    let mut facts = vec![named(Layer::Cells, value)];
    for layer in [Layer::Arrival, Layer::Depth] {
        match model.solver.layer(layer).map(|(raster, _)| raster.get(pos)) {
            Some(Some(value)) => facts.push(named(layer, value)),
            Some(None) if layer == Layer::Arrival => facts.push("never reached".into()),
            _ => {}
        }
    }
    format!("{place}: {}", facts.join(", "))
}

/// Floats over the foot of the grid, so that its coming and going moves nothing.
pub(super) fn notice(ui: &Ui, over: egui::Rect, model: &Model, commands: &mut Commands) {
    let text = match &model.notice {
        None => return,
        Some(Notice::Info(text) | Notice::ImportNotes(text)) => RichText::new(text),
        Some(Notice::Problem(text)) => RichText::new(text).color(ui.visuals().error_fg_color),
    };
    let area = egui::Area::new(egui::Id::unique("notice"))
        .pivot(egui::Align2::LEFT_BOTTOM)
        .fixed_pos(over.left_bottom() + egui::vec2(6.0, -6.0));
    area.show(ui.ctx(), |ui| {
        egui::Frame::popup(ui.style()).show(ui, |ui| {
            ui.set_max_width(over.width() - 30.0);
            ui.horizontal(|ui| {
                if ui.small_button("OK").clicked() {
                    commands.push(Command::Tell(None));
                }
                if matches!(model.notice, Some(Notice::ImportNotes(_)))
                    && ui.small_button("Import options…").clicked()
                {
                    commands.push(FileCommand::AskImport.into());
                }
                ui.add(Label::new(text).wrap());
            });
        });
    });
}
