//! The least time between two sets of cells: a region grows from each, and the time rises only when
//! one of them is stuck. No earlier time could have freed that region, so the time never passes the
//! answer, and is the answer when the regions meet.
//!
//! Unlocked cells wait on a stack for each region, and only locked ones pay for the heap. That makes
//! it several times as fast as the best-first search, where the contour engine cannot help.

use core::ops::ControlFlow::{self, Break, Continue};

use super::TimeSearch;
use crate::memory::{Lane, Mark, Queue, Scratch};
use crate::time::Key;
use crate::traversal::{Budget, Ends, GOALS, Halt, Reader, STARTS, Seeds, Wipe};
use crate::{CellSet, Event, Pos};

const FROM_STARTS: Mark = Mark(1);
const FROM_GOALS: Mark = Mark(2);
/// A locked cell that both regions touch.
const FROM_BOTH: Mark = Mark(3);

type Outcome<K> = Result<Option<K>, Halt>;

#[derive(Clone, Debug)]
pub(crate) struct Bidirectional<K> {
    /// No route is earlier.
    pub(super) time: K,
    wipe: Wipe,
    seeds: [Seeds; 2],
    turn: Lane,
    /// Otherwise one side is only a test, and the other has every turn.
    both_grow: bool,
}

impl<K: Key, E: Ends> TimeSearch<K, E> for Bidirectional<K> {
    fn new(_: &mut impl Reader<Key = K>, ends: &E, time: K) -> Self {
        let (turn, both_grow) = (ends.first_side(), ends.grows(STARTS) && ends.grows(GOALS));
        Self { time, wipe: Wipe::new(), seeds: [Seeds::new(), Seeds::new()], turn, both_grow }
    }

    fn run(
        &mut self,
        ends: &E,
        reader: &mut impl Reader<Key = K>,
        scratch: &mut Scratch<'_, impl Queue<Key = K>>,
        budget: &mut impl Budget,
    ) -> Outcome<K> {
        let topology = reader.topology();
        self.wipe.run(scratch, budget)?;
        for side in [STARTS, GOALS].into_iter().filter(|&side| ends.grows(side)) {
            while let Some(pos) =
                side.of(self.seeds.each_mut()).next(&ends.side(side), topology.size, budget)?
            {
                if let Break(outcome) = self.touch(ends, reader, scratch, side, pos) {
                    return outcome;
                }
            }
        }
        loop {
            budget.spend()?;
            let side = self.turn;
            let Some(pos) = scratch.pop(side) else {
                match self.unlock_next(reader, scratch) {
                    Break(outcome) => return outcome,
                    Continue(()) => continue,
                }
            };
            reader.report(Event::Reached { pos });
            let around = scratch.marks.around(pos, topology.joining_steps(), topology.wrap);
            for step in around.without(side.of([FROM_STARTS, FROM_GOALS])) {
                let next = topology.moved(pos, step);
                if let Break(outcome) = self.touch(ends, reader, scratch, side, next) {
                    return outcome;
                }
            }
            if self.both_grow {
                self.turn = side.other();
            }
        }
    }
}

impl<K: Key> Bidirectional<K> {
    /// Adds `pos` to the frontier of `side`'s region, unless it is there already.
    #[inline(always)]
    fn touch(
        &self,
        ends: &impl Ends,
        reader: &mut impl Reader<Key = K>,
        scratch: &mut Scratch<'_, impl Queue<Key = K>>,
        side: Lane,
        pos: Pos,
    ) -> ControlFlow<Outcome<K>> {
        let own = side.of([FROM_STARTS, FROM_GOALS]);
        let was = scratch.marks.get(pos).filter(|mark| mark.0 & own.0 == 0);
        let Some((was, key)) = was.and_then(|was| Some((was, reader.key(pos)?))) else {
            return Continue(());
        };
        let is_met =
            was != Mark::UNSEEN || !self.both_grow && ends.side(side.other()).includes(pos);
        scratch.marks.add(pos, if is_met { FROM_BOTH } else { own });
        let had_room = match key <= self.time {
            true if is_met => return Break(Ok(Some(self.time))),
            true => scratch.push(side, pos),
            false if was == Mark::UNSEEN => scratch.push_ordered(key, pos),
            false => return Continue(()),
        };
        reader.report_queued(pos, had_room, scratch.waiting());
        if had_room { Continue(()) } else { Break(Err(Halt::QueueFull)) }
    }

    /// Raises the time to the lowest locked cell, and hands that cell to its region.
    #[inline(always)]
    fn unlock_next(
        &mut self,
        reader: &mut impl Reader<Key = K>,
        scratch: &mut Scratch<'_, impl Queue<Key = K>>,
    ) -> ControlFlow<Outcome<K>> {
        let Some((time, pos)) = scratch.pop_lowest() else { return Break(Ok(None)) };
        if time > self.time {
            self.time = time;
            reader.report(Event::Raised { time });
        }
        let had_room = match scratch.marks.get(pos) {
            Some(FROM_BOTH) => return Break(Ok(Some(self.time))),
            Some(FROM_STARTS) => scratch.push(STARTS, pos),
            _ => scratch.push(GOALS, pos),
        };
        reader.report_queued(pos, had_room, scratch.waiting());
        if had_room { Continue(()) } else { Break(Err(Halt::QueueFull)) }
    }
}
