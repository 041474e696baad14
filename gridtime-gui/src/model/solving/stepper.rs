//! The core's resumable search, on a raster whose cell type is known only at run time.

use std::any::Any;

use gridtime::gridtime_nostd::{Event, Pos, Query, Search, Step, Terrain, Totals, VecWorkspace};
use gridtime::{CellValue, Raster, TerrainVisitor, Value};

/// What the search knows of a cell. Later variants outrank earlier ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Mark {
    Unseen,
    Read,
    Queued,
    Reached,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Phase {
    Starting,
    Probing(Value),
    Rising(Value),
    Routing(Value),
    Solved(Value),
    NoRoute,
    Failed(String),
}

/// One of the core's events, in terms that fit any cell type.
pub(super) enum SearchEvent {
    Cell(Pos, Mark),
    Phase(Phase),
}

pub(super) struct Stepper {
    query: Query,
    /// A `Search` and its workspace, of the raster's cell type.
    search: Option<Box<dyn Any>>,
    pub(super) totals: Totals,
}

impl Stepper {
    pub(super) fn new(query: Query) -> Self {
        Self { query, search: None, totals: Totals::new() }
    }

    /// Returns whether there is more to do. Every call must be given the same raster.
    pub(super) fn step(
        &mut self,
        raster: &Raster,
        budget: usize,
        tell: &mut dyn FnMut(SearchEvent),
    ) -> bool {
        let ending = raster.visit(OneStep { stepper: self, budget, tell });
        ending.map(|phase| tell(SearchEvent::Phase(phase))).is_none()
    }

    /// Takes the terrain as `dyn`, so that the engines are compiled once for each cell type.
    fn step_on<T: CellValue>(
        &mut self,
        terrain: &dyn Terrain<Time = T>,
        budget: usize,
        tell: &mut dyn FnMut(SearchEvent),
    ) -> Option<Phase> {
        let new = || -> Box<dyn Any> {
            Box::new((Search::<T>::new(self.query), VecWorkspace::<T>::new()))
        };
        let Some((search, workspace)) =
            self.search.get_or_insert_with(new).downcast_mut::<(Search<T>, VecWorkspace<T>)>()
        else {
            return Some(Phase::Failed("the cell type changed during the search".into()));
        };
        let step = search.step_with(terrain, workspace, budget, |event| {
            self.totals.record(&event);
            if let Some(event) = search_event_of(event) {
                tell(event);
            }
        });
        match step {
            Ok(Step::Pending) => None,
            Ok(Step::Solved(route)) => Some(Phase::Solved(route.time().into())),
            Ok(Step::NoRoute) => Some(Phase::NoRoute),
            Err(cause) => Some(Phase::Failed(cause.to_string())),
        }
    }
}

fn search_event_of<T: CellValue>(event: Event<T>) -> Option<SearchEvent> {
    Some(match event {
        Event::Read { pos, .. } => SearchEvent::Cell(pos, Mark::Read),
        Event::Queued { pos, .. } => SearchEvent::Cell(pos, Mark::Queued),
        Event::Reached { pos, .. } => SearchEvent::Cell(pos, Mark::Reached),
        Event::Probe { time, .. } => SearchEvent::Phase(Phase::Probing(time.into())),
        Event::Raised { time, .. } => SearchEvent::Phase(Phase::Rising(time.into())),
        Event::Routing { time, .. } => SearchEvent::Phase(Phase::Routing(time.into())),
        _ => return None,
    })
}

struct OneStep<'a> {
    stepper: &'a mut Stepper,
    budget: usize,
    tell: &'a mut dyn FnMut(SearchEvent),
}

impl TerrainVisitor for OneStep<'_> {
    type Output = Option<Phase>;

    fn visit<G: Terrain<Time: CellValue>>(self, terrain: G) -> Option<Phase> {
        self.stepper.step_on(&terrain, self.budget, self.tell)
    }
}
