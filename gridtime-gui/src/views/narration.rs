//! One sentence on what an engine's last step did, and why.

use gridtime::gridtime_nostd::Objective;

use crate::model::Model;
use crate::model::solving::{Bounds, Deed, Phase, Probe, Run};

pub(super) fn last_step(model: &Model, run: &Run) -> String {
    let time = run.time().map(|time| model.named(time)).unwrap_or_default();
    let is_routing = matches!(run.phase, Phase::Routing(_));
    let Some(deed) = run.last_deed else {
        return "It looks over the cells before it begins.".into();
    };
    match deed {
        Deed::Began => beginning(model, &time),
        Deed::Probed => run.probes.back().map(|it| probed(model, run, it)).unwrap_or_default(),
        Deed::Judged => run.probes.back().map(|it| judged(model, run, it)).unwrap_or_default(),
        Deed::Raised { unlocked } => format!(
            "A region is shut in, so it moves on to {time}, when {} on the frontier unlocks.",
            unlocked.map_or("the next cell".into(), |pos| format!("cell {pos}")),
        ),
        Deed::Met => format!(
            "The regions from the two ends meet, and it moved on only when it had to, so \
             {time} is the answer."
        ),
        Deed::Reached { pos, .. } if is_routing => {
            format!("Cell {pos} is open at {time}, so the search for the route goes on through it.")
        }
        Deed::Reached { pos, queued } => {
            let neighbors = match queued {
                0 => "it has no new neighbor for the frontier".into(),
                1 => "1 neighbor joins the frontier".into(),
                _ => format!("{queued} neighbors join the frontier"),
            };
            format!("Cell {pos} is open at {time}, so the flood takes it; {neighbors}.")
        }
        Deed::Headed { target, onto: Some(pos) } => {
            format!("Cell {pos} is open and lies toward {target}, so the probe steps straight on.")
        }
        Deed::Headed { target, onto: None } => format!(
            "The way toward {target} is locked, so two followers set out along the locked edge, \
             one each way."
        ),
        Deed::Followed => match run.followers {
            Some([moved, waiting]) if moved != waiting => format!(
                "One follower keeps to the locked edge at {moved}, looking for a cell nearer the \
                 target, while the other waits at {waiting}."
            ),
            _ => "A follower feels along the locked edge in the cell where the other stands; if \
                  they meet at the same side of it, the edge is a closed loop."
                .into(),
        },
        Deed::BeganRoute => {
            format!(
                "The answer is settled, so a new search finds a route through what is open at {time}."
            )
        }
        Deed::Ended => match &run.phase {
            Phase::Solved(_) => {
                format!("The route is traced, and all of it is open at {time}.")
            }
            Phase::NoRoute => "Only walls are left in the way, and they never unlock.".into(),
            _ => "The search could not go on.".into(),
        },
    }
}

fn beginning(model: &Model, time: &str) -> String {
    let state = match model.editor.objective() {
        Objective::Minimax => "have both unlocked",
        Objective::Maximin => "are both open",
    };
    format!("It begins at {time}, since no route can open until the start and the goal {state}.")
}

fn probed(model: &Model, run: &Run, probe: &Probe) -> String {
    let (time, Bounds { earliest, latest }) = (model.named(probe.time), probe.bounds);
    // Floating-point numbers crowd toward zero, so the middle one is not the mean of the ends.
    let range =
        if model.surface().cell_type().is_float() { "the floats in between" } else { "that range" };
    let is_first = run.totals.probes() == 1;
    match latest.map(|latest| (model.named(earliest), model.number(latest))) {
        Some((earliest, latest)) if is_first => format!(
            "Both ends are open from {earliest} and every cell by {latest}, so it tries \
             {time}, which halves {range}."
        ),
        Some((earliest, latest)) => {
            format!(
                "The answer lies from {earliest} to {latest}, so it tries {time}, which halves {range}."
            )
        }
        None if is_first => beginning(model, &time),
        None if probe.time == earliest => {
            format!(
                "It tries {time}, when the first of the cells that stopped the last probe unlocks."
            )
        }
        None => "No time is known to work yet, so it tries with every cell unlocked.".into(),
    }
}

fn judged(model: &Model, run: &Run, probe: &Probe) -> String {
    let when = match model.solver.stops().is_after_the_last(probe.time) {
        true => "With all unlocked".into(),
        false => format!("At {}", model.named(probe.time)),
    };
    let is_joined = probe.verdict == Some(true);
    let finding = match (is_joined, run.followers) {
        (true, _) => "the ends are joined",
        (false, Some(_)) => "the followers meet, closing a loop that parts the ends",
        (false, None) => "the flood stops short of the goal",
    };
    let lesson = match run.bounds {
        None => "only walls are in the way, so there is no route".into(),
        Some(Bounds { earliest, latest }) if latest == Some(earliest) => {
            format!("no other time is left, so {} is the answer", model.number(earliest))
        }
        Some(Bounds { latest: Some(latest), .. }) if is_joined => {
            format!("the cells on the way show that {} is enough", model.number(latest))
        }
        Some(Bounds { earliest, .. }) => {
            format!("nothing in the way unlocks until {}", model.number(earliest))
        }
    };
    format!("{when} {finding}; {lesson}.")
}
