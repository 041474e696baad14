//! The cells that a search has yet to expand, level by level, in a queue of any size.
//!
//! One lane holds this level's cells, and the other those deferred to the next. A cell that finds no
//! room is not forgotten: its tile is noted, and the cell is found again from the marks.

mod lost;

use lost::LostCells;

use super::{Budget, Halt, Reader, Wipe};
use crate::Pos;
use crate::memory::{Lane, Queue, Scratch, Strip, wrapped};

#[derive(Clone, Debug)]
pub(crate) struct Frontier {
    wipe: Wipe,
    is_ready: bool,
    /// This level's lane.
    lane: Lane,
    /// Where the lanes begin in the queue's ring.
    bottom: usize,
    lost: LostCells,
}

impl Frontier {
    pub(crate) const fn new() -> Self {
        Self {
            wipe: Wipe::new(),
            is_ready: false,
            lane: Lane::First,
            bottom: 0,
            lost: LostCells::new(),
        }
    }

    /// Empties the workspace. Returns `true` from the one call that finishes, and `false` ever after.
    #[inline(always)]
    pub(crate) fn prepare(
        &mut self,
        scratch: &mut Scratch<'_, impl Queue>,
        budget: &mut impl Budget,
    ) -> Result<bool, Halt> {
        if self.is_ready {
            return Ok(false);
        }
        self.wipe.run(scratch, budget)?;
        self.lost.make_room(scratch, budget)?;
        self.is_ready = true;
        Ok(true)
    }

    /// Queues `pos` at this level.
    #[inline(always)]
    pub(crate) fn push<Q: Queue>(
        &mut self,
        reader: &mut impl Reader,
        scratch: &mut Scratch<'_, Q>,
        pos: Pos,
    ) {
        let cell = scratch.pack(pos);
        let had_room = scratch.queue.push(self.bottom, self.lane, cell);
        if !had_room && Q::CAN_FILL {
            self.evict_for(scratch, cell);
        }
        reader.report_queued(pos, had_room, scratch.stacked());
    }

    /// Queues `pos` at the next level.
    #[inline(always)]
    pub(crate) fn defer<Q: Queue>(
        &mut self,
        reader: &mut impl Reader,
        scratch: &mut Scratch<'_, Q>,
        pos: Pos,
    ) {
        let cell = scratch.pack(pos);
        let had_room = scratch.queue.push(self.bottom, self.lane.other(), cell);
        if !had_room && Q::CAN_FILL {
            self.lost.add(scratch, self.lane.other(), cell);
        }
        reader.report_queued(pos, had_room, scratch.stacked());
    }

    /// The newest cells are those that a guided search backs up to, so the one that will be wanted
    /// last gives way: one of the next level, or else the oldest of this.
    #[inline(always)]
    fn evict_for(&mut self, scratch: &mut Scratch<'_, impl Queue>, cell: u32) {
        let mut lane = self.lane.other();
        if scratch.is_empty(lane) {
            // This lane fills the ring, so turning that by a slot brings its oldest cell to the top.
            let capacity = scratch.queue.capacity();
            let turned = self.bottom.wrapping_add(self.lane.of([1, capacity.wrapping_sub(1)]));
            (lane, self.bottom) = (self.lane, wrapped(turned, capacity));
        }
        if let Some(evicted) = scratch.queue.pop(self.bottom, lane) {
            self.lost.add(scratch, lane, evicted);
        }
        scratch.queue.push(self.bottom, self.lane, cell);
    }

    /// The next cell of this level that the queue holds.
    pub(crate) fn pop(&mut self, scratch: &mut Scratch<'_, impl Queue>) -> Option<Pos> {
        scratch.queue.pop(self.bottom, self.lane).map(|cell| scratch.unpack(cell))
    }

    /// A position that may be a lost cell of this level, or `None` if none is left. It may as well be
    /// any other, even outside the grid. `may_be_lost` picks from a strip the cells worth a look.
    pub(crate) fn recover<Q: Queue>(
        &mut self,
        scratch: &mut Scratch<'_, Q>,
        may_be_lost: impl FnOnce(Strip) -> u32,
    ) -> Option<Pos> {
        if Q::CAN_FILL { self.lost.next(scratch, self.lane, may_be_lost) } else { None }
    }

    /// Moves on to the next level, and returns whether that has any cells.
    pub(crate) fn next_level<Q: Queue>(&mut self, scratch: &Scratch<'_, Q>) -> bool {
        self.lane = self.lane.other();
        !scratch.is_empty(self.lane) || Q::CAN_FILL && self.lost.has_any(self.lane)
    }
}
