//! The panel in which the question is put.

use egui::{Button, Grid, Ui};
use gridtime::drawing::Naming;
use gridtime::gridtime_nostd::{End, Neighbors, Objective, Pos, Wrap};
use gridtime::{Place, Question, RouteKind, Value};

use super::widgets::{choice, describe, field};
use super::{answer, minima};
use crate::model::editing::{Edit, parse_number, places_of};
use crate::model::solving::Layer;
use crate::model::{Command, Model};

/// The width of the name before an end's field, and of the buttons after it.
const BESIDE_AN_END: f32 = 164.0;
const NAMED_ENDS: [(Place, &str); 5] = [
    (Place::Edge, "The border's cells"),
    (Place::Outside, "The border, and the shore of any wall that joins it"),
    (Place::Walls, "The cells beside any wall"),
    (Place::Lower, "Any cell below the start: where a pit spills"),
    (Place::Higher, "Any cell above the start: with Maximin, a peak's key col"),
];

pub(super) fn ui(ui: &mut Ui, model: &Model) {
    answer::summary(ui, model);
    ui.separator();
    let old = model.editor.question();
    let mut question = old.clone();
    let field_width = ui.available_width() - BESIDE_AN_END;
    Grid::new("question").spacing([8.0, 5.0]).show(ui, |ui| {
        ends(ui, model, End::Start, field_width, &mut question);
        ends(ui, model, End::Goal, field_width, &mut question);
        rules(ui, &mut question);
        limits(ui, model, &mut question);
        quantity(ui, model);
        let layers =
            [(Layer::Cells, "Cells"), (Layer::Arrival, "Arrival"), (Layer::Depth, "Depth")];
        let usable = if old.step_time.is_some() { &layers[..1] } else { &layers };
        let about = "The cells, the time at which each is reached, or the water over it by then";
        let layer = choice(ui, "Show", about, model.wanted_layer, usable);
        if layer != model.wanted_layer {
            model.send(Command::Show(layer));
        }
    });
    minima::snapping(ui, model);
    let notes = [End::Start, End::Goal].map(|end| model.editor.document().note_on(end));
    notes.iter().flatten().for_each(|note| _ = ui.weak(format!("Note: {note}.")));
    if question != *old {
        model.send(Edit::SetQuestion(question));
    }
}

fn ends(ui: &mut Ui, model: &Model, end: End, field_width: f32, question: &mut Question) {
    let document = model.editor.document();
    let (name, old) = (if end == End::Start { "Start" } else { "Goal" }, places_of(document, end));
    let hint = if document.georeference.is_some() { "row,column or xy:X,Y" } else { "row,column" };
    let mut places = Vec::new();
    for (index, &place) in old.iter().enumerate() {
        let name = if old.len() > 1 { format!("{name} {}", index + 1) } else { name.into() };
        ui.label(&name).on_hover_text(format!("Type {hint}, or choose a name"));
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            let mut place = place;
            match field(ui, &name, &place.to_string(), hint, field_width).map(|text| text.parse()) {
                Some(Ok(typed)) => place = typed,
                Some(Err(cause)) => model.send(Command::error(format!("{name}: {cause}"))),
                None => {}
            }
            let menu = ui.menu_button("…", |ui| named_end(ui, end, &mut place)).response;
            describe(menu, &format!("{name}: choose by name"));
            let remove = ui.add_enabled(old.len() > 1, Button::new("−"));
            if !describe(remove, &format!("{name}: remove")) {
                places.push(place);
            }
            if index + 1 == old.len() && describe(ui.button("+"), &format!("Add a {end}")) {
                let size = document.raster.size();
                let middle = Pos::new(size.rows / 2, size.cols / 2);
                places.push(Place::Cell(model.sheet.cursor().unwrap_or(middle)));
            }
        });
        ui.end_row();
    }
    if places != old {
        question.set_places(end, places);
    }
}

fn named_end(ui: &mut Ui, end: End, place: &mut Place) {
    for (named, about) in NAMED_ENDS {
        let is_for_goals = matches!(named, Place::Lower | Place::Higher);
        if (end == End::Goal || !is_for_goals)
            && ui.add(Button::new(named.to_string()).right_text(about)).clicked()
        {
            *place = named;
        }
    }
}

fn rules(ui: &mut Ui, question: &mut Question) {
    let neighbors =
        [(Neighbors::Four, "4"), (Neighbors::Eight, "8"), (Neighbors::EightStrict, "8 strict")];
    let about = "Steps by sides, or by corners too. A strict one needs both cells beside it open.";
    question.neighbors = choice(ui, "Neighbors", about, question.neighbors, &neighbors);
    let objectives = [(Objective::Minimax, "Minimax"), (Objective::Maximin, "Maximin")];
    let usable = if question.clearance { &objectives[1..] } else { &objectives };
    let about = "Minimax keeps the route's highest value low, and maximin its lowest value high.";
    let objective = choice(ui, "Objective", about, question.objective(), usable);
    if objective != question.objective() {
        question.objective = objective;
    }
    let wraps =
        [(Wrap::None, "No"), (Wrap::Rows, "Rows"), (Wrap::Cols, "Cols"), (Wrap::Both, "Both")];
    let about = "Whether the last row touches the first, and the last column the first";
    question.wrap = choice(ui, "Wrap", about, question.wrap, &wraps);
    let routes = [(RouteKind::Shortest, "Shortest"), (RouteKind::Lowest, "Lowest")];
    let about = "The fewest steps, or the floor of the valley all the way";
    question.route = choice(ui, "Route", about, question.route, &routes);
}

fn limits(ui: &mut Ui, model: &Model, question: &mut Question) {
    let about = "The cells' own values, or their distance from the nearest wall";
    let measures = [(false, "Values"), (true, "Clearance")];
    let clearance = choice(ui, "Measure", about, question.clearance, &measures);
    let document = model.editor.document();
    let (length, value) = (Naming::of_clearance(document).unit, document.quantity.unit.as_str());
    let mut number = |name: &str, about: &str, now: Option<Value>, unit: &str| {
        ui.label(name).on_hover_text(about);
        let shown = now.map(|value| model.shown(value)).unwrap_or_default();
        let typed = ui.horizontal(|ui| (field(ui, name, &shown, "none", 92.0), ui.label(unit)).0);
        ui.end_row();
        let text = typed.inner?;
        let number = (!text.is_empty()).then(|| parse_number(&text, model.surface().cell_type()));
        let refuse = |cause| model.send(Command::error(format!("{name}: {cause}")));
        number.transpose().map_err(refuse).ok()
    };
    let about = "A cell with less room than this is a wall, so the robot fits all the way.";
    let radius = number("Robot radius", about, question.radius(), length);
    let about = "Each step takes this long, and the route may wait for a cell to unlock.";
    let step_time = number("Step time", about, question.step_time, value);
    let about = "A better cell counts as this, so the route takes no detour for it.";
    let good_enough =
        (!question.clearance).then(|| number("Good enough", about, question.good_enough, value));
    if clearance != question.clearance {
        question.set_clearance(clearance);
    } else if let Some(radius) = radius {
        question.set_clearance(true);
        question.good_enough = radius;
    } else if let Some(step_time) = step_time {
        question.step_time = step_time;
    } else if let Some(good_enough) = good_enough.flatten() {
        question.good_enough = good_enough;
    }
}

fn quantity(ui: &mut Ui, model: &Model) {
    let old = &model.editor.document().quantity;
    let mut quantity = old.clone();
    ui.label("Values are").on_hover_text("A name and a unit, such as height and m");
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        for (name, text, hint, width) in
            [("Name", &mut quantity.name, "time", 92.0), ("Unit", &mut quantity.unit, "unit", 56.0)]
        {
            if let Some(typed) = field(ui, name, text, hint, width) {
                *text = typed;
            }
        }
    });
    ui.end_row();
    if quantity != *old {
        model.send(Edit::SetQuantity(quantity));
    }
}
