//! The core's searches, on a raster whose cell type is known only at run time.
//!
//! The race, which answers the usual question, is compiled for each cell type. Every other search
//! reads the cells widened to 64 bits, which costs a little speed and spares much of the build's time.

use std::task::Poll;

use gridtime_nostd::{
    BottleneckSearch, CellSet, Engine, Event, GridView, LowestSearch, MultiQuery, MultiRoute,
    MultiSearch, Pos, Query, Race, Search, Size, Step, Terrain, VecWorkspace,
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

    /// The least time, once that is known.
    fn time(&self) -> Option<Value>;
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

    pub(super) fn search<const WATCHED: bool>(&self) -> Box<dyn Stage<Option<Found>>> {
        let (cell_type, multi) = (self.shape.1, || self.queries[0].clone());
        if let Some(query) =
            self.plain.filter(|query| !WATCHED && query.engine() == Engine::Contour)
        {
            return with_type!(cell_type, T => Box::new(Race::<T>::new(query)));
        }
        with_wide_type!(cell_type, T => match (self.plain, self.route) {
            (Some(query), _) => Running::<T, _>::boxed(Telling::<_, WATCHED>(Search::new(query), None)),
            (_, RouteKind::Shortest) => Running::<T, _>::boxed(Telling::<_, WATCHED>(MultiSearch::new(multi()), None)),
            (_, RouteKind::Lowest) => Running::<T, _>::boxed(Telling::<_, true>(LowestSearch::new(multi()), None)),
        })
    }

    pub(super) fn pass(&self, (time, mut route): Found) -> Box<dyn Stage<Answer>> {
        if self.is_backward {
            route.reverse();
        }
        with_wide_type!(self.shape.1, T => {
            let search = BottleneckSearch::new(self.queries[1].clone(), T::from_value(time).unwrap_or_default());
            Running::<T, _>::boxed((search, time, route))
        })
    }
}

struct Running<T: CellValue, S> {
    search: S,
    workspace: VecWorkspace<T>,
}

impl<T: CellValue, S> Running<T, S> {
    fn boxed(search: S) -> Box<Self> {
        Box::new(Self { search, workspace: VecWorkspace::new() })
    }
}

/// A search, and the time once it has that. It calls the observer only if `WATCHED`, since a call
/// for each cell slows it.
struct Telling<S, const WATCHED: bool>(S, Option<Value>);

macro_rules! stages {
    ($($search:ty => $found:expr,)*) => {$(
        impl<T: Wide, const WATCHED: bool> Stage<Option<Found>> for Running<T, Telling<$search, WATCHED>> {
            fn step(&mut self, surface: &Raster, budget: usize, observer: Observer) -> Result<Option<Option<Found>>> {
                let Telling(search, known) = &mut self.search;
                let observer = |event: Event<T>| {
                    if let Event::Routing { time, .. } = event {
                        *known = Some(time.into());
                    }
                    if WATCHED {
                        observer(event.map(T::into));
                    }
                };
                Ok($found(search.step_with(&surface.widened(), &mut self.workspace, budget, observer)?))
            }

            fn time(&self) -> Option<Value> {
                self.search.1
            }
        }
    )*};
}

stages! {
    Search<T> => found,
    MultiSearch<T, Ends, Ends> => found_multi,
    LowestSearch<T, Ends, Ends> => found_multi,
}

impl<T: CellValue> Stage<Option<Found>> for Race<T> {
    fn step(
        &mut self,
        surface: &Raster,
        budget: usize,
        _: Observer,
    ) -> Result<Option<Option<Found>>> {
        // Most grids have no walls, and are then read as fast as the core reads its own.
        let step = match surface.as_slice().filter(|_| surface.wall_count() == 0) {
            Some(cells) => Race::step(self, &GridView::new(cells, surface.size())?, budget),
            None => Race::step(self, &surface.terrain(), budget),
        };
        Ok(found(step?))
    }

    fn time(&self) -> Option<Value> {
        Race::time(self).map(T::into)
    }
}

fn found<T: CellValue>(step: Step<T>) -> Option<Option<Found>> {
    match step {
        Step::Pending => None,
        Step::NoRoute => Some(None),
        Step::Solved(route) => Some(Some((route.time().into(), route.cells().collect()))),
    }
}

fn found_multi<T: Wide>(step: Poll<Option<MultiRoute<T>>>) -> Option<Option<Found>> {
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
            tight_steps: 0,
        }))
    }

    fn time(&self) -> Option<Value> {
        Some(self.search.1)
    }
}

fn ready<R>(step: Poll<R>) -> Option<R> {
    if let Poll::Ready(result) = step { Some(result) } else { None }
}
