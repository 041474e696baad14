//! The question and its answer, in words and as a plot.

use egui::Ui;
use egui_plot::{AxisHints, HLine, Line, LineStyle, Plot};
use gridtime::gridtime_nostd::{Neighbors, Objective};

use super::canvas::Canvas;
use super::palette::BOTTLENECK;
use super::{Commands, grouped, headline};
use crate::model::editing::Edit;
use crate::model::solving::{Outcome, Solved};
use crate::model::{Command, Model};

pub(super) fn ui(ui: &mut Ui, model: &Model, canvas: &mut Canvas, commands: &mut Commands) {
    ui.label(match model.editor.query().objective() {
        Objective::Minimax => "Each cell unlocks at the time written on it, like land under rising water. Moving takes no time. How soon can you get from the start to the goal?",
        Objective::Maximin => "Each cell is open until the time written on it. Moving takes no time. How late can you still get from the start to the goal?",
    });
    ui.add_space(2.0);
    // The same height whatever the outcome, so that nothing below jumps during an edit.
    ui.scope(|ui| {
        ui.set_min_height(216.0);
        outcome(ui, model, canvas, commands);
    });
    ui.separator();
    rules(ui, model, commands);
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
        Some(Outcome::OnWall(end, pos)) => {
            headline(ui, format!("The {end} is on a wall."));
            ui.label(format!("Cell {pos} never unlocks. Drag the {end} away, or erase the wall."));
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
    Solved { answer, drawing }: &Solved,
    canvas: &mut Canvas,
    commands: &mut Commands,
) {
    let (time, bottleneck) = (model.shown(answer.time()), answer.bottleneck());
    headline(
        ui,
        match model.editor.query().objective() {
            Objective::Minimax => format!("The goal is reached at time {time}."),
            Objective::Maximin => format!("The way is open until time {time}."),
        },
    );
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.label("That is set by the ");
        if ui.link(format!("bottleneck at {bottleneck}")).on_hover_text("Go there").clicked() {
            canvas.camera.go_to(bottleneck);
            commands.push(Command::Select(bottleneck, bottleneck));
        }
        let steps = answer.route().len() - 1;
        ui.label(format!(
            ". The shortest route then has {} step{}.",
            grouped(steps),
            if steps == 1 { "" } else { "s" }
        ));
    });
    if let Some(point) = model.editor.document().georeference.map(|place| place.center(bottleneck))
    {
        let [x, y] = [point.x, point.y].map(|at| (at * 1e6).round() / 1e6);
        ui.weak(format!("On the map: x {x}, y {y}"));
    }
    ui.add_space(4.0);
    ui.small("Unlock time at each step of the route");
    let plot = Plot::new("route")
        .height(118.0)
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false);
    let ink = ui.visuals().strong_text_color();
    let times = AxisHints::new_y().min_thickness(24.0).label_spacing(14.0..=15.0);
    plot.allow_axis_zoom_drag(false).custom_y_axes(vec![times]).grid_spacing(14.0..=120.0).show(
        ui,
        |plot| {
            if answer.time().to_f64().is_finite() {
                plot.hline(
                    HLine::new("answer", answer.time().to_f64())
                        .color(BOTTLENECK)
                        .style(LineStyle::dashed_loose()),
                );
            }
            plot.line(Line::new("unlock time", drawing.profile().to_vec()).color(ink).width(1.5));
        },
    );
}

fn rules(ui: &mut Ui, model: &Model, commands: &mut Commands) {
    let query = model.editor.query();
    let (mut neighbors, mut objective) = (query.neighbors(), query.objective());
    ui.horizontal_wrapped(|ui| {
        ui.label("Neighbors");
        ui.selectable_value(&mut neighbors, Neighbors::Four, "4")
            .on_hover_text("Cells that share a side");
        ui.selectable_value(&mut neighbors, Neighbors::Eight, "8")
            .on_hover_text("Cells that share a side or a corner");
        ui.selectable_value(&mut neighbors, Neighbors::EightStrict, "8 strict")
            .on_hover_text("Diagonal steps cut no locked corner");
    });
    ui.horizontal_wrapped(|ui| {
        ui.label("Objective");
        ui.selectable_value(&mut objective, Objective::Minimax, "Minimax")
            .on_hover_text("The least time: keep to low cells");
        ui.selectable_value(&mut objective, Objective::Maximin, "Maximin")
            .on_hover_text("The greatest time: keep to high cells");
    });
    let chosen = query.with_neighbors(neighbors).with_objective(objective);
    commands.extend((chosen != query).then_some(Command::Edit(Edit::SetQuery(chosen))));
}
