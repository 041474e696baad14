//! Messages and progress, on standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

/// Shorter work shows no bar, which would only flicker.
const DELAY: Duration = Duration::from_millis(250);
const TICKS: u64 = 1000;

/// Unlike `eprintln!`, this does not panic if nobody is listening.
pub(crate) fn say(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// Runs `work` with a callback that draws a bar, if standard error is a terminal.
pub(crate) fn with_progress<T>(
    label: &'static str,
    work: impl FnOnce(&mut dyn FnMut(f32) -> ControlFlow<()>) -> T,
) -> T {
    let style =
        ProgressStyle::with_template("{msg:8} {wide_bar} {percent:>3}%").expect("a valid template");
    let bar = ProgressBar::new(TICKS).with_style(style).with_message(label);
    let began = Instant::now();
    let result = work(&mut |fraction| {
        if began.elapsed() > DELAY {
            bar.set_position((fraction * TICKS as f32) as u64);
        }
        ControlFlow::Continue(())
    });
    bar.finish_and_clear();
    result
}
