//! The controls below the grid: the time slider, or those of the engine being watched.

use egui::{Button, RichText, Slider, Ui, vec2};
use gridtime::drawing::{Naming, capitalized};

use super::minima;
use super::widgets::labelled;
use crate::model::solving::{Scrub, WatchCommand};
use crate::model::{Command, Mode, Model};

pub(super) fn ui(ui: &mut Ui, model: &Model) {
    let is_usable = model.solver.has_free_ends() || model.mode == Mode::Minima;
    ui.add_enabled_ui(is_usable, |ui| match model.mode {
        Mode::Minima => minima::controls(ui, model),
        Mode::Answer => time(ui, model),
        Mode::Engines => engine(ui, model),
    });
}

fn play_button(ui: &mut Ui, is_playing: bool) -> bool {
    ui.add(Button::new(if is_playing { "Pause" } else { "Play" }).min_size(vec2(70.0, 0.0)))
        .clicked()
}

fn time(ui: &mut Ui, model: &Model) {
    let scrub = |scrub| model.send(Command::Scrub(scrub));
    let (timeline, stops) = (&model.timeline, &model.solver.stops);
    ui.horizontal(|ui| {
        if play_button(ui, timeline.is_playing()) {
            scrub(Scrub::PlayOrPause);
        }
        let now = timeline.time(stops).map_or("…".into(), |time| model.measured(time));
        let Naming { name, unit } = Naming::of(model.editor.document());
        let name = capitalized(name);
        let now = RichText::new(format!("{name} {now}")).size(15.0).strong();
        // By the name and the unit alone, so that the rail keeps its length while it is dragged.
        let text_room = 100.0 + 8.0 * name.chars().chain(unit.chars()).count().min(20) as f32;
        let mut stop = timeline.stop(stops).unwrap_or(0);
        ui.spacing_mut().slider_width = (ui.available_width() - text_room).max(60.0);
        let slider = Slider::new(&mut stop, 0..=stops.last().unwrap_or(0)).show_value(false);
        let slider = ui.add(slider.trailing_fill(true).smart_aim(false));
        if slider.changed() {
            scrub(Scrub::ToStop(stop));
        }
        slider.labelled_by(ui.add(egui::Label::new(now).truncate()).id);
    });
    ui.horizontal_wrapped(|ui| {
        let mut jump = |label, jump, about| {
            let button = ui.add_enabled(stops.answer.is_some(), Button::new(label));
            if button.on_hover_text(about).clicked() {
                scrub(jump);
            }
        };
        let about = "The orange rim still shuts the reached cells in: no earlier time works";
        jump("Just before the answer", Scrub::ToJustBefore, about);
        jump("Jump to the answer", Scrub::ToAnswer, "The first time at which there is a route");
        if ui.checkbox(&mut !timeline.hides_water, "Show the water").changed() {
            scrub(Scrub::ToggleWater);
        }
    });
}

fn engine(ui: &mut Ui, model: &Model) {
    let (watch, command) = (&model.watch, |command| model.send(Command::Watch(command)));
    let is_over = watch.run.as_ref().is_some_and(|run| run.is_over());
    ui.horizontal(|ui| {
        if play_button(ui, watch.is_playing()) {
            command(WatchCommand::PlayOrPause);
        }
        let buttons = [
            ("Back", WatchCommand::StepBack, watch.run.is_some(), "Take the last step back"),
            ("Step", WatchCommand::Step, !is_over, "Do one more thing, and say why"),
            ("Next time", WatchCommand::NextTime, !is_over, "Go on to this time's verdict"),
            ("Restart", WatchCommand::Restart, watch.run.is_some(), "Go back to the beginning"),
        ];
        for (label, action, is_possible, about) in buttons {
            if ui.add_enabled(is_possible, Button::new(label)).on_hover_text(about).clicked() {
                command(action);
            }
        }
    });
    ui.horizontal(|ui| {
        let mut speed = watch.speed;
        ui.spacing_mut().slider_width = (ui.available_width() - 215.0).clamp(60.0, 320.0);
        let slider = Slider::new(&mut speed, 1.0..=1e6).logarithmic(true).integer();
        if labelled(ui, "Speed", slider.suffix(" steps a second")).changed() {
            command(WatchCommand::SetSpeed(speed));
        }
    });
}
