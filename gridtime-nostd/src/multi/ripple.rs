//! A breadth-first search from one set of cells to the other, at one time.
//!
//! As in the plain route search, a cell's mark is its distance modulo 3. That holds on any graph, so
//! it holds across a seam: neighbors' distances differ by at most 1. A cell that the queue had no
//! room for is found again by its mark, and so are older ones, which have nothing left to do.
//!
//! If the other side can tell how far off it is at least, a ripple first looks only for routes with a
//! short detour. Every cell of such a route passes that test, so its marks are still true distances.

use super::cell_set::Seeds;
use super::{CellSet, MultiQuery};
use crate::directions::Directions;
use crate::engine::{AT_SOURCE, Budget, Frontier, Halt, Reader, Tally, Verdict, farther, nearer};
use crate::memory::{Lane, Mark, Queue, Scratch};
use crate::time::Key;
use crate::{Event, Neighbors, Pos};

#[derive(Clone, Debug)]
pub(super) struct Ripple<K> {
    from: Lane,
    /// The one cell of that side to set out from, in place of them all.
    only: Option<Pos>,
    tally: Tally<K>,
    seeds: Seeds,
    /// The distance, and the mark, of the cells that are being found.
    steps: usize,
    mark: Mark,
    /// Its level holds the cells that are a step nearer.
    frontier: Frontier,
    /// The fewest steps that any source could need.
    direct: usize,
    /// The detour that is allowed, in quarters of `direct`.
    detour: Option<usize>,
    has_passed_over: bool,
}

/// Each try allows twice the detour of the last, and the one after this allows any.
const LONGEST_DETOUR: usize = 8;

/// The nearest cell of the other side.
pub(super) struct Landing {
    pub(super) pos: Pos,
    pub(super) steps: usize,
}

impl<K: Key> Ripple<K> {
    pub(super) fn new(from: Lane, only: Option<Pos>, time: K) -> Self {
        Self {
            from,
            only,
            tally: Tally::new(time),
            seeds: Seeds::new(),
            steps: 0,
            mark: AT_SOURCE,
            frontier: Frontier::new(),
            direct: usize::MAX,
            detour: None,
            has_passed_over: false,
        }
    }

    /// One that looks for the nearest cell alone, and gives no verdict.
    pub(super) fn guided(from: Lane, only: Option<Pos>, time: K) -> Self {
        Self { detour: Some(1), ..Self::new(from, only, time) }
    }

    /// What to try after finding nothing, unless that was for want of a route.
    pub(super) fn wider(&self, time: K) -> Option<Self> {
        let detour = self.detour.map(|detour| detour << 1).filter(|&it| it <= LONGEST_DETOUR);
        self.has_passed_over.then(|| Self { detour, ..Self::new(self.from, self.only, time) })
    }

    fn most_steps(&self) -> Option<usize> {
        let detour = self.detour.filter(|_| self.direct > 0)?;
        Some(self.direct.saturating_add(self.direct.saturating_mul(detour) / 4))
    }

    pub(super) fn verdict(&self, landing: Option<Landing>) -> Verdict<K> {
        if landing.is_some() { self.tally.joined() } else { self.tally.parted() }
    }

    pub(super) fn run(
        &mut self,
        query: &MultiQuery<impl CellSet, impl CellSet>,
        reader: &mut impl Reader<Key = K>,
        scratch: &mut Scratch<'_, impl Queue>,
        budget: &mut impl Budget,
    ) -> Result<Option<Landing>, Halt> {
        let (topology, only, to) = (query.topology(reader.size()), self.only, self.from.other());
        let sources = only.as_ref().map_or(query.cells(self.from), |pos| pos);
        self.frontier.gets_ready(scratch, budget)?;
        while let Some(pos) = self.seeds.next(sources, topology.size, budget)? {
            if self.enter(reader, scratch, pos) {
                if query.contains(to, pos) {
                    return Ok(Some(Landing { pos, steps: 0 }));
                }
                self.direct = self.direct.min(query.steps_to(to, pos));
            }
        }
        let most_steps = self.most_steps();
        let diagonals = topology.neighbors != Neighbors::Four;
        loop {
            budget.spend()?;
            let level = nearer(self.mark);
            let may_be_lost = |strip| topology.with_work_left(strip, level);
            let queued = self.frontier.pop(scratch);
            let Some(from) = queued.or_else(|| self.frontier.recover(scratch, may_be_lost)) else {
                if !self.frontier.rises(scratch) {
                    return Ok(None);
                }
                (self.mark, self.steps) = (farther(self.mark), self.steps.wrapping_add(1));
                continue;
            };
            if queued.is_none() && scratch.marks.get(from) != Some(level) {
                continue;
            }
            let after_next = query.steps_to(to, from).saturating_sub(1);
            if most_steps.is_some_and(|most| self.steps.saturating_add(after_next) > most) {
                self.has_passed_over = true;
                continue;
            }
            reader.report(Event::Reached { pos: from });
            let unseen = topology.steps_to_unmarked(&scratch.marks, from, Mark(3), diagonals);
            for step in unseen.ending_with(!Directions::SIDES) {
                let pos = topology.moved(from, step);
                if topology.may_step(&scratch.marks.shared(), from, pos)
                    && self.enter(reader, scratch, pos)
                    && after_next == 0
                    && query.contains(to, pos)
                {
                    return Ok(Some(Landing { pos, steps: self.steps }));
                }
            }
        }
    }

    /// Marks and queues `pos`, if it is unseen and unlocked.
    #[inline(always)]
    fn enter(
        &mut self,
        reader: &mut impl Reader<Key = K>,
        scratch: &mut Scratch<'_, impl Queue>,
        pos: Pos,
    ) -> bool {
        let is_new =
            scratch.marks.get(pos) == Some(Mark::UNSEEN) && self.tally.is_unlocked(reader.key(pos));
        if is_new {
            scratch.marks.add(pos, self.mark);
            self.frontier.put_off(reader, scratch, pos);
        }
        is_new
    }
}
