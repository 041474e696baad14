//! Flooding what the starts and the goals reach before a time, in turns, until one region is complete.
//!
//! The order does not matter here, so a flood goes along a row as far as it can, and queues only one
//! cell of each stretch that it sees above and below. That spares most of the queue's work.

use super::cell_set::Seeds;
use super::topology::Topology;
use super::{CellSet, GOALS, MultiQuery, STARTS, mark_of};
use crate::Pos;
use crate::engine::{Budget, Halt, LostCells, Reader, Wipe};
use crate::memory::{Lane, Mark, Queue, Scratch};
use crate::time::Key;

/// The cells that one side floods before the other does. Changing over at each would be far slower.
const TURN: usize = 128;
/// How far a flood goes each way along a row at once, which bounds the work of a step.
const REACH: usize = 16;

#[derive(Clone, Debug)]
pub(super) struct Regions<K> {
    time: K,
    wipe: Wipe,
    seeds: [Seeds; 2],
    lost: [LostCells; 2],
    turn: Lane,
    left_in_turn: usize,
}

impl<K: Key> Regions<K> {
    pub(super) fn new(turn: Lane, time: K) -> Self {
        let (seeds, lost) = ([Seeds::new(), Seeds::new()], [LostCells::new(), LostCells::new()]);
        Self { time, wipe: Wipe::new(), seeds, lost, turn, left_in_turn: TURN }
    }

    /// The side whose region is complete.
    pub(super) fn run(
        &mut self,
        query: &MultiQuery<impl CellSet, impl CellSet>,
        reader: &mut impl Reader<Key = K>,
        scratch: &mut Scratch<'_, impl Queue>,
        budget: &mut impl Budget,
    ) -> Result<Lane, Halt> {
        let topology = query.topology(reader.size());
        let both_grow = query.grows(STARTS) && query.grows(GOALS);
        self.wipe.finishes(scratch, budget)?;
        self.lost.iter_mut().try_for_each(|lost| lost.make_room(scratch, budget))?;
        for side in [STARTS, GOALS].into_iter().filter(|&side| query.grows(side)) {
            while let Some(pos) =
                side.of(self.seeds.each_mut()).next(query.cells(side), topology.size, budget)?
            {
                if self.is_new(reader, scratch, pos) {
                    self.enter(scratch, side, pos);
                }
            }
        }
        loop {
            budget.spend()?;
            let side = self.turn;
            let lost = side.of(self.lost.each_mut());
            let may_be_lost = |strip| topology.with_work_left(strip, mark_of(side));
            let queued = scratch.pop(side);
            let Some(pos) = queued.or_else(|| lost.next(scratch, side, may_be_lost)) else {
                return Ok(side);
            };
            if queued.is_none() && scratch.marks.get(pos) != Some(mark_of(side)) {
                continue;
            }
            let more = self.spread(&topology, reader, scratch, pos);
            (0..more).for_each(|_| _ = budget.spend());
            self.left_in_turn = self.left_in_turn.saturating_sub(more.wrapping_add(1));
            if self.left_in_turn == 0 && both_grow {
                (self.turn, self.left_in_turn) = (side.other(), TURN);
            }
        }
    }

    /// Floods the stretch of its row that `pos` lies in, and returns how many more cells that has.
    #[inline(always)]
    fn spread(
        &mut self,
        topology: &Topology,
        reader: &mut impl Reader<Key = K>,
        scratch: &mut Scratch<'_, impl Queue>,
        pos: Pos,
    ) -> usize {
        let (side, fold) =
            (self.turn, |row, col| topology.wrap.fold(topology.size, Pos::new(row, col)));
        let mut reached = [0; 2];
        for (way, count) in [-1, 1].into_iter().zip(&mut reached) {
            let mut col = pos.col.wrapping_add_signed(way);
            while self.is_new(reader, scratch, fold(pos.row, col)) {
                if *count == REACH || col >= topology.size.cols {
                    self.enter(scratch, side, fold(pos.row, col));
                    break;
                }
                scratch.marks.add(Pos::new(pos.row, col), mark_of(side));
                (*count, col) = (usize::wrapping_add(*count, 1), col.wrapping_add_signed(way));
            }
        }
        let ([left, right], corner) = (reached, usize::from(reader.diagonals()));
        let first = pos.col.wrapping_sub(left).wrapping_sub(corner);
        let more = left.wrapping_add(right);
        for row in [pos.row.wrapping_sub(1), pos.row.wrapping_add(1)] {
            let mut was_new = false;
            for offset in 0..more.wrapping_add(corner << 1 | 1) {
                let beside = fold(row, first.wrapping_add(offset));
                let is_new = self.is_new(reader, scratch, beside);
                if is_new && !was_new {
                    self.enter(scratch, side, beside);
                }
                was_new = is_new;
            }
        }
        more
    }

    #[inline(always)]
    fn is_new(
        &self,
        reader: &mut impl Reader<Key = K>,
        scratch: &Scratch<'_, impl Queue>,
        pos: Pos,
    ) -> bool {
        scratch.marks.get(pos) == Some(Mark::UNSEEN)
            && reader.key(pos).is_some_and(|key| key < self.time)
    }

    #[inline(always)]
    fn enter(&mut self, scratch: &mut Scratch<'_, impl Queue>, side: Lane, pos: Pos) {
        scratch.marks.add(pos, mark_of(side));
        if !scratch.push(side, pos) {
            side.of(self.lost.each_mut()).add(scratch, side, scratch.pack(pos));
        }
    }
}
