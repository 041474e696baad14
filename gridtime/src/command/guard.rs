//! The one way by which the command writes a file, so that none is lost or left half written.

use std::fs;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

use anyhow::{Result, ensure};
use gridtime::{Document, Format, Opened};
use same_file::Handle;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

use crate::terminal::with_progress;

/// The files that were read, which no output may replace.
#[derive(Default)]
pub(crate) struct Guard {
    /// The file that holds the grid. Standard input may be one too.
    input: Option<Handle>,
    /// The input's format, if writing that format again keeps all that the input holds.
    lossless: Option<Format>,
    others: Vec<PathBuf>,
}

impl Guard {
    /// Guards the file at `path`, or with no path the one behind standard input.
    pub(crate) fn new(path: Option<&Path>, opened: &Opened) -> Self {
        let is_lossless = match opened.format {
            Format::Document => true,
            // Whatever these hold beside the grid is told in a note. An image may hold much more.
            Format::Json | Format::Csv | Format::EsriAscii | Format::Npy => opened.notes.is_empty(),
            _ => false,
        };
        Self {
            input: path.map_or_else(|| Handle::stdin().ok(), handle),
            lossless: is_lossless.then_some(opened.format),
            others: opened.companions.clone(),
        }
    }

    /// Lets `document`, which has the input's cells, replace the input if that loses nothing.
    pub(crate) fn allow_copy(&mut self, document: &Document, format: Format, path: &Path) {
        let is_unchanged = || {
            let mut bytes = Vec::new();
            gridtime::write(document, &mut bytes, format, |_| ControlFlow::Continue(())).is_ok()
                && fs::read(path).is_ok_and(|old| old == bytes)
        };
        if self.input.is_some()
            && self.input == handle(path)
            && (self.lossless == Some(format) || is_unchanged())
        {
            self.input = None;
        }
    }

    /// Runs `write`, which replaces the file at `path`, unless that file was read.
    pub(crate) fn write<T>(
        &self,
        path: &Path,
        write: impl FnOnce(&mut dyn FnMut(f32) -> ControlFlow<()>) -> Result<T, gridtime::Error>,
    ) -> Result<T> {
        let output = handle(path);
        let was_read =
            output == self.input || self.others.iter().any(|other| handle(other) == output);
        ensure!(
            output.is_none() || !was_read,
            "{}: this file is the input, and writing it would lose what it holds; choose another name",
            path.display()
        );
        // A pipe needs no temporary file, and a write to it may wait for ever.
        if output.is_none() && path.exists() {
            return Ok(with_progress("writing", write)?);
        }
        Ok(deferring_signals(|is_signalled| {
            with_progress("writing", |progress| {
                write(&mut |done| {
                    if is_signalled() { ControlFlow::Break(()) } else { progress(done) }
                })
            })
        })??)
    }
}

/// What makes a regular file the same under any name. Opening a pipe would wait for its other end.
fn handle(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

/// Holds Ctrl+C back until `work` has seen it and has removed its temporary file.
fn deferring_signals<T>(work: impl FnOnce(&dyn Fn() -> bool) -> T) -> Result<T> {
    // A handler cannot be taken off again, so between writes it acts as the default one does.
    static IS_IDLE: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
    let caught = Arc::new(AtomicUsize::new(0));
    IS_IDLE.store(false, SeqCst);
    for signal in [SIGINT, SIGTERM] {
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
