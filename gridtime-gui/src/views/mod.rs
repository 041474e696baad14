//! The window. Views read the model and emit commands; the state that they keep is only their own.

mod actions;
mod answer;
pub(crate) mod canvas;
mod dialogs;
mod engines;
mod field;
mod help;
mod icons;
mod import;
mod keyboard;
mod legend;
mod menus;
mod minima;
mod narration;
pub(crate) mod palette;
pub(crate) mod preferences;
mod probes;
mod prompts;
mod pseudocode;
mod question;
mod shapes;
mod status;
mod toolbox;
mod transport;
mod widgets;

use egui::{CentralPanel, Context, Frame, Panel, RichText, ScrollArea, Ui};

use crate::model::files::Destination;
use crate::model::{Command, Mode, Model};
use actions::Scene;
use canvas::Canvas;
use dialogs::Dialog;
use prompts::Prompts;
use toolbox::Toolbox;

/// What the views ask of the model in one frame.
type Commands = Vec<Command>;

#[derive(Default)]
pub(crate) struct Views {
    pub(crate) canvas: Canvas,
    toolbox: Toolbox,
    dialog: Option<Dialog>,
    prompts: Prompts,
    shows_help: bool,
    /// Whether the question stands in the answer's place.
    shows_question: bool,
    /// The field that gets the focus when the question is next drawn.
    wanted_field: Option<&'static str>,
}

impl Views {
    pub(crate) fn new(context: &Context, has_system_dialogs: bool) -> Self {
        palette::install_style(context);
        Self { prompts: Prompts::new(has_system_dialogs), ..Self::default() }
    }

    pub(crate) fn ui(&mut self, ui: &mut Ui, model: &Model) -> Commands {
        let commands = &mut Commands::new();
        let is_blocked = self.dialog.is_some() || model.files.prompt().is_some();
        let has_menu = egui::Popup::is_any_open(ui.ctx());
        self.canvas.follow(model);
        let scene = &mut Scene { views: self, model, context: &ui.ctx().clone(), commands };
        if !is_blocked {
            keyboard::handle(scene, has_menu);
            scene.commands.extend(dropped_file(ui.ctx()).map(Command::from));
        }

        Panel::top("menus").show(ui, |ui| menus::ui(ui, scene));
        Panel::bottom("status").show(ui, |ui| status::ui(ui, model, self.canvas.hovered, commands));
        let side_width = (ui.available_width() * 0.27).clamp(270.0, 350.0);
        let padded = Frame::side_top_panel(ui.style()).inner_margin(egui::Margin::symmetric(10, 7));
        Panel::right("side")
            .resizable(false)
            .exact_size(side_width)
            .frame(padded)
            .show(ui, |ui| self.side(ui, model, commands));
        Panel::top("tools").frame(padded).show(ui, |ui| self.toolbox.ui(ui, model, commands));
        Panel::bottom("transport").frame(padded).show(ui, |ui| transport::ui(ui, model, commands));
        CentralPanel::no_frame().show(ui, |ui| {
            self.canvas.ui(ui, model, &mut self.toolbox, !is_blocked && !has_menu, commands);
        });

        help::window(ui.ctx(), &mut self.shows_help);
        self.dialog.take_if(|dialog| dialog.ui(ui.ctx(), model, commands));
        self.prompts.ui(ui.ctx(), model, commands);
        // A save holds all that was entered in the same frame.
        commands.sort_by_key(|command| matches!(command, Command::File(_)));
        std::mem::take(commands)
    }

    fn side(&mut self, ui: &mut Ui, model: &Model, commands: &mut Commands) {
        let now = (model.mode, self.shows_question);
        let (mut tab, context) = (now, &ui.ctx().clone());
        ui.horizontal(|ui| {
            let is_narrow = ui.available_width() < 290.0;
            let (font, gap) = if is_narrow { (13.5, 0.0) } else { (15.0, 4.0) };
            ui.spacing_mut().item_spacing.x = gap;
            ui.spacing_mut().button_padding.x = 4.0 + gap / 2.0;
            for (value, label) in [
                ((Mode::Answer, false), "Answer"),
                ((Mode::Answer, true), "Question"),
                ((Mode::Minima, false), "Minima"),
                ((Mode::Engines, false), "Engines"),
            ] {
                ui.selectable_value(&mut tab, value, RichText::new(label).size(font));
            }
        });
        // The old tab is drawn once more, for a field in it to enter what was typed.
        if tab != now {
            self.shows_question = tab.1;
            commands.push(Command::SetMode(tab.0));
        }
        ui.separator();
        let above = Frame::new().inner_margin(egui::Margin { top: 5, ..Default::default() });
        Panel::bottom("legend")
            .frame(above)
            .show(ui, |ui| legend::ui(ui, model, &mut self.canvas.colors, commands));
        status::notice(ui, model, commands);
        let scene = &mut Scene { views: self, model, context, commands };
        let scrolled = ScrollArea::both().id_salt((now.0 as u8, now.1)).auto_shrink(false);
        match now {
            (Mode::Answer, false) => _ = scrolled.show(ui, |ui| answer::ui(ui, scene)),
            (Mode::Answer, true) => {
                scrolled.show(ui, |ui| question::ui(ui, model, scene.commands));
                if let Some(name) = scene.views.wanted_field.take() {
                    ui.memory_mut(|memory| memory.request_focus(field::id(name)));
                }
            }
            (Mode::Minima, _) => minima::ui(ui, scene),
            (Mode::Engines, _) => {
                _ = scrolled.show(ui, |ui| engines::ui(ui, model, scene.commands));
            }
        }
    }
}

fn dropped_file(context: &Context) -> Option<Destination> {
    context
        .input(|input| Some(Destination::file(input.raw.dropped_files.first()?.path().to_owned())))
}
