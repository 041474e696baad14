//! The core's searches, on a raster whose cell type is known only at run time.
//!
//! The default engine, which answers the usual question, is compiled for each cell type. Every other
//! search reads the cells widened to 64 bits, which costs a little speed and spares much of the
//! build's time.

use gridtime_nostd::{
    CellSet, Engine, Event, GridView, MultiQuery, PassSearch, Pos, Query, Route, RouteQuery,
    Search, Size, Step, Terrain, VecWorkspace, Wrap, from_fn,
};

use super::ends::Ends;
use super::problem::Problem;
use super::window::{FIRST_MARGIN, Window};
use crate::error::Result;
use crate::grid::cell_type::with_type;
use crate::grid::raster::{Wide, with_wide_type};
use crate::{Answer, CellType, CellValue, Raster, RouteKind, Value};

pub(super) type Observer<'a> = &'a mut dyn FnMut(Event<Value>);

/// Does at most so many units of work on the surface, and tells the least time once it is known.
pub(super) type Stage =
    Box<dyn FnMut(&Raster, usize, Observer, &mut Option<Value>) -> Result<Step<Answer>> + Send>;

/// As a [`Stage`], for the pass of a route.
pub(super) type PassStage = Box<dyn FnMut(&Raster, &[Pos], usize) -> Result<Step<Pos>> + Send>;

/// Which searches answer a question.
pub(super) struct Plan {
    pub(super) shape: (Size, CellType),
    /// For the search, and for the pass.
    queries: [MultiQuery<Ends, Ends>; 2],
    /// A route to a crowd of goals takes two searches, and one from such a crowd takes one.
    is_backward: bool,
    /// If it is the whole question.
    plain: Option<Query>,
    /// The rules, and the starts and the goals, if they are lists on a plane.
    listed: Option<(Query, [Vec<Pos>; 2])>,
    route: RouteKind,
    step_time: Option<Value>,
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
        let (route, step_time) = (question.route, question.step_time);
        let lists = starts.listed().zip(goals.listed()).filter(|_| question.wrap == Wrap::None);
        let listed = lists.map(|(starts, goals)| (question.rules(), [starts.into(), goals.into()]));
        let facing = [starts.facing(&goals), goals.facing(&starts)];
        let is_shortest = route == RouteKind::Shortest && step_time.is_none();
        let is_backward = is_shortest && facing[1].listed().is_none();
        let for_search = match (is_shortest, is_backward) {
            (false, _) => [starts, goals],
            (true, false) => facing.clone(),
            (true, true) => [facing[1].clone(), facing[0].clone()],
        };
        let queries = [for_search, facing].map(|[starts, goals]| problem.query(starts, goals));
        Self { shape, queries, is_backward, plain, listed, route, step_time }
    }

    /// It calls the observer only if `WATCHED`, since a call for each cell slows it.
    pub(super) fn search<const WATCHED: bool>(&self, surface: &Raster) -> Stage {
        let (cell_type, multi) = (self.shape.1, self.queries[0].clone());
        if let Some(step_time) = self.step_time {
            return with_wide_type!(arrival_type(surface, step_time), T => timed::<T>(multi, step_time));
        }
        match (self.plain, self.route) {
            (Some(query), _) if !WATCHED && query.engine() == Engine::Auto => {
                with_type!(cell_type, T => by_default_engine::<T>(query))
            }
            (Some(query), _) => with_wide_type!(cell_type, T => widened::<T, true>(query)),
            (_, RouteKind::Lowest) => match self.listed.clone().filter(|_| !WATCHED) {
                Some((rules, ends)) => lowest_in_windows(rules, ends, lowest(cell_type, multi)),
                None => lowest(cell_type, multi),
            },
            _ => with_wide_type!(cell_type, T => widened::<T, WATCHED>(multi)),
        }
    }

    /// Turns the search's answer the right way round, and gives the stage that moves its bottleneck to
    /// the pass. A timed route needs none: its bottleneck is where it last waited.
    pub(super) fn pass(&self, answer: &mut Answer) -> Option<PassStage> {
        if self.is_backward {
            answer.route.reverse();
            answer.profile.reverse();
        }
        self.step_time.is_none().then(|| {
            with_wide_type!(self.shape.1, T => {
                let time = T::from_value(answer.time).unwrap_or_default();
                let mut search = PassSearch::new(self.queries[1].clone(), time);
                let mut workspace = VecWorkspace::new();
                Box::new(move |surface: &Raster, route: &[Pos], budget| {
                    let (terrain, route) = (surface.widened::<T>(), route.iter().copied());
                    Ok(search.step(&terrain, route, &mut workspace, budget)?)
                }) as PassStage
            })
        })
    }
}

fn by_default_engine<T: CellValue>(query: Query) -> Stage {
    // The compiler sees the engine, and leaves out the others.
    let mut search = Search::<T, _>::new(move || query.with_engine(Engine::Auto));
    let mut workspace = VecWorkspace::new();
    Box::new(move |surface, budget, _, time| {
        // Most grids have no walls, and are then read as fast as the core reads its own.
        let step = match surface.as_slice().filter(|_| surface.wall_count() == 0) {
            Some(cells) => {
                search.step(&GridView::new(cells, surface.size())?, &mut workspace, budget)
            }
            None => search.step(&surface.terrain(), &mut workspace, budget),
        };
        *time = search.time().map(T::into);
        Ok(step?.map(|route| answer(route, &surface.terrain())))
    })
}

fn widened<T: Wide, const WATCHED: bool>(query: impl RouteQuery<T> + Send + 'static) -> Stage {
    let (mut search, mut workspace) = (Search::new(query), VecWorkspace::new());
    Box::new(move |surface, budget, observer, time| {
        let terrain = &surface.widened::<T>();
        let step = search.step_with(terrain, &mut workspace, budget, |event| {
            if WATCHED {
                observer(event.map(T::into));
            }
        });
        *time = search.time().map(T::into);
        Ok(step?.map(|route| answer(route, terrain)))
    })
}

fn lowest(cell_type: CellType, query: MultiQuery<Ends, Ends>) -> Stage {
    with_wide_type!(cell_type, T => widened::<T, true>(query.lowest()))
}

/// Tries wider and wider windows round the ends, and at last the `whole` grid.
fn lowest_in_windows(rules: Query, ends: [Vec<Pos>; 2], mut whole: Stage) -> Stage {
    let (mut margin, mut attempt) = (Some(FIRST_MARGIN), None);
    Box::new(move |surface, budget, observer, time| {
        if let (Some(width), None) = (margin, &attempt) {
            let cells = ends.iter().flatten().copied();
            if let Some(window) = Window::around(cells, width, surface, rules.objective())? {
                let [starts, goals] = ends.each_ref().map(|cells| {
                    let cells = cells.iter().map(|&pos| window.to_window(pos));
                    Ends::of_cells(window.raster.size(), cells.collect())
                });
                let query = MultiQuery::new(starts?, goals?).with_neighbors(rules.neighbors());
                attempt = Some((
                    lowest(surface.cell_type(), query.with_objective(rules.objective())),
                    window,
                ));
            }
            margin = attempt.as_ref().map(|_| 2 * width);
        }
        let Some((search, window)) = &mut attempt else {
            return whole(surface, budget, observer, time);
        };
        let step = search(&window.raster, budget, observer, time)?;
        let Step::Solved(answer) = step else { return Ok(step) };
        let route: Option<_> = answer.route.iter().map(|&pos| window.to_grid(pos)).collect();
        let found = route.zip(window.to_grid(answer.bottleneck));
        attempt = None;
        Ok(found.map_or(Step::Pending, |(route, bottleneck)| {
            Step::Solved(Answer { route, bottleneck, ..answer })
        }))
    })
}

/// A type whose widened form holds the cells and the step, and as late an arrival as any can.
fn arrival_type(surface: &Raster, step_time: Value) -> CellType {
    let is_negative = |[least, _]: [Value; 2]| least < Value::default();
    match surface.cell_type() {
        cell_type if cell_type.is_float() || !CellType::U64.holds(step_time) => CellType::F64,
        _ if !surface.extremes().is_some_and(is_negative) => CellType::U64,
        _ if CellType::I64.holds(step_time) => CellType::I64,
        _ => CellType::F64,
    }
}

fn timed<T: Wide>(query: MultiQuery<Ends, Ends>, step_time: Value) -> Stage {
    // Only a 64-bit integer that is added to a fraction has to be rounded.
    let convert = |value: Value| T::from_value(value).or(T::from_value(value.to_f64().into()));
    let query = query.timed(convert(step_time).unwrap_or_default());
    let (mut search, mut workspace) = (Search::new(query.clone()), VecWorkspace::new());
    Box::new(move |surface, budget, observer, _| {
        let terrain = &from_fn(surface.size(), |pos| convert(surface.get(pos)?));
        let observer = |event: Event<T>| observer(event.map(T::into));
        Ok(search.step_with(terrain, &mut workspace, budget, observer)?.map(|route| Answer {
            arrivals: query.arrivals(terrain, route.cells()).map(T::into).collect(),
            ..answer(route, terrain)
        }))
    })
}

fn answer<T: CellValue>(route: Route<T>, terrain: &impl Terrain<Time = T>) -> Answer {
    let cells: Vec<Pos> = route.cells().collect();
    let time_of = |&pos: &Pos| terrain.unlock_time(pos).unwrap_or_default().into();
    Answer {
        time: route.time().into(),
        bottleneck: route.bottleneck(),
        profile: cells.iter().map(time_of).collect(),
        route: cells,
        arrivals: Vec::new(),
        tight_steps: 0,
    }
}
