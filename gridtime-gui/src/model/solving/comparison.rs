//! What each engine costs on this grid, and the memory that firmware would need for it.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use gridtime::gridtime_nostd::{Engine, Totals};
use gridtime::{Document, ExportedWorkspace};

use super::run::solver_for;
use crate::model::Result;
use crate::model::job::{Jobs, Progress};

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
    /// Those that have been measured, with `None` for one that ran past [`TIME_LIMIT`].
    pub(crate) costs: HashMap<Engine, Option<Cost>>,
    /// `None` until it is known; then the workspace that an export declares, or why there is none.
    pub(crate) workspace: Option<Result<ExportedWorkspace>>,
}

impl Comparison {
    /// One job after the other, so that an engine is timed with the processor to itself.
    pub(crate) fn update(&mut self, document: &Arc<Document>, jobs: &mut Jobs) {
        if self.workspace.is_none() {
            let size = |document: &Document, _: &Progress| Ok(ExportedWorkspace::of(document)?);
            self.workspace = jobs.poll("Sizing the workspace", document, size);
        }
        if self.workspace.is_none() || !document.query.uses_engine() {
            return;
        }
        let mut engines = Engine::ALL.to_vec();
        engines.retain(|engine| !self.costs.contains_key(engine));
        // Scan goes last, so that the table fills without waiting for it.
        engines.sort_by_key(|&engine| engine == Engine::Scan);
        for engine in engines {
            let work =
                move |document: &Document, progress: &Progress| measure(document, engine, progress);
            let Some(cost) = jobs.poll("Comparing engines", document, work) else { return };
            self.costs.insert(engine, cost.ok().flatten());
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
