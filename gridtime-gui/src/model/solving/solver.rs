//! Keeps the answer and the arrival map in step with the document, off the UI thread.

use std::sync::Arc;
use std::time::Duration;

use gridtime::gridtime_nostd::{End, Engine, Origin, Pos};
use gridtime::{Answer, Document, Raster};

use super::RouteDrawing;
use super::stops::Stops;
use crate::model::Failure;
use crate::model::editing::Editor;
use crate::model::job::{Job, Progress, Waker};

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

/// Holds results for the document as it is now, or none: [`Self::forget`] comes before every change.
#[derive(Default)]
pub(crate) struct BackgroundSolver {
    outcome: Option<Outcome>,
    stops: Stops,
    arrivals: Option<Raster>,
    solving: Option<Job<(Outcome, Stops)>>,
    mapping: Option<Job<Raster>>,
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
        let solving = self.solving.as_ref().map(|job| ("Solving", job.fraction()));
        solving
            .or_else(|| self.mapping.as_ref().map(|job| ("Finding arrival times", job.fraction())))
    }

    /// Stops the threads, so that the document can be written without being copied. What they
    /// had not finished is taken up again by [`Self::update`].
    pub(crate) fn pause(&mut self) {
        if let Some(job) = self.solving.take() {
            job.stop();
        }
        if let Some(job) = self.mapping.take() {
            job.stop();
        }
    }

    pub(crate) fn forget(&mut self) {
        self.pause();
        if let Some(Outcome::Solved(solved)) = self.outcome.take() {
            self.outdated_drawing = Some(solved.drawing);
        }
        self.stops = Stops::default();
        self.arrivals = None;
    }

    /// Starts what is missing, and collects what is ready.
    pub(crate) fn update(&mut self, editor: &Editor, waker: &Waker) {
        let cells = editor.size().cell_count();
        let is_due = |limit| cells <= limit || !editor.is_mid_step();
        let patience = if cells <= INSTANT_CELLS { MOMENT } else { Duration::ZERO };

        if self.outcome.is_none() && is_due(LIVE_CELLS) {
            let job = self.solving.get_or_insert_with(|| {
                let document = Arc::clone(editor.document());
                Job::spawn(waker, move |progress| solve(&document, progress))
            });
            if let Some(result) = job.wait(patience) {
                let (outcome, stops) = result
                    .unwrap_or_else(|cause| (Outcome::Failed(cause.to_string()), Stops::default()));
                (self.outcome, self.stops) = (Some(outcome), stops);
                (self.solving, self.outdated_drawing) = (None, None);
            }
        }

        let has_flood = matches!(self.outcome, Some(Outcome::Solved(_) | Outcome::NoRoute));
        if has_flood && self.arrivals.is_none() && is_due(INSTANT_CELLS) {
            let job = self.mapping.get_or_insert_with(|| {
                let document = Arc::clone(editor.document());
                Job::spawn(waker, move |progress| {
                    let report = |fraction| progress.report(fraction);
                    Ok(gridtime::arrival_map_with(
                        &document.raster,
                        &document.query,
                        Origin::Start,
                        report,
                    )?)
                })
            });
            if let Some(result) = job.wait(patience) {
                self.mapping = None;
                self.maps_made += 1;
                match result {
                    Ok(arrivals) => self.arrivals = Some(arrivals),
                    Err(cause) => self.outcome = Some(Outcome::Failed(cause.to_string())),
                }
            }
        }
    }
}

fn solve(document: &Document, progress: &Progress) -> Result<(Outcome, Stops), Failure> {
    let (raster, query) = (&document.raster, document.query.with_engine(Engine::Contour));
    for (end, pos) in [(End::Start, query.start()), (End::Goal, query.goal(raster.size()))] {
        if raster.get(pos).is_none() {
            return Ok((Outcome::OnWall(end, pos), Stops::default()));
        }
    }
    let answer = gridtime::solve_with(raster, &query, |fraction| progress.report(fraction))?;
    let stops = Stops::of(raster, query.objective(), answer.as_ref().map(Answer::time), progress)?;
    let outcome = answer.map_or(Outcome::NoRoute, |answer| {
        let drawing = Arc::new(RouteDrawing::of(answer.route(), raster, query.objective()));
        Outcome::Solved(Solved { answer, drawing })
    });
    Ok((outcome, stops))
}
