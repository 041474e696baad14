//! The table of minima or peaks, and what is known of the chosen one.

use egui::{
    Align2, Color32, FontId, Id, Pos2, Rect, Role, ScrollArea, Sense, Shape, Slider, Stroke, Ui,
    WidgetInfo, vec2,
};
use gridtime::drawing::{Naming, rounded};
use gridtime::gridtime_nostd::{End, Objective, Size};
use gridtime::{Minima, Minimum, Place, Value};

use super::answer;
use super::canvas::camera::Camera;
use super::widgets::{describe, grouped, labelled};
use crate::model::editing::{Area, Edit};
use crate::model::solving::{Column, MinimaCommand};
use crate::model::{Command, Model};

const ROW_HEIGHT: f32 = 18.0;
/// Each with its title, and where it ends as a fraction of the table's width.
const COLUMNS: [(Column, &str, f32); 5] = [
    (Column::Number, "#", 0.14),
    (Column::Value, "Value", 0.355),
    (Column::Level, "Pass", 0.57),
    (Column::Rise, "Rise", 0.785),
    (Column::Area, "Area", 1.0),
];

/// The singular and the plural.
pub(super) fn nouns(model: &Model) -> [&'static str; 2] {
    match model.minima.minima().map_or(model.minima.listing.objective, Minima::objective) {
        Objective::Minimax => ["Minimum", "minima"],
        Objective::Maximin => ["Peak", "peaks"],
    }
}

pub(super) fn ui(ui: &mut Ui, camera: &mut Camera, model: &Model) {
    let table = &model.minima;
    answer::summary(ui, model);
    let Some(minima) = table.minima() else {
        let failure = table.built.as_ref().and_then(|built| built.as_ref().err());
        ui.label(failure.map_or("Building the table…".into(), ToString::to_string));
        return;
    };
    // The same height whatever is chosen, so that the rows hold still under the pointer.
    ui.scope(|ui| {
        ui.set_min_height(74.0);
        ui.spacing_mut().item_spacing.y = 2.0;
        match table.selected() {
            Some((row, minimum)) => details(ui, model, minima, row, minimum),
            None => _ = ui.weak("Click a row or the grid to see a lake and its pass. Make two rows the start and the goal to find the barrier between them."),
        }
    });
    ui.spacing_mut().item_spacing = vec2(0.0, 0.0);
    let width = ui.available_width() - 10.0;
    header(ui, model, width);
    let rows = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
    rows.show_rows(ui, ROW_HEIGHT, table.rows.len(), |ui, in_sight| {
        for row in table.rows[in_sight].iter().map(|&row| row as usize) {
            let Some(minimum) = minima.get(row) else { continue };
            if row_button(ui, model, row, &minimum, width) {
                camera.show(surroundings(model, &minimum));
                model.send(Command::Minima(MinimaCommand::Select(row)));
            }
        }
    });
}

fn header(ui: &mut Ui, model: &Model, width: f32) {
    let (table, value_unit) = (&model.minima, Naming::of(model.editor.document()).unit);
    let (_, row) = ui.allocate_space(vec2(width, 1.7 * ROW_HEIGHT));
    let mut left = row.left();
    for (column, title, end) in COLUMNS {
        let right = row.left() + end * width;
        let rect = row.with_min_x(std::mem::replace(&mut left, right)).with_max_x(right);
        let button = ui.interact(rect, Id::unique(("column", title)), Sense::click());
        let ink = ui.style().interact(&button).text_color();
        let unit = match column {
            Column::Number => "",
            Column::Area => area_unit(model),
            _ => value_unit,
        };
        let text = cell(ui, rect.right_top() + vec2(0.0, 7.0), title, ink);
        cell(ui, rect.right_top() + vec2(0.0, 21.0), unit, ui.visuals().weak_text_color());
        if column == table.column {
            let tip = if table.is_descending { 3.0 } else { -3.0 };
            let corners = [vec2(-10.0, -tip), vec2(-4.0, -tip), vec2(-7.0, tip)];
            let corners = corners.map(|offset| text.left_center() + offset);
            ui.painter().add(Shape::convex_polygon(corners.into(), ink, Stroke::NONE));
        }
        if describe(button, &format!("Sort by {title}")) {
            model.send(Command::Minima(MinimaCommand::SortBy(column)));
        }
    }
    ui.separator();
}

fn cell(ui: &Ui, right: Pos2, text: &str, ink: Color32) -> Rect {
    let font = FontId::proportional(12.0);
    ui.painter().text(right - vec2(2.0, 0.0), Align2::RIGHT_CENTER, text, font, ink)
}

fn area_unit(model: &Model) -> &str {
    if model.editor.document().georeference.is_some() { &model.ground.area_unit } else { "cells" }
}

/// Says whether it was clicked.
fn row_button(ui: &mut Ui, model: &Model, row: usize, minimum: &Minimum, width: f32) -> bool {
    let is_selected = model.minima.selected().is_some_and(|(selected, _)| selected == row);
    let (rect, response) = ui.allocate_exact_size(vec2(width, ROW_HEIGHT), Sense::click());
    let look = ui.style().interact_selectable(&response, is_selected);
    if is_selected || response.hovered() || response.has_focus() {
        ui.painter().rect_filled(rect, 2, look.weak_bg_fill);
    }
    let texts = COLUMNS.map(|(column, ..)| column.of(row, minimum).map_or("–".into(), short));
    for (text, (.., right)) in texts.iter().zip(COLUMNS) {
        cell(ui, rect.left_center() + vec2(right * width, 0.0), text, look.text_color());
    }
    let label = || format!("{} {}: {}", nouns(model)[0], texts[0], texts[1..].join(" "));
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_selected, label()));
    response.clicked()
}

/// Few enough digits for a column.
fn short(value: Value) -> String {
    let (text, number) = (rounded(value), value.to_f64());
    match text.find('.') {
        _ if text.len() <= 7 => text,
        Some(whole @ ..=5) if number.abs() >= 1e-3 && !text.contains('e') => {
            format!("{number:.*}", 6 - whole)
        }
        _ => format!("{number:.2e}"),
    }
}

/// The minimum and its pass, with room for the lake round them.
fn surroundings(model: &Model, minimum: &Minimum) -> Area {
    let size = model.editor.size();
    let Some(lake) = minimum.lake else { return Area::whole(size) };
    let room = 8 + 2 * lake.cells.isqrt();
    Area::between(minimum.pos, lake.pass).grown(Size::new(room, room), size)
}

fn details(ui: &mut Ui, model: &Model, minima: &Minima, row: usize, minimum: Minimum) {
    let [noun, _] = nouns(model);
    ui.horizontal(|ui| {
        ui.strong(format!("{noun} {}", grouped(row + 1)));
        for end in [End::Start, End::Goal] {
            if ui.small_button(format!("Make {end}")).clicked() {
                let mut question = model.editor.question().clone();
                question.set_places(end, vec![Place::Cell(minimum.pos)]);
                question.objective = minima.objective();
                model.send(Edit::SetQuestion(question));
            }
        }
    });
    let place = |pos| model.coordinates(pos).unwrap_or(format!("cell {pos}"));
    let lake = minimum.lake.map_or("It never spills.".into(), |lake| {
        let parent =
            lake.parent.map_or("the outside".into(), |row| format!("#{}", grouped(row + 1)));
        let volume = format!("{} {}", short(lake.volume.into()), model.ground.volume_unit);
        let (pass, volume) = (place(lake.pass), volume.trim_end());
        format!("It joins {parent} over {pass}, with a volume of {volume}.")
    });
    ui.label(format!("At {}. {lake}", place(minimum.pos)));
}

/// Below the grid: which rows are listed.
pub(super) fn controls(ui: &mut Ui, model: &Model) {
    let table = &model.minima;
    let mut listing = table.listing;
    ui.horizontal(|ui| {
        let unit = format!(" {}", Naming::of(model.editor.document()).unit);
        ui.spacing_mut().slider_width = (ui.available_width() - 315.0).clamp(60.0, 420.0);
        let greatest_rise = table.greatest_rise().map_or(0.0, Value::to_f64);
        let slider = Slider::new(&mut listing.least_rise, 0.0..=greatest_rise)
            .logarithmic(true)
            .smallest_positive(greatest_rise / 1e3)
            .clamping(egui::SliderClamping::Never)
            .custom_formatter(|rise, _| short(rise.into()))
            .suffix(unit);
        labelled(ui, "Least rise", slider);
        listing.least_rise = listing.least_rise.max(0.0);
        let all = table.minima().map_or(0, Minima::len);
        ui.label(format!("{} of {} {}", grouped(table.rows.len()), grouped(all), nouns(model)[1]));
    });
    ui.horizontal_wrapped(|ui| {
        ui.selectable_value(&mut listing.objective, Objective::Minimax, "Minima");
        ui.selectable_value(&mut listing.objective, Objective::Maximin, "Peaks");
        ui.checkbox(&mut listing.drains_outside, "Drain off the map")
            .on_hover_text("A lake also spills over the border, and into no-data that joins it");
        snapping(ui, model);
    });
    if listing != table.listing {
        model.send(Command::Minima(MinimaCommand::List(listing)));
    }
}

pub(super) fn snapping(ui: &mut Ui, model: &Model) {
    let mut is_snapping = model.minima.is_snapping;
    let checkbox = ui.checkbox(&mut is_snapping, format!("Snap ends to {}", nouns(model)[1]));
    if checkbox.on_hover_text("A dragged end goes to the listed one that it drains to").changed() {
        model.send(Command::Minima(MinimaCommand::SetSnapping(is_snapping)));
    }
}
