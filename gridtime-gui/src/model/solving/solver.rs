//! Keeps the answer and the maps in step with the document, off the UI thread.

use std::borrow::Cow;
use std::sync::Arc;

use gridtime::gridtime_nostd::{Engine, Pos};
use gridtime::{Answer, Document, Raster, Value, Verdict};

use super::RouteDrawing;
use super::layer::Layer;
use super::stage::{INSTANT_CELLS, Stage};
use super::stops::Stops;
use crate::model::Result;
use crate::model::editing::{Damage, Editor};
use crate::model::job::{Progress, Workers};

/// Up to this many cells, the answer follows a stroke as it is drawn; beyond, when it ends.
const LIVE_CELLS: usize = 1024 * 1024;

pub(crate) struct Solved {
    pub(crate) answer: Answer,
    pub(crate) drawing: Arc<RouteDrawing>,
}

pub(crate) enum Outcome {
    Solved(Solved),
    NoRoute,
    /// There is a route only for a narrower robot.
    TooWide {
        widest: Value,
        tightest: Pos,
    },
    /// Why the library refuses a start or a goal.
    BadEnd(String),
    Failed(String),
}

/// The cells as the question sees them, where those are not the document's own.
type Surface = Option<Arc<Raster>>;

/// Holds results for the document as it is now, or none: [`Self::forget`] follows every change.
/// The answer comes first, and waits for nothing else.
#[derive(Default)]
pub(crate) struct BackgroundSolver {
    outcome: Option<Outcome>,
    surface: Surface,
    stops: Stops,
    arrivals: Option<Arc<Raster>>,
    depths: Option<Raster>,
    solving: Stage<(Outcome, Surface)>,
    scanning: Stage<Stops>,
    mapping: Stage<Raster>,
    finding_depths: Stage<Raster>,
    outdated_drawing: Option<Arc<RouteDrawing>>,
    surfaces_made: u64,
    /// Tells one arrival map from the next.
    pub(crate) maps_made: u64,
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
        self.arrivals.as_deref()
    }

    /// A layer that has been worked out, and a number that tells it from the next one.
    pub(crate) fn layer(&self, layer: Layer) -> Option<(&Raster, u64)> {
        match layer {
            Layer::Cells => Some((self.surface.as_deref()?, self.surfaces_made)),
            Layer::Arrival => Some((self.arrivals()?, self.maps_made)),
            Layer::Depth => Some((self.depths.as_ref()?, self.maps_made)),
        }
    }

    /// The route from before the last edit, until there is a new outcome.
    pub(crate) fn outdated_drawing(&self) -> Option<&RouteDrawing> {
        self.outdated_drawing.as_deref()
    }

    pub(crate) fn activity(&self) -> Option<(&'static str, f32)> {
        (self.solving.activity("Solving"))
            .or(self.mapping.activity("Finding arrival times"))
            .or(self.finding_depths.activity("Finding depths"))
            .or(self.scanning.activity("Sorting times"))
    }

    /// Stops the threads, so that the document can be written without being copied. What they
    /// had not finished is taken up again by [`Self::update`].
    pub(crate) fn pause(&mut self) {
        self.solving.pause();
        self.scanning.pause();
        self.mapping.pause();
        self.finding_depths.pause();
    }

    /// Where no cell has changed, the surface stays in view until there is a new one.
    pub(crate) fn forget(&mut self, damage: Damage) {
        self.pause();
        let drawing = self.solved().map(|solved| Arc::clone(&solved.drawing));
        *self = Self {
            surface: self.surface.take().filter(|_| damage == Damage::Nothing),
            outdated_drawing: drawing.or(self.outdated_drawing.take()),
            surfaces_made: self.surfaces_made,
            maps_made: self.maps_made,
            ..Self::default()
        };
    }

    /// Starts what is missing, and collects what is ready.
    pub(crate) fn update(&mut self, editor: &Editor, layer: Layer, workers: &Workers) {
        let is_due = |limit| editor.size().cell_count() <= limit || !editor.is_mid_step();
        let question = editor.question();
        // Else the picture would flicker between the cells and the surface under a stroke.
        let lacks_surface =
            (question.clearance || question.good_enough.is_some()) && self.surface.is_none();
        if is_due(if lacks_surface { INSTANT_CELLS } else { LIVE_CELLS })
            && let Some(result) = self.solving.advance(editor, workers, solve)
        {
            let (outcome, surface) =
                result.unwrap_or_else(|cause| (Outcome::Failed(cause.to_string()), None));
            (self.outcome, self.surface, self.outdated_drawing) = (Some(outcome), surface, None);
            self.surfaces_made += 1;
            let answer = self.solved().map(|solved| &solved.answer);
            self.stops = match answer.zip(question.step_time) {
                Some((answer, step_time)) => Stops::along(answer.arrivals(), step_time),
                None => Stops::only(editor.objective(), answer.map(Answer::time)),
            };
        }
        if matches!(
            self.outcome,
            Some(Outcome::Solved(_) | Outcome::NoRoute | Outcome::TooWide { .. })
        ) && is_due(INSTANT_CELLS)
            && question.step_time.is_none()
            && let Err(cause) = self.update_maps(editor, layer, workers)
        {
            self.outcome = Some(Outcome::Failed(cause.to_string()));
        }
    }

    fn update_maps(&mut self, editor: &Editor, layer: Layer, workers: &Workers) -> Result<()> {
        let (surface, objective) = (self.surface.clone(), editor.objective());
        let answer = self.solved().map(|solved| solved.answer.time());
        let scan = move |document: &Document, progress: &Progress| {
            Stops::of(surface.as_deref().unwrap_or(&document.raster), objective, answer, progress)
        };
        if let Some(stops) = self.scanning.advance(editor, workers, scan) {
            self.stops = stops?;
        }
        let map = |document: &Document, progress: &Progress| {
            Ok(document.arrival_map(|fraction| progress.report(fraction))?)
        };
        if let Some(arrivals) = self.mapping.advance(editor, workers, map) {
            self.arrivals = Some(Arc::new(arrivals?));
            self.maps_made += 1;
        }
        if let (Layer::Depth, Some(arrivals)) = (layer, self.arrivals.clone()) {
            let find =
                move |document: &Document, _: &Progress| Ok(document.depth_map(&arrivals)?.raster);
            if let Some(depths) = self.finding_depths.advance(editor, workers, find) {
                self.depths = Some(depths?);
            }
        }
        Ok(())
    }
}

/// By the fastest engine, whichever the document names: they all give the same time.
pub(crate) fn answer(document: &Document, progress: &Progress) -> Result<Option<Answer>> {
    let mut question = document.query.clone();
    question.engine = Engine::Auto;
    Ok(question.solve(document, |fraction| progress.report(fraction))?)
}

fn solve(document: &Document, progress: &Progress) -> Result<(Outcome, Surface)> {
    let surface = document.surface()?;
    let outcome = match answer(document, progress) {
        Ok(None) => match document.query.verdict(document, None)? {
            Some(Verdict::TooWide { widest, tightest }) => Outcome::TooWide { widest, tightest },
            _ => Outcome::NoRoute,
        },
        Ok(Some(answer)) => {
            Outcome::Solved(Solved { drawing: Arc::new(RouteDrawing::of(&answer)), answer })
        }
        Err(cause) => {
            progress.check(1.0)?;
            let bad_end = document.check_ends().err().ok_or(cause)?;
            Outcome::BadEnd(bad_end.to_string())
        }
    };
    Ok((outcome, if let Cow::Owned(surface) = surface { Some(Arc::new(surface)) } else { None }))
}
