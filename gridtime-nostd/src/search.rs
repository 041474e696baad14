//! The resumable search.

use crate::engine::{Ends, Found, Halt, Paused, Stage, Stepwise, TerrainReader};
use crate::event::ignore;
use crate::memory::Lease;
use crate::{Error, Event, Memory, Query, Route, Terrain, Time};

/// Where a [`Search`] stands after one call of [`Search::step`]. It is not a step of a route.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[must_use]
pub enum Step<'w, T: Time> {
    /// The budget is spent, and there is more to do.
    Pending,
    /// The answer.
    Solved(Route<'w, T>),
    /// Walls part the start from the goal.
    NoRoute,
}

/// [`solve`](crate::solve), a bounded amount of work at a time: for a control loop or an animation.
///
/// A search borrows nothing, so it can be stored anywhere. Give every step the same terrain and the
/// same workspace, and start a new search when the terrain changes.
///
/// ```
/// use gridtime_nostd::{Grid, Query, Search, Step, Workspace, marks_for};
///
/// let grid = Grid::new([[0u8, 9, 1], [2, 9, 1], [3, 4, 1]]);
/// let mut workspace = Workspace::<u8, { marks_for(3, 3) }>::new();
/// let mut search = Search::new(Query::new());
/// let time = loop {
///     match search.step(&grid, &mut workspace, 4)? {
///         Step::Pending => { /* serve the motors */ }
///         Step::Solved(route) => break Some(route.time()),
///         Step::NoRoute => break None,
///     }
/// };
/// assert_eq!(time, Some(4));
/// # Ok::<(), gridtime_nostd::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Search<T: Time> {
    query: Query,
    lease: Lease,
    phase: Phase<T::SortKey>,
}

#[derive(Clone, Debug)]
enum Phase<K> {
    New,
    Working(Stage<K>, Option<Paused<K>>),
    Finished(Option<Found<K>>),
    TerrainChanged,
}

impl<T: Time> Search<T> {
    /// A search that has not begun.
    pub const fn new(query: Query) -> Self {
        Self { query, lease: Lease::new(), phase: Phase::New }
    }

    /// Does at most `budget` units of work. Once the search has its answer, every step gives it.
    ///
    /// A unit looks at one cell and its neighbors, or clears 64 bytes of marks. Its cost does not
    /// grow with the grid; only the heap's share grows, with the logarithm of `QUEUE`.
    ///
    /// # Errors
    /// Those of [`solve`](crate::solve), and [`Error::WorkspaceChanged`] if another search has used
    /// the workspace since the last step.
    pub fn step<'w, G: Terrain<Time = T> + ?Sized>(
        &mut self,
        terrain: &G,
        workspace: &'w mut impl Memory<T>,
        budget: usize,
    ) -> Result<Step<'w, T>, Error> {
        self.step_with(terrain, workspace, budget, ignore)
    }

    /// As [`step`](Self::step), and tells `observer` of each [`Event`].
    pub fn step_with<'w, G: Terrain<Time = T> + ?Sized>(
        &mut self,
        terrain: &G,
        workspace: &'w mut impl Memory<T>,
        budget: usize,
        mut observer: impl FnMut(Event<T>),
    ) -> Result<Step<'w, T>, Error> {
        let query = &self.query;
        let mut scratch = self.lease.borrow(terrain.size(), workspace)?;
        if let Phase::New = self.phase {
            let reader = &mut TerrainReader::new(terrain, query, &mut observer);
            self.phase = Phase::Working(Stage::Engine(Ends::checked(reader, query)?.1), None);
        }
        if let Phase::Working(stage, paused) = &mut self.phase {
            let pace = &mut Stepwise { budget, paused };
            match stage.run(terrain, query, &mut observer, &mut scratch, pace) {
                Ok(found) => self.phase = Phase::Finished(found),
                Err(Halt::TerrainChanged) => self.phase = Phase::TerrainChanged,
                Err(Halt::OutOfBudget) => {}
            }
        }
        let reader = &TerrainReader::new(terrain, query, ignore);
        match self.phase {
            Phase::New | Phase::Working(..) => Ok(Step::Pending),
            Phase::Finished(Some(found)) => Ok(Step::Solved(Route::new(found, reader, scratch))),
            Phase::Finished(None) => Ok(Step::NoRoute),
            Phase::TerrainChanged => Err(Error::TerrainChanged),
        }
    }
}
