//! The route of the fewest steps at a known time.
//!
//! This is A* from one end, the source, to the other, on two stacks instead of a heap (Hadlock's
//! method). It goes level by level: a cell's level is its distance from the source plus an estimate
//! of the steps left. A cell is marked with its distance modulo 3. Neighbors' distances differ by
//! at most 1, so that is enough to walk back, and a step raises the level by at most 2, so it is
//! also enough to tell the level of any cell that still has work to do. The marks alone thus hold
//! the whole search, and cells that the queue had no room for can be picked up from them.

use core::mem;

use super::trail::{AT_SOURCE, farther, may_step};
use super::{Budget, Ends, Halt, Reader, Trace, Trail};
use crate::geometry::{Offset, Pos};
use crate::memory::{Lane, Mark, Queue, Scratch, Spill, Wipe};
use crate::steps::Steps;
use crate::time::Key;
use crate::{Event, Neighbors};

/// Between ends nearer than this, pruning a route costs more than a better source saves.
const WORTH_PRUNING: usize = 128;

#[derive(Clone, Debug)]
pub(crate) struct Shortest<K> {
    source: Pos,
    target: Pos,
    is_from_start: bool,
    time: K,
    neighbors: Neighbors,
    wipe: Wipe,
    level: usize,
    /// Holds the cells to expand at this level; the other lane holds those put off to the next.
    lane: Lane,
    /// The top of that lane, kept out of the queue since it would come straight back.
    in_hand: Option<Pos>,
    spill: Spill,
    spill_for_next: Spill,
}

impl<K: Key> Shortest<K> {
    #[inline(always)]
    pub(crate) fn new(
        reader: &mut impl Reader<Key = K>,
        Ends { start, goal }: Ends,
        neighbors: Neighbors,
        time: K,
    ) -> Self {
        // The later end is the more hemmed in, and A* does least when the detours come first: on
        // real terrain, this choice saves about a quarter of the reads. A route from the start has
        // to be pruned, though, which would lose the side cells that `EightStrict` needs.
        let level = estimate(neighbors, start.offset_to(goal));
        let is_from_start = neighbors != Neighbors::EightStrict
            && level >= WORTH_PRUNING
            && reader.key(start) > reader.key(goal);
        let (source, target) = if is_from_start { (start, goal) } else { (goal, start) };
        Self {
            source,
            target,
            is_from_start,
            time,
            neighbors,
            wipe: Wipe::new(),
            level,
            lane: Lane::First,
            in_hand: None,
            spill: Spill::new(),
            spill_for_next: Spill::new(),
        }
    }

    /// Marks cells until the target is one, and hands the route over to be traced.
    #[inline(always)]
    pub(crate) fn run(
        &mut self,
        reader: &mut impl Reader<Key = K>,
        scratch: &mut Scratch<'_, impl Queue>,
        budget: &mut impl Budget,
    ) -> Result<Trace<K>, Halt> {
        if self.wipe.finishes(scratch, budget)? {
            scratch.marks.add(self.source, AT_SOURCE);
            self.in_hand = Some(self.source);
        }
        loop {
            budget.spend()?;
            let next = self.in_hand.take().or_else(|| scratch.pop(self.lane));
            let Some(pos) = next.or_else(|| self.spill.next(scratch)) else {
                self.next_level(scratch)?;
                continue;
            };
            let around = scratch.marks.around(pos, self.neighbors != Neighbors::Four);
            let mark = around.center();
            if mark == Mark::UNSEEN {
                continue;
            }
            reader.report(Event::Reached { pos });
            if pos == self.target {
                let trail = Trail::toward_source(pos, mark, self.level, self.neighbors);
                return Ok(Trace::new(trail, self.source, self.is_from_start, self.time));
            }
            let unseen = around.with(Mark::UNSEEN);
            if unseen != Steps::NONE {
                self.expand(reader, scratch, pos, mark, unseen);
            }
        }
    }

    /// Marks the neighbors of `pos` that belong to this level, and puts `pos` off if it has others.
    #[inline(always)]
    fn expand(
        &mut self,
        reader: &mut impl Reader<Key = K>,
        scratch: &mut Scratch<'_, impl Queue>,
        pos: Pos,
        mark: Mark,
        unseen: Steps,
    ) {
        let onward = pos.offset_to(self.target);
        let due = unseen & self.due(onward, mark);
        // Straight on comes off the stack first, but `may_step` needs the sides marked first.
        let last = if self.neighbors == Neighbors::EightStrict {
            !Steps::SIDES
        } else {
            Steps::ahead(onward)
        };
        for step in due.ending_with(last) {
            let next = pos.moved(step);
            if may_step(&scratch.marks, self.neighbors, pos, step) && self.is_unlocked(reader, next)
            {
                scratch.marks.add(next, farther(mark));
                if let Some(earlier) = self.in_hand.replace(next) {
                    scratch.push_or_spill(self.lane, earlier, &mut self.spill, reader);
                }
            }
        }
        for step in unseen & !due {
            if self.is_unlocked(reader, pos.moved(step)) {
                scratch.push_or_spill(self.lane.other(), pos, &mut self.spill_for_next, reader);
                break;
            }
        }
    }

    /// The steps from a cell that lead to this level or an earlier one.
    #[inline(always)]
    fn due(&self, onward: Offset, mark: Mark) -> Steps {
        // How many levels ago the cell was marked. That is at most 2 if it has work left to do.
        let here = estimate(self.neighbors, onward);
        let behind =
            self.level.wrapping_sub(here).wrapping_add(3).wrapping_sub(mark.0.into()) as u32 % 3;
        match (self.neighbors, behind) {
            (Neighbors::Four, 0) => Steps::toward(onward),
            (Neighbors::EightStrict, 0) => Steps::NONE,
            (Neighbors::Eight, _) => {
                let is_near =
                    |left: isize| left.unsigned_abs() < here.wrapping_add(behind as usize);
                let axis = |left: isize| {
                    [is_near(left.wrapping_add(1)), is_near(left), is_near(left.wrapping_sub(1))]
                };
                Steps::crossing(axis(onward.rows), axis(onward.cols))
            }
            _ => Steps::ALL,
        }
    }

    #[inline(always)]
    fn is_unlocked(&self, reader: &mut impl Reader<Key = K>, pos: Pos) -> bool {
        reader.key(pos).is_some_and(|key| key <= self.time)
    }

    #[inline(always)]
    fn next_level(&mut self, scratch: &Scratch<'_, impl Queue>) -> Result<(), Halt> {
        self.lane = self.lane.other();
        mem::swap(&mut self.spill, &mut self.spill_for_next);
        // With four neighbors, a step away from the target must be made up for by another.
        let rise = if self.neighbors == Neighbors::Four { 2 } else { 1 };
        self.level = self.level.wrapping_add(rise);

        // The time was found to join the ends, and no route has more steps than there are cells.
        let is_stuck = scratch.is_empty(self.lane) && self.spill.is_empty();
        if is_stuck || self.level > scratch.marks.size().cell_count() {
            return Err(Halt::TerrainChanged);
        }
        Ok(())
    }
}

/// A lower bound on the steps that `way` takes.
#[inline(always)]
fn estimate(neighbors: Neighbors, way: Offset) -> usize {
    match neighbors {
        Neighbors::Four => way.manhattan(),
        Neighbors::Eight => way.chebyshev(),
        // With no estimate the search is breadth-first, which `may_step` relies on.
        Neighbors::EightStrict => 0,
    }
}
