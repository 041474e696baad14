//! Finishing a fill cell by cell, from whatever levels it has come to.
//!
//! A cell is lowered only when that is final: to its own ground, or to the lowest level that is still
//! on offer anywhere. A cell that could lower a neighbor to neither waits in the heap, and most such
//! neighbors are lowered from another side before it comes to that.

use super::{Levels, higher};
use crate::directions::Directions;
use crate::memory::{Lane, Queue, Scratch};
use crate::{Error, Pos, Terrain, Time};

/// Cells that have been lowered, and whose neighbors have not been looked at.
const FRESH: Lane = Lane::First;
/// Cells that had a neighbor to lower later, to be looked at again when nothing is fresh.
const BRINK: Lane = Lane::Second;

pub(super) struct Flood<T> {
    /// Each cell that the tiles have reached is looked at once. This is the next.
    unscanned: Option<Pos>,
    /// No cell will be lowered below this.
    level: T,
    settled: usize,
    is_full: bool,
}

impl<T: Time> Flood<T> {
    pub(super) fn new() -> Self {
        Self { unscanned: Some(Pos::new(0, 0)), level: T::LOWEST, settled: 0, is_full: false }
    }

    pub(super) fn settled(&self) -> usize {
        self.settled
    }

    pub(super) fn run(
        &mut self,
        terrain: &(impl Terrain<Time = T> + ?Sized),
        levels: &mut Levels<'_, T>,
        scratch: &mut Scratch<'_, impl Queue<Key = T::SortKey>>,
        budget: usize,
    ) -> Result<bool, Error> {
        let size = levels.topology.size;
        if terrain.size() != size {
            return Err(Error::TerrainChanged);
        }
        if self.unscanned == Some(Pos::new(0, 0)) {
            scratch.queue.clear();
        }
        for _ in 0..budget {
            if self.is_full {
                return Err(Error::QueueFull { capacity: scratch.queue.capacity() });
            }
            if let Some(pos) = self.unscanned {
                self.wait(terrain, levels, scratch, pos);
                self.unscanned = Some(size.after(pos)).filter(|&next| size.contains(next));
            } else if let Some(pos) = scratch.pop(FRESH) {
                self.spread(terrain, levels, scratch, pos);
            } else if let Some(pos) = scratch.pop(BRINK) {
                self.wait(terrain, levels, scratch, pos);
            } else if let Some((key, pos)) = scratch.pop_lowest() {
                self.level = T::from_key(key);
                if levels.get(pos) == Some(self.level) {
                    self.spread(terrain, levels, scratch, pos);
                }
            } else {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Puts `pos` in the heap if it can lower a neighbor.
    #[inline(always)]
    fn wait(
        &mut self,
        terrain: &(impl Terrain<Time = T> + ?Sized),
        levels: &mut Levels<'_, T>,
        scratch: &mut Scratch<'_, impl Queue<Key = T::SortKey>>,
        pos: Pos,
    ) {
        let Some(level) = levels.get(pos).filter(|&level| level < T::HIGHEST) else { return };
        let mut has_work = false;
        each_above(terrain, levels, pos, level, |_, _, _| has_work = true);
        if has_work && let Some(key) = level.key() {
            self.is_full |= !scratch.push_ordered(key, pos);
        }
    }

    #[inline(always)]
    fn spread(
        &mut self,
        terrain: &(impl Terrain<Time = T> + ?Sized),
        levels: &mut Levels<'_, T>,
        scratch: &mut Scratch<'_, impl Queue<Key = T::SortKey>>,
        pos: Pos,
    ) {
        let Some(level) = levels.get(pos) else { return };
        let mut is_brink = false;
        each_above(terrain, levels, pos, level, |levels, next, ground| {
            if ground >= level || level <= self.level {
                levels.set(next, higher(ground, level));
                self.settled = self.settled.wrapping_add(1);
                self.is_full |= !scratch.push(FRESH, next);
            } else {
                is_brink = true;
            }
        });
        self.is_full |= is_brink && !scratch.push(BRINK, pos);
    }
}

/// Calls `visit` with each neighbor that `pos`, at `level`, can lower, and that neighbor's ground.
#[inline(always)]
fn each_above<'a, T: Time>(
    terrain: &(impl Terrain<Time = T> + ?Sized),
    levels: &mut Levels<'a, T>,
    pos: Pos,
    level: T,
    mut visit: impl FnMut(&mut Levels<'a, T>, Pos, T),
) {
    let topology = levels.topology;
    let mut look = |steps: Directions| {
        for step in steps {
            let next = topology.moved(pos, step);
            if let Some(now) = levels.get(next).filter(|&now| level < now)
                && let ground = levels.order.ground(terrain, next)
                && ground < now
            {
                visit(levels, next, ground);
            }
        }
    };
    look(topology.joining_steps());
}
