//! The question and its answer, in words and as a plot.

use egui::Ui;
use gridtime::drawing::{Naming, coordinates, rounded};
use gridtime::gridtime_nostd::Objective;
use gridtime::{Answer, RouteKind};

use super::actions::Scene;
use super::widgets::{grouped, headline};
use super::{profile, question};
use crate::model::editing::Edit;
use crate::model::solving::{Outcome, Solved};
use crate::model::{Command, Model};

/// In a panel that is less tall, the introduction would push the profile out of sight.
const ROOM_FOR_INTRODUCTION: f32 = 340.0;

pub(super) fn ui(ui: &mut Ui, on: &mut Scene) {
    let model = on.model;
    if ui.available_height() >= ROOM_FOR_INTRODUCTION {
        ui.label(introduction(model));
        let document = model.editor.document();
        // The values of a map are seldom times, and its file seldom says what they are.
        let is_unnamed = document.georeference.is_some() && Naming::of(document).name == "time";
        if is_unnamed && !model.is_floor_plan() && ui.link("Not times? Name the values.").clicked()
        {
            (on.views.shows_question, on.views.turns_to_name) = (true, true);
        }
        ui.add_space(6.0);
    }
    outcome(ui, on);
}

fn introduction(model: &Model) -> String {
    let name = Naming::of(model.editor.document()).name;
    match (model.editor.objective(), name) {
        _ if model.is_floor_plan() => "Can you get from the start to the goal, round the walls?".into(),
        _ if model.editor.question().clearance => {
            "How far from every wall can you stay, all the way from the start to the goal?".into()
        }
        (Objective::Minimax, "time") => "Each cell unlocks at the time written on it, like land under rising water. Moving takes no time. How soon can you get from the start to the goal?".into(),
        (Objective::Maximin, "time") => "Each cell is open until the time written on it. Moving takes no time. How late can you still get from the start to the goal?".into(),
        (Objective::Minimax, _) => format!("How low can the {name} stay, all the way from the start to the goal?"),
        (Objective::Maximin, _) => format!("How high can the {name} stay, all the way from the start to the goal?"),
    }
}

fn outcome(ui: &mut Ui, on: &mut Scene) {
    match on.model.solver.outcome() {
        None => headline(ui, "Solving…"),
        Some(Outcome::Solved(solved)) if on.model.is_floor_plan() => {
            floor_plan(ui, on, &solved.answer);
        }
        Some(Outcome::Solved(solved)) => solution(ui, on, solved),
        Some(Outcome::NoRoute) => {
            headline(ui, "There is no route.");
            ui.label(
                "Walls separate the start from the goal at every time. Erase a wall, or move an end.",
            );
        }
        Some(Outcome::BadEnd(cause)) => {
            headline(ui, "An end cannot be used.");
            ui.label(format!("Here {cause}."));
            if ui.button("Move to the nearest free cell").clicked() {
                on.send(Edit::FreeEnds);
            }
        }
        Some(Outcome::Failed(cause)) => {
            headline(ui, "This cannot be solved.");
            ui.label(cause);
        }
    }
}

fn solution(ui: &mut Ui, on: &mut Scene, solved: &Solved) {
    let (model, document, answer) = (on.model, on.model.editor.document(), &solved.answer);
    let naming = Naming::of(document);
    let (name, time) = (naming.name, model.measured(answer.time()));
    let result = match document.query.objective() {
        Objective::Minimax => format!("The goal is reached at {name} {time}."),
        Objective::Maximin if name == "time" => format!("The way is open until time {time}."),
        Objective::Maximin => format!("The {name} stays at {time} or more."),
    };
    headline(ui, result);
    if model.is_good_enough() {
        let verdict = match model.editor.question().clearance {
            true => "The robot fits.",
            false => "That is good enough.",
        };
        ui.label(format!("{verdict} {}", length(model, answer)));
    } else {
        bottleneck(ui, on, answer);
    }
    ui.add_space(6.0);
    if model.has_bottleneck() && !model.solver.stops().is_flat {
        ui.small(format!("{} at each step of the route", naming.title()));
        profile::ui(ui, solved, time);
    }
}

fn bottleneck(ui: &mut Ui, on: &mut Scene, answer: &Answer) {
    let (document, pos) = (on.model.editor.document(), answer.bottleneck());
    let change = match document.query.objective() {
        Objective::Minimax => "rise",
        Objective::Maximin => "drop",
    };
    let rise = Naming::of(document).amount(rounded(answer.rise()));
    let place = match answer.route()[0] == pos {
        true => "the start itself".into(),
        false if answer.time().to_f64().is_infinite() => {
            "and every way has an infinite cell".into()
        }
        false => format!("a {change} of {rise} from the start"),
    };
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.label("That is set by the ");
        if ui.link(format!("bottleneck at {pos}")).on_hover_text("Go there").clicked() {
            on.views.canvas.camera.go_to(pos);
            on.send(Command::Select(pos, pos));
        }
        ui.label(format!(", {place}. {}", length(on.model, answer)));
    });
    if let Some(place) = document.georeference {
        ui.weak(format!("On the map: {}", coordinates(&place, pos)));
    }
}

fn length(model: &Model, answer: &Answer) -> String {
    let is_lowest = model.editor.question().route == RouteKind::Lowest;
    let steps = answer.route().len() - 1;
    format!(
        "The {} route has {} step{}.",
        if is_lowest { "lowest" } else { "shortest" },
        grouped(steps),
        if steps == 1 { "" } else { "s" }
    )
}

/// A floor plan has no time worth telling, and what is asked of one is how much room there is.
fn floor_plan(ui: &mut Ui, on: &mut Scene, answer: &Answer) {
    headline(ui, "There is a way through.");
    ui.label(format!("All open cells have the same value. {}", length(on.model, answer)));
    ui.add_space(6.0);
    if ui.button("Find the way with the most room").clicked() {
        let mut question = on.model.editor.question();
        question::set_clearance(&mut question, true);
        on.send(Edit::SetQuestion(question));
    }
}
