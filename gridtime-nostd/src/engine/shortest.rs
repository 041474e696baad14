//! The route of the fewest steps at a known time.
//!
//! This is A* from the goal to the start, on two stacks instead of a heap (Hadlock's method). It
//! goes level by level: a cell's level is its distance from the goal plus an estimate of the steps
//! left to the start. A cell is marked with its distance modulo 3. Neighbors' distances differ by
//! at most 1, so that is enough to walk back, and a step raises the level by at most 2, so it is
//! also enough to tell the level of any cell that still has work to do. The marks alone thus hold
//! the whole search, and cells that the queue had no room for can be picked up from them.

use core::mem;

use super::{Budget, Ends, Halt, Reader, Trace};
use crate::geometry::{Offset, Pos};
use crate::memory::{Lane, Mark, Marks, Queue, Scratch, Spill, Wipe};
use crate::time::Key;
use crate::{Event, Neighbors};

const AT_GOAL: Mark = Mark(3);

#[inline(always)]
fn farther(mark: Mark) -> Mark {
    Mark(if mark.0 == 3 { 1 } else { mark.0.wrapping_add(1) })
}

/// Only unlocked cells are marked, and under `EightStrict` the search marks both cells beside a
/// diagonal step before it takes one. So a route can be read without the terrain.
#[inline(always)]
fn may_step<B: AsRef<[u8]>>(
    marks: &Marks<B>,
    neighbors: Neighbors,
    from: Pos,
    step: Offset,
) -> bool {
    let to = from.moved(step);
    neighbors != Neighbors::EightStrict
        || !step.is_diagonal()
        || marks.is_marked(Pos::new(from.row, to.col))
            && marks.is_marked(Pos::new(to.row, from.col))
}

#[derive(Clone, Debug)]
pub(crate) struct Shortest<K> {
    ends: Ends,
    time: K,
    neighbors: Neighbors,
    wipe: Wipe,
    level: usize,
    /// Holds the cells to expand at this level; the other lane holds those put off to the next.
    lane: Lane,
    spill: Spill,
    spill_for_next: Spill,
}

impl<K: Key> Shortest<K> {
    pub(crate) fn new(ends: Ends, neighbors: Neighbors, time: K) -> Self {
        Self {
            ends,
            time,
            neighbors,
            wipe: Wipe::new(),
            level: estimate(neighbors, ends.goal.offset_to(ends.start)),
            lane: Lane::First,
            spill: Spill::new(),
            spill_for_next: Spill::new(),
        }
    }

    /// Marks cells until the start is one, and hands the route over to be traced.
    pub(crate) fn run(
        &mut self,
        reader: &mut impl Reader<Key = K>,
        scratch: &mut Scratch<'_, impl Queue>,
        budget: &mut Budget,
    ) -> Result<Trace<K>, Halt> {
        let Ends { start, goal } = self.ends;
        if self.wipe.finishes(scratch, budget)? {
            scratch.marks.add(goal, AT_GOAL);
            scratch.push_or_spill(self.lane, goal, &mut self.spill, reader);
        }
        loop {
            budget.spend()?;
            let Some(pos) = scratch.pop(self.lane).or_else(|| self.spill.next(scratch)) else {
                self.next_level(scratch)?;
                continue;
            };
            let Some(mark) = scratch.marks.get(pos).filter(|&mark| mark != Mark::UNSEEN) else {
                continue;
            };
            reader.report(Event::Reached { pos });
            if pos == start {
                let from_start = Trail { pos, steps_left: self.level, neighbors: self.neighbors };
                return Ok(Trace::new(from_start, goal, self.time));
            }
            self.expand(reader, scratch, pos, mark);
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
    ) {
        let (neighbors, start) = (self.neighbors, self.ends.start);
        let next_mark = farther(mark);
        // A neighbor is due when its distance plus its estimate is the level. Its estimate is
        // within 1 of this cell's, so the distance modulo 3 tells which estimate that takes.
        let onward = pos.offset_to(start);
        let here = estimate(neighbors, onward);
        let behind = self.level.wrapping_sub(here).wrapping_add(3).wrapping_sub(mark.0.into()) % 3;
        let due = here.wrapping_add(behind).wrapping_sub(1);

        let mut has_more = false;
        onward.each_step_toward(neighbors != Neighbors::Four, |step| {
            let next = pos.moved(step);
            if !scratch.marks.is_unseen(next)
                || !may_step(&scratch.marks, neighbors, pos, step)
                || reader.key(next).is_none_or(|key| key > self.time)
            {
                return;
            }
            if estimate(neighbors, next.offset_to(start)) == due {
                scratch.marks.add(next, next_mark);
                scratch.push_or_spill(self.lane, next, &mut self.spill, reader);
            } else {
                has_more = true;
            }
        });
        if has_more {
            scratch.push_or_spill(self.lane.other(), pos, &mut self.spill_for_next, reader);
        }
    }

    fn next_level(&mut self, scratch: &Scratch<'_, impl Queue>) -> Result<(), Halt> {
        self.lane = self.lane.other();
        mem::swap(&mut self.spill, &mut self.spill_for_next);
        // With four neighbors, a step away from the start must be made up for by another.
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

/// A place on the route that [`Shortest`] left in the marks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Trail {
    pub(crate) pos: Pos,
    pub(crate) steps_left: usize,
    pub(crate) neighbors: Neighbors,
}

impl Trail {
    /// One step nearer the goal, or `None` at the goal.
    #[inline]
    pub(crate) fn next<B: AsRef<[u8]>>(self, marks: &Marks<B>) -> Option<Self> {
        let steps_left = self.steps_left.checked_sub(1)?;
        let nearer = farther(farther(marks.get(self.pos)?));
        let step = Offset::around(self.neighbors != Neighbors::Four).find(|&step| {
            marks.get(self.pos.moved(step)) == Some(nearer)
                && may_step(marks, self.neighbors, self.pos, step)
        })?;
        let pos = self.pos.moved(step);
        Some(Self { pos, steps_left, ..self })
    }
}
