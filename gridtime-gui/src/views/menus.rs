//! The menu bar.

use egui::{Button, MenuBar, ThemePreference, Ui};
use gridtime::Format;
use gridtime::gridtime_nostd::Origin;

use super::actions::Action;
use super::dialogs::Dialog;
use super::{Commands, Views};
use crate::model::editing::Edit;
use crate::model::files::{Destination, FileCommand, Output};
use crate::model::{Command, Model, examples};

impl Views {
    pub(super) fn menus(&mut self, ui: &mut Ui, model: &Model, commands: &mut Commands) {
        MenuBar::new().ui(ui, |ui| {
            ui.menu_button("File", |ui| self.file_menu(ui, model, commands));
            ui.menu_button("Edit", |ui| self.edit_menu(ui, model, commands));
            ui.menu_button("View", |ui| {
                self.items(ui, &[Action::ZoomIn, Action::ZoomOut, Action::Fit], model, commands);
                ui.separator();
                themes(ui);
            });
            ui.menu_button("Examples", |ui| {
                for example in &examples::ALL {
                    if ui.button(example.name).on_hover_text(example.about).clicked() {
                        commands.push(Command::leave_for(Destination::Example(example)));
                    }
                }
            });
            ui.menu_button("Help", |ui| self.items(ui, &[Action::Help], model, commands));
        });
    }

    fn items(&mut self, ui: &mut Ui, actions: &[Action], model: &Model, commands: &mut Commands) {
        for &action in actions {
            let button = Button::new(action.label())
                .shortcut_text(ui.ctx().format_shortcut(&action.shortcut()));
            if ui.add_enabled(action.is_possible(model), button).clicked() {
                self.act(action, ui.ctx(), model, commands);
            }
        }
    }

    fn file_menu(&mut self, ui: &mut Ui, model: &Model, commands: &mut Commands) {
        self.items(ui, &[Action::New, Action::Open], model, commands);
        ui.add_enabled_ui(!model.files.recent().is_empty(), |ui| {
            ui.menu_button("Open recent", |ui| {
                for path in model.files.recent() {
                    if ui.button(path.display().to_string()).clicked() {
                        commands.push(Command::leave_for(Destination::File(path.clone())));
                    }
                }
            });
        });
        ui.separator();
        self.items(ui, &[Action::Save, Action::SaveAs], model, commands);
        ui.separator();
        let mut export = |ui: &mut Ui, label: String, output| {
            if ui.button(label).clicked() {
                commands.push(Command::File(FileCommand::AskPath(Some(output))));
            }
        };
        let formats = Format::WRITABLE
            .iter()
            .copied()
            .filter(|&format| !matches!(format, Format::Document | Format::Rust));
        let mut formats_menu = |ui: &mut Ui, label, output: fn(Format) -> Output| {
            ui.menu_button(label, |ui| {
                formats.clone().for_each(|format| export(ui, format!("{format}…"), output(format)));
            });
        };
        formats_menu(ui, "Export grid", Output::Grid);
        formats_menu(ui, "Export arrival times from the start", |format| {
            Output::Arrivals(Origin::Start, format)
        });
        formats_menu(ui, "Export arrival times from the edge", |format| {
            Output::Arrivals(Origin::Edge, format)
        });
        export(ui, "Export picture…".into(), Output::Picture);
        export(ui, "Export Rust source for firmware…".into(), Output::Grid(Format::Rust));
        ui.separator();
        self.items(ui, &[Action::Quit], model, commands);
    }

    fn edit_menu(&mut self, ui: &mut Ui, model: &Model, commands: &mut Commands) {
        self.items(ui, &[Action::Undo, Action::Redo], model, commands);
        ui.separator();
        self.items(
            ui,
            &[Action::Cut, Action::Copy, Action::Paste, Action::SelectAll],
            model,
            commands,
        );
        ui.separator();
        self.items(ui, &[Action::ApplyTool, Action::MakeWalls], model, commands);
        let value = model.sheet.cursor().and_then(|cursor| model.editor.raster().get(cursor));
        let label = format!(
            "Turn every {} into a wall",
            value.map_or("equal cell".into(), |value| model.shown(value))
        );
        if ui.add_enabled(value.is_some(), Button::new(label)).clicked() {
            commands.extend(value.map(|value| Command::Edit(Edit::WallValue(value))));
        }
        ui.separator();
        self.items(ui, &[Action::StartHere, Action::GoalHere], model, commands);
        ui.separator();
        if ui.button("Resize…").clicked() {
            self.dialog = Some(Dialog::resize(model));
        }
    }
}

fn themes(ui: &mut Ui) {
    let current = ui.ctx().options(|options| options.theme_preference);
    for (theme, label) in [
        (ThemePreference::System, "The system's theme"),
        (ThemePreference::Light, "Light theme"),
        (ThemePreference::Dark, "Dark theme"),
    ] {
        if ui.radio(theme == current, label).clicked() {
            ui.ctx().set_theme(theme);
        }
    }
}
