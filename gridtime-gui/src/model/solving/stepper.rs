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
pub(super) enum Sighting {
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
        tell: &mut dyn FnMut(Sighting),
    ) -> bool {
        let ending = raster.visit(OneStep { stepper: self, budget, tell });
        ending.map(|phase| tell(Sighting::Phase(phase))).is_none()
    }

    /// Takes the terrain as `dyn`, so that the engines are compiled once for each cell type.
    fn step_on<T: CellValue>(
        &mut self,
        terrain: &dyn Terrain<Time = T>,
        budget: usize,
        tell: &mut dyn FnMut(Sighting),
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
            if let Some(sighting) = sighting_of(event) {
                tell(sighting);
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

fn sighting_of<T: CellValue>(event: Event<T>) -> Option<Sighting> {
    Some(match event {
        Event::Read { pos, .. } => Sighting::Cell(pos, Mark::Read),
        Event::Queued { pos, .. } => Sighting::Cell(pos, Mark::Queued),
        Event::Reached { pos, .. } => Sighting::Cell(pos, Mark::Reached),
        Event::Probe { time, .. } => Sighting::Phase(Phase::Probing(time.into())),
        Event::Raised { time, .. } => Sighting::Phase(Phase::Rising(time.into())),
        Event::Routing { time, .. } => Sighting::Phase(Phase::Routing(time.into())),
        _ => return None,
    })
}

struct OneStep<'a> {
    stepper: &'a mut Stepper,
    budget: usize,
    tell: &'a mut dyn FnMut(Sighting),
}

impl TerrainVisitor for OneStep<'_> {
    type Output = Option<Phase>;

    fn visit<G: Terrain<Time: CellValue>>(self, terrain: G) -> Option<Phase> {
        self.stepper.step_on(&terrain, self.budget, self.tell)
    }
}
