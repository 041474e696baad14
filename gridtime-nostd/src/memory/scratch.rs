//! A workspace as the engines see it, fitted to one grid.

use core::ops::Range;

use super::queue::{Entry, Lane, Queue};
use super::{Marks, Memory, marks_for};
use crate::engine::{Budget, Halt, Reader};
use crate::{Error, Event, Pos, Size, Time};

/// With no more cells than this, a row and a column always pack into 31 bits.
const MAX_CELLS: usize = 1 << 30;

/// The bytes of marks that one unit of budget clears: about the cost of visiting a cell.
const WIPED_PER_UNIT: usize = 64;

pub(crate) struct Scratch<'a, Q> {
    pub(crate) marks: Marks<&'a mut [u8]>,
    queue: &'a mut Q,
    /// The queue holds a cell as `row << col_bits | col`, which unpacks without a division.
    col_bits: u32,
}

impl<Q> Scratch<'_, Q> {
    #[inline(always)]
    fn pack(&self, pos: Pos) -> u32 {
        (pos.row as u32).wrapping_shl(self.col_bits) | pos.col as u32
    }

    #[inline(always)]
    fn unpack(&self, cell: u32) -> Pos {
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

    /// Queues `pos` in `lane`, or failing that in `spill`, and reports which.
    #[inline(always)]
    pub(crate) fn push_or_spill(
        &mut self,
        lane: Lane,
        pos: Pos,
        spill: &mut Spill,
        reader: &mut impl Reader,
    ) {
        let had_room = self.push(lane, pos);
        if !had_room {
            spill.add(self.pack(pos));
        }
        self.report_push(reader, pos, had_room);
    }

    #[inline(always)]
    pub(crate) fn report_push(&self, reader: &mut impl Reader, pos: Pos, had_room: bool) {
        let waiting = self.waiting();
        reader.report(if had_room { Event::Queued { pos, waiting } } else { Event::QueueFull });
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

/// Ties a resumable search to the grid size and the workspace that it began with.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lease {
    size: Size,
    /// The workspace's count of searches when this one began; `None` until then.
    number: Option<u32>,
}

impl Lease {
    pub(crate) const fn new() -> Self {
        Self { size: Size::new(0, 0), number: None }
    }

    /// Takes the workspace on the first call, and on later ones checks that nobody else has.
    #[inline]
    pub(crate) fn borrow<'w, T: Time, M: Memory<T>>(
        &mut self,
        size: Size,
        workspace: &'w mut M,
    ) -> Result<Scratch<'w, M::Queue>, Error> {
        if self.number.is_some() && self.size != size {
            return Err(Error::TerrainChanged);
        }
        if !(1..=MAX_CELLS).contains(&size.cell_count()) {
            return Err(Error::BadSize { size });
        }
        let needed = marks_for(size.rows, size.cols);
        let (marks, queue, searches) = workspace.lend(needed);
        let available = marks.len();
        let marks =
            marks.get_mut(..needed).ok_or(Error::WorkspaceTooSmall { needed, available })?;
        match self.number {
            Some(number) if number != *searches => return Err(Error::WorkspaceChanged),
            Some(_) => {}
            None => {
                *searches = searches.wrapping_add(1);
                (self.size, self.number) = (size, Some(*searches));
            }
        }
        Ok(Scratch {
            marks: Marks::new(marks, size),
            queue,
            col_bits: usize::BITS.wrapping_sub(size.cols.wrapping_sub(1).leading_zeros()),
        })
    }
}

/// Empties the workspace, a budget's worth at a time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wipe {
    /// The bytes of marks cleared so far; `None` when all are.
    cleared: Option<usize>,
}

impl Wipe {
    pub(crate) const fn new() -> Self {
        Self { cleared: Some(0) }
    }

    /// Returns `true` from the one call that finishes the wipe, and `false` ever after.
    pub(crate) fn finishes<Q: Queue>(
        &mut self,
        scratch: &mut Scratch<'_, Q>,
        budget: &mut impl Budget,
    ) -> Result<bool, Halt> {
        let Some(cleared) = &mut self.cleared else {
            return Ok(false);
        };
        let left = scratch.marks.bytes_mut().get_mut(*cleared..);
        for chunk in left.unwrap_or_default().chunks_mut(WIPED_PER_UNIT) {
            budget.spend()?;
            chunk.fill(0);
            *cleared = cleared.wrapping_add(WIPED_PER_UNIT);
        }
        scratch.queue.clear();
        self.cleared = None;
        Ok(true)
    }
}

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
