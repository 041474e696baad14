//! The answer to a search.

mod kept;
mod waypoints;

use core::fmt;
use core::iter::FusedIterator;

pub use kept::{Blocked, KeptRoute, kept_bytes_for};
pub use waypoints::waypoints;

use crate::engine::{Found, Observer, RouteCursor, TerrainReader};
use crate::memory::{Marks, Scratch};
use crate::{Pos, Terrain, Time};

/// The least time, the bottleneck that sets it, and a route of the fewest steps at that time.
///
/// The route's cells stay in the workspace, which is borrowed for as long as this lives. The terrain
/// is not. To use the workspace again, [`keep`](Self::keep) the route.
#[derive(Clone, Copy)]
pub struct Route<'w, T> {
    time: T,
    bottleneck: Pos,
    from_start: RouteCursor,
    marks: Marks<&'w [u8]>,
}

impl<'w, T: Time> Route<'w, T> {
    #[inline]
    pub(crate) fn new<G: Terrain<Time = T> + ?Sized, Q>(
        found: Found<T::SortKey>,
        reader: &TerrainReader<'_, G, impl Observer<T>>,
        scratch: Scratch<'w, Q>,
    ) -> Self {
        Self {
            time: reader.time_of(found.time),
            bottleneck: found.bottleneck,
            from_start: found.from_start,
            marks: scratch.marks.into_shared(),
        }
    }

    /// The least time at which unlocked cells join the start to the goal.
    pub fn time(&self) -> T {
        self.time
    }

    /// The route's first cell that unlocks at exactly [`time`](Self::time). With
    /// [`EightStrict`](crate::Neighbors::EightStrict) it may be a cell beside a diagonal step.
    pub fn bottleneck(&self) -> Pos {
        self.bottleneck
    }

    /// The number of steps: one fewer than the cells.
    pub fn steps(&self) -> usize {
        self.from_start.steps_left
    }

    /// The cells from the start to the goal, both included. Each takes constant time.
    pub fn cells(&self) -> RouteCells<'w> {
        RouteCells { next: Some(self.from_start), marks: self.marks }
    }
}

impl<T: Time> fmt::Debug for Route<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Route")
            .field("time", &self.time)
            .field("bottleneck", &self.bottleneck)
            .field("steps", &self.steps())
            .finish()
    }
}

#[cfg(feature = "defmt")]
impl<T: Time + defmt::Format> defmt::Format for Route<'_, T> {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(
            f,
            "Route {{ time: {}, bottleneck: {}, steps: {} }}",
            self.time,
            self.bottleneck,
            self.steps()
        );
    }
}

/// The iterator of [`Route::cells`].
#[derive(Clone)]
pub struct RouteCells<'w> {
    next: Option<RouteCursor>,
    marks: Marks<&'w [u8]>,
}

impl Iterator for RouteCells<'_> {
    type Item = Pos;

    #[inline]
    fn next(&mut self) -> Option<Pos> {
        let cursor = self.next.as_mut()?;
        let pos = cursor.pos;
        if !cursor.advance(&self.marks) {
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
