//! The engine being watched, and how all of them compare on this grid.

use egui::{Grid, Rect, RichText, Role, Sense, Ui, vec2};
use gridtime::drawing::{Axis, capitalized};
use gridtime::gridtime_nostd::Engine;
use gridtime::{ExportedWorkspace, Named, RouteKind, Value};

use super::palette::RIM;
use super::widgets::{announce, grouped, headline};
use super::{narration, pseudocode};
use crate::model::solving::{Comparison, Cost, Phase, Probe, Run, TIME_LIMIT, WatchCommand};
use crate::model::{Command, Model};

pub(super) fn ui(ui: &mut Ui, model: &Model) {
    if !model.solver.has_free_ends() {
        ui.strong("No engine can run until the ends are on open cells.");
        return;
    }
    if !model.editor.question().uses_engine() {
        let method = "It grows a region from the ends, through the cell that unlocks first.";
        progress(ui, model, method);
        ui.weak(
            "Several ends, wrapping and the lowest route have a search of their own. The engines \
             can be compared on one start and one goal.",
        );
        return workspace(ui, model);
    }
    let chosen = model.watch.engine;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for &engine in Engine::ALL {
            let button = ui.selectable_label(engine == chosen, capitalized(engine.name()));
            if button.on_hover_text(engine.summary()).clicked() {
                model.send(Command::Watch(WatchCommand::Choose(engine)));
            }
        }
    });
    progress(ui, model, chosen.summary());
    ui.separator();
    table(ui, &model.comparison);
    workspace(ui, model);
}

fn progress(ui: &mut Ui, model: &Model, summary: &str) {
    let Some(run) = &model.watch.run else {
        return narrate(ui, model, "Press Play or Step.", summary);
    };
    let state = match &run.phase {
        Phase::Starting => "Looking over the cells".into(),
        Phase::Probing(time) if model.solver.stops.is_after_the_last(*time) => {
            "Trying with all unlocked".into()
        }
        Phase::Probing(time) => format!("Trying {}", model.named(*time)),
        Phase::Rising(time) => format!("Now at {}", model.named(*time)),
        Phase::Found(time) => format!("It is {}", model.measured(*time)),
        Phase::Routing(time) => format!("It is {}; now for the route", model.measured(*time)),
        Phase::Solved(time) => format!("Solved: {}", model.named(*time)),
        Phase::NoRoute => "There is no route.".into(),
        Phase::Failed(cause) => cause.clone(),
    };
    let step = format!("Step {}: {}", grouped(run.steps), narration::last_step(model, run));
    narrate(ui, model, &state, &step);
    if let Some(bounds) = run.bounds {
        ui.strong(narration::knowledge(model, bounds));
    }
    probes(ui, model, run);
    let (visited, probes) = (grouped(run.totals.cells_visited()), grouped(run.totals.probes()));
    ui.weak(format!("Cells visited {visited} · Times tried {probes}"));
}

fn narrate(ui: &mut Ui, model: &Model, state: &str, step: &str) {
    headline(ui, state);
    // The same height whatever the sentence, so that nothing below jumps at each step.
    ui.scope(|ui| {
        let lines = if ui.available_width() < 300.0 { 4.0 } else { 3.0 };
        ui.set_min_height(lines * ui.text_style_height(&egui::TextStyle::Body));
        ui.label(step);
    });
    if model.editor.question().uses_engine() {
        pseudocode::ui(ui, model);
    }
}

/// The latest few: the bounds as they close, and each verdict.
fn probes(ui: &mut Ui, model: &Model, run: &Run) {
    let (Some(first), stops) = (run.probes.front(), &model.solver.stops) else { return };
    let last = first.bounds.latest.or(stops.times.last().copied()).unwrap_or(first.time);
    let axis = Axis::new(first.bounds.earliest.to_f64(), last.to_f64());
    let bar_width = ui.available_width() * 0.4;
    let grid = Grid::new("probes").spacing([8.0, 0.0]).min_row_height(16.0).min_col_width(0.0);
    grid.show(ui, |ui| {
        for probe in run.probes.iter().rev() {
            bar(ui, model, probe, axis, bar_width);
            let time = match stops.is_after_the_last(probe.time) {
                true => "All open".into(),
                false => model.number(probe.time),
            };
            let verdict = match probe.verdict {
                None => "trying",
                Some(true) => "joined",
                Some(false) => "separated",
            };
            ui.label(format!("{time}: {verdict}"));
            ui.end_row();
        }
    });
}

/// The times that were left when the probe began, and a notch at the one that it tried.
fn bar(ui: &mut Ui, model: &Model, probe: &Probe, axis: Axis, width: f32) {
    let (rail, response) = ui.allocate_exact_size(vec2(width, 12.0), Sense::hover());
    let x = |time: Value| egui::lerp(rail.x_range(), axis.fraction(time.to_f64()) as f32);
    let span = x(probe.bounds.earliest)..=probe.bounds.latest.map_or(rail.right(), x);
    let left = Rect::from_x_y_ranges(span, rail.y_range()).expand2(vec2(1.0, -2.0));
    let (painter, visuals) = (ui.painter(), ui.visuals());
    painter.hline(rail.x_range(), rail.center().y, visuals.widgets.noninteractive.bg_stroke);
    painter.rect_filled(left, 2, visuals.selection.bg_fill);
    let notch = if probe.verdict == Some(false) { RIM } else { visuals.strong_text_color() };
    painter.vline(x(probe.time), rail.y_range(), (2.0, notch));
    let about = narration::knowledge(model, probe.bounds);
    announce(&response, Role::Image, &about);
    response.on_hover_text(about);
}

fn table(ui: &mut Ui, comparison: &Comparison) {
    let columns = [
        ("Engine", "How the least time is found"),
        (
            "Floods",
            "The times that it tries. The contour engine follows edges in place of flooding.",
        ),
        ("Cells\nvisited", "To find the time, repeats included"),
        ("Queue\npeak", "The most entries in use at once"),
        ("Took", "With the search for the route"),
    ];
    Grid::new("comparison").striped(true).min_col_width(0.0).spacing([6.0, 3.0]).show(ui, |ui| {
        for (title, about) in columns {
            ui.label(RichText::new(title).size(12.0).strong()).on_hover_text(about);
        }
        ui.end_row();
        for &engine in Engine::ALL {
            let cells = match comparison.costs.get(&engine) {
                Some(Some(Cost { totals, time_taken })) => vec![
                    grouped(totals.probes()),
                    grouped(totals.cells_visited()),
                    grouped(totals.queue_peak()),
                    format!("{time_taken:.1?}"),
                ],
                Some(None) => vec![format!("> {} s", TIME_LIMIT.as_secs())],
                None => vec!["…".into()],
            };
            let name = capitalized(engine.name());
            ui.label(RichText::new(&name).size(12.0));
            for (cell, (title, _)) in cells.iter().zip(&columns[1..]) {
                let spoken = format!("{name}, {}: {cell}", title.replace('\n', " "));
                announce(&ui.label(RichText::new(cell).size(12.0)), Role::Cell, &spoken);
            }
            ui.end_row();
        }
    });
}

fn workspace(ui: &mut Ui, model: &Model) {
    let Some(sized) = &model.comparison.workspace else { return };
    ui.separator();
    match sized {
        Ok(workspace) => exported(ui, model, *workspace),
        Err(cause) => _ = ui.weak(format!("This cannot go to firmware: {cause}.")),
    }
}

fn exported(ui: &mut Ui, model: &Model, workspace: ExportedWorkspace) {
    let ExportedWorkspace { cell_type, marks, queue, .. } = workspace;
    let (bytes, entries) = (grouped(workspace.bytes()), grouped(queue));
    ui.label(format!(
        "Exported for firmware, it takes {bytes} bytes of RAM, with a queue of {entries} entries:"
    ));
    let rust_type = format!("Workspace<{cell_type}, {marks}, {queue}>");
    ui.horizontal_wrapped(|ui| {
        ui.label(RichText::new(&rust_type).monospace().size(11.5));
        if ui.small_button("Copy type").clicked() {
            ui.ctx().copy_text(rust_type);
        }
    });
    ui.weak(match model.editor.question().route {
        RouteKind::Lowest => "The lowest route between other ends may need a longer queue.",
        _ => "A queue that is shorter than the peak gives the same answer, more slowly.",
    });
}
