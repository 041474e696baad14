//! The arrival time of every cell: a priority flood that climbs slopes without the heap.
//!
//! A cell that unlocks no earlier than a settled neighbor's arrival arrives at its own time, whatever
//! the rest of the grid holds. So only a settled cell with an unsettled, earlier neighbor has to wait
//! in the heap, and most such neighbors are settled from another side before it comes to that.

use crate::memory::{Lane, Mark, Queue, Scratch};
use crate::terrain::{Directions, Topology};
use crate::time::Key;
use crate::traversal::{Budget, Halt, Reader, Seeds, Wipe};
use crate::{CellSet, Pos};

/// A wall, or a cell whose arrival time has been given out.
pub(super) const SETTLED: Mark = Mark(1);
/// Settled cells whose neighbors have not been looked at.
const FRESH: Lane = Lane::First;
/// Settled cells that had an earlier neighbor, to be looked at again when nothing is fresh.
const BRINK: Lane = Lane::Second;

/// Where a priority flood's results go.
pub(super) trait ArrivalMap<K> {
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
}

/// A map that is handed out cell by cell, and kept nowhere.
impl<K, F: FnMut(Pos, K)> ArrivalMap<K> for F {
    #[inline(always)]
    fn arrive(&mut self, pos: Pos, time: K) {
        self(pos, time);
    }
}

#[derive(Clone, Debug)]
pub(super) struct PriorityFlood<K> {
    wipe: Wipe,
    /// `None` once every source has been offered.
    seeds: Option<Seeds>,
    /// No unsettled cell arrives before this.
    time: K,
    is_full: bool,
}

impl<K: Key> PriorityFlood<K> {
    pub(super) const fn new() -> Self {
        Self { wipe: Wipe::new(), seeds: Some(Seeds::new()), time: K::MIN, is_full: false }
    }

    /// For an empty queue, and marks in which only cells that need no visit are `SETTLED`.
    pub(super) const fn on_marks() -> Self {
        Self { wipe: Wipe::finished(), ..Self::new() }
    }

    #[inline]
    pub(super) fn run(
        &mut self,
        sources: &(impl CellSet + ?Sized),
        reader: &mut impl Reader<Key = K>,
        scratch: &mut Scratch<'_, impl Queue<Key = K>>,
        budget: &mut impl Budget,
        map: &mut impl ArrivalMap<K>,
    ) -> Result<(), Halt> {
        let topology = reader.topology();
        self.wipe.run(scratch, budget)?;
        while !self.is_full {
            budget.spend()?;
            let (pos, arrival) = if let Some(pos) = map.hold(None).or_else(|| scratch.pop(FRESH)) {
                (pos, self.arrival(reader, pos))
            } else if let Some(seeds) = &mut self.seeds {
                // The unit that has been spent pays for testing a few cells.
                match seeds.next(sources, topology.size, &mut 16) {
                    Ok(Some(pos)) if !scratch.marks.is_marked(pos) => {
                        self.offer(reader, scratch, map, pos, self.time);
                    }
                    Ok(None) => self.seeds = None,
                    _ => {}
                }
                continue;
            } else if (map.climbs() || scratch.queue.lowest_key() != Some(self.time))
                && let Some(pos) = scratch.pop(BRINK)
            {
                if steps_to_unseen(&topology, scratch, pos) != Directions::NONE {
                    self.is_full = !scratch.push_ordered(self.arrival(reader, pos), pos);
                }
                continue;
            } else if let Some((time, pos)) = scratch.pop_lowest() {
                self.time = time;
                (pos, time)
            } else {
                return Ok(());
            };
            let mut is_brink = false;
            for step in steps_to_unseen(&topology, scratch, pos) {
                is_brink |= !self.offer(reader, scratch, map, topology.moved(pos, step), arrival);
            }
            if is_brink {
                self.queue(scratch, BRINK, pos, arrival);
            }
        }
        Err(Halt::QueueFull)
    }

    /// Takes the cells that have no unseen neighbor left out of the lanes, and keeps the order.
    pub(super) fn shed(scratch: &mut Scratch<'_, impl Queue>, topology: &Topology) {
        for lane in [FRESH, BRINK] {
            // The lanes share their room, so a cell that left one fits in the other.
            let others = scratch.queue.lane_len(lane.other());
            while let Some(pos) = scratch.pop(lane) {
                if steps_to_unseen(topology, scratch, pos) != Directions::NONE {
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

#[inline(always)]
fn steps_to_unseen<Q>(topology: &Topology, scratch: &Scratch<'_, Q>, pos: Pos) -> Directions {
    scratch.marks.around(pos, topology.joining_steps(), topology.wrap).with(Mark::UNSEEN)
}
