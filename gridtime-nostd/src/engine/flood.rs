//! A breadth-first flood of the cells that are unlocked at one time.

use super::bounds::{Tally, Verdict};
use super::{Budget, Ends, Frontier, Halt, Reader};
use crate::Event;
use crate::geometry::Pos;
use crate::memory::{Mark, Queue, Scratch};
use crate::time::Key;

/// Flooded, with neighbors still to be looked at.
const WAITING: Mark = Mark(1);
const DONE: Mark = Mark(3);

#[derive(Clone, Debug)]
pub(crate) struct Flood<K> {
    start: Pos,
    /// The flood stops here. With `None` it marks all that it can reach.
    goal: Option<Pos>,
    tally: Tally<K>,
    frontier: Frontier,
}

impl<K: Key> Flood<K> {
    pub(crate) fn new(start: Pos, goal: Option<Pos>, time: K) -> Self {
        Self { start, goal, tally: Tally::new(time), frontier: Frontier::new() }
    }

    /// A flood that tries whether `time` joins the ends.
    pub(crate) fn probe(reader: &mut impl Reader<Key = K>, ends: Ends, time: K) -> Self {
        reader.report(Event::Probe { time });
        Self::new(ends.start, Some(ends.goal), time)
    }

    pub(crate) fn run(
        &mut self,
        reader: &mut impl Reader<Key = K>,
        scratch: &mut Scratch<'_, impl Queue>,
        budget: &mut impl Budget,
    ) -> Result<Verdict<K>, Halt> {
        if self.frontier.gets_ready(scratch, budget)? {
            self.enter(reader, scratch, self.start);
        }
        loop {
            budget.spend()?;
            let queued = self.frontier.pop(scratch);
            let Some(pos) =
                queued.or_else(|| self.frontier.recover(scratch, |strip| strip.with(WAITING)))
            else {
                if self.frontier.rises(scratch) {
                    continue;
                }
                return Ok(self.tally.parted());
            };
            if scratch.marks.get(pos) != Some(WAITING) {
                continue;
            }
            scratch.marks.add(pos, DONE);
            reader.report(Event::Reached { pos });
            if Some(pos) == self.goal {
                return Ok(self.tally.joined());
            }
            for step in scratch.marks.around(pos, reader.diagonals()).with(Mark::UNSEEN) {
                self.enter(reader, scratch, pos.moved(step));
            }
        }
    }

    #[inline]
    fn enter(
        &mut self,
        reader: &mut impl Reader<Key = K>,
        scratch: &mut Scratch<'_, impl Queue>,
        pos: Pos,
    ) {
        if self.tally.is_unlocked(reader.key(pos)) {
            scratch.marks.add(pos, WAITING);
            self.frontier.put_off(reader, scratch, pos);
        }
    }
}
