//! The arrival time of every cell: a priority flood that climbs slopes without the heap.
//!
//! A cell that unlocks no earlier than a settled neighbor's arrival arrives at its own time, whatever
//! the rest of the grid holds. So only a settled cell with an unsettled, earlier neighbor has to wait
//! in the heap, and most such neighbors are settled from another side before it comes to that.

use super::{Budget, Halt, Reader, Wipe};
use crate::directions::Directions;
use crate::geometry::{Offset, Pos};
use crate::memory::{Lane, Mark, Marks, Queue, Scratch};
use crate::time::Key;

/// A wall, or a cell whose arrival time has been given out.
pub(crate) const SETTLED: Mark = Mark(1);
/// Settled cells whose neighbors have not been looked at.
const FRESH: Lane = Lane::First;
/// Settled cells that had an earlier neighbor, to be looked at again when nothing is fresh.
const BRINK: Lane = Lane::Second;

/// Where a priority flood begins, which cells touch, and where its results go.
pub(crate) trait ArrivalMap<K> {
    /// The next cell that is known to arrive as soon as it unlocks.
    fn next_source(&mut self) -> Option<Pos>;

    fn arrive(&mut self, pos: Pos, time: K);

    /// Otherwise a cell that arrives later than the present time waits for its turn in the heap.
    #[inline(always)]
    fn climbs(&self) -> bool {
        true
    }

    /// May keep the newest fresh cell, which spares a corridor the lane, and gives back the last.
    #[inline(always)]
    fn hold(&mut self, pos: Option<Pos>) -> Option<Pos> {
        pos
    }

    #[inline(always)]
    fn steps_to_unseen(&self, marks: &Marks<&mut [u8]>, pos: Pos, diagonals: bool) -> Directions {
        marks.around(pos, diagonals).with(Mark::UNSEEN)
    }

    #[inline(always)]
    fn moved(&self, pos: Pos, step: Offset) -> Pos {
        pos.moved(step)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct PriorityFlood<K> {
    wipe: Wipe,
    has_sources: bool,
    /// No unsettled cell arrives before this.
    time: K,
    is_full: bool,
}

impl<K: Key> PriorityFlood<K> {
    pub(crate) const fn new() -> Self {
        Self { wipe: Wipe::new(), has_sources: true, time: K::MIN, is_full: false }
    }

    /// For an empty queue, and marks in which only cells that need no visit are `SETTLED`.
    pub(crate) const fn on_marks() -> Self {
        Self { wipe: Wipe::finished(), ..Self::new() }
    }

    /// Returns `false` if the queue filled.
    #[inline]
    pub(crate) fn run(
        &mut self,
        reader: &mut impl Reader<Key = K>,
        scratch: &mut Scratch<'_, impl Queue<Key = K>>,
        budget: &mut impl Budget,
        map: &mut impl ArrivalMap<K>,
    ) -> Result<bool, Halt> {
        self.wipe.finishes(scratch, budget)?;
        while !self.is_full {
            budget.spend()?;
            let (pos, arrival) = if let Some(pos) = map.hold(None).or_else(|| scratch.pop(FRESH)) {
                (pos, self.arrival(reader, pos))
            } else if self.has_sources {
                let source = map.next_source();
                self.has_sources = source.is_some();
                if let Some(pos) =
                    source.filter(|&pos| scratch.marks.get(pos) == Some(Mark::UNSEEN))
                {
                    self.offer(reader, scratch, map, pos, self.time);
                }
                continue;
            } else if (map.climbs() || scratch.queue.lowest_key() != Some(self.time))
                && let Some(pos) = scratch.pop(BRINK)
            {
                if map.steps_to_unseen(&scratch.marks, pos, reader.diagonals()) != Directions::NONE
                {
                    self.is_full = !scratch.push_ordered(self.arrival(reader, pos), pos);
                }
                continue;
            } else if let Some((time, pos)) = scratch.pop_lowest() {
                self.time = time;
                (pos, time)
            } else {
                return Ok(true);
            };
            let mut is_brink = false;
            for step in map.steps_to_unseen(&scratch.marks, pos, reader.diagonals()) {
                is_brink |= !self.offer(reader, scratch, map, map.moved(pos, step), arrival);
            }
            if is_brink {
                self.queue(scratch, BRINK, pos, arrival);
            }
        }
        Ok(false)
    }

    /// Takes the cells that have no unseen neighbor left out of the lanes, and keeps the order.
    pub(crate) fn shed(
        scratch: &mut Scratch<'_, impl Queue>,
        map: &impl ArrivalMap<K>,
        diagonals: bool,
    ) {
        for lane in [FRESH, BRINK] {
            // The lanes share their room, so a cell that left one fits in the other.
            let others = scratch.queue.lane_len(lane.other());
            while let Some(pos) = scratch.pop(lane) {
                if map.steps_to_unseen(&scratch.marks, pos, diagonals) != Directions::NONE {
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

    /// The arrival time of a cell in a lane. The time only rises when both lanes are empty.
    #[inline(always)]
    fn arrival(&self, reader: &mut impl Reader<Key = K>, pos: Pos) -> K {
        reader.key(pos).map_or(self.time, |key| key.max(self.time))
    }

    /// Tells `pos`, which is unseen, that a neighbor arrives at `neighbor`. Returns whether
    /// `pos` is settled now.
    #[inline(always)]
    fn offer(
        &mut self,
        reader: &mut impl Reader<Key = K>,
        scratch: &mut Scratch<'_, impl Queue<Key = K>>,
        map: &mut impl ArrivalMap<K>,
        pos: Pos,
        neighbor: K,
    ) -> bool {
        if let Some(key) = reader.key(pos) {
            let arrival = key.max(self.time);
            if arrival < neighbor {
                return false;
            }
            map.arrive(pos, arrival);
            if !map.climbs() && arrival != self.time {
                self.queue(scratch, BRINK, pos, arrival);
            } else if let Some(fresh) = map.hold(Some(pos)) {
                let arrival = if fresh == pos { arrival } else { self.arrival(reader, fresh) };
                self.queue(scratch, FRESH, fresh, arrival);
            }
        }
        scratch.marks.add(pos, SETTLED);
        true
    }

    /// The heap can stand in for either lane, at more cost.
    #[inline(always)]
    fn queue(
        &mut self,
        scratch: &mut Scratch<'_, impl Queue<Key = K>>,
        lane: Lane,
        pos: Pos,
        arrival: K,
    ) {
        if !scratch.push(lane, pos) && !scratch.push_ordered(arrival, pos) {
            self.is_full = true;
        }
    }
}
