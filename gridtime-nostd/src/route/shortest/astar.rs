//! A* on two stacks instead of a heap (Hadlock's method).
//!
//! It goes level by level: a cell's level is its distance from the sources plus an estimate of the
//! steps left. A cell is marked with its distance modulo 3. Neighbors' distances differ by at most 1,
//! so that is enough to walk back, and a step raises the level by at most 2, so it is also enough to
//! tell the level of any cell that still has work to do. The marks alone thus hold the whole search,
//! and cells that the queue had no room for can be picked up from them.

use super::sides::each_side;
use super::target::Target;
use crate::memory::{Mark, Queue};
use crate::route::cursor::{AT_SOURCE, Cursor, farther};
use crate::terrain::Directions;
use crate::time::Key;
use crate::traversal::{Context, Frontier, Halt, Reader};
use crate::{Event, Neighbors, Pos, Wrap};

#[derive(Clone, Debug)]
pub(super) struct AStar<K> {
    pub(super) time: K,
    pub(super) level: usize,
    pub(super) frontier: Frontier,
    /// This level's newest cell, kept out of the queue since it would come straight back.
    newest: Option<(Pos, Mark)>,
}

impl<K: Key> AStar<K> {
    pub(super) fn new(time: K, level: usize) -> Self {
        Self { time, level, frontier: Frontier::new(), newest: None }
    }

    /// As [`add_source`](Self::add_source) for the first, which needs no code for a queue.
    #[inline(always)]
    pub(super) fn begin_at(&mut self, cx: &mut impl Context, pos: Pos) {
        cx.marks().add(pos, AT_SOURCE);
        self.newest = Some((pos, AT_SOURCE));
    }

    /// Adds a source of this level, and gives the route of no steps that begins there.
    #[inline(always)]
    pub(super) fn add_source(&mut self, cx: &mut impl Context, pos: Pos) -> Cursor {
        cx.marks().add(pos, AT_SOURCE);
        self.queue_now(cx, pos, AT_SOURCE);
        Cursor::new(pos, AT_SOURCE, 0, cx.topology())
    }

    /// Expands this level's cells, and gives the way back from the target if that is among them.
    #[inline(always)]
    pub(super) fn run_level(
        &mut self,
        target: &impl Target,
        cx: &mut impl Context<Key = K>,
    ) -> Result<Option<Cursor>, Halt> {
        let grid = cx.topology();
        let by_sides = target.only().filter(|_| grid.neighbors == Neighbors::Four);
        loop {
            cx.spend()?;
            let (pos, mark) = match self.newest.take() {
                Some(cell) => cell,
                None => {
                    let Some(pos) = self.pop(target.only(), cx) else { return Ok(None) };
                    let mark = cx.marks().get(pos).unwrap_or(Mark::UNSEEN);
                    // By sides, a cell does all its work at its own level.
                    let is_stale = |_| self.behind(target.estimate(&grid, pos).0, mark) != 0;
                    if mark == Mark::UNSEEN || by_sides.is_some_and(is_stale) {
                        continue;
                    }
                    (pos, mark)
                }
            };
            cx.report(Event::Reached { pos });
            if target.includes(pos) {
                return Ok(Some(Cursor::new(pos, mark, self.level, grid)));
            }
            match by_sides {
                Some(target) => self.expand_by_sides(target, cx, pos, mark),
                None => self.expand(target, cx, pos, mark),
            }
        }
    }

    /// Goes on to the next level, or if that has no cells, to the next that has a source.
    #[inline(always)]
    pub(super) fn next_level(
        &mut self,
        target: &impl Target,
        cx: &mut impl Context,
        next_sources: usize,
    ) -> Result<(), Halt> {
        // By sides, a step away from the target must be made up for by another.
        let is_by_sides = target.only().is_some() && cx.topology().neighbors == Neighbors::Four;
        let next = self.level.wrapping_add(if is_by_sides { 2 } else { 1 });
        self.level = if self.frontier.next_level(cx) { next } else { next_sources };
        // The time was found to join the ends, and no route has more steps than there are cells.
        if self.level > cx.size().cell_count() { Err(Halt::TerrainChanged) } else { Ok(()) }
    }

    /// A lost cell has work to do only if it has a neighbor to mark, or is the `only` target. A strip
    /// shows no seam.
    #[inline(always)]
    fn pop<C: Context>(&mut self, only: Option<Pos>, cx: &mut C) -> Option<Pos> {
        let grid = cx.topology();
        let next = self.frontier.pop(cx, |strip| match grid.neighbors {
            Neighbors::Four if only.is_some() => strip.beside_unseen_or_equal(),
            _ if grid.wrap == Wrap::None => strip.touching_unseen(),
            _ => strip.marked(),
        });
        next.or_else(|| only.filter(|&pos| C::Queue::CAN_FILL && cx.marks().is_marked(pos)))
    }

    /// How far a cell's level is below this one, modulo 3.
    fn behind(&self, estimate: usize, mark: Mark) -> usize {
        let distance = self.level.wrapping_sub(estimate);
        (distance.wrapping_add(3).wrapping_sub(mark.0.into()) as u32 % 3) as usize
    }

    #[inline(always)]
    fn queue_now(&mut self, cx: &mut impl Context, pos: Pos, mark: Mark) {
        if let Some((earlier, _)) = self.newest.replace((pos, mark)) {
            self.frontier.push(cx, earlier);
        }
    }

    /// Neighbors' distances may differ by -1, 0 or 1, which takes all three marks, so a mark has to be
    /// right the first time. A cell marks only the neighbors that belong to this level, and comes
    /// back at the next for the others.
    #[inline(always)]
    fn expand(
        &mut self,
        target: &impl Target,
        cx: &mut impl Context<Key = K>,
        pos: Pos,
        mark: Mark,
    ) {
        let (grid, time) = (cx.topology(), self.time);
        let mut unseen = cx.marks().around(pos, grid.route_steps(), grid.wrap).with(Mark::UNSEEN);
        if unseen == Directions::NONE {
            return;
        }
        let mut unread = Directions::ALL;
        if grid.neighbors == Neighbors::EightStrict {
            let locked = (unseen & Directions::SIDES)
                .those(|side| !cx.is_unlocked(grid.moved(pos, side), time));
            (unseen, unread) = (unseen & !locked.with_corners(), !Directions::SIDES);
        }
        let is_unlocked = |cx: &mut _, step| {
            unread & Directions::only(step) == Directions::NONE
                || Reader::is_unlocked(cx, grid.moved(pos, step), time)
        };
        let (estimate, onward) = target.estimate(&grid, pos);
        let due =
            target.below(estimate.wrapping_add(self.behind(estimate, mark)), &grid, pos, unseen);
        // Straight on comes off the stack first.
        for step in due.ending_with(Directions::ahead(onward)) {
            if is_unlocked(cx, step) {
                let next = grid.moved(pos, step);
                cx.marks().add(next, farther(mark));
                self.queue_now(cx, next, farther(mark));
                // One of several targets could not be found again, so it stays out of the queue.
                if target.only().is_none() && target.includes(next) {
                    return;
                }
            }
        }
        if (unseen & !due).any(|step| is_unlocked(cx, step)) {
            self.frontier.defer(cx, pos);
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
        cx: &mut impl Context<Key = K>,
        pos: Pos,
        from: Mark,
    ) {
        each_side(
            cx.size(),
            pos,
            target,
            #[inline(always)]
            |pos, keeps_level| {
                let Some(index) = cx.size().index_of(pos) else { return };
                let is_shorter = match cx.marks().at(index) {
                    Some(Mark::UNSEEN) => cx.is_unlocked(pos, self.time),
                    mark => keeps_level && mark == Some(from),
                };
                if is_shorter {
                    cx.marks().set_at(index, farther(from));
                    if keeps_level {
                        self.queue_now(cx, pos, farther(from));
                    } else {
                        self.frontier.defer(cx, pos);
                    }
                }
            },
        );
    }
}
