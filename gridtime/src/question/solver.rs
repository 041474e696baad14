//! The one solver: it checks a question, finds its ends, and steps the core.

use std::borrow::Cow;
use std::{fmt, mem};

use gridtime_nostd::{CellSet, End, Event, Pos, Step};

use super::ends::Ends;
use super::free_space::FreeSpace;
use super::problem::Problem;
use super::stages::{self, Observer, PassStage, Stage};
use crate::error::{Error, Result};
use crate::progress::{Progress, SEARCH_BUDGET};
use crate::{Answer, Document, Question, Raster, RouteKind, Value};

/// A step this short overshoots the moment that the time is known by little.
const BUDGET_FOR_THE_TIME: usize = 128;

/// [`Question::solve`], a bounded amount of work at a time, and telling of each thing that it does.
///
/// It borrows nothing, so it can be stored anywhere. Give every step the document that it was made for.
///
/// ```
/// use gridtime::Solver;
/// use gridtime::gridtime_nostd::Totals;
///
/// let document = gridtime::parse_text("0,2\n1,3")?.document;
/// let (mut solver, mut totals) = (Solver::new(&document, &document.query)?, Totals::new());
/// while !solver.step(&document, 1, |event| totals.record(&event))? {}
/// assert_eq!(solver.answer().map(|answer| answer.time()), Some(3.into()));
/// assert!(totals.cells_read() >= 3);
/// # Ok::<(), gridtime::Error>(())
/// ```
pub struct Solver {
    /// Unless the question sees the raster as it is.
    surface: Option<Raster>,
    /// The tight cells by which a robot gets to where the search starts.
    way_out: Vec<Pos>,
    plan: stages::Plan,
    state: State,
}

enum State {
    /// With the least time, once that is known.
    Searching(Stage, Option<Value>),
    FindingPass(Option<PassStage>, Answer),
    Finished(Option<Answer>),
}

impl Solver {
    /// A solver that has not begun. Fails as [`Document::check_ends`] does.
    pub fn new(document: &Document, question: &Question) -> Result<Self> {
        Problem::of(document, question).solver::<true>()
    }

    /// Does about `budget` units of work, and returns whether it has finished.
    pub fn step(
        &mut self,
        document: &Document,
        budget: usize,
        mut observer: impl FnMut(Event<Value>),
    ) -> Result<bool> {
        self.advance(&document.raster, budget, &mut observer)
    }

    /// `None` until it has finished, and then if walls forbid any route.
    pub fn answer(&self) -> Option<&Answer> {
        if let State::Finished(answer) = &self.state { answer.as_ref() } else { None }
    }

    fn advance(&mut self, raster: &Raster, budget: usize, observer: Observer) -> Result<bool> {
        let surface = self.surface.as_ref().unwrap_or(raster);
        if (surface.size(), surface.cell_type()) != self.plan.shape {
            return Err(Error::from(gridtime_nostd::Error::TerrainChanged));
        }
        if let State::Searching(stage, time) = &mut self.state {
            self.state = match stage(surface, budget, observer, time)
                .map_err(Error::in_growing_workspace)?
            {
                Step::Pending => return Ok(false),
                Step::NoRoute => State::Finished(None),
                Step::Solved(mut answer) => State::FindingPass(self.plan.pass(&mut answer), answer),
            };
        }
        if let State::FindingPass(Some(stage), answer) = &mut self.state {
            match stage(surface, &answer.route, budget.max(SEARCH_BUDGET))
                .map_err(Error::in_growing_workspace)?
            {
                Step::Solved(pass) => answer.bottleneck = pass,
                _ => return Ok(false),
            }
        }
        self.state = match mem::replace(&mut self.state, State::Finished(None)) {
            State::FindingPass(_, answer) => {
                State::Finished(Some(answer.after(&self.way_out, surface)))
            }
            finished => finished,
        };
        Ok(true)
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("answer", &self.answer()).finish_non_exhaustive()
    }
}

impl Problem<'_, '_> {
    fn solver<const WATCHED: bool>(&self) -> Result<Solver> {
        self.question.check_step_time()?;
        let (surface, starts, goals, way_out) = if self.question.radius().is_some() {
            let FreeSpace { raster, starts, goals, way_out } = self.free_space()?;
            let ends = |cells| Ends::of_cells(self.raster.size(), cells);
            (Cow::Owned(raster), ends(starts)?, ends(goals)?, way_out)
        } else {
            let (starts, goals) = (self.ends(End::Start)?, self.ends(End::Goal)?);
            (self.surface()?, starts, goals, Vec::new())
        };
        let has_ends = starts.listed() != Some(&[]) && goals.listed() != Some(&[]);
        let plan = stages::Plan::new(self, &surface, starts, goals);
        let state = if has_ends {
            State::Searching(plan.search::<WATCHED>(&surface), None)
        } else {
            State::Finished(None)
        };
        let surface = if let Cow::Owned(surface) = surface { Some(surface) } else { None };
        Ok(Solver { surface, way_out, plan, state })
    }

    pub(super) fn solve(&self, progress: &mut Progress) -> Result<Option<Answer>> {
        let (mut solver, mut work) = (self.solver::<false>()?, 0.0);
        loop {
            // No engine knows how much is left, so this nears 1 and never gets there.
            progress.report(work / (work + self.raster.size().cell_count() as f32))?;
            solver.advance(self.raster, SEARCH_BUDGET, &mut |_| {})?;
            if let State::Finished(answer) = solver.state {
                return Ok(answer);
            }
            work += SEARCH_BUDGET as f32;
        }
    }

    pub(super) fn least_time(&self) -> Result<Option<Value>> {
        // The lowest route has the same time, and takes far longer to find.
        self.question.check_step_time()?;
        let question = &Question { route: RouteKind::Shortest, ..self.question.clone() };
        let mut solver = Problem { question, ..*self }.solver::<false>()?;
        loop {
            solver.advance(self.raster, BUDGET_FOR_THE_TIME, &mut |_| {})?;
            let time = match &solver.state {
                State::Searching(_, time) => *time,
                State::FindingPass(_, answer) => Some(answer.time),
                State::Finished(answer) => return Ok(answer.as_ref().map(Answer::time)),
            };
            if time.is_some() {
                return Ok(time);
            }
        }
    }
}
