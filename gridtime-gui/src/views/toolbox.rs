//! The tools, and their size and value.

use egui::{Button, DragValue, Key, TextEdit, Ui};
use gridtime::gridtime_nostd::Pos;

use super::Commands;
use crate::model::editing::{Edit, Paint, parse_number};
use crate::model::{Command, Failure, Model};

pub(super) const WIDEST_BRUSH: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tool {
    Select,
    Set,
    Raise,
    Lower,
    Wall,
    EraseWall,
    Fill,
    Pick,
    Pan,
}

impl Tool {
    /// Each tool with its name, its key and what it does.
    pub(super) const ALL: [(Self, &str, Key, &str); 9] = [
        (Self::Select, "Select", Key::V, "Select cells to type into, copy or fill"),
        (Self::Set, "Set", Key::B, "Paint a value"),
        (Self::Raise, "Raise", Key::R, "Add to the cells that a stroke covers"),
        (Self::Lower, "Lower", Key::L, "Take from the cells that a stroke covers"),
        (Self::Wall, "Wall", Key::W, "Paint walls, which never unlock"),
        (Self::EraseWall, "Erase wall", Key::E, "Take walls away"),
        (Self::Fill, "Fill", Key::G, "Fill the selection, or a patch of equal cells"),
        (Self::Pick, "Pick", Key::I, "Take the value to paint from a cell"),
        (Self::Pan, "Pan", Key::H, "Move the view; the right and middle buttons always do"),
    ];

    pub(super) fn is_brush(self) -> bool {
        matches!(self, Self::Set | Self::Raise | Self::Lower | Self::Wall | Self::EraseWall)
    }
}

pub(super) struct Toolbox {
    pub(super) tool: Tool,
    pub(super) width: usize,
    value: String,
    amount: String,
}

impl Default for Toolbox {
    fn default() -> Self {
        Self { tool: Tool::Select, width: 1, value: "0".into(), amount: "1".into() }
    }
}

impl Toolbox {
    /// What the present tool does to a cell.
    pub(super) fn paint(&self, model: &Model) -> Result<Paint, Failure> {
        let number = |text| {
            parse_number(text, model.editor.raster().cell_type())
                .map_err(|cause| format!("The tool's value: {cause}"))
        };
        Ok(match self.tool {
            Tool::Raise => Paint::Raise(number(&self.amount)?),
            Tool::Lower => Paint::Lower(number(&self.amount)?),
            Tool::Wall => Paint::Wall,
            Tool::EraseWall => Paint::EraseWall,
            _ => Paint::Set(number(&self.value)?),
        })
    }

    /// Picking is for painting with, so it hands over to the brush.
    pub(super) fn pick(&mut self, model: &Model, pos: Pos) {
        match model.editor.raster().get(pos) {
            Some(value) => (self.tool, self.value) = (Tool::Set, model.shown(value)),
            None => self.tool = Tool::Wall,
        }
    }

    pub(super) fn fill_selection(&self, model: &Model) -> Option<Command> {
        let area = model.sheet.selection()?;
        Some(match self.paint(model) {
            Ok(paint) => Command::Edit(Edit::Fill(area, paint)),
            Err(cause) => Command::complain(&cause),
        })
    }

    pub(super) fn ui(&mut self, ui: &mut Ui, model: &Model, commands: &mut Commands) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            for (tool, name, key, about) in Tool::ALL {
                ui.selectable_value(&mut self.tool, tool, name)
                    .on_hover_text(format!("{about} ({})", key.name()));
            }
            // Every tool shows the same fields, so that the grid below does not jump.
            ui.separator();
            ui.add_enabled(
                self.tool.is_brush(),
                DragValue::new(&mut self.width).range(1..=WIDEST_BRUSH).prefix("Size ").speed(0.2),
            );
            let (label, text) = match self.tool {
                Tool::Raise | Tool::Lower => ("By", &mut self.amount),
                _ => ("Value", &mut self.value),
            };
            ui.allocate_ui_with_layout(
                egui::vec2(112.0, 20.0),
                egui::Layout::right_to_left(egui::Align::Center),
                |ui| {
                    let takes_number =
                        !matches!(self.tool, Tool::Wall | Tool::EraseWall | Tool::Pan);
                    let field = ui
                        .add_enabled(takes_number, TextEdit::singleline(text).desired_width(64.0));
                    field.labelled_by(ui.label(label).id);
                },
            );
            let fill = ui
                .add_enabled(model.sheet.selection().is_some(), Button::new("Apply to selection"));
            if fill.on_hover_text("Does to every selected cell what the tool does").clicked() {
                commands.extend(self.fill_selection(model));
            }
        });
    }
}
