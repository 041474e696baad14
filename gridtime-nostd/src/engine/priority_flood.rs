//! The arrival time of every cell: a priority flood that climbs slopes without the heap.
//!
//! A cell that unlocks no earlier than a settled neighbor's arrival arrives at its own time, whatever
//! the rest of the grid holds. So only a settled cell with an unsettled, earlier neighbor has to wait
//! in the heap, and most such neighbors are settled from another side before it comes to that.

use super::{Budget, Halt, Reader, Wipe};
use crate::directions::Directions;
use crate::geometry::{Pos, Size};
use crate::memory::{Lane, Mark, Queue, Scratch};
use crate::time::Key;

/// A wall, or a cell whose arrival time has been given out.
const SETTLED: Mark = Mark(1);
/// Settled cells whose neighbors have not been looked at.
const FRESH: Lane = Lane::First;
/// Settled cells that had an earlier neighbor, to be looked at again when nothing is fresh.
const BRINK: Lane = Lane::Second;

#[derive(Clone, Debug)]
pub(crate) struct PriorityFlood<K> {
    wipe: Wipe,
    /// The next cell to flood from.
    source: Option<Pos>,
    from_edge: bool,
    /// No unsettled cell arrives before this.
    time: K,
    is_full: bool,
}

impl<K: Key> PriorityFlood<K> {
    /// Floods from `start`, or with `None` from the whole edge.
    pub(crate) const fn new(start: Option<Pos>) -> Self {
        Self {
            wipe: Wipe::new(),
            source: if start.is_some() { start } else { Some(Pos::new(0, 0)) },
            from_edge: start.is_none(),
            time: K::MIN,
            is_full: false,
        }
    }

    /// Returns `false` if the queue filled.
    #[inline]
    pub(crate) fn run(
        &mut self,
        reader: &mut impl Reader<Key = K>,
        scratch: &mut Scratch<'_, impl Queue<Key = K>>,
        budget: &mut impl Budget,
        arrive: &mut impl FnMut(Pos, K),
    ) -> Result<bool, Halt> {
        self.wipe.finishes(scratch, budget)?;
        while let Some(pos) = self.source {
            budget.spend()?;
            self.offer(reader, scratch, arrive, pos, self.time);
            self.source = next_on_edge(scratch.marks.size(), pos).filter(|_| self.from_edge);
        }
        while !self.is_full {
            budget.spend()?;
            let (pos, arrival) = if let Some(pos) = scratch.pop(FRESH) {
                (pos, self.arrival(reader, pos))
            } else if let Some(pos) = scratch.pop(BRINK) {
                if scratch.marks.around(pos, reader.diagonals()).with(Mark::UNSEEN)
                    != Directions::NONE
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
            for step in scratch.marks.around(pos, reader.diagonals()).with(Mark::UNSEEN) {
                is_brink |= !self.offer(reader, scratch, arrive, pos.moved(step), arrival);
            }
            if is_brink {
                self.queue(scratch, BRINK, pos, arrival);
            }
        }
        Ok(false)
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
        arrive: &mut impl FnMut(Pos, K),
        pos: Pos,
        neighbor: K,
    ) -> bool {
        if let Some(key) = reader.key(pos) {
            let arrival = key.max(self.time);
            if arrival < neighbor {
                return false;
            }
            arrive(pos, arrival);
            self.queue(scratch, FRESH, pos, arrival);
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

/// The edge cell after `pos`, row by row.
fn next_on_edge(size: Size, pos: Pos) -> Option<Pos> {
    let is_inner_row = pos.row > 0 && pos.row.wrapping_add(1) < size.rows;
    let next = match size.after(pos) {
        next if is_inner_row && next.row == pos.row => Pos::new(pos.row, size.cols.wrapping_sub(1)),
        next => next,
    };
    size.contains(next).then_some(next)
}
