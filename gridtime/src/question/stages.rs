//! The core's searches, on a raster whose cell type is known only at run time.
//!
//! The plain question that nobody watches is compiled for each cell type. Every other search reads
//! the cells widened to 64 bits, which costs a little speed and spares most of the build's time.

use std::task::Poll;

use gridtime_nostd::{
    BottleneckSearch, CellSet, Engine, Event, LowestSearch, MultiQuery, MultiRoute, MultiSearch,
    Pos, Query, Search, Size, Step, Terrain, VecWorkspace,
};

use super::ends::Ends;
use super::problem::Problem;
use crate::error::Result;
use crate::grid::cell_type::with_type;
use crate::grid::raster::{Wide, with_wide_type};
use crate::{Answer, CellType, CellValue, Raster, RouteKind, Value};

pub(super) type Observer<'a> = &'a mut dyn FnMut(Event<Value>);

/// The time and the route.
pub(super) type Found = (Value, Vec<Pos>);

pub(super) trait Stage<R>: Send {
    /// `None` while there is more to do.
    fn step(&mut self, surface: &Raster, budget: usize, observer: Observer) -> Result<Option<R>>;
}

/// Which searches answer a question.
pub(super) struct Plan {
    pub(super) shape: (Size, CellType),
    /// For the search, and for the pass.
    queries: [MultiQuery<Ends, Ends>; 2],
    /// A route to a goal that is only a test takes two floods, and one from such a start takes one.
    is_backward: bool,
    /// If it is the whole question.
    plain: Option<Query>,
    route: RouteKind,
}

impl Plan {
    pub(super) fn new(problem: &Problem, surface: &Raster, starts: Ends, goals: Ends) -> Self {
        let question = problem.question;
        let plain = match (starts.listed(), goals.listed()) {
            (Some(&[start]), Some(&[goal])) if question.uses_engine() => {
                Some(question.rules().with_start(start).with_goal(goal))
            }
            _ => None,
        };
        let shape = (surface.size(), surface.cell_type());
        let facing = [starts.facing(&goals), goals.facing(&starts)];
        let is_backward = question.route == RouteKind::Shortest && facing[1].listed().is_none();
        let for_search = match question.route {
            RouteKind::Lowest => [starts, goals],
            _ if is_backward => [facing[1].clone(), facing[0].clone()],
            _ => facing.clone(),
        };
        let queries = [for_search, facing].map(|[starts, goals]| problem.query(starts, goals));
        Self { shape, queries, is_backward, plain, route: question.route }
    }

    pub(super) fn search(&self, is_watched: bool) -> Box<dyn Stage<Option<Found>>> {
        let (size, cell_type) = self.shape;
        if let Some(query) = self.plain.filter(|_| !is_watched) {
            return with_type!(cell_type, T => Box::new(Race::<T>::new(query, size)));
        }
        with_wide_type!(cell_type, T => match (self.plain, self.route) {
            (Some(query), _) => Box::new(Running::<T, _>::new(Search::new(query))),
            (_, RouteKind::Shortest) if !is_watched => Box::new(Running::<T, _>::new(Unwatched(MultiSearch::new(self.queries[0].clone())))),
            (_, RouteKind::Shortest) => Box::new(Running::<T, _>::new(MultiSearch::new(self.queries[0].clone()))),
            (_, RouteKind::Lowest) => Box::new(Running::<T, _>::new(LowestSearch::new(self.queries[0].clone()))),
        })
    }

    pub(super) fn pass(&self, (time, mut route): Found) -> Box<dyn Stage<Answer>> {
        if self.is_backward {
            route.reverse();
        }
        with_wide_type!(self.shape.1, T => {
            let search = BottleneckSearch::new(self.queries[1].clone(), T::from_value(time).unwrap_or_default());
            Box::new(Running::<T, _>::new((search, time, route)))
        })
    }
}

struct Running<T: CellValue, S> {
    search: S,
    workspace: VecWorkspace<T>,
}

impl<T: CellValue, S> Running<T, S> {
    fn new(search: S) -> Self {
        Self { search, workspace: VecWorkspace::new() }
    }
}

impl<T: CellValue> Running<T, Search<T>> {
    fn step_on(
        &mut self,
        terrain: &impl Terrain<Time = T>,
        budget: usize,
        observer: impl FnMut(Event<T>),
    ) -> Result<Option<Option<Found>>> {
        Ok(match self.search.step_with(terrain, &mut self.workspace, budget, observer)? {
            Step::Pending => None,
            Step::NoRoute => Some(None),
            Step::Solved(route) => Some(Some((route.time().into(), route.cells().collect()))),
        })
    }
}

impl<T: Wide> Stage<Option<Found>> for Running<T, Search<T>> {
    fn step(
        &mut self,
        surface: &Raster,
        budget: usize,
        observer: Observer,
    ) -> Result<Option<Option<Found>>> {
        self.step_on(&surface.widened(), budget, |event| observer(event.map(T::into)))
    }
}

macro_rules! multi_stages {
    ($($search:ident),*) => {$(
        impl<T: Wide> Stage<Option<Found>> for Running<T, $search<T, Ends, Ends>> {
            fn step(&mut self, surface: &Raster, budget: usize, observer: Observer) -> Result<Option<Option<Found>>> {
                let observer = |event: Event<T>| observer(event.map(T::into));
                let step = self.search.step_with(&surface.widened(), &mut self.workspace, budget, observer)?;
                Ok(found(step))
            }
        }
    )*};
}
multi_stages!(MultiSearch, LowestSearch);

/// Tells only of the time, since a call for each cell would slow the floods.
struct Unwatched<S>(S);

impl<T: Wide> Stage<Option<Found>> for Running<T, Unwatched<MultiSearch<T, Ends, Ends>>> {
    fn step(
        &mut self,
        surface: &Raster,
        budget: usize,
        observer: Observer,
    ) -> Result<Option<Option<Found>>> {
        let observer = |event: Event<T>| {
            if let Event::Routing { .. } = event {
                observer(event.map(T::into));
            }
        };
        let Self { search: Unwatched(search), workspace } = self;
        Ok(found(search.step_with(&surface.widened(), workspace, budget, observer)?))
    }
}

fn found<T: Wide>(step: Poll<Option<MultiRoute<T>>>) -> Option<Option<Found>> {
    ready(step).map(|route| route.map(|route| (route.time().into(), route.cells().collect())))
}

impl<T: Wide> Stage<Answer> for Running<T, (BottleneckSearch<T, Ends, Ends>, Value, Vec<Pos>)> {
    fn step(&mut self, surface: &Raster, budget: usize, _: Observer) -> Result<Option<Answer>> {
        let ((search, time, route), terrain) = (&mut self.search, surface.widened::<T>());
        let step = search.step(&terrain, route.iter().copied(), &mut self.workspace, budget)?;
        Ok(ready(step).map(|bottleneck| Answer {
            time: *time,
            bottleneck,
            profile: route
                .iter()
                .map(|&pos| terrain.unlock_time(pos).unwrap_or_default().into())
                .collect(),
            route: std::mem::take(route),
        }))
    }
}

fn ready<R>(step: Poll<R>) -> Option<R> {
    if let Poll::Ready(result) = step { Some(result) } else { None }
}

/// The contour engine's units of work for each of the heap's. They cost about a third as much.
const CONTOUR_SHARE: usize = 4;
/// The heap's first turn.
const HEAP_TURN: usize = 32;
/// The contour engine's lead, for each step between the ends.
const LEAD_A_STEP: usize = 8;

/// The plain search. A probe of the contour engine may cross the whole grid where the heap would
/// open a few cells, so the heap gets a share of the work, and the first to know the time goes on.
struct Race<T: CellValue> {
    leader: Running<T, Search<T>>,
    rival: Option<Running<T, Search<T>>>,
    /// What the leader may do before the rival's next turn.
    lead: usize,
    heap_turn: usize,
}

impl<T: CellValue> Race<T> {
    fn new(query: Query, size: Size) -> Self {
        let running = |query| Running::new(Search::new(query));
        let rival =
            (query.engine() == Engine::Contour).then(|| running(query.with_engine(Engine::Heap)));
        // A heap cannot be done before it has cleared its marks and gone from end to end.
        let (start, goal) = (query.start(), query.goal(size));
        let apart = start.row.abs_diff(goal.row) + start.col.abs_diff(goal.col);
        let lead = size.cell_count() / 256 + LEAD_A_STEP * apart + HEAP_TURN;
        Self { leader: running(query), rival, lead, heap_turn: HEAP_TURN }
    }
}

impl<T: CellValue> Stage<Option<Found>> for Race<T> {
    fn step(
        &mut self,
        surface: &Raster,
        mut budget: usize,
        observer: Observer,
    ) -> Result<Option<Option<Found>>> {
        let terrain = surface.terrain::<T>();
        while budget > 0 {
            let (running, turn) = match &mut self.rival {
                Some(rival) if self.lead == 0 => (rival, self.heap_turn),
                Some(_) => (&mut self.leader, self.lead.min(budget)),
                None => (&mut self.leader, budget),
            };
            let mut known = None;
            let step = running.step_on(&terrain, turn, |event| {
                if let Event::Routing { .. } = event {
                    known = Some(event);
                }
            })?;
            if step.is_some() {
                return Ok(step);
            }
            budget = budget.saturating_sub(turn);
            if let Some(event) = known {
                observer(event.map(T::into));
                if let Some(rival) = self.rival.take().filter(|_| self.lead == 0) {
                    self.leader = rival;
                }
            } else if self.lead == 0 {
                // Turns grow, so that changing over costs next to nothing.
                self.heap_turn = (self.heap_turn + self.heap_turn / 4).min(4096);
                self.lead = CONTOUR_SHARE * self.heap_turn;
            } else {
                self.lead = self.lead.saturating_sub(turn);
            }
        }
        Ok(None)
    }
}
