//! The question and its answer, in words and as a plot.

use egui::Ui;
use gridtime::RouteKind;
use gridtime::drawing::{Naming, coordinates, rounded};
use gridtime::gridtime_nostd::Objective;

use super::canvas::Canvas;
use super::{Commands, grouped, headline, profile, question};
use crate::model::editing::Edit;
use crate::model::solving::{Outcome, Solved};
use crate::model::{Command, Model};

pub(super) fn ui(ui: &mut Ui, model: &Model, canvas: &mut Canvas, commands: &mut Commands) {
    ui.label(introduction(model));
    ui.add_space(6.0);
    outcome(ui, model, canvas, commands);
}

fn introduction(model: &Model) -> String {
    let name = Naming::of(model.editor.document()).name;
    match (model.editor.query().objective(), name) {
        _ if model.editor.question().clearance => {
            "How far from every wall can you stay, all the way from the start to the goal?".into()
        }
        (Objective::Minimax, "time") => "Each cell unlocks at the time written on it, like land under rising water. Moving takes no time. How soon can you get from the start to the goal?".into(),
        (Objective::Maximin, "time") => "Each cell is open until the time written on it. Moving takes no time. How late can you still get from the start to the goal?".into(),
        (Objective::Minimax, _) => format!("How low can the {name} stay, all the way from the start to the goal?"),
        (Objective::Maximin, _) => format!("How high can the {name} stay, all the way from the start to the goal?"),
    }
}

fn outcome(ui: &mut Ui, model: &Model, canvas: &mut Canvas, commands: &mut Commands) {
    match model.solver.outcome() {
        None => headline(ui, "Solving…"),
        Some(Outcome::Solved(solved)) => solution(ui, model, solved, canvas, commands),
        Some(Outcome::NoRoute) => {
            headline(ui, "There is no route.");
            ui.label(
                "Walls part the start from the goal at every time. Erase a wall, or move an end.",
            );
        }
        Some(Outcome::BadEnd(cause)) => {
            headline(ui, "An end cannot be used.");
            ui.label(format!("Here {cause}."));
            if ui.button("Move to the nearest free cell").clicked() {
                commands.push(Command::Edit(Edit::FreeEnds));
            }
        }
        Some(Outcome::Failed(cause)) => {
            headline(ui, "This cannot be solved.");
            ui.label(cause);
        }
    }
}

fn solution(
    ui: &mut Ui,
    model: &Model,
    solved: &Solved,
    canvas: &mut Canvas,
    commands: &mut Commands,
) {
    let (document, answer) = (model.editor.document(), &solved.answer);
    let (naming, bottleneck) = (Naming::of(document), answer.bottleneck());
    let (name, time) = (naming.name, model.measured(answer.time()));
    let (result, change) = match document.query.objective() {
        Objective::Minimax => (format!("The goal is reached at {name} {time}."), "rise"),
        Objective::Maximin if name == "time" => {
            (format!("The way is open until time {time}."), "drop")
        }
        Objective::Maximin => (format!("The {name} stays at {time} or more."), "drop"),
    };
    headline(ui, result);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.label("That is set by the ");
        if ui.link(format!("bottleneck at {bottleneck}")).on_hover_text("Go there").clicked() {
            canvas.camera.go_to(bottleneck);
            commands.push(Command::Select(bottleneck, bottleneck));
        }
        let is_lowest = model.editor.question().route == RouteKind::Lowest;
        let steps = answer.route().len() - 1;
        let place = match answer.route()[0] == bottleneck {
            true => "the start itself".into(),
            false => {
                format!("a {change} of {} from the start", naming.amount(rounded(answer.rise())))
            }
        };
        ui.label(format!(
            ", {place}. The {} route has {} step{}.",
            if is_lowest { "lowest" } else { "shortest" },
            grouped(steps),
            if steps == 1 { "" } else { "s" }
        ));
    });
    if let Some(place) = document.georeference {
        ui.weak(format!("On the map: {}", coordinates(&place, bottleneck)));
    }
    ui.add_space(6.0);
    if model.solver.stops().is_flat() {
        return flat(ui, model, commands);
    }
    ui.small(format!("{} at each step of the route", naming.title()));
    profile::ui(ui, solved, time);
}

/// A floor plan has no profile worth drawing, and what is asked of one is how much room there is.
fn flat(ui: &mut Ui, model: &Model, commands: &mut Commands) {
    ui.label("All open cells have the same value.");
    let mut question = model.editor.question();
    if !question.clearance
        && model.editor.raster().wall_count() > 0
        && ui.button("Find the way with the most room").clicked()
    {
        question::set_clearance(&mut question, true);
        commands.push(Edit::SetQuestion(question).into());
    }
}
