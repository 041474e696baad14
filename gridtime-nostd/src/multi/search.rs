//! The least time and a shortest route for a [`MultiQuery`].

use core::ops::ControlFlow;
use core::task::Poll;

use super::meeting::Meeting;
use super::ripple::{Landing, Ripple};
use super::route::{Cursor, Signs};
use super::{CellSet, GOALS, MultiQuery, MultiRoute, STARTS};
use crate::engine::{Bounds, Budget, Halt, Lease, Outcome, Reader, TerrainReader};
use crate::event::ignore;
use crate::memory::{Queue, Scratch};
use crate::time::Key;
use crate::{Error, Event, Memory, Terrain, Time};

/// As [`solve`](crate::solve), between the best pair of ends and across joined edges. Any queue
/// gives the right answer. To bound the work of one call, use [`MultiSearch`].
///
/// ```
/// use gridtime_nostd::{Grid, MultiQuery, Pos, Workspace, Wrap, solve_multi};
///
/// let ring = Grid::new([[1u8, 9, 0, 7, 3]]);
/// let query = MultiQuery::new(Pos::new(0, 0), [Pos::new(0, 2), Pos::new(0, 3)]);
/// let mut workspace = Workspace::<u8, 2, 8>::new();
/// let route = solve_multi(&ring, query.with_wrap(Wrap::Cols), &mut workspace)?.expect("no walls");
/// assert_eq!(route.time(), 7);
/// assert!(route.cells().map(|pos| pos.col).eq([0, 4, 3]));
/// # Ok::<(), gridtime_nostd::Error>(())
/// ```
///
/// # Errors
/// Those of [`solve`](crate::solve).
pub fn solve_multi<'w, T: Terrain + ?Sized>(
    terrain: &T,
    query: MultiQuery<impl CellSet, impl CellSet>,
    workspace: &'w mut impl Memory<T::Time>,
) -> Result<Option<MultiRoute<'w, T::Time>>, Error> {
    let mut search = MultiSearch::new(query);
    while search.step(terrain, workspace, usize::MAX)?.is_pending() {}
    search.step(terrain, workspace, 0).map(super::ready)
}

/// [`solve_multi`], a bounded amount of work at a time, as [`Search`](crate::Search) is to
/// [`solve`](crate::solve).
#[derive(Clone, Debug)]
pub struct MultiSearch<T: Time, S, G> {
    query: MultiQuery<S, G>,
    lease: Lease,
    phase: Phase<T::SortKey>,
}

#[derive(Clone, Debug)]
enum Phase<K> {
    New,
    Meeting(Meeting<K>),
    /// The heap filled, so the time is found by binary search.
    Bisecting(Bounds<K>, Ripple<K>),
    /// Which of the goals that a test names is the nearest?
    PickingGoal(K, Ripple<K>),
    /// From the goals, so that the route reads from the start.
    Routing(K, Ripple<K>),
    /// A route that a changing terrain has spoiled is never handed out.
    Checking {
        time: K,
        first: Cursor,
        at: Cursor,
    },
    Finished(Option<(K, Cursor)>),
    TerrainChanged,
}

impl<T: Time, S: CellSet, G: CellSet> MultiSearch<T, S, G> {
    /// A search that has not begun.
    pub const fn new(query: MultiQuery<S, G>) -> Self {
        Self { query, lease: Lease::New, phase: Phase::New }
    }

    /// Does at most `budget` units of work; the first step also checks each listed end. Once the
    /// search is ready, every step gives the answer, which is `None` if walls forbid any route.
    ///
    /// # Errors
    /// Those of [`Search::step`](crate::Search::step).
    pub fn step<'w>(
        &mut self,
        terrain: &(impl Terrain<Time = T> + ?Sized),
        workspace: &'w mut impl Memory<T>,
        budget: usize,
    ) -> Result<Poll<Option<MultiRoute<'w, T>>>, Error> {
        self.step_with(terrain, workspace, budget, ignore)
    }

    /// As [`step`](Self::step), and tells `observer` of each [`Event`].
    pub fn step_with<'w>(
        &mut self,
        terrain: &(impl Terrain<Time = T> + ?Sized),
        workspace: &'w mut impl Memory<T>,
        budget: usize,
        observer: impl FnMut(Event<T>),
    ) -> Result<Poll<Option<MultiRoute<'w, T>>>, Error> {
        let Self { query, lease, phase } = self;
        lease.step(
            terrain,
            query.identity(0),
            workspace,
            budget,
            observer,
            |mut scratch, budget, witness| {
                let reader = &mut TerrainReader::new(terrain, &query.rules(), witness);
                if let Phase::New = phase {
                    query.check(terrain)?;
                    *phase = Phase::Meeting(Meeting::new(query));
                }
                match phase.run(query, reader, &mut scratch, budget) {
                    Ok(found) => {
                        let signs = Signs::Distances(scratch.marks.into_shared());
                        let route =
                            |(key, first)| MultiRoute { time: reader.time_of(key), first, signs };
                        Ok(Poll::Ready(found.map(route)))
                    }
                    Err(Halt::OutOfBudget) => Ok(Poll::Pending),
                    Err(Halt::TerrainChanged) => {
                        *phase = Phase::TerrainChanged;
                        Err(Error::TerrainChanged)
                    }
                }
            },
        )
    }
}

impl<K: Key> Phase<K> {
    fn run(
        &mut self,
        query: &MultiQuery<impl CellSet, impl CellSet>,
        reader: &mut impl Reader<Key = K>,
        scratch: &mut Scratch<'_, impl Queue<Key = K>>,
        budget: &mut impl Budget,
    ) -> Result<Option<(K, Cursor)>, Halt> {
        loop {
            *self = match self {
                Self::Meeting(meeting) => match meeting.run(query, reader, scratch, budget)? {
                    Outcome::Finished(time) => Self::routing(query, reader, time),
                    Outcome::QueueFull(low) => {
                        Self::bisecting(query, reader, Bounds::new(low, reader.last_key()))
                    }
                },
                Self::Bisecting(bounds, ripple) => {
                    let landing = ripple.run(query, reader, scratch, budget)?;
                    match bounds.narrow(ripple.verdict(landing))? {
                        ControlFlow::Break(time) => Self::routing(query, reader, time),
                        ControlFlow::Continue(()) => Self::bisecting(query, reader, bounds.clone()),
                    }
                }
                Self::PickingGoal(time, ripple) => {
                    let landing = ripple.run(query, reader, scratch, budget)?;
                    let goal = landing.ok_or(Halt::TerrainChanged)?.pos;
                    Self::Routing(*time, Ripple::guided(GOALS, Some(goal), *time))
                }
                Self::Routing(time, ripple) => match ripple.run(query, reader, scratch, budget)? {
                    Some(Landing { pos, steps }) => {
                        let first = Cursor::new(pos, steps, query.topology(reader.size()));
                        Self::Checking { time: *time, first, at: first }
                    }
                    None => Self::Routing(*time, ripple.wider(*time).ok_or(Halt::TerrainChanged)?),
                },
                Self::Checking { time, first, at } => {
                    let signs = Signs::Distances(scratch.marks.shared());
                    while budget.spend().map(|()| at.advance(&signs))? {}
                    if at.steps_left > 0 || !query.contains(GOALS, at.pos) {
                        return Err(Halt::TerrainChanged);
                    }
                    Self::Finished(Some((*time, *first)))
                }
                Self::Finished(found) => return Ok(*found),
                Self::New | Self::TerrainChanged => return Err(Halt::TerrainChanged),
            };
        }
    }

    fn bisecting(
        query: &MultiQuery<impl CellSet, impl CellSet>,
        reader: &mut impl Reader<Key = K>,
        bounds: Bounds<K>,
    ) -> Self {
        let time = if bounds.joined { bounds.middle() } else { bounds.high };
        reader.report(Event::Probe { time });
        Self::Bisecting(bounds, Ripple::new(query.first_side(), None, time))
    }

    fn routing(
        query: &MultiQuery<impl CellSet, impl CellSet>,
        reader: &mut impl Reader<Key = K>,
        time: Option<K>,
    ) -> Self {
        let Some(time) = time else { return Self::Finished(None) };
        reader.report(Event::Routing { time });
        if query.grows(GOALS) {
            Self::Routing(time, Ripple::guided(GOALS, None, time))
        } else {
            Self::PickingGoal(time, Ripple::new(STARTS, None, time))
        }
    }
}
