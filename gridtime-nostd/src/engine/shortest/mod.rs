//! The route of the fewest steps at a known time.
//!
//! This is A* from one end, the source, to the other, on two stacks instead of a heap (Hadlock's
//! method). It goes level by level: a cell's level is its distance from the source plus an estimate
//! of the steps left. A cell is marked with its distance modulo 3. Neighbors' distances differ by
//! at most 1, so that is enough to walk back, and a step raises the level by at most 2, so it is
//! also enough to tell the level of any cell that still has work to do. The marks alone thus hold
//! the whole search, and cells that the queue had no room for can be picked up from them.

mod bottleneck;
mod cursor;
mod diagonals;
mod sides;

pub(crate) use bottleneck::{BottleneckPass, Found};
pub(crate) use cursor::{AT_SOURCE, RouteCursor, farther, nearer};

use super::{Budget, Ends, Frontier, Halt, Reader};
use crate::geometry::{Offset, Pos};
use crate::memory::{Mark, Queue, Scratch};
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
    pub(super) neighbors: Neighbors,
    level: usize,
    frontier: Frontier,
    /// This level's newest cell, kept out of the queue since it would come straight back.
    in_hand: Option<(Pos, Mark)>,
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
            level,
            frontier: Frontier::new(),
            in_hand: None,
        }
    }

    /// Marks cells until the target is one, and hands the route over to be checked.
    #[inline(always)]
    pub(crate) fn run(
        &mut self,
        reader: &mut impl Reader<Key = K>,
        scratch: &mut Scratch<'_, impl Queue>,
        budget: &mut impl Budget,
    ) -> Result<BottleneckPass<K>, Halt> {
        if self.frontier.gets_ready(scratch, budget)? {
            scratch.marks.add(self.source, AT_SOURCE);
            self.in_hand = Some((self.source, AT_SOURCE));
        }
        loop {
            budget.spend()?;
            let Some((pos, mark)) = self.next_cell(scratch)? else { continue };
            reader.report(Event::Reached { pos });
            if pos == self.target {
                let cursor = RouteCursor::toward_source(pos, mark, self.level, self.neighbors);
                return Ok(BottleneckPass::new(cursor, self.source, self.is_from_start, self.time));
            }
            if self.neighbors == Neighbors::Four {
                self.expand_sides(reader, scratch, pos, mark);
            } else {
                self.expand_with_diagonals(reader, scratch, pos, mark);
            }
        }
    }

    /// `None` if the level was finished, or its next entry had no work to do.
    #[inline(always)]
    fn next_cell(
        &mut self,
        scratch: &mut Scratch<'_, impl Queue>,
    ) -> Result<Option<(Pos, Mark)>, Halt> {
        if let Some(cell) = self.in_hand.take() {
            return Ok(Some(cell));
        }
        let Some(pos) = self.frontier.pop(scratch).or_else(|| self.recover(scratch)) else {
            self.next_level(scratch)?;
            return Ok(None);
        };
        let mark = scratch.marks.get(pos).unwrap_or(Mark::UNSEEN);
        // With four neighbors, a cell does all its work at its own level.
        let has_work = mark != Mark::UNSEEN
            && (self.neighbors != Neighbors::Four
                || self.behind(pos.offset_to(self.target), mark) == 0);
        Ok(has_work.then_some((pos, mark)))
    }

    /// Only a cell with a neighbor to mark has work to do, or the target.
    #[inline(always)]
    fn recover<Q: Queue>(&mut self, scratch: &mut Scratch<'_, Q>) -> Option<Pos> {
        let neighbors = self.neighbors;
        let lost = self.frontier.recover(scratch, |strip| match neighbors {
            Neighbors::Four => strip.beside_unseen_or_equal(),
            _ => strip.touching_unseen(),
        });
        lost.or_else(|| {
            (Q::CAN_FILL && scratch.marks.is_marked(self.target)).then_some(self.target)
        })
    }

    /// How far a cell's level is below this one, modulo 3. `onward` is its way to the target.
    #[inline(always)]
    fn behind(&self, onward: Offset, mark: Mark) -> usize {
        let distance = self.level.wrapping_sub(estimate(self.neighbors, onward));
        (distance.wrapping_add(3).wrapping_sub(mark.0.into()) as u32 % 3) as usize
    }

    #[inline(always)]
    fn queue_now(
        &mut self,
        reader: &mut impl Reader,
        scratch: &mut Scratch<'_, impl Queue>,
        pos: Pos,
        mark: Mark,
    ) {
        if let Some((earlier, _)) = self.in_hand.replace((pos, mark)) {
            self.frontier.push(reader, scratch, earlier);
        }
    }

    #[inline(always)]
    fn is_unlocked(&self, reader: &mut impl Reader<Key = K>, pos: Pos) -> bool {
        reader.key(pos).is_some_and(|key| key <= self.time)
    }

    #[inline(always)]
    fn next_level(&mut self, scratch: &Scratch<'_, impl Queue>) -> Result<(), Halt> {
        // With four neighbors, a step away from the target must be made up for by another.
        let rise = if self.neighbors == Neighbors::Four { 2 } else { 1 };
        self.level = self.level.wrapping_add(rise);

        // The time was found to join the ends, and no route has more steps than there are cells.
        let is_stuck = !self.frontier.rises(scratch);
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
        Neighbors::Eight | Neighbors::EightStrict => way.chebyshev(),
    }
}
