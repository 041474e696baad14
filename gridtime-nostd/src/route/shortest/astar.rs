//! A* on two stacks instead of a heap (Hadlock's method).
//!
//! It goes level by level: a cell's level is its distance from the sources plus an estimate of the
//! steps left. A cell is marked with its distance modulo 3. Neighbors' distances differ by at most 1,
//! so that is enough to walk back, and a step raises the level by at most 2, so it is also enough to
//! tell the level of any cell that still has work to do. The marks alone thus hold the whole search,
//! and cells that the queue had no room for can be picked up from them.

use crate::geometry::Offset;
use crate::memory::{Mark, Queue, Scratch};
use crate::route::cursor::{AT_SOURCE, Cursor, farther};
use crate::terrain::{Directions, Topology};
use crate::time::Key;
use crate::traversal::{Budget, Frontier, Halt, Reader};
use crate::{Event, Neighbors, Pos, Wrap};

use super::sides::each_side;

/// What a search is looking for.
pub(super) trait Target {
    /// The target, if it is one cell of a plane. With four neighbors, the sources must also be all of
    /// one color, as on a chessboard.
    fn only(&self) -> Option<Pos>;
    fn includes(&self, pos: Pos) -> bool;
    /// A lower bound on the steps left, which differs by at most 1 between neighbors, and a way on.
    fn estimate(&self, grid: &Topology, pos: Pos) -> (usize, Offset);
    /// Those of the `steps` from `pos` that lead to an estimate below `limit`.
    fn below(&self, limit: usize, grid: &Topology, pos: Pos, steps: Directions) -> Directions;

    /// From one level to the next. By sides, a step away from the target must be made up for by another.
    fn rise(&self, grid: &Topology) -> usize {
        if self.only().is_some() && grid.neighbors == Neighbors::Four { 2 } else { 1 }
    }
}

#[derive(Clone, Debug)]
pub(super) struct AStar<K> {
    pub(super) time: K,
    pub(super) level: usize,
    pub(super) frontier: Frontier,
    /// This level's newest cell, kept out of the queue since it would come straight back.
    in_hand: Option<(Pos, Mark)>,
}

impl<K: Key> AStar<K> {
    pub(super) fn new(time: K, level: usize) -> Self {
        Self { time, level, frontier: Frontier::new(), in_hand: None }
    }

    /// Adds a source of this level, and gives the route of no steps that begins there.
    #[inline(always)]
    pub(super) fn add_source(
        &mut self,
        reader: &mut impl Reader,
        scratch: &mut Scratch<'_, impl Queue>,
        pos: Pos,
    ) -> Cursor {
        scratch.marks.add(pos, AT_SOURCE);
        self.queue_now(reader, scratch, pos, AT_SOURCE);
        Cursor::new(pos, AT_SOURCE, 0, reader.topology())
    }

    /// Expands this level's cells, and gives the way back from the target if that is among them.
    #[inline(always)]
    pub(super) fn run_level(
        &mut self,
        target: &impl Target,
        reader: &mut impl Reader<Key = K>,
        scratch: &mut Scratch<'_, impl Queue>,
        budget: &mut impl Budget,
    ) -> Result<Option<Cursor>, Halt> {
        let grid = reader.topology();
        let by_sides = target.only().filter(|_| grid.neighbors == Neighbors::Four);
        loop {
            budget.spend()?;
            let (pos, mark) = match self.in_hand.take() {
                Some(cell) => cell,
                None => {
                    let queued = self.frontier.pop(scratch);
                    let Some(pos) = queued.or_else(|| self.recover(target, &grid, scratch)) else {
                        return Ok(None);
                    };
                    let mark = scratch.marks.get(pos).unwrap_or(Mark::UNSEEN);
                    // By sides, a cell does all its work at its own level.
                    let is_stale = |_| self.behind(target.estimate(&grid, pos).0, mark) != 0;
                    if mark == Mark::UNSEEN || by_sides.is_some_and(is_stale) {
                        continue;
                    }
                    (pos, mark)
                }
            };
            reader.report(Event::Reached { pos });
            if target.includes(pos) {
                return Ok(Some(Cursor::new(pos, mark, self.level, grid)));
            }
            match by_sides {
                Some(target) => self.expand_by_sides(target, reader, scratch, pos, mark),
                None => self.expand(target, reader, scratch, pos, mark),
            }
        }
    }

    /// Only a cell with a neighbor to mark has work to do, or the target. A strip shows no seam.
    #[inline(always)]
    fn recover<Q: Queue>(
        &mut self,
        target: &impl Target,
        grid: &Topology,
        scratch: &mut Scratch<'_, Q>,
    ) -> Option<Pos> {
        let lost = self.frontier.recover(scratch, |strip| match grid.neighbors {
            Neighbors::Four if target.only().is_some() => strip.beside_unseen_or_equal(),
            _ if grid.wrap == Wrap::None => strip.touching_unseen(),
            _ => strip.marked(),
        });
        lost.or_else(|| target.only().filter(|&pos| Q::CAN_FILL && scratch.marks.is_marked(pos)))
    }

    /// How far a cell's level is below this one, modulo 3.
    fn behind(&self, estimate: usize, mark: Mark) -> usize {
        let distance = self.level.wrapping_sub(estimate);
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

    /// Neighbors' distances may differ by -1, 0 or 1, which takes all three marks, so a mark has to be
    /// right the first time. A cell marks only the neighbors that belong to this level, and comes
    /// back at the next for the others.
    #[inline(always)]
    fn expand(
        &mut self,
        target: &impl Target,
        reader: &mut impl Reader<Key = K>,
        scratch: &mut Scratch<'_, impl Queue>,
        pos: Pos,
        mark: Mark,
    ) {
        let (grid, time) = (reader.topology(), self.time);
        let mut unseen =
            scratch.marks.around(pos, grid.route_steps(), grid.wrap).with(Mark::UNSEEN);
        if unseen == Directions::NONE {
            return;
        }
        let mut unread = Directions::ALL;
        if grid.neighbors == Neighbors::EightStrict {
            let locked = (unseen & Directions::SIDES)
                .those(|side| !reader.is_unlocked(grid.moved(pos, side), time));
            (unseen, unread) = (unseen & !locked.with_corners(), !Directions::SIDES);
        }
        let is_unlocked = |reader: &mut _, step| {
            unread & Directions::only(step) == Directions::NONE
                || Reader::is_unlocked(reader, grid.moved(pos, step), time)
        };
        let (estimate, onward) = target.estimate(&grid, pos);
        let due =
            target.below(estimate.wrapping_add(self.behind(estimate, mark)), &grid, pos, unseen);
        // Straight on comes off the stack first.
        for step in due.ending_with(Directions::ahead(onward)) {
            if is_unlocked(reader, step) {
                let next = grid.moved(pos, step);
                scratch.marks.add(next, farther(mark));
                self.queue_now(reader, scratch, next, farther(mark));
                // One of several targets could not be found again, so it stays in hand.
                if target.only().is_none() && target.includes(next) {
                    return;
                }
            }
        }
        if (unseen & !due).any(|step| is_unlocked(reader, step)) {
            self.frontier.defer(reader, scratch, pos);
        }
    }

    /// With four neighbors and an only target, a step toward the target keeps the level, and any
    /// other raises it by 2. Cells of the next level are marked at once, though this level may yet find
    /// a way to them that is 2 steps shorter. Such a mark is easy to spot: it equals the mark of the
    /// cell that the shorter way comes from, and two cells that share a side are never equally far
    /// from the source.
    #[inline(always)]
    fn expand_by_sides(
        &mut self,
        target: Pos,
        reader: &mut impl Reader<Key = K>,
        scratch: &mut Scratch<'_, impl Queue>,
        pos: Pos,
        from: Mark,
    ) {
        each_side(
            reader.size(),
            pos,
            target,
            #[inline(always)]
            |pos, keeps_level| {
                // By the terrain's size, not the marks': the read below then shares the check.
                let index = reader.size().index_of(pos);
                let Some(slot) = index.and_then(|index| scratch.marks.slot(index)) else { return };
                let is_shorter = match slot.get() {
                    Mark::UNSEEN => reader.is_unlocked(pos, self.time),
                    mark => keeps_level && mark == from,
                };
                if is_shorter {
                    slot.set(farther(from));
                    if keeps_level {
                        self.queue_now(reader, scratch, pos, farther(from));
                    } else {
                        self.frontier.defer(reader, scratch, pos);
                    }
                }
            },
        );
    }
}
