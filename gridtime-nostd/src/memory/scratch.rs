//! A workspace as the engines see it, fitted to one grid.

use super::queue::{Lane, Queue};
use super::{Marks, Memory, Stamp, marks_for};
use crate::geometry::SIZE_BITS;
use crate::{Error, Pos, Size, Time};

pub(crate) struct Scratch<'a, Q> {
    pub(crate) marks: Marks<&'a mut [u8]>,
    pub(crate) queue: &'a mut Q,
    /// The queue holds a cell as `row << col_bits | col`, which unpacks without a division.
    col_bits: u32,
}

impl<'a, Q: Queue> Scratch<'a, Q> {
    /// Takes the workspace from any stepped search that held it.
    #[inline]
    pub(crate) fn take<T: Time>(
        size: Size,
        workspace: &'a mut impl Memory<T, Queue = Q>,
    ) -> Result<Self, Error> {
        let (scratch, stamp) = Self::with_stamp(size, 1, workspace)?;
        *stamp = None;
        Ok(scratch)
    }

    #[inline]
    pub(crate) fn with_stamp<T: Time>(
        size: Size,
        marks_a_cell: usize,
        workspace: &'a mut impl Memory<T, Queue = Q>,
    ) -> Result<(Self, &'a mut Stamp), Error> {
        if !(1..=1 << SIZE_BITS).contains(&size.cell_count()) {
            return Err(Error::BadSize { size });
        }
        let needed = marks_for(size.cell_count(), marks_a_cell);
        let (marks, queue, stamp) = workspace.lend(needed);
        let available = marks.len();
        let marks =
            marks.get_mut(..needed).ok_or(Error::WorkspaceTooSmall { needed, available })?;
        let col_bits = usize::BITS.wrapping_sub(size.cols.wrapping_sub(1).leading_zeros());
        Ok((Self { marks: Marks { bytes: marks, size }, queue, col_bits }, stamp))
    }

    #[inline(always)]
    pub(crate) fn reborrow(&mut self) -> Scratch<'_, Q> {
        let marks = Marks { bytes: &mut *self.marks.bytes, size: self.marks.size };
        Scratch { marks, queue: self.queue, col_bits: self.col_bits }
    }

    pub(crate) fn pack(&self, pos: Pos) -> u32 {
        (pos.row as u32).wrapping_shl(self.col_bits) | pos.col as u32
    }

    #[inline(always)]
    pub(crate) fn unpack(&self, cell: u32) -> Pos {
        let row = cell.wrapping_shr(self.col_bits);
        let col = cell ^ row.wrapping_shl(self.col_bits);
        Pos::new(row as usize, col as usize)
    }

    #[inline(always)]
    #[must_use = "the queue may be full"]
    pub(crate) fn push(&mut self, lane: Lane, pos: Pos) -> bool {
        self.queue.push(0, lane, self.pack(pos))
    }

    pub(crate) fn pop(&mut self, lane: Lane) -> Option<Pos> {
        self.queue.pop(0, lane).map(|cell| self.unpack(cell))
    }

    #[inline(always)]
    #[must_use = "the queue may be full"]
    pub(crate) fn push_ordered(&mut self, key: Q::Key, pos: Pos) -> bool {
        self.queue.push_ordered(key, self.pack(pos))
    }

    pub(crate) fn pop_lowest(&mut self) -> Option<(Q::Key, Pos)> {
        self.queue.pop_lowest().map(|(key, cell)| (key, self.unpack(cell)))
    }

    /// The cells in the two lanes.
    pub(crate) fn stacked(&mut self) -> usize {
        self.queue.lane_len(Lane::First).wrapping_add(self.queue.lane_len(Lane::Second))
    }
}
