//! The arrival time of every cell: a priority flood that climbs slopes without the heap.
//!
//! A cell that unlocks no earlier than a settled neighbor's arrival arrives at its own time, whatever
//! the rest of the grid holds. So only a settled cell with an unsettled, earlier neighbor has to wait
//! in the heap, and most such neighbors are settled from another side before it comes to that.

use crate::memory::{Heap, Lane, Mark, Queue, Scratch};
use crate::terrain::{Directions, Topology};
use crate::time::Key;
use crate::traversal::{Context, Halt, Seeds};
use crate::{CellSet, Pos};

/// A wall, or a cell whose arrival time has been given out.
pub(super) const SETTLED: Mark = Mark(1);
/// Settled cells whose neighbors have not been looked at.
const FRESH: Lane = Lane::First;
/// Settled cells that had an earlier neighbor, to be looked at again when nothing is fresh.
const MAY_SPILL: Lane = Lane::Second;

#[derive(Clone, Debug)]
pub(super) struct PriorityFlood<K> {
    /// `None` for an empty queue, and marks in which only cells that need no visit are `SETTLED`.
    pub(super) cleared: Option<usize>,
    /// Otherwise a cell that arrives later than the present time waits for its turn in the heap.
    pub(super) climbs: bool,
    /// `None` once every source has been offered.
    seeds: Option<Seeds>,
    /// No unsettled cell arrives before this.
    time: K,
    /// The newest fresh cell. Keeping it here spares a corridor the lane.
    newest: Option<Pos>,
    is_full: bool,
}

impl<K: Key> PriorityFlood<K> {
    pub(super) const fn new() -> Self {
        let seeds = Some(Seeds::new());
        Self { cleared: Some(0), climbs: true, seeds, time: K::MIN, newest: None, is_full: false }
    }

    #[inline]
    pub(super) fn run(
        &mut self,
        sources: &dyn CellSet,
        cx: &mut impl Context<Key = K>,
        mut arrive: impl FnMut(Pos, K),
    ) -> Result<(), Halt> {
        let grid = cx.topology();
        cx.clear(&mut self.cleared)?;
        while !self.is_full {
            cx.spend()?;
            let (pos, arrival) =
                if let Some(pos) = self.newest.take().or_else(|| cx.scratch().pop(FRESH)) {
                    (pos, self.arrival(cx, pos))
                } else if let Some(seeds) = &mut self.seeds {
                    // The unit that has been spent pays for testing a few cells.
                    match seeds.next(sources, grid.size, &mut 16) {
                        Ok(Some(pos)) if !cx.marks().is_marked(pos) => {
                            self.offer(cx, &mut arrive, pos, self.time);
                        }
                        Ok(None) => self.seeds = None,
                        _ => {}
                    }
                    continue;
                } else if (self.climbs || cx.queue().lowest_key() != Some(self.time))
                    && let Some(pos) = cx.scratch().pop(MAY_SPILL)
                {
                    if cx.marks().unseen_around(&grid, pos) != Directions::NONE {
                        let arrival = self.arrival(cx, pos);
                        self.is_full = !cx.scratch().push_ordered(arrival, pos);
                    }
                    continue;
                } else if let Some((time, pos)) = cx.scratch().pop_lowest() {
                    self.time = time;
                    (pos, time)
                } else {
                    return Ok(());
                };
            let mut may_spill = false;
            for step in cx.marks().unseen_around(&grid, pos) {
                may_spill |= !self.offer(cx, &mut arrive, grid.moved(pos, step), arrival);
            }
            if may_spill {
                self.queue(cx, MAY_SPILL, pos);
            }
        }
        Err(Halt::QueueFull)
    }

    /// The arrival time of a settled cell that is in no heap. The time only rises when there is none.
    #[inline(always)]
    fn arrival(&self, cx: &mut impl Context<Key = K>, pos: Pos) -> K {
        cx.key(pos).map_or(self.time, |key| key.max(self.time))
    }

    /// Tells `pos`, which is unseen, that a neighbor arrives at `neighbor`. Returns whether
    /// `pos` is settled now.
    #[inline(always)]
    fn offer(
        &mut self,
        cx: &mut impl Context<Key = K>,
        arrive: &mut impl FnMut(Pos, K),
        pos: Pos,
        neighbor: K,
    ) -> bool {
        if let Some(key) = cx.key(pos) {
            let arrival = key.max(self.time);
            if arrival < neighbor {
                return false;
            }
            arrive(pos, arrival);
            if !self.climbs && arrival != self.time {
                self.queue(cx, MAY_SPILL, pos);
            } else if let Some(fresh) = self.newest.replace(pos) {
                self.queue(cx, FRESH, fresh);
            }
        }
        cx.marks().add(pos, SETTLED);
        true
    }

    /// The heap can stand in for either lane, at more cost.
    #[inline(always)]
    fn queue(&mut self, cx: &mut impl Context<Key = K>, lane: Lane, pos: Pos) {
        if !cx.scratch().push(lane, pos) {
            let arrival = self.arrival(cx, pos);
            self.is_full |= !cx.scratch().push_ordered(arrival, pos);
        }
    }
}

/// Takes the cells that have no unseen neighbor left out of the lanes, and keeps the order.
pub(super) fn compact_lanes(scratch: &mut Scratch<'_, impl Queue>, grid: &Topology) {
    for lane in [FRESH, MAY_SPILL] {
        // The lanes share their room, so a cell that left one fits in the other.
        let others = scratch.queue.lane_len(lane.other());
        while let Some(pos) = scratch.pop(lane) {
            if scratch.marks.unseen_around(grid, pos) != Directions::NONE {
                _ = scratch.push(lane.other(), pos);
            }
        }
        while scratch.queue.lane_len(lane.other()) > others
            && let Some(pos) = scratch.pop(lane.other())
        {
            _ = scratch.push(lane, pos);
        }
    }
}
