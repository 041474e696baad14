//! The resumable search, which passes the work from one engine to the next.

use crate::engine::{
    Budget, Context, Contour, Ends, Flooding, Found, Halt, Heap, HeapOutcome, Reader, Shortest,
    Trace,
};
use crate::event::ignore;
use crate::memory::{Lease, Queue, Scratch};
use crate::time::Key;
use crate::{Engine, Error, Event, Memory, Neighbors, Query, Route, Terrain, Time};

/// Where a [`Search`] stands after a step.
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
    Heap(Heap<K>),
    Flooding(Flooding<K>),
    Contour(Contour<K>),
    Shortest(Shortest<K>),
    Trace(Trace<K>),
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
        observer: impl FnMut(Event<T>),
    ) -> Result<Step<'w, T>, Error> {
        let mut context = Context::new(terrain, &self.query, observer);
        let mut scratch = self.lease.borrow(terrain.size(), workspace)?;
        if let Phase::New = self.phase {
            self.phase = Phase::first(&mut context, &self.query)?;
        }
        match self.advance(&mut context, &mut scratch, &mut { budget }) {
            Ok(Some(found)) => Ok(Step::Solved(Route::new(found, &context, scratch))),
            Ok(None) => Ok(Step::NoRoute),
            Err(Halt::OutOfBudget) => Ok(Step::Pending),
            Err(Halt::TerrainChanged) => {
                self.phase = Phase::TerrainChanged;
                Err(Error::TerrainChanged)
            }
        }
    }

    fn advance(
        &mut self,
        reader: &mut impl Reader<Key = T::SortKey>,
        scratch: &mut Scratch<'_, impl Queue<Key = T::SortKey>>,
        budget: &mut impl Budget,
    ) -> Result<Option<Found<T::SortKey>>, Halt> {
        let ends = Ends::of(&self.query, scratch.marks.size());
        let neighbors = self.query.neighbors();
        loop {
            self.phase = match &mut self.phase {
                Phase::Heap(heap) => match heap.run(reader, scratch, budget)? {
                    HeapOutcome::Finished(time) => Phase::routing(reader, ends, neighbors, time),
                    HeapOutcome::QueueFull(low) => Phase::Contour(Contour::new(reader, ends, low)),
                },
                Phase::Flooding(flooding) => {
                    let time = flooding.run(reader, scratch, budget)?;
                    Phase::routing(reader, ends, neighbors, time)
                }
                Phase::Contour(contour) => {
                    let time = contour.run(reader, budget)?;
                    Phase::routing(reader, ends, neighbors, time)
                }
                Phase::Shortest(shortest) => Phase::Trace(shortest.run(reader, scratch, budget)?),
                Phase::Trace(trace) => {
                    Phase::Finished(Some(trace.run(reader, &mut scratch.marks, budget)?))
                }
                Phase::Finished(found) => return Ok(*found),
                Phase::New | Phase::TerrainChanged => return Err(Halt::TerrainChanged),
            };
        }
    }
}

impl<K: Key> Phase<K> {
    fn first(reader: &mut impl Reader<Key = K>, query: &Query) -> Result<Self, Error> {
        let (ends, low) = Ends::checked(reader, query)?;
        Ok(match query.engine() {
            Engine::Heap => Self::Heap(Heap::new(reader, ends, low)),
            Engine::Bisect => Self::Flooding(Flooding::bisect(ends, low)),
            Engine::Scan => Self::Flooding(Flooding::scan(reader, ends, low)),
            Engine::Contour => Self::Contour(Contour::new(reader, ends, low)),
        })
    }

    fn routing(
        reader: &mut impl Reader<Key = K>,
        ends: Ends,
        neighbors: Neighbors,
        time: Option<K>,
    ) -> Self {
        let Some(time) = time else {
            return Self::Finished(None);
        };
        reader.report(Event::Routing { time });
        Self::Shortest(Shortest::new(reader, ends, neighbors, time))
    }
}
