//! What each engine costs on this grid.

use std::sync::Arc;
use std::time::{Duration, Instant};

use gridtime::Document;
use gridtime::gridtime_nostd::{Engine, Totals};

use super::run::solver_for;
use super::workspace::WorkspaceSizing;
use crate::model::Result;
use crate::model::editing::Editor;
use crate::model::job::{Job, Progress, Workers};

/// An engine that needs longer is stopped: scan can take hours on a large grid.
pub(crate) const TIME_LIMIT: Duration = Duration::from_secs(3);

/// A quick search is timed again and again for this long, and its best time is kept.
const REPEAT_FOR: Duration = Duration::from_millis(5);
const BUDGET: usize = 1 << 14;

#[derive(Clone, Debug)]
pub(crate) struct Cost {
    pub(crate) totals: Totals,
    pub(crate) time_taken: Duration,
}

#[derive(Default)]
pub(crate) struct Comparison {
    /// In the order of [`Self::engines`]; `None` for an engine that was stopped.
    costs: Vec<Option<Cost>>,
    job: Option<Job<Option<Cost>>>,
    pub(crate) workspace: WorkspaceSizing,
}

impl Comparison {
    /// Scan goes last, so that the table fills without waiting for it.
    fn engines() -> impl Iterator<Item = Engine> {
        let others = Engine::ALL.iter().copied().filter(|&engine| engine != Engine::Scan);
        others.chain([Engine::Scan])
    }

    /// `None` until measured; then `Some(None)` if the engine ran past [`TIME_LIMIT`].
    pub(crate) fn cost(&self, engine: Engine) -> Option<Option<&Cost>> {
        let (_, cost) = Self::engines().zip(&self.costs).find(|&(other, _)| other == engine)?;
        Some(cost.as_ref())
    }

    pub(crate) fn activity(&self) -> Option<(&'static str, f32)> {
        let done = self.costs.len() as f32 + self.job.as_ref()?.fraction();
        Some(("Comparing engines", done / Engine::ALL.len() as f32))
    }

    pub(crate) fn pause(&mut self) {
        if let Some(job) = self.job.take() {
            job.stop();
        }
    }

    pub(crate) fn forget(&mut self) {
        self.pause();
        self.costs.clear();
        self.workspace.forget();
    }

    pub(crate) fn update(&mut self, editor: &Editor, workers: &Workers) {
        if let Some(result) = self.job.as_ref().and_then(Job::poll) {
            self.costs.push(result.ok().flatten());
            self.job = None;
        }
        self.workspace.update(editor, workers);
        // One after the other, so that an engine is timed with the processor to itself.
        if self.job.is_none()
            && self.workspace.result.is_some()
            && editor.question().uses_engine()
            && let Some(engine) = Self::engines().nth(self.costs.len())
        {
            let document = Arc::clone(editor.document());
            self.job =
                Some(Job::spawn(workers, move |progress| measure(&document, engine, progress)));
        }
    }
}

fn measure(document: &Document, engine: Engine, progress: &Progress) -> Result<Option<Cost>> {
    let (began, mut time_taken) = (Instant::now(), Duration::MAX);
    while time_taken == Duration::MAX || began.elapsed() < REPEAT_FOR {
        let mut solver = solver_for(document, engine)?;
        let run_began = Instant::now();
        while !solver.step(document, BUDGET, |_| {})? {
            match began.elapsed().div_duration_f32(TIME_LIMIT) {
                spent @ ..1.0 => progress.check(spent)?,
                _ => return Ok(None),
            }
        }
        time_taken = time_taken.min(run_began.elapsed());
    }
    // Counting slows a search down, so it gets a run of its own.
    let (mut solver, mut totals) = (solver_for(document, engine)?, Totals::new());
    while !solver.step(document, BUDGET, |event| totals.record(&event))? {
        progress.check(1.0)?;
    }
    Ok(Some(Cost { totals, time_taken }))
}
