//! The resumable search.

use core::fmt::Debug;
use core::hash::Hash;

use crate::event::ignore;
use crate::memory::{Heap, Marks, Queue, Scratch};
use crate::route::Trail;
use crate::traversal::{Halt, Observer, Watcher, WorkspaceGuard};
use crate::{Engine, Error, Event, Memory, Query, Route, Step, Terrain, Time};

/// What a [`Search`] can answer. The trait is sealed.
///
/// | This | Is answered as by |
/// |---|---|
/// | A [`Query`] | [`solve`](crate::solve) |
/// | A closure that always gives the same `Query` | `solve`. With `\|\| QUERY`, the compiler sees the constant, and links only its engine and neighborhood. |
/// | A [`MultiQuery`](crate::MultiQuery) | [`solve_multi`](crate::solve_multi) |
/// | A [`LowestQuery`](crate::LowestQuery) | [`lowest_route`](crate::lowest_route) |
/// | A [`TimedQuery`](crate::TimedQuery) | [`timed_route`](crate::timed_route), on a terrain of its type or a [`Widened`](crate::Widened) one |
#[expect(private_bounds)]
pub trait RouteQuery<T: Time>: Method<T> {}

/// How one kind of query is answered.
pub(crate) trait Method<T: Time> {
    type State: Clone + Debug + Send + Sync + 'static;
    const MARKS_A_CELL: usize = 1;

    /// What tells this search from every other on the same terrain.
    fn identity(&self) -> impl Hash;

    /// Checks the query against the terrain.
    fn begin(
        &self,
        terrain: &(impl Terrain<Time = T> + ?Sized),
        observer: &mut impl Observer<T>,
    ) -> Result<Self::State, Error>;

    fn run(
        &self,
        state: &mut Self::State,
        terrain: &(impl Terrain<Time = T> + ?Sized),
        observer: &mut impl Observer<T>,
        scratch: &mut Scratch<'_, impl Queue<Key = T::SortKey>>,
        budget: &mut usize,
    ) -> Result<Option<Trail<T::SortKey>>, Halt>;

    /// Checks the route against the terrain.
    fn hand_over<'w>(
        &self,
        trail: &Trail<T::SortKey>,
        marks: Marks<&'w [u8]>,
        terrain: &(impl Terrain<Time = T> + ?Sized),
        observer: impl Observer<T>,
    ) -> Result<Route<'w, T>, Error>;
}

/// Any search for a route, a bounded amount of work at a time: for a control loop or an animation.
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
pub struct Search<T: Time, Q: RouteQuery<T> = Query> {
    query: Q,
    progress: Progress<T, Q::State>,
}

impl<T: Time, Q: RouteQuery<T>> Search<T, Q> {
    /// A search that has not begun.
    pub const fn new(query: Q) -> Self {
        Self {
            query,
            progress: Progress { guard: WorkspaceGuard::New, time: None, phase: Phase::New },
        }
    }

    /// The least time, once a search for a shortest route has turned to that route.
    pub fn time(&self) -> Option<T> {
        self.progress.time
    }

    /// Does at most `budget` units of work. Once the search has its answer, every step gives it.
    ///
    /// A unit looks at one cell and its neighbors, or clears 64 bytes of marks. Its cost does not
    /// grow with the grid; only the heap's share grows, with the logarithm of `QUEUE`. A step that
    /// gives a route also reads each of its cells, to check it against the terrain as it is then.
    /// [`advance`](Self::advance) leaves that to [`finish`](Self::finish).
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
    ) -> Result<Step<Route<'w, T>>, Error> {
        self.step_with(terrain, workspace, budget, ignore)
    }

    /// As [`step`](Self::step), and tells `observer` of each [`Event`].
    pub fn step_with<'w, G: Terrain<Time = T> + ?Sized>(
        &mut self,
        terrain: &G,
        workspace: &'w mut impl Memory<T>,
        budget: usize,
        observer: impl FnMut(Event<T>),
    ) -> Result<Step<Route<'w, T>>, Error> {
        self.progress.step(&self.query, terrain, workspace, budget, observer)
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
        let step = self.progress.advance(&self.query, terrain, workspace, budget, &mut ignore)?;
        Ok(!step.is_pending())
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

impl<T: Time> Search<T> {
    /// As [`step`](Self::step), but by the contour engine whichever the query names. For a query that
    /// is known only at run time, `step` links every engine, and this takes less flash.
    pub fn step_by_contour<'w, G: Terrain<Time = T> + ?Sized>(
        &mut self,
        terrain: &G,
        workspace: &'w mut impl Memory<T>,
        budget: usize,
    ) -> Result<Step<Route<'w, T>>, Error> {
        let query = || self.query.with_engine(Engine::Contour);
        self.progress.step(&query, terrain, workspace, budget, ignore)
    }
}

#[derive(Clone, Debug)]
struct Progress<T: Time, S> {
    guard: WorkspaceGuard,
    time: Option<T>,
    phase: Phase<T::SortKey, S>,
}

#[derive(Clone, Debug)]
enum Phase<K, S> {
    New,
    Working(S),
    Over(Result<Option<Trail<K>>, Halt>),
}

/// A route, and the marks that hold it.
type Found<'w, K> = (Trail<K>, Marks<&'w [u8]>);

impl<T: Time, S> Progress<T, S> {
    #[inline(always)]
    fn step<'w>(
        &mut self,
        query: &impl Method<T, State = S>,
        terrain: &(impl Terrain<Time = T> + ?Sized),
        workspace: &'w mut impl Memory<T>,
        budget: usize,
        mut observer: impl FnMut(Event<T>),
    ) -> Result<Step<Route<'w, T>>, Error> {
        Ok(match self.advance(query, terrain, workspace, budget, &mut observer)? {
            Step::Solved((trail, marks)) => {
                Step::Solved(query.hand_over(&trail, marks, terrain, Watcher::new(observer))?)
            }
            Step::Pending => Step::Pending,
            Step::NoRoute => Step::NoRoute,
        })
    }

    fn advance<'w, Q: Method<T, State = S>>(
        &mut self,
        query: &Q,
        terrain: &(impl Terrain<Time = T> + ?Sized),
        workspace: &'w mut impl Memory<T>,
        budget: usize,
        observer: &mut impl FnMut(Event<T>),
    ) -> Result<Step<Found<'w, T::SortKey>>, Error> {
        let Self { guard, time: known, phase } = self;
        let observer = |event| {
            if let Event::Routing { time } = event {
                *known = Some(time);
            }
            observer(event);
        };
        let (identity, marks) = (query.identity(), Q::MARKS_A_CELL);
        let work = |mut scratch: Scratch<'w, _>, budget: &mut _, watcher: &mut Watcher<_>| {
            if let Phase::New = phase {
                *phase = Phase::Working(query.begin(terrain, watcher)?);
            }
            if let Phase::Working(state) = phase {
                match query.run(state, terrain, watcher, &mut scratch, budget) {
                    Err(Halt::OutOfBudget) => {}
                    result => *phase = Phase::Over(result),
                }
            }
            let Phase::Over(result) = *phase else { return Ok(Step::Pending) };
            let step = Step::of(result, Heap::capacity(scratch.queue))?;
            Ok(step.map(|trail| (trail, scratch.marks.into_shared())))
        };
        guard.step(terrain, identity, marks, workspace, budget, observer, work)
    }
}
