//! The question and its answer, in words and as a plot.

use egui::{Rect, RichText, Role, Sense, StrokeKind, Ui, vec2};
use gridtime::drawing::{Naming, Side, rounded_down};
use gridtime::gridtime_nostd::{Objective, Pos};
use gridtime::{Answer, RouteKind, Value};

use super::Views;
use super::shapes::Screen;
use super::widgets::{announce, counted, headline};
use crate::model::editing::Edit;
use crate::model::solving::{Outcome, Solved};
use crate::model::{Command, Model};

/// In a panel that is less tall, the introduction would push the profile out of sight.
const ROOM_FOR_INTRODUCTION: f32 = 340.0;

pub(super) fn ui(ui: &mut Ui, views: &mut Views, model: &Model) {
    // A robot's verdict comes before all else.
    if ui.available_height() >= ROOM_FOR_INTRODUCTION && model.editor.question().radius().is_none()
    {
        ui.label(introduction(model));
        let document = model.editor.document();
        // The values of a map are seldom times, and its file seldom says what they are.
        let is_unnamed = document.georeference.is_some() && Naming::of(document).name == "time";
        if is_unnamed && !model.is_floor_plan() && ui.link("Not times? Name the values.").clicked()
        {
            views.ask_for("Name");
        }
        ui.add_space(6.0);
    }
    outcome(ui, views, model);
}

/// The answer in brief, so that a change can be judged without leaving another tab.
pub(super) fn summary(ui: &mut Ui, model: &Model) {
    let text = match &model.solver.outcome {
        None => "Solving…".into(),
        Some(Outcome::NoRoute) => "There is no route.".into(),
        &Some(Outcome::TooWide { widest, .. }) => {
            format!("The robot does not fit. {}.", widest_radius(model, widest))
        }
        Some(Outcome::BadEnd(cause) | Outcome::Failed(cause)) => format!("No answer: {cause}."),
        Some(Outcome::Solved(_)) if model.editor.question().radius().is_some() => {
            "The robot fits.".into()
        }
        Some(Outcome::Solved(Solved { answer, .. })) => {
            let time = model.measured(answer.time());
            let rises = answer.route()[0] != answer.bottleneck() && answer.arrivals().is_empty();
            match rises && model.has_bottleneck() {
                true => format!("The answer is {time}, {}.", rise(model, answer)),
                false => format!("The answer is {time}."),
            }
        }
    };
    // Room for two lines, so that the controls below hold still.
    ui.scope(|ui| {
        ui.set_min_height(38.0);
        ui.label(RichText::new(text).size(15.0).strong());
    });
}

fn widest_radius(model: &Model, widest: Value) -> String {
    let radius = Naming::of(model.editor.document()).amount(rounded_down(widest.to_f64()));
    format!("The widest radius that passes is {radius}")
}

fn rise(model: &Model, answer: &Answer) -> String {
    let change = match model.editor.objective() {
        Objective::Minimax => "rise",
        Objective::Maximin => "drop",
    };
    format!("a {change} of {} from the start", model.rounded(answer.rise()))
}

/// A sentence with a link in it that goes to a cell, and under it the cell's place on the map.
fn cell_link(ui: &mut Ui, views: &mut Views, model: &Model, words: [&str; 3], pos: Pos) {
    let [before, link, after] = words;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.label(before);
        if ui.link(format!("{link} at {pos}")).on_hover_text("Go there").clicked() {
            views.canvas.camera.go_to(pos);
            model.send(Command::Select(pos, pos));
        }
        ui.label(after);
    });
    if let Some(place) = model.coordinates(pos) {
        ui.weak(format!("On the map: {place}"));
    }
}

fn introduction(model: &Model) -> String {
    let name = Naming::of(model.editor.document()).name;
    match (model.editor.objective(), name) {
        _ if model.is_floor_plan() => "Can you get from the start to the goal, round the walls?".into(),
        _ if model.editor.question().clearance => {
            "How far from every wall can you stay, all the way from the start to the goal?".into()
        }
        _ if model.editor.question().step_time.is_some() => "Each step takes time, and a cell can be entered once it has unlocked. How soon can you get from the start to the goal?".into(),
        (Objective::Minimax, "time") => "Each cell unlocks at the time written on it, like land under rising water. Moving takes no time. How soon can you get from the start to the goal?".into(),
        (Objective::Maximin, "time") => "Each cell is open until the time written on it. Moving takes no time. How late can you still get from the start to the goal?".into(),
        (Objective::Minimax, _) => format!("How low can the {name} stay, all the way from the start to the goal?"),
        (Objective::Maximin, _) => format!("How high can the {name} stay, all the way from the start to the goal?"),
    }
}

fn outcome(ui: &mut Ui, views: &mut Views, model: &Model) {
    match &model.solver.outcome {
        None => headline(ui, "Solving…"),
        Some(Outcome::Solved(solved)) if model.is_floor_plan() => {
            floor_plan(ui, views, model, &solved.answer);
        }
        Some(Outcome::Solved(solved)) if model.editor.question().radius().is_some() => {
            robot_fits(ui, model, &solved.answer);
        }
        Some(Outcome::Solved(solved)) => solution(ui, views, model, solved),
        &Some(Outcome::TooWide { widest, tightest }) => {
            headline(ui, "The robot does not fit.");
            let before = format!("{}. The way is ", widest_radius(model, widest));
            cell_link(ui, views, model, [&before, "tightest", "."], tightest);
            let (editor, surface) = (&model.editor, model.surface());
            let mut rooms = editor.end_cells().into_iter().filter_map(|(.., pos)| surface.get(pos));
            let is_tight = rooms.any(|room| editor.question().is_too_tight(room));
            if is_tight && ui.button("Move the ends to where it fits").clicked() {
                model.send(Edit::FreeEnds);
            }
        }
        Some(Outcome::NoRoute) => {
            headline(ui, "There is no route.");
            let advice = "Erase a wall, or move an end.";
            ui.label(format!("Walls separate the start from the goal at every time. {advice}"));
        }
        Some(Outcome::BadEnd(cause)) => {
            headline(ui, "An end cannot be used.");
            ui.label(format!("Here {cause}."));
            if ui.button("Move to the nearest free cell").clicked() {
                model.send(Edit::FreeEnds);
            }
        }
        Some(Outcome::Failed(cause)) => {
            headline(ui, "This cannot be solved.");
            ui.label(cause);
        }
    }
}

fn solution(ui: &mut Ui, views: &mut Views, model: &Model, solved: &Solved) {
    let (document, answer) = (model.editor.document(), &solved.answer);
    let naming = Naming::of(document);
    let (name, time) = (naming.name, model.measured(answer.time()));
    let result = match document.query.objective() {
        Objective::Minimax => format!("The goal is reached at {name} {time}."),
        Objective::Maximin if name == "time" => format!("The way is open until time {time}."),
        Objective::Maximin => format!("The {name} stays at {time} or more."),
    };
    headline(ui, result);
    if document.query.step_time.is_some() {
        return timed(ui, views, model, answer);
    } else if model.is_good_enough() {
        ui.label(format!("That is good enough. {}", length(model, answer)));
    } else {
        bottleneck(ui, views, model, answer);
    }
    ui.add_space(6.0);
    if model.has_bottleneck() && !model.solver.stops.is_flat() {
        ui.small(format!("{} at each step of the route", naming.title()));
        profile(ui, model, solved);
    }
}

fn profile(ui: &mut Ui, model: &Model, Solved { answer, drawing }: &Solved) {
    let size = vec2(ui.available_width(), ui.available_height().clamp(104.0, 210.0));
    let (response, painter) = ui.allocate_painter(size, Sense::hover());
    announce(&response, Role::Image, "Profile");
    // There is room above for the answer's label, and below for the steps.
    let mut plot = Rect::from_min_max(
        response.rect.min + vec2(0.0, 19.0),
        response.rect.max - vec2(7.0, 20.0),
    );
    let [_, values] = drawing.profile.axes();
    plot.min.x += values.depth(&Screen(&painter), plot, Side::Left);
    let faint = ui.visuals().widgets.noninteractive.bg_stroke;
    painter.rect(plot, 0, ui.visuals().extreme_bg_color, faint, StrokeKind::Outside);
    drawing.profile.draw(&mut Screen(&painter), plot, &model.measured(answer.time()));

    if let Some(pointer) = response.hover_pos() {
        let last_step = (answer.route().len() - 1) as f32;
        let step = egui::remap_clamp(pointer.x, plot.x_range(), 0.0..=last_step).round();
        painter.vline(egui::lerp(plot.x_range(), step / last_step.max(1.0)), plot.y_range(), faint);
        let step = (step as usize).min(answer.route().len() - 1);
        let (cell, value) = (answer.route()[step], model.measured(answer.profile()[step]));
        response.on_hover_text_at_pointer(format!("Step {step}, cell {cell}: {value}"));
    }
}

fn bottleneck(ui: &mut Ui, views: &mut Views, model: &Model, answer: &Answer) {
    let place = match answer.route()[0] == answer.bottleneck() {
        true => "the start itself".into(),
        false if answer.time().to_f64().is_infinite() => {
            "and every way has an infinite cell".into()
        }
        false => rise(model, answer),
    };
    let after = format!(", {place}. {}", length(model, answer));
    cell_link(ui, views, model, ["That is set by the ", "bottleneck", &after], answer.bottleneck());
}

fn timed(ui: &mut Ui, views: &mut Views, model: &Model, answer: &Answer) {
    let (pos, steps) = (answer.bottleneck(), counted(answer.route().len() - 1, "step"));
    let after = format!(". The route has {steps}; the slider moves the robot along it.");
    match answer.route()[0] == pos {
        true => _ = ui.label(format!("The robot never waits after the start{after}")),
        false => cell_link(
            ui,
            views,
            model,
            ["The robot last waits for the ", "bottleneck", &after],
            pos,
        ),
    }
}

fn robot_fits(ui: &mut Ui, model: &Model, answer: &Answer) {
    headline(ui, "The robot fits.");
    ui.label(format!("Its radius is {}. {}", model.measured(answer.time()), length(model, answer)));
    if answer.tight_steps() > 0 {
        let steps = counted(answer.tight_steps(), "step");
        ui.label(format!("Its start is too tight, so it first moves {steps} away from the wall."));
    }
}

fn length(model: &Model, answer: &Answer) -> String {
    let is_lowest = model.editor.question().route == RouteKind::Lowest;
    let kind = if is_lowest { "lowest" } else { "shortest" };
    format!("The {kind} route has {}.", counted(answer.route().len() - 1, "step"))
}

/// A floor plan has no time worth telling, and what is asked of one is how much room there is.
fn floor_plan(ui: &mut Ui, views: &mut Views, model: &Model, answer: &Answer) {
    headline(ui, "There is a way through.");
    ui.label(format!("All open cells have the same value. {}", length(model, answer)));
    ui.add_space(6.0);
    if ui.button("Find the way with the most room").clicked() {
        let mut question = model.editor.question().clone();
        question.set_clearance(true);
        model.send(Edit::SetQuestion(question));
    }
    if ui.button("Give the robot a radius").clicked() {
        views.ask_for("Robot radius");
    }
}
