//! Timing contenders side by side.

use std::hint::black_box;
use std::time::{Duration, Instant};

/// The contenders take short turns, so that a busy spell of the machine falls on all of them.
pub(crate) const TURN: Duration = Duration::from_millis(10);
pub(crate) const MATCH: Duration = Duration::from_secs(3);

/// The best time of as many runs as fit in a turn, and their result.
pub(crate) fn best_time<R>(mut run: impl FnMut() -> R) -> (f64, R) {
    let (began, mut best) = (Instant::now(), f64::MAX);
    loop {
        let run_began = Instant::now();
        let result = black_box(run());
        best = best.min(run_began.elapsed().as_secs_f64());
        if began.elapsed() > TURN {
            return (best, result);
        }
    }
}

/// Each contender's best time. They must all give the same result.
pub(crate) fn in_turns<R: PartialEq, const N: usize>(
    mut contenders: [&mut dyn FnMut() -> R; N],
) -> [f64; N] {
    let (began, mut best) = (Instant::now(), [f64::MAX; N]);
    while began.elapsed() < MATCH {
        let round = contenders.each_mut().map(best_time);
        assert!(round.iter().all(|(_, result)| *result == round[0].1), "the results differ");
        best = std::array::from_fn(|index| best[index].min(round[index].0));
    }
    best
}

pub(crate) fn times(ratio: f64) -> String {
    format!("{ratio:.*}x", usize::from(ratio < 10.0) + usize::from(ratio < 1.0))
}

pub(crate) fn print_heading(columns: &[&str]) {
    println!("\n| {} |\n|---|{}", columns.join(" | "), "--:|".repeat(columns.len() - 1));
}

pub(crate) fn print_row(name: &str, ratios: &[f64]) {
    let cells: Vec<_> = ratios.iter().copied().map(times).collect();
    println!("| {name} | {} |", cells.join(" | "));
}
