//! Keeps the answer and the arrival map in step with the document, off the UI thread.

use std::mem;
use std::sync::Arc;
use std::time::Duration;

use gridtime::gridtime_nostd::{End, Engine, Origin, Pos};
use gridtime::{Answer, Document, Raster};

use super::RouteDrawing;
use super::stops::Stops;
use crate::model::Failure;
use crate::model::editing::Editor;
use crate::model::job::{Job, Progress, Workers};

/// Up to this many cells, results are worth a moment's wait: they then show in the same frame as
/// the edit, and nothing flickers.
const INSTANT_CELLS: usize = 128 * 128;
const MOMENT: Duration = Duration::from_millis(10);

/// Up to this many cells, the answer follows a stroke as it is drawn; beyond, when it ends.
const LIVE_CELLS: usize = 1024 * 1024;

pub(crate) struct Solved {
    pub(crate) answer: Answer,
    pub(crate) drawing: Arc<RouteDrawing>,
}

pub(crate) enum Outcome {
    Solved(Solved),
    NoRoute,
    OnWall(End, Pos),
    Failed(String),
}

/// One result, from the moment that it is asked for.
#[derive(Default)]
enum Stage<T> {
    #[default]
    Due,
    Running(Job<T>),
    Done,
}

impl<T: Send + 'static> Stage<T> {
    /// Starts the work if it is due, and gives its result once.
    fn advance(
        &mut self,
        editor: &Editor,
        workers: &Workers,
        work: impl FnOnce(&Document, &Progress) -> Result<T, Failure> + Send + 'static,
    ) -> Option<Result<T, Failure>> {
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

    fn pause(&mut self) {
        match mem::take(self) {
            Self::Running(job) => job.stop(),
            other => *self = other,
        }
    }

    fn activity(&self, name: &'static str) -> Option<(&'static str, f32)> {
        if let Self::Running(job) = self { Some((name, job.fraction())) } else { None }
    }
}

/// Holds results for the document as it is now, or none: [`Self::forget`] follows every change.
/// The answer comes first, and waits for nothing else.
#[derive(Default)]
pub(crate) struct BackgroundSolver {
    outcome: Option<Outcome>,
    stops: Stops,
    arrivals: Option<Raster>,
    solving: Stage<Outcome>,
    scanning: Stage<Stops>,
    mapping: Stage<Raster>,
    outdated_drawing: Option<Arc<RouteDrawing>>,
    maps_made: u64,
}

impl BackgroundSolver {
    /// `None` while it is being worked out.
    pub(crate) fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }

    pub(crate) fn solved(&self) -> Option<&Solved> {
        match &self.outcome {
            Some(Outcome::Solved(solved)) => Some(solved),
            _ => None,
        }
    }

    pub(crate) fn stops(&self) -> &Stops {
        &self.stops
    }

    pub(crate) fn arrivals(&self) -> Option<&Raster> {
        self.arrivals.as_ref()
    }

    /// Tells one arrival map from the next.
    pub(crate) fn maps_made(&self) -> u64 {
        self.maps_made
    }

    /// The route from before the last edit, until there is a new outcome.
    pub(crate) fn outdated_drawing(&self) -> Option<&RouteDrawing> {
        self.outdated_drawing.as_deref()
    }

    pub(crate) fn activity(&self) -> Option<(&'static str, f32)> {
        let later = self.mapping.activity("Finding arrival times");
        self.solving.activity("Solving").or(later).or(self.scanning.activity("Sorting times"))
    }

    /// Stops the threads, so that the document can be written without being copied. What they
    /// had not finished is taken up again by [`Self::update`].
    pub(crate) fn pause(&mut self) {
        self.solving.pause();
        self.scanning.pause();
        self.mapping.pause();
    }

    pub(crate) fn forget(&mut self) {
        self.pause();
        let drawing = self.solved().map(|solved| Arc::clone(&solved.drawing));
        let outdated_drawing = drawing.or(self.outdated_drawing.take());
        *self = Self { outdated_drawing, maps_made: self.maps_made, ..Self::default() };
    }

    /// Starts what is missing, and collects what is ready.
    pub(crate) fn update(&mut self, editor: &Editor, workers: &Workers) {
        let is_due = |limit| editor.size().cell_count() <= limit || !editor.is_mid_step();
        let objective = editor.query().objective();
        let failed = |cause: Failure| Outcome::Failed(cause.to_string());
        if is_due(LIVE_CELLS)
            && let Some(outcome) = self.solving.advance(editor, workers, solve)
        {
            (self.outcome, self.outdated_drawing) = (Some(outcome.unwrap_or_else(failed)), None);
            self.stops = Stops::only(objective, self.solved().map(|solved| solved.answer.time()));
        }
        if !matches!(self.outcome, Some(Outcome::Solved(_) | Outcome::NoRoute))
            || !is_due(INSTANT_CELLS)
        {
            return;
        }
        let answer = self.solved().map(|solved| solved.answer.time());
        let scan = move |document: &Document, progress: &Progress| {
            Stops::of(&document.raster, objective, answer, progress)
        };
        if let Some(Ok(stops)) = self.scanning.advance(editor, workers, scan) {
            self.stops = stops;
        }
        if let Some(arrivals) = self.mapping.advance(editor, workers, map) {
            self.maps_made += 1;
            match arrivals {
                Ok(arrivals) => self.arrivals = Some(arrivals),
                Err(cause) => self.outcome = Some(failed(cause)),
            }
        }
    }
}

fn solve(document: &Document, progress: &Progress) -> Result<Outcome, Failure> {
    let (raster, query) = (&document.raster, document.query.with_engine(Engine::Contour));
    for (end, pos) in [(End::Start, query.start()), (End::Goal, query.goal(raster.size()))] {
        if raster.get(pos).is_none() {
            return Ok(Outcome::OnWall(end, pos));
        }
    }
    let answer = gridtime::solve_with(raster, &query, |fraction| progress.report(fraction))?;
    Ok(answer.map_or(Outcome::NoRoute, |answer| {
        let drawing = Arc::new(RouteDrawing::of(answer.route(), raster, query.objective()));
        Outcome::Solved(Solved { answer, drawing })
    }))
}

fn map(document: &Document, progress: &Progress) -> Result<Raster, Failure> {
    let report = |fraction| progress.report(fraction);
    Ok(gridtime::arrival_map_with(&document.raster, &document.query, Origin::Start, report)?)
}
