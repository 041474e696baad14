//! The contour engine, with the textbook search as its rival.
//!
//! A probe may cross the whole grid where a heap would open a few cells. So the two get work in
//! turns, and the first to know the time hands it on to the route. The rival opens the very cells
//! that the textbook does, and the contour engine gets work in step with what those cost, so no grid
//! makes the race more than a few times as slow as the textbook.

use alloc::collections::BinaryHeap;
use core::cmp::Reverse;
use core::mem;
use core::task::Poll;

use crate::engine::{
    Contour, Ends, Found, Halt, KeyOf, Paused, Reader, Silent, Stage, Stepwise, TerrainReader,
    TimeSearch,
};
use crate::memory::{Mark, Queue, Scratch};
use crate::time::{Key, Keyed};
use crate::{Engine, Error, Query, Route, Size, Step, Terrain, Time, VecWorkspace};

const TOUCHED: Mark = Mark(1);
/// The cells that the rival opens in its first turn, and in its longest.
const TURNS: [usize; 2] = [16, 1024];
/// The contour engine's units for each cell that the rival opens, and for each level of its heap.
const SHARE: [usize; 2] = [1, 2];
/// The units that the contour engine gets beforehand, for each step between the ends.
const ADVANCE_A_STEP: usize = 8;

/// A [`Search`](crate::Search) with the contour engine's speed and no bad case. It ignores the query's
/// engine, and owns its memory. Needs the `alloc` feature.
///
/// ```
/// use gridtime_nostd::{Grid, Query, Race, Step};
///
/// let grid = Grid::new([[0u8, 9, 1], [2, 9, 1], [3, 4, 1]]);
/// let mut race = Race::new(Query::new());
/// while let Step::Pending = race.step(&grid, 1000)? {}
/// assert_eq!(race.time(), Some(4));
/// # Ok::<(), gridtime_nostd::Error>(())
/// ```
#[derive(Debug)]
pub struct Race<T: Time> {
    query: Query,
    size: Option<Size>,
    time: Option<T>,
    phase: Phase<T::SortKey>,
    workspace: VecWorkspace<T>,
}

#[derive(Debug)]
enum Phase<K> {
    New,
    Racing(Runners<K>),
    Routing(K, Option<Paused<K>>),
    Finished(Option<Found<K>>),
    TerrainChanged,
}

impl<T: Time> Race<T> {
    /// A race that has not begun.
    pub const fn new(query: Query) -> Self {
        Self { query, size: None, time: None, phase: Phase::New, workspace: VecWorkspace::new() }
    }

    /// The least time, once that is known. The step that finds it leaves the route to the next.
    pub fn time(&self) -> Option<T> {
        self.time
    }

    /// Does at most `budget` units of work. Give every step the same terrain.
    ///
    /// # Errors
    /// Those of [`solve`](crate::solve).
    pub fn step(
        &mut self,
        terrain: &(impl Terrain<Time = T> + ?Sized),
        mut budget: usize,
    ) -> Result<Step<'_, T>, Error> {
        let Self { query, size, time, phase, workspace } = self;
        let reader = &mut TerrainReader::new(terrain, query, Silent);
        if let Phase::New = phase {
            let (ends, low) = Ends::checked(reader, query)?;
            (*size, *phase) =
                (Some(terrain.size()), Phase::Racing(Runners::new(reader, ends, low)));
        }
        let mut scratch = Scratch::take(terrain.size(), workspace)?;
        let next = match phase {
            _ if *size != Some(terrain.size()) => Err(Halt::TerrainChanged),
            Phase::Racing(runners) => {
                runners.run(terrain, query, &mut scratch, budget).map(|key| {
                    *time = key.map(|key| reader.time_of(key));
                    Some(key.map_or(Phase::Finished(None), |key| Phase::Routing(key, None)))
                })
            }
            Phase::Routing(key, paused) => {
                let pace = &mut Stepwise::<_, true> { budget: &mut budget, paused };
                Stage::Route(*key)
                    .run(terrain, query, Engine::Contour, &mut Silent, &mut scratch, pace)
                    .map(|found| Some(Phase::Finished(found)))
            }
            _ => Ok(None),
        };
        match next {
            Ok(Some(next)) if !terrain.has_failed() => *phase = next,
            Ok(None) | Err(Halt::OutOfBudget) if !terrain.has_failed() => {}
            _ => (*phase, *time) = (Phase::TerrainChanged, None),
        }
        match *phase {
            Phase::Finished(Some(found)) => Ok(Step::Solved(Route::new(found, reader, scratch))),
            Phase::Finished(None) => Ok(Step::NoRoute),
            Phase::TerrainChanged => Err(Error::TerrainChanged),
            _ => Ok(Step::Pending),
        }
    }
}

#[derive(Debug)]
struct Runners<K> {
    contour: Contour<K>,
    rival: Textbook<K>,
    /// What is left of the contour engine's turn, and then of the rival's.
    left: [usize; 2],
    rivals_turn: usize,
    /// The part of the contour engine's first turn that the rival has not yet paid for.
    advance: usize,
}

impl<K: Key> Runners<K> {
    fn new(reader: &mut impl Reader<Key = K>, ends: Ends, low: K) -> Self {
        // The textbook cannot be done before it has cleared its marks and gone from end to end.
        let way = ends.start.offset_to(ends.goal);
        let steps = if reader.diagonals() { way.chebyshev() } else { way.manhattan() };
        let advance = steps.saturating_mul(ADVANCE_A_STEP);
        let lead = advance.saturating_add(reader.size().cell_count() / 256);
        let [first, _] = TURNS;
        Self {
            contour: Contour::new(reader, ends, low),
            rival: Textbook { ends, time: low, heap: BinaryHeap::new() },
            left: [lead, first],
            rivals_turn: first,
            advance,
        }
    }

    /// The least time's key, or `None` if there is no route.
    #[inline(always)]
    fn run<G: Terrain<Time: Keyed<SortKey = K>> + ?Sized>(
        &mut self,
        terrain: &G,
        query: &Query,
        scratch: &mut Scratch<'_, impl Queue>,
        mut budget: usize,
    ) -> Result<Option<K>, Halt> {
        while budget > 0 {
            let [contours, rivals] = self.left.each_mut().map(|left| {
                let units = budget.min(*left);
                (budget, *left) = (budget.wrapping_sub(units), left.wrapping_sub(units));
                units
            });
            match probe(terrain, query, &mut self.contour, contours) {
                Err(Halt::OutOfBudget) => {}
                outcome => return outcome,
            }
            let reader = &mut TerrainReader::new(terrain, query, Silent);
            if let Poll::Ready(key) = self.rival.open(reader, scratch, rivals) {
                return Ok(key);
            }
            if self.left == [0, 0] {
                self.deal();
            }
        }
        Err(Halt::OutOfBudget)
    }

    /// Turns grow, so that changing over costs next to nothing.
    fn deal(&mut self) {
        let ([a_cell, a_level], [_, longest], turn) = (SHARE, TURNS, self.rivals_turn);
        let levels = self.rival.heap.len().checked_ilog2().unwrap_or(0) as usize;
        let earned = turn.wrapping_mul(a_level.wrapping_mul(levels).wrapping_add(a_cell));
        let owed = mem::take(&mut self.advance);
        self.advance = owed.saturating_sub(earned);
        self.rivals_turn = turn.wrapping_add(turn / 8).min(longest);
        self.left = [earned.saturating_sub(owed), self.rivals_turn];
    }
}

/// Works on a copy, which can stay in registers.
#[inline(never)]
fn probe<G: Terrain + ?Sized>(
    terrain: &G,
    query: &Query,
    contour: &mut Contour<KeyOf<G>>,
    mut budget: usize,
) -> Result<Option<KeyOf<G>>, Halt> {
    let mut copy = contour.clone();
    let outcome = copy.least_key(&mut TerrainReader::new(terrain, query, Silent), &mut budget);
    *contour = copy;
    outcome
}

/// Opens the lowest cell that the start's region touches, and the first in the grid among equals.
#[derive(Debug)]
struct Textbook<K> {
    ends: Ends,
    time: K,
    heap: BinaryHeap<Reverse<(K, u32)>>,
}

impl<K: Key> Textbook<K> {
    /// The marks are its own, since the contour engine needs none, and clear at first.
    #[inline(always)]
    fn open(
        &mut self,
        reader: &mut impl Reader<Key = K>,
        scratch: &mut Scratch<'_, impl Queue>,
        cells: usize,
    ) -> Poll<Option<K>> {
        let Ends { start, goal } = self.ends;
        if cells > 0 && !scratch.marks.is_marked(start) {
            scratch.marks.add(start, TOUCHED);
            self.heap.push(Reverse((self.time, scratch.pack(start))));
        }
        for _ in 0..cells {
            let Some(Reverse((key, cell))) = self.heap.pop() else { return Poll::Ready(None) };
            self.time = self.time.max(key);
            let pos = scratch.unpack(cell);
            for step in scratch.marks.around(pos, reader.diagonals()).with(Mark::UNSEEN) {
                let next = pos.moved(step);
                scratch.marks.add(next, TOUCHED);
                if let Some(key) = reader.key(next) {
                    self.heap.push(Reverse((key, scratch.pack(next))));
                }
            }
            if scratch.marks.is_marked(goal) {
                return Poll::Ready(Some(self.time));
            }
        }
        Poll::Pending
    }
}
