//! The signals that would end the command at a bad moment, or with the wrong exit code.

use std::fs;
use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::signal::*;
use signal_hook::{flag, low_level};

#[cfg(unix)]
const ENDING: &[i32] = &[SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXFSZ];
#[cfg(not(unix))]
const ENDING: &[i32] = &[SIGINT, SIGTERM];

/// Holds Ctrl+C and its like back until `work` has seen it and has removed its temporary file.
pub(crate) fn deferred<T>(work: impl FnOnce(&dyn Fn() -> bool) -> T) -> io::Result<T> {
    // A handler cannot be taken off again, so between writes it acts as the default one does.
    static IS_IDLE: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
    let caught = Arc::new(AtomicUsize::new(0));
    IS_IDLE.store(false, SeqCst);
    for &signal in ENDING.iter().filter(|&&signal| !is_ignored(signal)) {
        flag::register_usize(signal, Arc::clone(&caught), signal as usize)?;
        flag::register_conditional_default(signal, Arc::clone(&IS_IDLE))?;
    }
    let result = work(&|| caught.load(SeqCst) != 0);
    IS_IDLE.store(true, SeqCst);
    if let signal @ 1.. = caught.load(SeqCst) {
        low_level::emulate_default_handler(signal as i32)?;
    }
    Ok(result)
}

/// A handler would undo what `nohup` did. Only Linux tells without unsafe code; elsewhere a hang-up
/// is left alone unless there is a terminal, which under `nohup` there is not.
fn is_ignored(signal: i32) -> bool {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    match mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok()) {
        Some(mask) => mask >> (signal - 1) & 1 == 1,
        None => ![SIGINT, SIGTERM].contains(&signal) && !io::stderr().is_terminal(),
    }
}

/// Memory for a grid fails with an error. When it runs out in a lesser allocation, Rust says so and
/// aborts, which this turns into the same exit code.
pub(crate) fn exit_on_abort(code: u8) {
    _ = flag::register_conditional_shutdown(SIGABRT, code.into(), Arc::new(true.into()));
}
