//! The flood: a breadth-first search of the cells that are unlocked at one time.

use super::{Context, Frontier, Halt, Seeds, Threshold, Verdict};
use crate::memory::Mark;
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
        cx: &mut impl Context<Key = K>,
    ) -> Result<Verdict<K>, Halt> {
        let grid = cx.topology();
        self.frontier.prepare(cx)?;
        while let Some(pos) = self.seeds.next(sources, grid.size, cx.budget())? {
            self.enter(cx, pos);
        }
        loop {
            cx.spend()?;
            let Some(pos) = self.frontier.pop(cx, |strip| strip.with(WAITING)) else {
                if self.frontier.next_level(cx) {
                    continue;
                }
                return Ok(self.threshold.separated());
            };
            if cx.marks().get(pos) != Some(WAITING) {
                continue;
            }
            cx.marks().add(pos, DONE);
            cx.report(Event::Reached { pos });
            if targets.includes(pos) {
                return Ok(self.threshold.joined());
            }
            for step in cx.marks().unseen_around(&grid, pos) {
                self.enter(cx, grid.moved(pos, step));
            }
        }
    }

    #[inline]
    fn enter(&mut self, cx: &mut impl Context<Key = K>, pos: Pos) {
        if self.threshold.is_unlocked(cx.key(pos)) {
            cx.marks().add(pos, WAITING);
            self.frontier.defer(cx, pos);
        }
    }
}
