//! The engine being watched, and how the four compare on this grid.

use egui::{Grid, RichText, Ui};
use gridtime::gridtime_nostd::Engine;

use super::{Commands, grouped, headline};
use crate::model::solving::{Comparison, Cost, Phase, TIME_LIMIT, WatchCommand};
use crate::model::{Command, Model};

const ENGINES: [(Engine, &str, &str); 4] = [
    (
        Engine::Scan,
        "Scan",
        "Floods from the start. While the goal stays dry, it moves the time on to the next locked cell that it touched, and floods again.",
    ),
    (
        Engine::Bisect,
        "Bisect",
        "Guesses a time and floods. Reaching the goal or not halves the times that are left to try.",
    ),
    (
        Engine::Heap,
        "Heap",
        "Grows a region from each end. When one is stuck, the time rises to the frontier cell that unlocks first.",
    ),
    (
        Engine::Contour,
        "Contour",
        "Guesses times as bisect does, but heads for the other end and follows the edge of locked ground, so it needs no memory.",
    ),
];

pub(super) fn ui(ui: &mut Ui, model: &Model, commands: &mut Commands) {
    let chosen = model.watch.engine();
    ui.horizontal_wrapped(|ui| {
        for (engine, name, _) in ENGINES {
            if ui.selectable_label(engine == chosen, name).clicked() {
                commands.push(Command::Watch(WatchCommand::Choose(engine)));
            }
        }
    });
    if let Some((.., about)) = ENGINES.into_iter().find(|&(engine, ..)| engine == chosen) {
        ui.label(about);
    }
    if !model.has_free_ends() {
        ui.strong("No engine can run while an end is on a wall.");
        return;
    }
    progress(ui, model);
    ui.separator();
    table(ui, &model.comparison);
    if let Some(Some(cost)) = model.comparison.cost(chosen) {
        ui.separator();
        workspace(ui, cost, chosen);
    }
}

fn progress(ui: &mut Ui, model: &Model) {
    let run = model.watch.run();
    let state = match run.map_or(&Phase::Starting, |run| &run.phase) {
        Phase::Starting if run.is_none() => "Press Play or Step.".into(),
        Phase::Starting => "Looking over the cells".into(),
        Phase::Probing(time) if model.solver.stops().is_after_the_last(*time) => {
            "Trying with all unlocked".into()
        }
        Phase::Probing(time) => format!("Trying time {}", model.shown(*time)),
        Phase::Rising(time) => format!("Now at time {}", model.shown(*time)),
        Phase::Routing(time) => format!("It is {}; now for the route", model.shown(*time)),
        Phase::Solved(time) => format!("Solved: time {}", model.shown(*time)),
        Phase::NoRoute => "There is no route.".into(),
        Phase::Failed(cause) => cause.clone(),
    };
    headline(ui, state);
    let totals = run.map(|run| run.totals).unwrap_or_default();
    let (read, probes, peak) =
        (grouped(totals.cells_read()), grouped(totals.probes()), grouped(totals.queue_peak()));
    ui.label(format!("Cells read {read} · Probes {probes} · Queue peak {peak}"));
}

fn table(ui: &mut Ui, comparison: &Comparison) {
    Grid::new("comparison").striped(true).spacing([10.0, 4.0]).show(ui, |ui| {
        for title in ["Engine", "Cells read", "Queue", "Took"] {
            ui.strong(title);
        }
        ui.end_row();
        for (engine, name, _) in ENGINES {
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
            ui.label(name);
            for cell in cells {
                ui.label(cell);
            }
            ui.end_row();
        }
    });
}

fn workspace(ui: &mut Ui, cost: &Cost, engine: Engine) {
    ui.label(format!("In firmware, this search takes {} bytes:", grouped(cost.workspace_bytes)));
    ui.horizontal_wrapped(|ui| {
        ui.label(RichText::new(&cost.workspace).monospace().size(11.5));
        if ui.small_button("Copy type").clicked() {
            ui.ctx().copy_text(cost.workspace.clone());
        }
    });
    let alone = if engine == Engine::Contour { " The time alone needs no workspace." } else { "" };
    ui.weak(format!("A shorter queue gives the same answer, more slowly.{alone}"));
}
