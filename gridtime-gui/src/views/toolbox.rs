//! The tools, and their size and value.

use egui::{Align, Button, DragValue, Key, Layout, TextEdit, Ui, vec2};
use gridtime::Value;
use gridtime::gridtime_nostd::Pos;

use super::icons::{self, Icon};
use crate::model::editing::{Edit, Paint, parse_number, shown};
use crate::model::{Command, Model, Result};

const WIDEST_BRUSH: usize = 256;

pub(super) struct Tool {
    pub(super) name: &'static str,
    icon: Icon,
    pub(super) key: Key,
    pub(super) about: &'static str,
    pub(super) motion: Motion,
    effect: Effect,
}

impl Tool {
    const fn new(name: &'static str, key: Key, icon: Icon, motion: Motion, effect: Effect) -> Self {
        Self { name, icon, key, about: "", motion, effect }
    }

    const fn about(self, about: &'static str) -> Self {
        Self { about, ..self }
    }
}

/// What the pointer does with a tool.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Motion {
    Select,
    Brush,
    Line,
    Rectangle,
    Fill,
    Pick,
    Pan,
}

impl Motion {
    pub(super) fn has_width(self) -> bool {
        matches!(self, Self::Brush | Self::Line | Self::Rectangle)
    }
}

/// What a tool does to a cell, and so which number it needs.
#[derive(Clone, Copy)]
enum Effect {
    Value,
    Amount(fn(Value) -> Paint),
    Fixed(Paint),
}

pub(super) const TOOLS: &[Tool] = &[
    Tool::new("Select", Key::V, icons::ARROW, Motion::Select, Effect::Value)
        .about("Select cells to type into, copy or fill"),
    Tool::new("Set", Key::B, icons::PENCIL, Motion::Brush, Effect::Value).about("Paint a value"),
    Tool::new("Raise", Key::R, icons::UP, Motion::Brush, Effect::Amount(Paint::Raise))
        .about("Add to the cells that a stroke covers"),
    Tool::new("Lower", Key::L, icons::DOWN, Motion::Brush, Effect::Amount(Paint::Lower))
        .about("Take from the cells that a stroke covers"),
    Tool::new("Wall", Key::W, icons::BRICKS, Motion::Brush, Effect::Fixed(Paint::Wall))
        .about("Paint walls, which never unlock"),
    Tool::new("Wall line", Key::N, icons::LINE, Motion::Line, Effect::Fixed(Paint::Wall))
        .about("Drag out a straight wall"),
    Tool::new("Wall box", Key::M, icons::RECTANGLE, Motion::Rectangle, Effect::Fixed(Paint::Wall))
        .about("Drag out the four walls of a rectangle"),
    Tool::new("Erase wall", Key::E, icons::ERASER, Motion::Brush, Effect::Fixed(Paint::EraseWall))
        .about("Take walls away"),
    Tool::new("Fill", Key::G, icons::BUCKET, Motion::Fill, Effect::Value)
        .about("Fill the selection, or a patch of equal cells"),
    Tool::new("Pick", Key::I, icons::DROPPER, Motion::Pick, Effect::Value)
        .about("Take the value to paint from a cell"),
    Tool::new("Pan", Key::H, icons::FOUR_WAYS, Motion::Pan, Effect::Value)
        .about("Move the view; the right and middle buttons always do"),
];

pub(super) struct Toolbox {
    pub(super) tool: &'static Tool,
    pub(super) width: usize,
    value: String,
    amount: String,
}

impl Default for Toolbox {
    fn default() -> Self {
        Self { tool: &TOOLS[0], width: 1, value: "0".into(), amount: "1".into() }
    }
}

impl Toolbox {
    /// What the present tool does to a cell.
    pub(super) fn paint(&self, model: &Model) -> Result<Paint> {
        let number = |text| {
            parse_number(text, model.editor.raster().cell_type())
                .map_err(|cause| format!("The tool's value: {cause}"))
        };
        Ok(match self.tool.effect {
            Effect::Value => Paint::Set(number(&self.value)?),
            Effect::Amount(paint) => paint(number(&self.amount)?),
            Effect::Fixed(paint) => paint,
        })
    }

    pub(super) fn narrow(&mut self) {
        self.width = (self.width * 4 / 5).max(1);
    }

    pub(super) fn widen(&mut self) {
        self.width = (self.width * 5).div_ceil(4).min(WIDEST_BRUSH);
    }

    /// Picking is for painting with, so it hands over to the brush.
    pub(super) fn pick(&mut self, model: &Model, pos: Pos) {
        let raster = model.editor.raster();
        let value = raster.get(pos).map(|value| shown(value, raster.cell_type()));
        let paints_it = |tool: &&Tool| match tool.effect {
            Effect::Value => value.is_some() && tool.motion == Motion::Brush,
            effect => value.is_none() && matches!(effect, Effect::Fixed(Paint::Wall)),
        };
        self.tool = TOOLS.iter().find(paints_it).unwrap_or(self.tool);
        self.value = value.unwrap_or(self.value.clone());
    }

    pub(super) fn fill_selection(&self, model: &Model) {
        let Some(area) = model.sheet.selection() else { return };
        model.send(self.paint(model).map_or_else(Command::error, |it| Edit::Fill(area, it).into()));
    }

    pub(super) fn ui(&mut self, ui: &mut Ui, model: &Model) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for tool in TOOLS {
                let button = icons::button(ui, tool.icon, tool.name, tool.key == self.tool.key);
                let about = format!("{} ({})\n{}", tool.name, tool.key.name(), tool.about);
                if button.on_hover_text(about).clicked() {
                    self.tool = tool;
                }
            }
            // Every tool shows the same fields, so that the grid below does not jump.
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.separator();
            let size = DragValue::new(&mut self.width).range(1..=WIDEST_BRUSH).prefix("Size ");
            ui.add_enabled(self.tool.motion.has_width(), size.speed(0.2));
            let (label, text) = match self.tool.effect {
                Effect::Amount(_) => ("By", &mut self.amount),
                _ => ("Value", &mut self.value),
            };
            let takes_number = !matches!(self.tool.effect, Effect::Fixed(_));
            ui.allocate_ui_with_layout(
                vec2(96.0, 20.0),
                Layout::right_to_left(Align::Center),
                |ui| {
                    let field = TextEdit::singleline(text).desired_width(56.0);
                    ui.add_enabled(takes_number, field).labelled_by(ui.label(label).id);
                },
            );
            let fill = ui.add_enabled(model.sheet.selection().is_some(), Button::new("Apply"));
            if fill.on_hover_text("Does to every selected cell what the tool does").clicked() {
                self.fill_selection(model);
            }
        });
    }
}
