//! Asking about the marks of eight cells at once.

use super::marks::{Mark, Marks, locate};
use crate::Pos;

/// The marks of eight cells of a row, with a cell to either side, and of those above and below them.
///
/// Each question is answered as in [`CELLS`](Self::CELLS), with other bits to be masked off. At a side
/// of the grid, the end of another row counts as a neighbor.
#[derive(Clone, Copy)]
pub(crate) struct Strip([u32; 3]);

impl<B: AsRef<[u8]>> Marks<B> {
    /// The strip that begins at `pos`. `None` near the first and the last row.
    #[inline(always)]
    pub(crate) fn strip(&self, pos: Pos) -> Option<Strip> {
        let cols = self.size.cols;
        let row = |index: usize| {
            let (byte, shift) = locate(index);
            let word = self.bytes.as_ref().get(byte..byte.wrapping_add(4))?.try_into().ok()?;
            Some(u32::from_le_bytes(word) >> shift)
        };
        let left = pos.row.wrapping_mul(cols).wrapping_add(pos.col).wrapping_sub(1);
        Some(Strip([row(left.wrapping_sub(cols))?, row(left)?, row(left.wrapping_add(cols))?]))
    }
}

impl Strip {
    pub(crate) const WIDTH: usize = 8;
    /// The low bit of each cell's mark.
    pub(crate) const CELLS: u32 = 0x5555;

    #[inline(always)]
    pub(crate) fn with(self, mark: Mark) -> u32 {
        let [_, row, _] = self.0;
        !nonzero(row >> 2 ^ Self::CELLS.wrapping_mul(mark.0.into()))
    }

    #[inline(always)]
    pub(crate) fn marked(self) -> u32 {
        !self.with(Mark::UNSEEN)
    }

    /// The marked cells that touch an unseen one, if only at a corner.
    #[inline(always)]
    pub(crate) fn touching_unseen(self) -> u32 {
        let [above, row, below] = self.0;
        let full = nonzero(above) & nonzero(row) & nonzero(below);
        nonzero(row) >> 2 & !(full & full >> 2 & full >> 4)
    }

    /// The marked cells that share a side with one that is unseen, or has the same mark.
    #[inline(always)]
    pub(crate) fn beside_unseen_or_equal(self) -> u32 {
        let [above, row, below] = self.0;
        let unlike = |other: u32| nonzero(other) & nonzero(other ^ row >> 2);
        nonzero(row >> 2)
            & !(unlike(above >> 2) & unlike(below >> 2) & unlike(row) & unlike(row >> 4))
    }
}

#[inline(always)]
fn nonzero(marks: u32) -> u32 {
    marks | marks >> 1
}
