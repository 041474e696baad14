//! The least time between two sets of cells: a region grows from each, and the time rises only when
//! one of them is stuck. No earlier time could have freed that region, so the time never passes the
//! answer, and is the answer when the regions meet.

use super::cell_set::Seeds;
use super::{CellSet, GOALS, MultiQuery, STARTS, mark_of};
use crate::engine::{Budget, Halt, Outcome, Reader, Wipe};
use crate::memory::{Lane, Mark, Queue, Scratch};
use crate::time::Key;
use crate::{Event, Pos};

/// A locked cell that both regions touch.
const FROM_BOTH: Mark = Mark(3);

#[derive(Clone, Debug)]
pub(super) struct Meeting<K> {
    time: K,
    wipe: Wipe,
    seeds: [Seeds; 2],
    turn: Lane,
    /// Otherwise one side is only a test, and the other has every turn.
    both_grow: bool,
}

impl<K: Key> Meeting<K> {
    pub(super) fn new(query: &MultiQuery<impl CellSet, impl CellSet>) -> Self {
        Self {
            time: K::MIN,
            wipe: Wipe::new(),
            seeds: [Seeds::new(), Seeds::new()],
            turn: query.first_side(),
            both_grow: query.grows(STARTS) && query.grows(GOALS),
        }
    }

    pub(super) fn run(
        &mut self,
        query: &MultiQuery<impl CellSet, impl CellSet>,
        reader: &mut impl Reader<Key = K>,
        scratch: &mut Scratch<'_, impl Queue<Key = K>>,
        budget: &mut impl Budget,
    ) -> Result<Outcome<K>, Halt> {
        let topology = query.topology(reader.size());
        self.wipe.finishes(scratch, budget)?;
        for side in [STARTS, GOALS].into_iter().filter(|&side| query.grows(side)) {
            while let Some(pos) =
                side.of(self.seeds.each_mut()).next(query.cells(side), topology.size, budget)?
            {
                if let Some(outcome) = self.touch(query, reader, scratch, side, pos) {
                    return Ok(outcome);
                }
            }
        }
        loop {
            budget.spend()?;
            let side = self.turn;
            let Some(pos) = scratch.pop(side) else {
                match self.unlock_next(reader, scratch) {
                    Some(outcome) => return Ok(outcome),
                    None => continue,
                }
            };
            reader.report(Event::Reached { pos });
            let diagonals = reader.diagonals();
            for step in topology.steps_to_unmarked(&scratch.marks, pos, mark_of(side), diagonals) {
                let next = topology.moved(pos, step);
                if let Some(outcome) = self.touch(query, reader, scratch, side, next) {
                    return Ok(outcome);
                }
            }
            if self.both_grow {
                self.turn = side.other();
            }
        }
    }

    /// Adds `pos` to the frontier of `side`'s region, unless it is there already.
    #[inline(always)]
    fn touch(
        &self,
        query: &MultiQuery<impl CellSet, impl CellSet>,
        reader: &mut impl Reader<Key = K>,
        scratch: &mut Scratch<'_, impl Queue<Key = K>>,
        side: Lane,
        pos: Pos,
    ) -> Option<Outcome<K>> {
        let was = scratch.marks.get(pos).filter(|mark| mark.0 & mark_of(side).0 == 0)?;
        let key = reader.key(pos)?;
        let is_met = was != Mark::UNSEEN || !self.both_grow && query.contains(side.other(), pos);
        scratch.marks.add(pos, if is_met { FROM_BOTH } else { mark_of(side) });
        let had_room = match key <= self.time {
            true if is_met => return Some(Outcome::Finished(Some(self.time))),
            true => scratch.push(side, pos),
            false if was == Mark::UNSEEN => scratch.push_ordered(key, pos),
            false => return None,
        };
        reader.report_push(pos, had_room, scratch.waiting());
        (!had_room).then_some(Outcome::QueueFull(self.time))
    }

    /// Raises the time to the lowest locked cell, and hands that cell to its region.
    #[inline(always)]
    fn unlock_next(
        &mut self,
        reader: &mut impl Reader<Key = K>,
        scratch: &mut Scratch<'_, impl Queue<Key = K>>,
    ) -> Option<Outcome<K>> {
        let Some((time, pos)) = scratch.pop_lowest() else {
            return Some(Outcome::Finished(None));
        };
        if time > self.time {
            self.time = time;
            reader.report(Event::Raised { time });
        }
        let side = match scratch.marks.get(pos) {
            Some(FROM_BOTH) => return Some(Outcome::Finished(Some(self.time))),
            Some(mark) if mark == mark_of(STARTS) => STARTS,
            _ => GOALS,
        };
        let had_room = scratch.push(side, pos);
        reader.report_push(pos, had_room, scratch.waiting());
        (!had_room).then_some(Outcome::QueueFull(self.time))
    }
}
