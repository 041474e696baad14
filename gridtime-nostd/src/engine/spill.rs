//! Going on when the queue is full.

use core::ops::Range;

use super::Reader;
use crate::Pos;
use crate::memory::{Lane, Queue, Scratch};

/// Stands in for queue entries that found no room: the span of the grid, row by row, that holds
/// their cells. Going over the span's marks finds them again, so a full queue loses nothing.
#[derive(Clone, Debug)]
pub(crate) struct Spill(Range<u32>);

impl Spill {
    pub(crate) const fn new() -> Self {
        Self(0..0)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Queues `pos` in `lane`, or failing that here, and reports which.
    #[inline(always)]
    pub(crate) fn push(
        &mut self,
        reader: &mut impl Reader,
        scratch: &mut Scratch<'_, impl Queue>,
        lane: Lane,
        pos: Pos,
    ) {
        let had_room = scratch.push(lane, pos);
        if !had_room {
            self.add(scratch.pack(pos));
        }
        reader.report_push(pos, had_room, scratch.waiting());
    }

    #[cold]
    fn add(&mut self, cell: u32) {
        let after = cell.wrapping_add(1);
        self.0 = if self.is_empty() {
            cell..after
        } else {
            self.0.start.min(cell)..self.0.end.max(after)
        };
    }

    /// The next position of the span. It may be right of the grid, and so have no mark.
    #[inline]
    pub(crate) fn next<Q>(&mut self, scratch: &Scratch<'_, Q>) -> Option<Pos> {
        self.0.next().map(|cell| scratch.unpack(cell))
    }
}
