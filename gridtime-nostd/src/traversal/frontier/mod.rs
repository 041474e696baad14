//! The cells that a search has yet to expand, level by level, in a queue of any size.
//!
//! One lane holds this level's cells, and the other those deferred to the next. A cell that finds no
//! room is not forgotten: its tile is noted, and the cell is found again from the marks.

mod lost;

use lost::LostCells;

use super::{Context, Halt};
use crate::memory::{Lane, Queue, Scratch, Strip, wrapped};
use crate::{Event, Pos};

#[derive(Clone, Debug)]
pub(crate) struct Frontier {
    cleared: Option<usize>,
    is_ready: bool,
    /// This level's lane.
    lane: Lane,
    /// Where the lanes begin in the queue's ring.
    bottom: usize,
    lost: LostCells,
}

impl Frontier {
    #[inline(always)]
    pub(crate) fn new() -> Self {
        let lost = LostCells::default();
        Self { cleared: Some(0), is_ready: false, lane: Lane::First, bottom: 0, lost }
    }

    /// Empties the workspace. Returns `true` from the one call that finishes, and `false` ever after.
    #[inline(always)]
    pub(crate) fn prepare<C: Context>(&mut self, cx: &mut C) -> Result<bool, Halt> {
        if self.is_ready {
            return Ok(false);
        }
        cx.clear(&mut self.cleared)?;
        if C::Queue::CAN_FILL {
            self.lost.make_room(cx)?;
        }
        self.is_ready = true;
        Ok(true)
    }

    /// Queues `pos` at this level.
    #[inline(always)]
    pub(crate) fn push<C: Context>(&mut self, cx: &mut C, pos: Pos) {
        if !self.try_push(cx, self.lane, pos) && C::Queue::CAN_FILL {
            self.evict_for(&mut cx.scratch(), pos);
        }
    }

    /// Queues `pos` at the next level.
    #[inline(always)]
    pub(crate) fn defer<C: Context>(&mut self, cx: &mut C, pos: Pos) {
        if !self.try_push(cx, self.lane.other(), pos) && C::Queue::CAN_FILL {
            self.lost.add(&mut cx.scratch(), self.lane.other(), pos);
        }
    }

    #[inline(always)]
    fn try_push(&self, cx: &mut impl Context, lane: Lane, pos: Pos) -> bool {
        let scratch = &mut cx.scratch();
        let had_room = scratch.queue.push(self.bottom, lane, scratch.pack(pos));
        let waiting = scratch.stacked();
        cx.report(if had_room { Event::Queued { pos, waiting } } else { Event::QueueFull });
        had_room
    }

    /// The newest cells are those that a guided search backs up to, so the one that will be wanted
    /// last gives way: one of the next level, or else the oldest of this.
    #[inline(always)]
    fn evict_for(&mut self, scratch: &mut Scratch<'_, impl Queue>, pos: Pos) {
        let mut lane = self.lane.other();
        if scratch.queue.lane_len(lane) == 0 {
            // This lane fills the ring, so turning that by a slot brings its oldest cell to the top.
            let capacity = scratch.queue.capacity();
            let turned = self.bottom.wrapping_add(self.lane.of([1, capacity.wrapping_sub(1)]));
            (lane, self.bottom) = (self.lane, wrapped(turned, capacity));
        }
        if let Some(evicted) = scratch.queue.pop(self.bottom, lane) {
            self.lost.add(scratch, lane, scratch.unpack(evicted));
        }
        scratch.queue.push(self.bottom, self.lane, scratch.pack(pos));
    }

    /// The next cell of this level, or `None` if none is left. Once the queue has run out, it gives
    /// positions that may be lost cells, and may as well be any other, even outside the grid.
    /// `may_be_lost` picks from a strip the cells worth a look.
    #[inline(always)]
    pub(crate) fn pop<C: Context>(
        &mut self,
        cx: &mut C,
        may_be_lost: impl FnOnce(Strip) -> u32,
    ) -> Option<Pos> {
        let scratch = &mut cx.scratch();
        match scratch.queue.pop(self.bottom, self.lane) {
            None if C::Queue::CAN_FILL => self.lost.next(scratch, self.lane, may_be_lost),
            queued => queued.map(|cell| scratch.unpack(cell)),
        }
    }

    /// Moves on to the next level, and returns whether that has any cells.
    #[inline(always)]
    pub(crate) fn next_level<C: Context>(&mut self, cx: &mut C) -> bool {
        self.lane = self.lane.other();
        cx.queue().lane_len(self.lane) > 0 || C::Queue::CAN_FILL && self.lost.has_any(self.lane)
    }
}
