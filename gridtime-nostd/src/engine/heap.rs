//! The heap engine: a region grows from each end, and the time rises only when one of them is stuck.
//!
//! Each region keeps its unlocked frontier cells in a lane of its own, and heads for the other end.
//! Only locked cells pay for the heap. The regions take turns, so the work follows the smaller one.

use super::{Budget, Ends, Halt, Outcome, Reader, TimeSearch, Wipe};
use crate::directions::Directions;
use crate::memory::{Lane, Mark, Queue, Scratch};
use crate::time::Key;
use crate::{Event, Pos};

const FROM_START: Mark = Mark(1);
const FROM_GOAL: Mark = Mark(2);
/// A locked cell that both regions touch.
const FROM_BOTH: Mark = Mark(3);

#[inline(always)]
fn mark_of(side: Lane) -> Mark {
    side.of([FROM_START, FROM_GOAL])
}

#[derive(Clone, Debug)]
pub(crate) struct Heap<K> {
    ends: Ends,
    time: K,
    wipe: Wipe,
    /// The first lane is the start's region, the second the goal's.
    turn: Lane,
}

impl<K: Key> TimeSearch<K> for Heap<K> {
    fn new(reader: &mut impl Reader<Key = K>, ends: Ends, time: K) -> Self {
        reader.report(Event::Raised { time });
        Self { ends, time, wipe: Wipe::new(), turn: Lane::First }
    }

    #[inline(always)]
    fn run(
        &mut self,
        reader: &mut impl Reader<Key = K>,
        scratch: &mut Scratch<'_, impl Queue<Key = K>>,
        budget: &mut impl Budget,
    ) -> Result<Outcome<K>, Halt> {
        let Ends { start, goal } = self.ends;
        let mut outcome = None;
        if self.wipe.finishes(scratch, budget)? {
            outcome = self
                .touch(reader, scratch, Lane::First, start)
                .or_else(|| self.touch(reader, scratch, Lane::Second, goal));
        }
        loop {
            if let Some(outcome) = outcome {
                return Ok(outcome);
            }
            budget.spend()?;
            let side = self.turn;
            let Some(pos) = scratch.pop(side) else {
                outcome = self.unlock_next(reader, scratch);
                continue;
            };
            reader.report(Event::Reached { pos });
            let ahead = Directions::ahead(pos.offset_to(side.of([goal, start])));
            let untouched = scratch.marks.around(pos, reader.diagonals()).without(mark_of(side));
            for step in untouched.ending_with(ahead) {
                outcome = self.touch(reader, scratch, side, pos.moved(step));
                if outcome.is_some() {
                    break;
                }
            }
            self.turn = side.other();
        }
    }
}

impl<K: Key> Heap<K> {
    /// Adds `pos` to the frontier of `side`'s region.
    #[inline]
    fn touch(
        &self,
        reader: &mut impl Reader<Key = K>,
        scratch: &mut Scratch<'_, impl Queue<Key = K>>,
        side: Lane,
        pos: Pos,
    ) -> Option<Outcome<K>> {
        let mark = scratch.marks.get(pos)?;
        let key = reader.key(pos)?;
        scratch.marks.add(pos, mark_of(side));
        let is_unlocked = key <= self.time;
        if mark != Mark::UNSEEN {
            return is_unlocked.then_some(Outcome::Finished(Some(self.time)));
        }
        let had_room =
            if is_unlocked { scratch.push(side, pos) } else { scratch.push_ordered(key, pos) };
        self.queued(reader, scratch, pos, had_room)
    }

    /// Raises the time to the lowest locked cell, and hands that cell to its region. This repeats
    /// until the stuck region gets one: no earlier time could have freed it.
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
            Some(FROM_START) => Lane::First,
            _ => Lane::Second,
        };
        let had_room = scratch.push(side, pos);
        self.queued(reader, scratch, pos, had_room)
    }

    #[inline(always)]
    fn queued(
        &self,
        reader: &mut impl Reader<Key = K>,
        scratch: &Scratch<'_, impl Queue>,
        pos: Pos,
        had_room: bool,
    ) -> Option<Outcome<K>> {
        reader.report_push(pos, had_room, scratch.waiting());
        (!had_room).then_some(Outcome::QueueFull(self.time))
    }
}
