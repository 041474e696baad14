//! The flood: a breadth-first search of the cells that are unlocked at one time.

use super::{Budget, Frontier, Halt, Reader, Seeds, Threshold, Verdict};
use crate::memory::{Mark, Queue, Scratch};
use crate::time::Key;
use crate::{CellSet, Event, Pos};

/// Flooded, with neighbors still to be looked at.
const WAITING: Mark = Mark(1);
const DONE: Mark = Mark(3);

#[derive(Clone, Debug)]
pub(crate) struct Flood<K> {
    seeds: Seeds,
    threshold: Threshold<K>,
    frontier: Frontier,
}

impl<K: Key> Flood<K> {
    pub(crate) fn new(time: K) -> Self {
        Self { seeds: Seeds::new(), threshold: Threshold::new(time), frontier: Frontier::new() }
    }

    pub(crate) fn time(&self) -> K {
        self.threshold.time
    }

    /// Marks what the `sources` reach, and stops at the first of the `targets`.
    pub(crate) fn run(
        &mut self,
        sources: &impl CellSet,
        targets: &impl CellSet,
        reader: &mut impl Reader<Key = K>,
        scratch: &mut Scratch<'_, impl Queue>,
        budget: &mut impl Budget,
    ) -> Result<Verdict<K>, Halt> {
        let topology = reader.topology();
        self.frontier.prepare(scratch, budget)?;
        while let Some(pos) = self.seeds.next(sources, topology.size, budget)? {
            self.enter(reader, scratch, pos);
        }
        loop {
            budget.spend()?;
            let queued = self.frontier.pop(scratch);
            let Some(pos) =
                queued.or_else(|| self.frontier.recover(scratch, |strip| strip.with(WAITING)))
            else {
                if self.frontier.next_level(scratch) {
                    continue;
                }
                return Ok(self.threshold.separated());
            };
            if scratch.marks.get(pos) != Some(WAITING) {
                continue;
            }
            scratch.marks.add(pos, DONE);
            reader.report(Event::Reached { pos });
            if targets.includes(pos) {
                return Ok(self.threshold.joined());
            }
            let around = scratch.marks.around(pos, topology.joining_steps(), topology.wrap);
            for step in around.with(Mark::UNSEEN) {
                self.enter(reader, scratch, topology.moved(pos, step));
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
        if self.threshold.is_unlocked(reader.key(pos)) {
            scratch.marks.add(pos, WAITING);
            self.frontier.defer(reader, scratch, pos);
        }
    }
}
