//! Keeps the answer and the maps in step with the document, off the UI thread.

use std::borrow::Cow;
use std::sync::Arc;

use gridtime::gridtime_nostd::{Engine, Pos};
use gridtime::{Answer, Document, Raster, Value, Verdict};

use super::RouteDrawing;
use super::timeline::Stops;
use crate::model::Result;
use crate::model::editing::{Damage, Editor};
use crate::model::job::{INSTANT_CELLS, Jobs, Progress};

/// Up to this many cells, the answer follows a stroke as it is drawn; beyond, when it ends.
const LIVE_CELLS: usize = 1024 * 1024;

/// The rasters that can be shown and exported.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Layer {
    #[default]
    Cells,
    Arrival,
    /// How far a cell's arrival lies beyond its own value: the water over it, once it is reached.
    Depth,
}

impl Layer {
    /// What the layer's numbers are.
    pub(crate) fn name(self, document: &Document) -> String {
        let own = if document.query.clearance { "clearance" } else { &document.quantity.name };
        match (self, own) {
            (Self::Cells, "") => "unlock time".into(),
            (Self::Cells, name) => name.into(),
            (Self::Arrival, "") => "arrival time".into(),
            (Self::Arrival, name) => format!("arrival {name}"),
            (Self::Depth, _) => "depth".into(),
        }
    }
}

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

/// Holds results for the document as it is now, or none: [`Self::forget`] follows every change.
/// The answer comes first, and waits for nothing else.
#[derive(Default)]
pub(crate) struct BackgroundSolver {
    /// `None` while it is being worked out.
    pub(crate) outcome: Option<Outcome>,
    pub(crate) stops: Stops,
    /// The route from before the last edit, until there is a new outcome.
    pub(crate) outdated_drawing: Option<Arc<RouteDrawing>>,
    /// The cells as the question sees them, where those are not the document's own.
    surface: Option<Arc<Raster>>,
    arrivals: Option<Arc<Raster>>,
    depths: Option<Arc<Raster>>,
}

impl BackgroundSolver {
    pub(crate) fn solved(&self) -> Option<&Solved> {
        if let Some(Outcome::Solved(solved)) = &self.outcome { Some(solved) } else { None }
    }

    pub(crate) fn has_free_ends(&self) -> bool {
        !matches!(self.outcome, Some(Outcome::BadEnd(_) | Outcome::Failed(_)))
    }

    /// `None` until it has been worked out.
    pub(crate) fn layer(&self, layer: Layer) -> Option<&Arc<Raster>> {
        match layer {
            Layer::Cells => self.surface.as_ref(),
            Layer::Arrival => self.arrivals.as_ref(),
            Layer::Depth => self.depths.as_ref(),
        }
    }

    /// Where no cell has changed, the surface stays in view until there is a new one.
    pub(crate) fn forget(&mut self, damage: Damage) {
        let drawing = self.solved().map(|solved| Arc::clone(&solved.drawing));
        *self = Self {
            surface: self.surface.take().filter(|_| damage == Damage::Nothing),
            outdated_drawing: drawing.or(self.outdated_drawing.take()),
            ..Self::default()
        };
    }

    /// Starts what is missing, and collects what is ready.
    pub(crate) fn update(&mut self, editor: &Editor, layer: Layer, jobs: &mut Jobs) {
        let is_due = |limit| editor.size().cell_count() <= limit || !editor.is_mid_step();
        let question = editor.question();
        // Else the picture would flicker between the cells and the surface under a stroke.
        let lacks_surface =
            (question.clearance || question.good_enough.is_some()) && self.surface.is_none();
        if self.outcome.is_none()
            && is_due(if lacks_surface { INSTANT_CELLS } else { LIVE_CELLS })
            && let Some(result) = jobs.wait("Solving", editor.document(), solve)
        {
            let (outcome, surface) =
                result.unwrap_or_else(|cause| (Outcome::Failed(cause.to_string()), None));
            (self.outcome, self.surface, self.outdated_drawing) = (Some(outcome), surface, None);
            let answer = self.solved().map(|solved| &solved.answer);
            self.stops = match answer.zip(question.step_time) {
                Some((answer, step_time)) => Stops::along(answer.arrivals(), step_time),
                None => Stops::only(editor.objective(), answer.map(Answer::time)),
            };
        }
        let has_maps =
            self.outcome.is_some() && self.has_free_ends() && question.step_time.is_none();
        if has_maps
            && is_due(INSTANT_CELLS)
            && let Err(cause) = self.update_maps(editor.document(), layer, jobs)
        {
            self.outcome = Some(Outcome::Failed(cause.to_string()));
        }
    }

    fn update_maps(
        &mut self,
        document: &Arc<Document>,
        layer: Layer,
        jobs: &mut Jobs,
    ) -> Result<()> {
        if !self.stops.is_scanned {
            let (surface, answer) =
                (self.surface.clone(), self.solved().map(|it| it.answer.time()));
            let scan = move |document: &Document, progress: &Progress| {
                let cells = surface.as_deref().unwrap_or(&document.raster);
                Stops::of(cells, document.query.objective(), answer, progress)
            };
            if let Some(stops) = jobs.wait("Sorting times", document, scan) {
                self.stops = stops?;
            }
        }
        if self.arrivals.is_none() {
            let map = |document: &Document, progress: &Progress| {
                Ok(Arc::new(document.arrival_map(|fraction| progress.report(fraction))?))
            };
            self.arrivals = jobs.wait("Finding arrival times", document, map).transpose()?;
        }
        if let (Layer::Depth, None, Some(arrivals)) = (layer, &self.depths, self.arrivals.clone()) {
            let find =
                move |it: &Document, _: &Progress| Ok(Arc::new(it.depth_map(&arrivals)?.raster));
            self.depths = jobs.wait("Finding depths", document, find).transpose()?;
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

fn solve(document: &Document, progress: &Progress) -> Result<(Outcome, Option<Arc<Raster>>)> {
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
