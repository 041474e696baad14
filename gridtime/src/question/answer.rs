//! The answer to a question, and the calls that run the solver to its end.

use std::ops::ControlFlow;

use gridtime_nostd::Pos;

use super::problem::Problem;
use crate::error::Result;
use crate::progress::{Progress, unwatched};
use crate::{Document, Question, Raster, Value};

/// The least time at which the goal can be reached, and how.
#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    pub(super) time: Value,
    pub(super) bottleneck: Pos,
    pub(super) route: Vec<Pos>,
    pub(super) profile: Vec<Value>,
    pub(super) arrivals: Vec<Value>,
    pub(super) tight_steps: usize,
}

impl Answer {
    /// The least time, or for a maximin query the greatest.
    pub fn time(&self) -> Value {
        self.time
    }

    /// The cell whose unlock time that is. Among equal cells it is the pass, and not one that could
    /// be walked round. With a step time, it is the last cell that the route waits for, or its start.
    pub fn bottleneck(&self) -> Pos {
        self.bottleneck
    }

    /// A route at that time, from a start to a goal, both included. It has the fewest steps, unless
    /// the question asked for the lowest or has a step time.
    pub fn route(&self) -> &[Pos] {
        &self.route
    }

    /// The time of each cell of the route, as the question sees it.
    pub fn profile(&self) -> &[Value] {
        &self.profile
    }

    /// With a [`step_time`](Question::step_time), when the route arrives at each of its cells. Otherwise
    /// it is empty.
    pub fn arrivals(&self) -> &[Value] {
        &self.arrivals
    }

    /// How many steps a robot takes from a start that is too tight, each gaining room, until it fits.
    pub fn tight_steps(&self) -> usize {
        self.tight_steps
    }

    /// Puts the way out of a tight start before the route.
    pub(super) fn after(mut self, way_out: &[Pos], surface: &Raster) -> Self {
        self.route.splice(..0, way_out.iter().copied());
        self.profile.splice(..0, way_out.iter().filter_map(|&pos| surface.beneath(pos)));
        Self { tight_steps: way_out.len(), ..self }
    }

    /// How far the time is from that of the route's first cell: a barrier's height, a pit's depth or
    /// a peak's prominence.
    pub fn rise(&self) -> Value {
        self.time.distance_to(self.profile[0])
    }
}

/// Answers a [`Question`], or a `Query` of the core. `None` means that walls forbid any route.
///
/// Fails if an end is outside the raster or on a wall.
pub fn solve(raster: &Raster, question: &(impl Into<Question> + Clone)) -> Result<Option<Answer>> {
    Problem::bare(raster, &question.clone().into()).solve(&mut Progress::new(&mut unwatched))
}

impl Document {
    /// Answers the document's question, while `progress` hears an estimate from 0 to 1 and can
    /// cancel. `None` means that walls forbid any route. Fails as [`check_ends`](Self::check_ends) does.
    pub fn solve(&self, progress: impl FnMut(f32) -> ControlFlow<()>) -> Result<Option<Answer>> {
        self.query.solve(self, progress)
    }
}

impl Question {
    /// As [`Document::solve`], but asks this question in place of the document's own.
    pub fn solve(
        &self,
        document: &Document,
        mut progress: impl FnMut(f32) -> ControlFlow<()>,
    ) -> Result<Option<Answer>> {
        Problem::of(document, self).solve(&mut Progress::new(&mut progress))
    }

    /// The answer's time alone, which takes a small part of the work.
    pub fn least_time(&self, document: &Document) -> Result<Option<Value>> {
        Problem::of(document, self).least_time()
    }
}
