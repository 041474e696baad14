//! A breadth-first flood of the cells that are unlocked at one time.

use super::bounds::{Tally, Verdict};
use super::{Budget, Ends, Halt, Reader, Spill, Wipe};
use crate::Event;
use crate::geometry::Pos;
use crate::memory::{Lane, Mark, Queue, Scratch};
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
    wipe: Wipe,
    /// Holds the cells at the present distance; the other lane gathers those one step farther.
    lane: Lane,
    spill: Spill,
}

impl<K: Key> Flood<K> {
    pub(crate) fn new(start: Pos, goal: Option<Pos>, time: K) -> Self {
        Self {
            start,
            goal,
            tally: Tally::new(time),
            wipe: Wipe::new(),
            lane: Lane::First,
            spill: Spill::new(),
        }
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
        if self.wipe.finishes(scratch, budget)? {
            self.enter(reader, scratch, self.start);
        }
        loop {
            budget.spend()?;
            if scratch.is_empty(self.lane) {
                self.lane = self.lane.other();
            }
            let Some(pos) = scratch.pop(self.lane).or_else(|| self.spill.next(scratch)) else {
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
            self.spill.push(reader, scratch, self.lane.other(), pos);
        }
    }
}
