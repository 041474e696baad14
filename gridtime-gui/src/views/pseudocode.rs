//! The three textbook methods as they are written on a board, with the line that has just run, the
//! variables, and the heap.

use egui::{Color32, FontId, Frame, Label, RichText, Role, Sense, Ui, vec2};
use gridtime::Value;
use gridtime::drawing::ink_on;
use gridtime::gridtime_nostd::{Engine, Objective, Pos};

use super::palette::{FOLLOWER, PUSHED};
use super::widgets::{announce, grouped};
use crate::model::Model;
use crate::model::solving::{Phase, Run, StepKind};

const SCAN: &[&str] = &[
    "t = time[start]",
    "loop",
    "  flood the cells ≤ t",
    "  if it reached goal: return t",
    "  t = t + 1",
];
const BISECT: &[&str] = &[
    "lo, hi = time[start], max(time)",
    "while lo < hi",
    "  mid = (lo + hi) / 2",
    "  flood the cells ≤ mid",
    "  if it reached goal: hi = mid",
    "  else: lo = mid + 1",
    "return lo",
];
const HEAP: &[&str] = &[
    "push start; t = time[start]",
    "while the heap has cells",
    "  cell = pop the lowest",
    "  t = max(t, time[cell])",
    "  if cell is goal: return t",
    "  push its unseen neighbors",
];
/// What the listings say when time runs backward.
const FOR_MAXIMIN: [(&str, &str); 5] =
    [("≤", "≥"), ("<", ">"), ("+ 1", "- 1"), ("max", "min"), ("lowest", "highest")];
const HEAP_CELLS_SHOWN: usize = 20;

pub(super) fn ui(ui: &mut Ui, model: &Model) {
    let (engine, run) = (model.watch.engine, model.watch.run.as_ref());
    let lines = match engine {
        Engine::Scan => SCAN,
        Engine::Bisect => BISECT,
        Engine::Heap => HEAP,
        _ => return,
    };
    let current = run.and_then(|run| current_line(engine, run));
    let swaps = if model.editor.objective() == Objective::Maximin { &FOR_MAXIMIN[..] } else { &[] };
    let board = Frame::new().fill(ui.visuals().extreme_bg_color).inner_margin(4).corner_radius(3);
    board.show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 1.0;
        for (index, &line) in lines.iter().enumerate() {
            let mut line = swaps.iter().fold(line.to_owned(), |line, (a, b)| line.replace(a, b));
            if model.surface().cell_type().is_float() {
                // A float has no next whole number.
                line = line.replace("t + 1", "next(t)").replace("t - 1", "next(t)");
                line = line.replace("mid + 1", "next(mid)").replace("mid - 1", "next(mid)");
            }
            let fill = (current == Some(index)).then_some(FOLLOWER);
            let spoken = fill.map_or(line.clone(), |_| format!("Now: {}", line.trim()));
            code(ui, &line, fill, &spoken);
        }
        ui.separator();
        let variables = run.map(|run| variables(model, engine, run)).unwrap_or_default();
        ui.add(Label::new(RichText::new(variables).monospace().size(12.0).strong()).truncate());
    });
    if let Some(run) = run.filter(|run| engine == Engine::Heap && !run.is_over()) {
        heap(ui, model, run);
    }
}

fn current_line(engine: Engine, run: &Run) -> Option<usize> {
    use {Engine::*, StepKind::*};
    let is_joined = run.probes.back().is_some_and(|probe| probe.verdict == Some(true));
    Some(match (engine, run.last_step?) {
        _ if matches!(run.phase, Phase::Routing(_)) || run.is_over() => return None,
        (Scan, Probe) if run.totals.probes() == 1 => 0,
        (Scan, Probe) => 4,
        (Scan, Reached { .. }) => 2,
        (Scan, Verdict | Found) => 3,
        (Bisect, Probe) => 2,
        (Bisect, Reached { .. }) => 3,
        (Bisect, Verdict) if is_joined => 4,
        (Bisect, Verdict) => 5,
        (Bisect, Found) => 6,
        (Heap, Pushed) if run.head.is_none() => 0,
        (Heap, Popped { raises: false, .. }) => 2,
        (Heap, Popped { raises: true, .. }) => 3,
        (Heap, Found) => 4,
        (Heap, Pushed) => 5,
        _ => return None,
    })
}

fn variables(model: &Model, engine: Engine, run: &Run) -> String {
    let number = |value: Option<Value>| value.map(|value| model.number(value));
    let (bounds, probe) = (run.bounds, run.probes.back());
    let all = match engine {
        Engine::Bisect => vec![
            ("lo", number(bounds.map(|it| it.earliest))),
            ("hi", number(bounds.and_then(|it| it.latest))),
            ("mid", number(probe.map(|it| it.time))),
        ],
        Engine::Heap => {
            let is_searching = matches!(run.phase, Phase::Rising(_) | Phase::Found(_));
            let cell = run.head.filter(|_| is_searching).map(|pos| pos.to_string());
            vec![("t", number(run.time())), ("cell", cell)]
        }
        _ => vec![("t", number(run.time()))],
    };
    let known = all.into_iter().filter_map(|(name, value)| Some(format!("{name} = {}", value?)));
    known.collect::<Vec<_>>().join("  ")
}

/// In the order of popping, after the cell that has just been popped.
fn heap(ui: &mut Ui, model: &Model, run: &Run) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(3.0, 2.0);
        let entry = |ui: &mut Ui, state: &str, fill, pos: Pos, time| {
            let text = format!("{} ({pos})", model.number(time));
            code(ui, &text, Some(fill), &format!("{state}: {text}"));
        };
        if let Some(StepKind::Popped { pos, time, .. }) = run.last_step {
            entry(ui, "Popped", FOLLOWER, pos, time);
        }
        ui.label("Heap:");
        for (&(_, pos), &time) in run.heap.iter().take(HEAP_CELLS_SHOWN) {
            match run.last_step == Some(StepKind::Pushed) && run.pushed.contains(&pos) {
                true => entry(ui, "Pushed", PUSHED, pos, time),
                false => entry(ui, "Waiting", Color32::from_gray(205), pos, time),
            }
        }
        if run.heap.len() > HEAP_CELLS_SHOWN {
            ui.weak(format!("and {} more", grouped(run.heap.len() - HEAP_CELLS_SHOWN)));
        }
    });
}

/// Text in a fixed width, perhaps on a color, whose meaning `spoken` gives to a screen reader.
fn code(ui: &mut Ui, text: &str, fill: Option<Color32>, spoken: &str) {
    let ink = fill.map_or(ui.visuals().text_color(), ink_on);
    let galley = ui.painter().layout_no_wrap(text.into(), FontId::monospace(12.0), ink);
    let (rect, response) = ui.allocate_exact_size(galley.size() + vec2(6.0, 2.0), Sense::hover());
    ui.painter().rect_filled(rect, 3, fill.unwrap_or_default());
    ui.painter().galley(rect.min + vec2(3.0, 1.0), galley, ink);
    announce(&response, Role::Code, spoken);
}
