//! The engine being watched, and how all of them compare on this grid.

use egui::{Grid, RichText, Role, Ui, WidgetInfo};
use gridtime::drawing::capitalized;
use gridtime::gridtime_nostd::Engine;
use gridtime::{ExportedWorkspace, Named, RouteKind};

use super::widgets::{grouped, headline};
use super::{Commands, narration, probes, pseudocode};
use crate::model::solving::{Comparison, Cost, Phase, TIME_LIMIT, WatchCommand};
use crate::model::{Command, Model};

pub(super) fn ui(ui: &mut Ui, model: &Model, commands: &mut Commands) {
    if !model.solver.has_free_ends() {
        ui.strong("No engine can run until the ends are on open cells.");
        return;
    }
    if !model.editor.question().uses_engine() {
        progress(
            ui,
            model,
            "It grows a region from the ends, through the cell that unlocks first.",
        );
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
                commands.push(Command::Watch(WatchCommand::Choose(engine)));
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
        ui.strong(probes::knowledge(model, bounds));
    }
    probes::ui(ui, model, run);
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
                let spoken = || format!("{name}, {}: {cell}", title.replace('\n', " "));
                let label = ui.label(RichText::new(cell).size(12.0));
                label.widget_info(|| WidgetInfo::labeled(Role::Cell, true, spoken()));
            }
            ui.end_row();
        }
    });
}

fn workspace(ui: &mut Ui, model: &Model) {
    let Some(sized) = &model.comparison.workspace else { return };
    ui.separator();
    let workspace @ &ExportedWorkspace { cell_type, marks, queue, .. } = match sized {
        Ok(workspace) => workspace,
        Err(cause) => {
            ui.weak(format!("This cannot go to firmware: {cause}."));
            return;
        }
    };
    ui.label(format!(
        "Exported for firmware, it takes {} bytes of RAM, with a queue of {} entries:",
        grouped(workspace.bytes()),
        grouped(queue)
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
