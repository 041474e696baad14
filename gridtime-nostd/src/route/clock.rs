//! When a route comes to each of its cells.

use core::hash::{Hash, Hasher};

use crate::time::Key;
use crate::traversal::{Reader, Silent};
use crate::{CellSet, Error, Pos, Terrain, Time, TimedQuery};

/// How long a step takes.
pub(crate) trait Clock<K>: Copy {
    const TAKES_TIME: bool;

    /// A step after `time`, or `None` if the type cannot hold that.
    fn tick(self, time: K) -> Option<K>;
}

#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct FreeSteps;

impl<K> Clock<K> for FreeSteps {
    const TAKES_TIME: bool = false;

    fn tick(self, time: K) -> Option<K> {
        Some(time)
    }
}

/// Only for minimax, whose keys are those of the times.
#[derive(Clone, Copy, Debug)]
pub(crate) struct StepTime<T>(pub(crate) T);

impl<T: Time> Hash for StepTime<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.key().map(Key::folded).hash(state);
    }
}

impl<T: Time> Clock<T::SortKey> for StepTime<T> {
    const TAKES_TIME: bool = true;

    fn tick(self, time: T::SortKey) -> Option<T::SortKey> {
        T::from_key(time).plus(self.0)?.key()
    }
}

/// When the step from one cell to the next opens, and the cell that decides it: the next one, or
/// under `EightStrict` a later one beside the step. A wall gives its place as the error.
#[inline(always)]
pub(super) fn opening<R: Reader>(reader: &mut R, from: Pos, to: Pos) -> Result<(R::Key, Pos), Pos> {
    let mut latest = (reader.key(to).ok_or(to)?, to);
    if let Some(corners) = reader.topology().corners(from, to) {
        for corner in corners {
            let key = reader.key(corner).ok_or(corner)?;
            if key > latest.0 {
                latest = (key, corner);
            }
        }
    }
    Ok(latest)
}

/// Where a route has come to, when, and the last cell that it waited for.
pub(super) struct Arrival<K> {
    pub(super) pos: Pos,
    pub(super) time: K,
    pub(super) bottleneck: Pos,
}

impl<K: Key> Arrival<K> {
    /// Goes on to `pos` from `before`, or begins there.
    #[inline(always)]
    pub(super) fn at(
        pos: Pos,
        before: Option<Self>,
        reader: &mut impl Reader<Key = K>,
        clock: impl Clock<K>,
    ) -> Result<Self, Error> {
        let from = before.as_ref().map_or(pos, |before| before.pos);
        let (time, bottleneck) = opening(reader, from, pos).or(Err(Error::TerrainChanged))?;
        if let Some(before) = before {
            let ready = clock.tick(before.time).ok_or(Error::TimeOverflow)?;
            if ready >= time {
                return Ok(Self { pos, time: ready, ..before });
            }
        }
        Ok(Self { pos, time, bottleneck })
    }
}

impl<T: Time, S: CellSet, G: CellSet> TimedQuery<T, S, G> {
    /// When a route through these `cells` arrives at each. It ends early at a wall, or at a time that
    /// `T` cannot hold; neither happens for this query's route on the terrain that it was found on.
    pub fn arrivals(
        &self,
        terrain: &(impl Terrain<Time = T> + ?Sized),
        cells: impl IntoIterator<Item = Pos>,
    ) -> impl Iterator<Item = T> {
        let (mut reader, clock) = (self.query.reader(terrain, Silent), StepTime(self.step_time));
        cells.into_iter().scan(None, move |last, pos| {
            let arrival = Arrival::at(pos, last.take(), &mut reader, clock).ok()?;
            Some(T::from_key(last.insert(arrival).time))
        })
    }
}
