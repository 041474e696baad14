//! One of the results that are worked out from the document.

use std::mem;
use std::sync::Arc;
use std::time::Duration;

use gridtime::Document;

use crate::model::Result;
use crate::model::editing::Editor;
use crate::model::job::{Job, Progress, Workers};

/// Up to this many cells, results are worth a moment's wait: they then show in the same frame as
/// the edit, and nothing flickers.
pub(super) const INSTANT_CELLS: usize = 128 * 128;
const MOMENT: Duration = Duration::from_millis(10);

#[derive(Default)]
pub(super) enum Stage<T> {
    #[default]
    Due,
    Running(Job<T>),
    Done,
}

impl<T: Send + 'static> Stage<T> {
    /// Starts the work if it is due, and gives its result once.
    pub(super) fn advance(
        &mut self,
        editor: &Editor,
        workers: &Workers,
        work: impl FnOnce(&Document, &Progress) -> Result<T> + Send + 'static,
    ) -> Option<Result<T>> {
        if let Self::Due = self {
            let document = Arc::clone(editor.document());
            *self = Self::Running(Job::spawn(workers, move |progress| work(&document, progress)));
        }
        let Self::Running(job) = self else { return None };
        let is_instant = editor.size().cell_count() <= INSTANT_CELLS;
        let result = job.wait(if is_instant { MOMENT } else { Duration::ZERO })?;
        *self = Self::Done;
        Some(result)
    }

    pub(super) fn pause(&mut self) {
        match mem::take(self) {
            Self::Running(job) => job.cancel(MOMENT),
            other => *self = other,
        }
    }

    pub(super) fn activity(&self, name: &'static str) -> Option<(&'static str, f32)> {
        if let Self::Running(job) = self { Some((name, job.fraction())) } else { None }
    }
}
