//! The window. Views read the model and send it commands; the state that they keep is only their own.

mod answer;
pub(crate) mod canvas;
mod dialogs;
mod engines;
mod icons;
mod import;
mod keyboard;
mod legend;
mod menus;
mod minima;
mod narration;
pub(crate) mod palette;
pub(crate) mod preferences;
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
use canvas::Canvas;
use dialogs::Dialog;
use prompts::Prompts;
use toolbox::Toolbox;

#[derive(Default)]
pub(crate) struct Views {
    context: Context,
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
        Self {
            context: context.clone(),
            prompts: Prompts::new(has_system_dialogs),
            ..Self::default()
        }
    }

    pub(crate) fn ui(&mut self, ui: &mut Ui, model: &Model) {
        let is_blocked = self.dialog.is_some() || model.files.prompt().is_some();
        let has_menu = egui::Popup::is_any_open(ui.ctx());
        self.canvas.follow(model);
        if !is_blocked {
            keyboard::handle(self, model, has_menu);
            if let Some(file) = ui.input(|input| input.raw.dropped_files.first().cloned()) {
                model.send(Destination::file(file.path().to_owned()));
            }
        }

        Panel::top("menus").show(ui, |ui| menus::ui(ui, self, model));
        Panel::bottom("status").show(ui, |ui| status::ui(ui, model, self.canvas.hovered));
        let side_width = (ui.available_width() * 0.27).clamp(270.0, 350.0);
        let padded = Frame::side_top_panel(ui.style()).inner_margin(egui::Margin::symmetric(10, 7));
        let side = Panel::right("side").resizable(false).exact_size(side_width);
        side.frame(padded).show(ui, |ui| self.side(ui, model));
        Panel::top("tools").frame(padded).show(ui, |ui| self.toolbox.ui(ui, model));
        Panel::bottom("transport").frame(padded).show(ui, |ui| transport::ui(ui, model));
        CentralPanel::no_frame().show(ui, |ui| {
            self.canvas.ui(ui, model, &mut self.toolbox, !is_blocked && !has_menu);
        });

        keyboard::help(ui.ctx(), &mut self.shows_help);
        self.dialog.take_if(|dialog| dialog.ui(ui.ctx(), model));
        self.prompts.ui(ui.ctx(), model);
    }

    /// Turns to a field of the Question tab.
    fn ask_for(&mut self, field: &'static str) {
        (self.shows_question, self.wanted_field) = (true, Some(field));
    }

    fn side(&mut self, ui: &mut Ui, model: &Model) {
        let now = (model.mode, self.shows_question);
        let mut tab = now;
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
            model.send(Command::SetMode(tab.0));
        }
        ui.separator();
        let above = Frame::new().inner_margin(egui::Margin { top: 5, ..Default::default() });
        let legend = Panel::bottom("legend").frame(above);
        legend.show(ui, |ui| legend::ui(ui, model, &mut self.canvas.colors));
        status::notice(ui, model);
        let scrolled = ScrollArea::both().id_salt((now.0 as u8, now.1)).auto_shrink(false);
        match now {
            (Mode::Answer, false) => _ = scrolled.show(ui, |ui| answer::ui(ui, self, model)),
            (Mode::Answer, true) => {
                scrolled.show(ui, |ui| question::ui(ui, model));
                if let Some(name) = self.wanted_field.take() {
                    ui.memory_mut(|memory| memory.request_focus(widgets::field_id(name)));
                }
            }
            (Mode::Minima, _) => minima::ui(ui, &mut self.canvas.camera, model),
            (Mode::Engines, _) => _ = scrolled.show(ui, |ui| engines::ui(ui, model)),
        }
    }
}
