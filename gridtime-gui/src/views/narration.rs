//! One sentence on what an engine's last step did, and why.

use gridtime::gridtime_nostd::{Engine, Objective};

use super::widgets::counted;
use crate::model::Model;
use crate::model::solving::{Bounds, Phase, Probe, Run, StepKind};

pub(super) fn last_step(model: &Model, run: &Run) -> String {
    let time = run.time().map(|time| model.named(time)).unwrap_or_default();
    let is_routing = matches!(run.phase, Phase::Routing(_));
    let Some(step) = run.last_step else {
        return "It looks over the cells before it begins.".into();
    };
    let (first, worse) = match model.editor.objective() {
        Objective::Minimax => ("lowest", "later"),
        Objective::Maximin => ("highest", "lower"),
    };
    match step {
        StepKind::Probe => run.probes.back().map(|it| probed(model, run, it)).unwrap_or_default(),
        StepKind::Verdict => run.probes.back().map(|it| judged(model, run, it)).unwrap_or_default(),
        StepKind::Pushed if run.head.is_none() => "It pushes the start on the heap.".into(),
        StepKind::Pushed => format!(
            "It pushes {} that it has not seen before.",
            counted(run.pushed.len(), "neighbor")
        ),
        StepKind::Popped { pos, raises: true, .. } => format!(
            "It pops {pos}, the heap's {first} cell. That is {worse} than all before it, so no \
             route beats {time}."
        ),
        StepKind::Popped { pos, .. } => {
            format!("It pops {pos}, the heap's {first} cell, which is open at {time} already.")
        }
        StepKind::Raised => format!("Nothing more can be reached, so it moves on to {time}."),
        StepKind::Turn(Engine::Heap) => "The heap gets a turn, in case it is quicker.".into(),
        StepKind::Turn(_) => "The contour engine goes on from where it was.".into(),
        StepKind::Found if run.probes.back().is_some_and(|it| it.verdict.is_some()) => {
            format!("The ends are joined at {time} and at no better one, so that is the answer.")
        }
        StepKind::Found => format!(
            "The ends are joined, and it moved on only when it had to, so {time} is the answer."
        ),
        StepKind::Reached { pos, .. } if is_routing => {
            format!("Cell {pos} is open at {time}, so the search for the route goes on through it.")
        }
        StepKind::Reached { pos, queued } => {
            let neighbors = match queued {
                0 => "it has no new neighbor for the frontier".into(),
                1 => "1 neighbor joins the frontier".into(),
                _ => format!("{queued} neighbors join the frontier"),
            };
            format!("Cell {pos} is open at {time}, so the flood takes it; {neighbors}.")
        }
        StepKind::Heading { target, onto: Some(pos) } => {
            format!("Cell {pos} is open and lies toward {target}, so the probe steps straight on.")
        }
        StepKind::Heading { target, onto: None } => format!(
            "The way toward {target} is locked, so two followers set out along the locked edge, \
             one each way."
        ),
        StepKind::Followed => match run.followers {
            Some([moved, waiting]) if moved != waiting => format!(
                "One follower keeps to the locked edge at {moved}, looking for a cell nearer the \
                 target, while the other waits at {waiting}."
            ),
            _ => "A follower feels along the locked edge in the cell where the other stands; if \
                  they meet at the same side of it, the edge is a closed loop."
                .into(),
        },
        StepKind::Routing => {
            format!(
                "The answer is settled, so a new search finds a route through what is open at {time}."
            )
        }
        StepKind::Ended => match &run.phase {
            Phase::Solved(_) => {
                format!("The route is traced, and all of it is open at {time}.")
            }
            Phase::NoRoute => "Only walls are left in the way, and they never unlock.".into(),
            _ => "The search could not go on.".into(),
        },
    }
}

/// What is known of the answer, in words.
pub(super) fn knowledge(model: &Model, Bounds { earliest, latest }: Bounds) -> String {
    let first = model.number(earliest);
    match latest {
        Some(latest) if latest == earliest => format!("The bounds have closed on {first}."),
        Some(latest) => format!("Left to try: {first} to {}", model.number(latest)),
        None => format!("Left to try: from {first} on"),
    }
}

fn probed(model: &Model, run: &Run, probe: &Probe) -> String {
    let (time, Bounds { earliest, latest }) = (model.named(probe.time), probe.bounds);
    // Floating-point numbers crowd toward zero, so the middle one is not the mean of the ends.
    let range =
        if model.surface().cell_type().is_float() { "the floats in between" } else { "that range" };
    let (is_first, is_scan) = (run.totals.probes() == 1, model.watch.engine == Engine::Scan);
    let ends = if is_scan { "the start" } else { "both ends" };
    match latest.map(|latest| (model.named(earliest), model.number(latest))) {
        Some((earliest, latest)) => {
            format!(
                "The answer lies from {earliest} to {latest}, so it tries {time}, which halves {range}."
            )
        }
        None if is_first => format!("It begins at {time}, since no route opens without {ends}."),
        None if is_scan => {
            format!("It goes on to {time}, and floods again from the start.")
        }
        None if probe.time == earliest => {
            format!(
                "It tries {time}, when the first of the cells that stopped the last probe unlocks."
            )
        }
        None => "No time is known to work yet, so it tries with every cell unlocked.".into(),
    }
}

fn judged(model: &Model, run: &Run, probe: &Probe) -> String {
    let when = match model.solver.stops.is_after_the_last(probe.time) {
        true => "With all unlocked".into(),
        false => format!("At {}", model.named(probe.time)),
    };
    let is_joined = probe.verdict == Some(true);
    let finding = match (is_joined, run.followers) {
        (true, _) => "the ends are joined",
        (false, Some(_)) => "the followers meet, closing a loop that separates the ends",
        (false, None) => "the flood stops short of the goal",
    };
    let lesson = match run.bounds {
        None => "only walls are in the way, so there is no route".into(),
        Some(Bounds { earliest, latest }) if latest == Some(earliest) => {
            format!("no other time is left, so {} is the answer", model.number(earliest))
        }
        Some(Bounds { latest: Some(latest), .. }) if is_joined => {
            format!("{} is enough", model.number(latest))
        }
        Some(Bounds { earliest, .. }) => {
            format!("the answer is {} at best", model.number(earliest))
        }
    };
    format!("{when} {finding}; {lesson}.")
}
