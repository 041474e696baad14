//! The resumable search.

use crate::engine::{Ends, Found, Halt, Lease, Paused, Silent, Stage, Stepwise, TerrainReader};
use crate::event::ignore;
use crate::{Engine, Error, Event, Memory, Query, Route, Terrain, Time};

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
        Self { query, lease: Lease::New, phase: Phase::New }
    }

    /// Does at most `budget` units of work. Once the search has its answer, every step gives it.
    ///
    /// A unit looks at one cell and its neighbors, or clears 64 bytes of marks. Its cost does not
    /// grow with the grid; only the heap's share grows, with the logarithm of `QUEUE`.
    ///
    /// # Errors
    /// Those of [`solve`](crate::solve), and [`Error::WorkspaceChanged`] unless the workspace is as
    /// this search left it: if it is another's, or another search or a clone of this one has used it.
    /// That is told by a 32-bit digest, so one such mistake in four billion may pass unnoticed.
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
        self.step_by(Query::engine, terrain, workspace, budget, observer)
    }

    /// As [`step`](Self::step), but by the contour engine whichever the query names. A search keeps
    /// its query in RAM, so `step` links every engine, and this takes less flash.
    pub fn step_by_contour<'w, G: Terrain<Time = T> + ?Sized>(
        &mut self,
        terrain: &G,
        workspace: &'w mut impl Memory<T>,
        budget: usize,
    ) -> Result<Step<'w, T>, Error> {
        self.step_by(|_| Engine::Contour, terrain, workspace, budget, ignore)
    }

    #[inline(always)]
    fn step_by<'w, G: Terrain<Time = T> + ?Sized>(
        &mut self,
        engine: impl FnOnce(&Query) -> Engine,
        terrain: &G,
        workspace: &'w mut impl Memory<T>,
        budget: usize,
        observer: impl FnMut(Event<T>),
    ) -> Result<Step<'w, T>, Error> {
        let Self { query, lease, phase } = self;
        lease.step(terrain, &*query, workspace, budget, observer, |mut scratch, budget, witness| {
            if let Phase::New = *phase {
                let reader = &mut TerrainReader::new(terrain, query, &mut *witness);
                *phase = Phase::Working(Stage::Engine(Ends::checked(reader, query)?.1), None);
            }
            if let Phase::Working(stage, paused) = phase {
                let pace = &mut Stepwise::<_, false> { budget, paused };
                match stage.run(terrain, query, engine(query), witness, &mut scratch, pace) {
                    Ok(found) => *phase = Phase::Finished(found),
                    Err(Halt::TerrainChanged) => *phase = Phase::TerrainChanged,
                    Err(Halt::OutOfBudget) => {}
                }
            }
            let reader = &TerrainReader::new(terrain, query, Silent);
            match *phase {
                Phase::New | Phase::Working(..) => Ok(Step::Pending),
                Phase::Finished(Some(found)) => {
                    Ok(Step::Solved(Route::new(found, reader, scratch)))
                }
                Phase::Finished(None) => Ok(Step::NoRoute),
                Phase::TerrainChanged => Err(Error::TerrainChanged),
            }
        })
    }

    /// As [`step`](Self::step), but says only whether the search has its answer, which
    /// [`finish`](Self::finish) then gives. A function that loops and returns the route needs this
    /// form: the borrow checker refuses one that returns it from inside the loop.
    ///
    /// ```
    /// use gridtime_nostd::{Error, Memory, Query, Route, Search, Terrain};
    /// # async fn yield_now() {}
    ///
    /// async fn plan<'w>(
    ///     map: &impl Terrain<Time = u8>,
    ///     workspace: &'w mut impl Memory<u8>,
    /// ) -> Result<Option<Route<'w, u8>>, Error> {
    ///     let mut search = Search::new(Query::new());
    ///     while !search.advance(map, workspace, 64)? {
    ///         yield_now().await;
    ///     }
    ///     search.finish(map, workspace)
    /// }
    /// ```
    ///
    /// # Errors
    /// Those of [`step`](Self::step).
    pub fn advance<G: Terrain<Time = T> + ?Sized>(
        &mut self,
        terrain: &G,
        workspace: &mut impl Memory<T>,
        budget: usize,
    ) -> Result<bool, Error> {
        Ok(!matches!(self.step(terrain, workspace, budget)?, Step::Pending))
    }

    /// Does whatever work is left, and gives the answer as [`solve`](crate::solve) does.
    ///
    /// # Errors
    /// Those of [`step`](Self::step).
    pub fn finish<'w, G: Terrain<Time = T> + ?Sized>(
        &mut self,
        terrain: &G,
        workspace: &'w mut impl Memory<T>,
    ) -> Result<Option<Route<'w, T>>, Error> {
        while !self.advance(terrain, workspace, usize::MAX)? {}
        Ok(match self.step(terrain, workspace, 0)? {
            Step::Solved(route) => Some(route),
            Step::Pending | Step::NoRoute => None,
        })
    }
}
