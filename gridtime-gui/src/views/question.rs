//! The panel in which the question is put.

use egui::{Button, Grid, Ui};
use gridtime::gridtime_nostd::{End, Neighbors, Objective, Pos, Wrap};
use gridtime::{Place, Question, RouteKind};

use super::Commands;
use super::field::field;
use super::widgets::{choice, describe};
use crate::model::editing::{Edit, parse_number, places_of};
use crate::model::solving::{Layer, Outcome};
use crate::model::{Command, Model, Result};

/// The width of the name before an end's field, and of the buttons after it.
const BESIDE_AN_END: f32 = 164.0;
const NAMED_ENDS: [(Place, &str); 5] = [
    (Place::Edge, "The border's cells"),
    (Place::Outside, "The border, and the shore of any wall that joins it"),
    (Place::Walls, "The cells beside any wall"),
    (Place::Lower, "Any cell below the start: where a pit spills"),
    (Place::Higher, "Any cell above the start: with Maximin, a peak's key col"),
];

pub(super) fn ui(ui: &mut Ui, model: &Model, commands: &mut Commands) {
    summary(ui, model);
    ui.separator();
    let old = model.editor.question();
    let mut question = old.clone();
    let mut refused = None;
    let field_width = ui.available_width() - BESIDE_AN_END;
    Grid::new("question").spacing([8.0, 5.0]).show(ui, |ui| {
        for end in [End::Start, End::Goal] {
            refused = ends(ui, model, end, field_width, &mut question).err().or(refused.take());
        }
        rules(ui, &mut question);
        refused = limits(ui, model, &mut question).err().or(refused.take());
        quantity(ui, model, commands);
        let layers =
            [(Layer::Cells, "Cells"), (Layer::Arrival, "Arrival"), (Layer::Depth, "Depth")];
        let about = "The cells, the time at which each is reached, or the water over it by then";
        let layer = choice(ui, "Show", about, model.wanted_layer, &layers);
        commands.extend((layer != model.wanted_layer).then_some(Command::Show(layer)));
    });
    for note in
        [End::Start, End::Goal].map(|end| model.editor.document().note_on(end)).iter().flatten()
    {
        ui.weak(format!("Note: {note}."));
    }
    commands.extend((question != old).then(|| Edit::SetQuestion(question).into()));
    commands.extend(refused.as_ref().map(Command::error));
}

/// The answer in brief, so that a change can be judged without leaving the panel.
fn summary(ui: &mut Ui, model: &Model) {
    let question = model.editor.question();
    let text = match model.solver.outcome() {
        None => "Solving…".into(),
        Some(Outcome::NoRoute) => "There is no route.".into(),
        Some(Outcome::BadEnd(cause) | Outcome::Failed(cause)) => format!("No answer: {cause}."),
        Some(Outcome::Solved(solved)) => {
            let time = solved.answer.time();
            match question.good_enough.filter(|_| question.clearance) {
                Some(_) if model.is_good_enough() => "The robot fits.".into(),
                Some(_) => {
                    format!("The robot does not fit: the most room is {}.", model.measured(time))
                }
                None => format!("The answer is {}.", model.measured(time)),
            }
        }
    };
    // Room for two lines, so that the controls below hold still.
    ui.scope(|ui| {
        ui.set_min_height(36.0);
        ui.label(egui::RichText::new(text).size(15.0).strong());
    });
}

fn ends(
    ui: &mut Ui,
    model: &Model,
    end: End,
    field_width: f32,
    question: &mut Question,
) -> Result<()> {
    let (document, mut result) = (model.editor.document(), Ok(()));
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
                Some(Err(cause)) => result = Err(format!("{name}: {cause}").into()),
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
    result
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
    question.objective = choice(ui, "Objective", about, question.objective, usable);
    let wraps =
        [(Wrap::None, "No"), (Wrap::Rows, "Rows"), (Wrap::Cols, "Cols"), (Wrap::Both, "Both")];
    let about = "Whether the last row touches the first, and the last column the first";
    question.wrap = choice(ui, "Wrap", about, question.wrap, &wraps);
    let routes = [(RouteKind::Shortest, "Shortest"), (RouteKind::Lowest, "Lowest")];
    let about = "The fewest steps, or the floor of the valley all the way";
    question.route = choice(ui, "Route", about, question.route, &routes);
}

/// With clearance, what is good enough is the robot's radius.
fn limits(ui: &mut Ui, model: &Model, question: &mut Question) -> Result<()> {
    let about = "The cells' own values, or their distance from the nearest wall";
    let measures = [(false, "Values"), (true, "Clearance")];
    let clearance = choice(ui, "Measure", about, question.clearance, &measures);
    let (name, about) = if question.clearance {
        ("Robot radius", "In map units, or else cells. The route takes no detour for more room.")
    } else {
        ("Good enough", "A better cell counts as this, so the route takes no detour for it.")
    };
    ui.label(name).on_hover_text(about);
    let shown = question.good_enough.map(|value| model.shown(value)).unwrap_or_default();
    let typed = field(ui, name, &shown, "none", 92.0);
    ui.end_row();
    if clearance != question.clearance {
        set_clearance(question, clearance);
    } else if let Some(text) = typed {
        let number = (!text.is_empty()).then(|| parse_number(&text, model.surface().cell_type()));
        question.good_enough = number.transpose().map_err(|cause| format!("{name}: {cause}"))?;
    }
    Ok(())
}

pub(super) fn set_clearance(question: &mut Question, clearance: bool) {
    // The old limit was of another quantity.
    (question.clearance, question.good_enough) = (clearance, None);
    question.objective = if clearance { Objective::Maximin } else { Objective::Minimax };
}

fn quantity(ui: &mut Ui, model: &Model, commands: &mut Commands) {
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
    commands.extend((quantity != *old).then(|| Edit::SetQuantity(quantity).into()));
}
