//! A workspace as the engines see it, fitted to one grid.

use super::Marks;
use super::queue::{Entry, Lane, Queue};
use crate::Pos;

pub(crate) struct Scratch<'a, Q> {
    pub(crate) marks: Marks<&'a mut [u8]>,
    pub(crate) queue: &'a mut Q,
    /// The queue holds a cell as `row << col_bits | col`, which unpacks without a division.
    pub(super) col_bits: u32,
}

impl<Q> Scratch<'_, Q> {
    #[inline(always)]
    pub(crate) fn pack(&self, pos: Pos) -> u32 {
        (pos.row as u32).wrapping_shl(self.col_bits) | pos.col as u32
    }

    #[inline(always)]
    pub(crate) fn unpack(&self, cell: u32) -> Pos {
        let row = cell.wrapping_shr(self.col_bits);
        let col = cell ^ row.wrapping_shl(self.col_bits);
        Pos::new(row as usize, col as usize)
    }
}

impl<Q: Queue> Scratch<'_, Q> {
    #[inline(always)]
    #[must_use = "the queue may be full"]
    pub(crate) fn push(&mut self, lane: Lane, pos: Pos) -> bool {
        self.queue.push(lane, self.pack(pos))
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self, lane: Lane) -> Option<Pos> {
        let cell = self.queue.pop(lane)?;
        Some(self.unpack(cell))
    }

    #[inline(always)]
    pub(crate) fn is_empty(&self, lane: Lane) -> bool {
        self.queue.lane_len(lane) == 0
    }

    #[inline(always)]
    #[must_use = "the queue may be full"]
    pub(crate) fn push_ordered(&mut self, key: Q::Key, pos: Pos) -> bool {
        let cell = self.pack(pos);
        self.queue.push_ordered(Entry { key, cell })
    }

    #[inline(always)]
    pub(crate) fn pop_lowest(&mut self) -> Option<(Q::Key, Pos)> {
        let Entry { key, cell } = self.queue.pop_lowest()?;
        Some((key, self.unpack(cell)))
    }

    /// The least `QUEUE` that holds what is queued now.
    #[inline(always)]
    pub(crate) fn waiting(&self) -> usize {
        let first = self.queue.lane_len(Lane::First);
        let second = self.queue.lane_len(Lane::Second);
        first.wrapping_add(second).max(self.queue.heap_len())
    }
}
