//! Expanding a cell that has four neighbors.
//!
//! A step toward the target keeps the level, and any other raises it by 2. Cells of the next level
//! are marked at once, though this level may yet find a way to them that is 2 steps shorter. Such a
//! mark is easy to spot: it equals the mark of the cell that the shorter way comes from, and two
//! cells that share a side are never equally far from the source.

use super::Shortest;
use crate::Pos;
use crate::engine::Reader;
use crate::engine::trail::farther;
use crate::memory::{Mark, Queue, Scratch};
use crate::time::Key;

impl<K: Key> Shortest<K> {
    /// Marks and queues every unlocked neighbor that has no shorter way yet.
    #[inline(always)]
    pub(super) fn expand_sides(
        &mut self,
        reader: &mut impl Reader<Key = K>,
        scratch: &mut Scratch<'_, impl Queue>,
        pos: Pos,
        mark: Mark,
    ) {
        let onward = pos.offset_to(self.target);
        let steps_toward = if onward.is_diagonal() { 2 } else { 1 };
        // The steps toward the target come last, and the one straight ahead stays in hand.
        let [ahead, aside] = onward.unit_steps();
        let (mut step, mut step_after) = (aside.reversed(), ahead.reversed());
        count_down_from_four(
            #[inline(always)]
            |steps_left| {
                self.offer(reader, scratch, pos.moved(step), mark, steps_left <= steps_toward);
                (step, step_after) = (step_after, step.reversed());
            },
        );
    }

    /// Offers `pos` a way from the neighbor that is marked `from`.
    #[inline(always)]
    fn offer(
        &mut self,
        reader: &mut impl Reader<Key = K>,
        scratch: &mut Scratch<'_, impl Queue>,
        pos: Pos,
        from: Mark,
        keeps_level: bool,
    ) {
        // By the terrain's size, not the marks': the read below then shares the check.
        let index = reader.size().index_of(pos);
        let Some(slot) = index.and_then(|index| scratch.marks.slot(index)) else { return };
        let is_shorter = match slot.get() {
            Mark::UNSEEN => self.is_unlocked(reader, pos),
            mark => keeps_level && mark == from,
        };
        if is_shorter {
            slot.set(farther(from));
            if keeps_level {
                self.queue_now(reader, scratch, pos, farther(from));
            } else {
                self.put_off(reader, scratch, pos);
            }
        }
    }
}

/// Unrolled, the search is an eighth quicker and 700 bytes larger, so bare metal keeps the loop.
#[inline(always)]
fn count_down_from_four(mut each: impl FnMut(u8)) {
    if cfg!(target_os = "none") {
        for count in (1..5).rev() {
            each(count);
        }
    } else {
        each(4);
        each(3);
        each(2);
        each(1);
    }
}
