//! The one way by which the command writes a file, so that none is lost or left half written.

use std::fs;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use same_file::Handle;

use crate::signals;
use crate::terminal::with_progress;

/// The files that a run writes, and those that it reads, which none of them may replace.
pub(crate) struct Guard {
    outputs: Vec<PathBuf>,
    inputs: Vec<Handle>,
    /// Whether the output may be the input, if that is a document.
    pub(crate) updates_document: bool,
}

impl Guard {
    /// Refuses a path that cannot be written, before any work is spent on it.
    pub(crate) fn of<'a>(outputs: impl IntoIterator<Item = &'a PathBuf>) -> Result<Self> {
        let outputs = Vec::from_iter(outputs.into_iter().filter(|path| !is_stream(path)).cloned());
        for path in &outputs {
            check_writable(path).with_context(|| path.display().to_string())?;
        }
        Ok(Self { outputs, inputs: Vec::new(), updates_document: false })
    }

    /// Fails if one of the outputs is this file. Standard input may be a file too.
    pub(crate) fn add_input(&mut self, path: &Path) -> Result<()> {
        self.inputs.extend(if is_stream(path) { Handle::stdin().ok() } else { handle(path) });
        self.outputs.iter().try_for_each(|output| self.check(output))
    }

    /// Fails if the file at `path` was read.
    pub(crate) fn check(&self, path: &Path) -> Result<()> {
        ensure!(
            handle(path).is_none_or(|output| !self.inputs.contains(&output)),
            "{}: this file is the input, and writing it would lose what it holds; choose another name",
            path.display()
        );
        Ok(())
    }

    /// Runs `write`, which replaces the file at `path`, one of the outputs.
    pub(crate) fn write<T>(
        &self,
        path: &Path,
        write: impl FnOnce(&mut dyn FnMut(f32) -> ControlFlow<()>) -> Result<T, gridtime::Error>,
    ) -> Result<T> {
        self.check(path)?;
        // A pipe needs no temporary file, and a write to it may wait for ever.
        if path.exists() && !path.is_file() {
            return Ok(with_progress("writing", write)?);
        }
        Ok(signals::deferred(|is_signalled| {
            with_progress("writing", |progress| {
                write(&mut |done| {
                    if is_signalled() { ControlFlow::Break(()) } else { progress(done) }
                })
            })
        })??)
    }
}

pub(crate) fn is_stream(path: &Path) -> bool {
    path == Path::new("-")
}

fn check_writable(path: &Path) -> Result<()> {
    if let Ok(old) = fs::metadata(path) {
        ensure!(!old.is_dir(), "this is a folder");
        ensure!(!old.permissions().readonly(), "the file is read-only");
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let folder = folder.unwrap_or(Path::new("."));
    ensure!(folder.is_dir(), "there is no folder {}", folder.display());
    Ok(())
}

/// What makes a regular file the same under any name. Opening a pipe would wait for its other end.
fn handle(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}
