//! The engine being watched, and how all of them compare on this grid.

use egui::{Grid, RichText, Ui};
use gridtime::drawing::capitalized;
use gridtime::gridtime_nostd::Engine;
use gridtime::{ExportedWorkspace, Named, RouteKind};

use super::widgets::{grouped, headline};
use super::{Commands, narration, probes};
use crate::model::solving::{Comparison, Phase, TIME_LIMIT, WatchCommand};
use crate::model::{Command, Model};

pub(super) fn ui(ui: &mut Ui, model: &Model, commands: &mut Commands) {
    if !model.has_free_ends() {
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
    let Some(run) = model.watch.run() else {
        headline(ui, "Press Play or Step.");
        ui.label(summary);
        return;
    };
    let state = match &run.phase {
        Phase::Starting => "Looking over the cells".into(),
        Phase::Probing(time) if model.solver.stops().is_after_the_last(*time) => {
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
    headline(ui, state);
    // The same height whatever the sentence, so that nothing below jumps at each step.
    ui.scope(|ui| {
        ui.set_min_height(4.0 * ui.text_style_height(&egui::TextStyle::Body));
        ui.label(format!("Step {}: {}", grouped(run.steps), narration::last_step(model, run)));
    });
    if let Some(bounds) = run.bounds {
        ui.strong(probes::knowledge(model, bounds));
    }
    probes::ui(ui, model, run);
    let totals = run.totals;
    let (read, probes, peak) =
        (grouped(totals.cells_read()), grouped(totals.probes()), grouped(totals.queue_peak()));
    ui.weak(format!("Cells read {read} · Probes {probes} · Queue peak {peak}"));
}

fn table(ui: &mut Ui, comparison: &Comparison) {
    Grid::new("comparison").striped(true).spacing([8.0, 4.0]).show(ui, |ui| {
        for title in ["Engine", "Cells read", "Queue peak", "Took"] {
            ui.strong(title);
        }
        ui.end_row();
        for &engine in Engine::ALL {
            let cells = match comparison.cost(engine) {
                Some(Some(cost)) => [
                    grouped(cost.cells_read),
                    grouped(cost.queue_peak),
                    format!("{:.1?}", cost.time_taken),
                ],
                Some(None) => {
                    ["stopped".into(), String::new(), format!("> {} s", TIME_LIMIT.as_secs())]
                }
                None => ["…".into(), String::new(), String::new()],
            };
            ui.label(capitalized(engine.name()));
            for cell in cells {
                ui.label(cell);
            }
            ui.end_row();
        }
    });
}

fn workspace(ui: &mut Ui, model: &Model) {
    let Some(sized) = &model.comparison.workspace.result else { return };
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
