//! Routes at a known time: finding, reading and keeping them.

mod clock;
mod cursor;
mod kept;
mod lowest;
mod pass;
mod shortest;
mod walk;
mod waypoints;

use core::fmt;
use core::iter::FusedIterator;

use clock::Arrival;
pub(crate) use clock::{Clock, FreeSteps, StepTime};
pub(crate) use cursor::{Cursor, Turn};
pub use kept::{Blocked, KeptRoute, kept_bytes_for};
pub(crate) use lowest::Lowest;
pub use pass::{PassSearch, find_pass};
pub(crate) use shortest::{Shortest, ShortestOfSets, Tracing};
pub use walk::{Walk, walk};
use waypoints::unlocked_at;
pub use waypoints::{any_angle_waypoints, has_line_of_sight, waypoints};

use crate::describe::describe;
use crate::memory::Marks;
use crate::traversal::Reader;
use crate::{CellSet, Error, Objective, Pos, Terrain, Time};

/// A route that a search has left in the marks, and that has not been checked yet.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Trail<K> {
    time: K,
    first: Cursor,
}

/// The least time, the bottleneck that sets it, and a route at that time.
///
/// The route's cells stay in the workspace, which is borrowed for as long as this lives. The terrain
/// is not. To use the workspace again, [`keep`](Self::keep) the route.
#[derive(Clone, Copy)]
pub struct Route<'w, T> {
    time: T,
    objective: Objective,
    bottleneck: Pos,
    first: Cursor,
    turn: Turn,
    marks: Marks<&'w [u8]>,
}

impl<'w, T: Time> Route<'w, T> {
    /// Reads the whole route from the terrain as it is now, so that none is handed over which a change
    /// has spoiled.
    #[inline(always)]
    pub(crate) fn checked(
        &Trail { time, first }: &Trail<T::SortKey>,
        turn: Turn,
        marks: Marks<&'w [u8]>,
        goals: &impl CellSet,
        reader: &mut impl Reader<Time = T, Key = T::SortKey>,
        clock: impl Clock<T::SortKey>,
    ) -> Result<Self, Error> {
        let (mut cursor, mut before) = (first, None);
        let last = loop {
            let arrival = Arrival::at(cursor.pos, before, reader, clock)?;
            if !cursor.advance(&marks, turn) {
                break arrival;
            }
            before = Some(arrival);
        };
        if cursor.steps_left != 0 || !goals.includes(last.pos) || last.time != time {
            return Err(Error::TerrainChanged);
        }
        let (time, objective) = (reader.time_of(time), reader.objective());
        Ok(Self { time, objective, bottleneck: last.bottleneck, first, turn, marks })
    }

    /// The least time at which unlocked cells join a start to a goal, or for a timed route the arrival.
    pub fn time(&self) -> T {
        self.time
    }

    /// The last cell that the route waits for, or else its start. If steps are free, that is its first
    /// cell that unlocks at exactly [`time`](Self::time); among equal cells, [`find_pass`] finds one
    /// that cannot be walked round. With [`EightStrict`](crate::Neighbors::EightStrict) it may be a
    /// cell beside a diagonal step.
    pub fn bottleneck(&self) -> Pos {
        self.bottleneck
    }

    /// The number of steps: one fewer than the cells.
    pub fn steps(&self) -> usize {
        self.first.steps_left
    }

    /// The cells from the start to the goal, both included. Each takes constant time.
    pub fn cells(&self) -> RouteCells<'w> {
        RouteCells { next: Some(self.first), turn: self.turn, marks: self.marks }
    }

    /// The ends of straight legs that are open on `terrain` at the route's time: see [`any_angle_waypoints`].
    pub fn any_angle_waypoints<G: Terrain<Time = T> + ?Sized>(
        &self,
        terrain: &G,
    ) -> impl Iterator<Item = Pos> {
        any_angle_waypoints(self.cells(), unlocked_at(terrain, self.objective, self.time))
    }
}

describe!([T: Time] Route<'_, T> where T,
    |it| "Route {{ time: {}, bottleneck: {}, steps: {} }}", it.time, it.bottleneck, it.steps());

/// The iterator of [`Route::cells`].
#[derive(Clone)]
pub struct RouteCells<'w> {
    next: Option<Cursor>,
    turn: Turn,
    marks: Marks<&'w [u8]>,
}

impl Iterator for RouteCells<'_> {
    type Item = Pos;

    #[inline]
    fn next(&mut self) -> Option<Pos> {
        let cursor = self.next.as_mut()?;
        let pos = cursor.pos;
        if !cursor.advance(&self.marks, self.turn) {
            self.next = None;
        }
        Some(pos)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.len();
        (len, Some(len))
    }
}

impl ExactSizeIterator for RouteCells<'_> {
    #[inline]
    fn len(&self) -> usize {
        self.next.map_or(0, |cursor| cursor.steps_left.wrapping_add(1))
    }
}

impl FusedIterator for RouteCells<'_> {}

impl fmt::Debug for RouteCells<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for RouteCells<'_> {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "[");
        for (index, pos) in self.clone().enumerate() {
            if index > 0 {
                defmt::write!(f, " ");
            }
            defmt::write!(f, "{},{}", pos.row, pos.col);
        }
        defmt::write!(f, "]");
    }
}
