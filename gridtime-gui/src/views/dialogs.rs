//! The dialogs for a new grid and for a new size.

use egui::{Context, DragValue, Grid, Id, Modal, TextEdit, Ui};
use gridtime::gridtime_nostd::Size;
use gridtime::{GridKind, MAX_CELLS, MAX_SIDE, Named};

use super::widgets::{buttons, grouped, labelled};
use crate::model::editing::{Edit, parse_number};
use crate::model::files::{Destination, NewGrid};
use crate::model::{Command, Model, Result};

pub(super) enum Dialog {
    New(NewGrid),
    Resize { size: Size, value: String },
}

impl Dialog {
    pub(super) fn new_grid() -> Self {
        Self::New(NewGrid { kind: None, size: Size::new(16, 24), seed: 1 })
    }

    pub(super) fn resize(model: &Model) -> Self {
        Self::Resize { size: model.editor.size(), value: "0".into() }
    }

    /// Returns whether the dialog is finished.
    pub(super) fn ui(&mut self, context: &Context, model: &Model) -> bool {
        let modal = Modal::new(Id::unique("dialog")).show(context, |ui| {
            ui.set_width(400.0);
            let (verb, command) = match self {
                Self::New(grid) => ("Create", new_grid(ui, grid)),
                Self::Resize { size, value } => ("Resize", resize(ui, size, value, model)),
            };
            if let Err(cause) = &command {
                ui.colored_label(ui.visuals().error_fg_color, cause.to_string());
            }
            buttons(ui, command.ok().map(|command| (verb, Some(command))), [("Cancel", None)])
        });
        let is_finished = modal.inner.is_some() || modal.should_close();
        modal.inner.flatten().into_iter().for_each(|command| model.send(command));
        is_finished
    }
}

fn new_grid(ui: &mut Ui, grid: &mut NewGrid) -> Result<Command> {
    ui.heading("New grid");
    ui.horizontal_wrapped(|ui| {
        ui.selectable_value(&mut grid.kind, None, "blank");
        for &(kind, name) in GridKind::NAMES {
            ui.selectable_value(&mut grid.kind, Some(kind), name);
        }
    });
    Grid::new("fields").show(ui, |ui| {
        size_fields(ui, &mut grid.size);
        let label = ui.label("Seed");
        ui.add_enabled(grid.kind.is_some(), DragValue::new(&mut grid.seed).range(0..=u32::MAX))
            .labelled_by(label.id);
    });
    check(grid.size).map(|()| Command::from(Destination::New(*grid)))
}

fn resize(ui: &mut Ui, size: &mut Size, value: &mut String, model: &Model) -> Result<Command> {
    ui.heading("Resize the grid");
    ui.label("The top left corner stays in place.");
    Grid::new("fields").show(ui, |ui| {
        size_fields(ui, size);
        labelled(ui, "New cells", TextEdit::singleline(value).desired_width(70.0));
    });
    let value = parse_number(value, model.editor.raster().cell_type())?;
    check(*size).map(|()| Command::Edit(Edit::Resize(*size, value)))
}

fn size_fields(ui: &mut Ui, size: &mut Size) {
    for (name, count) in [("Rows", &mut size.rows), ("Columns", &mut size.cols)] {
        labelled(ui, name, DragValue::new(count).range(1..=MAX_SIDE));
        ui.end_row();
    }
}

fn check(size: Size) -> Result<()> {
    match size.cell_count() {
        ..=MAX_CELLS => Ok(()),
        _ => Err(format!("The limit is {} cells.", grouped(MAX_CELLS)).into()),
    }
}
