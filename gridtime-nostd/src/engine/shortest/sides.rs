//! Expanding a cell that has four neighbors.
//!
//! A step toward the target keeps the level, and any other raises it by 2. Cells of the next level
//! are marked at once, though this level may yet find a way to them that is 2 steps shorter. Such a
//! mark is easy to spot: it equals the mark of the cell that the shorter way comes from, and two
//! cells that share a side are never equally far from the source.

use super::Shortest;
use super::cursor::farther;
use crate::engine::Reader;
use crate::geometry::{Offset, Pos};
use crate::memory::{Mark, Queue, Scratch};
use crate::time::Key;

/// Eight copies of a step, four for each axis, are quicker than a loop, but too large for flash.
const IS_UNROLLED: bool = !cfg!(target_os = "none");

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
        // Never so, but ruling it out lets each step check only the axis that it moves along.
        if IS_UNROLLED && !reader.size().contains(pos) {
            return;
        }
        each_side::<IS_UNROLLED>(
            pos.offset_to(self.target),
            #[inline(always)]
            |step, is_toward| self.offer(reader, scratch, pos.moved(step), mark, is_toward),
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
                self.frontier.put_off(reader, scratch, pos);
            }
        }
    }
}

/// Visits the four steps, and says which of them lead `onward`. Those come last, so that the one
/// straight ahead stays in hand.
#[inline(always)]
fn each_side<const UNROLL: bool>(onward: Offset, mut visit: impl FnMut(Offset, bool)) {
    let [ahead, aside] = onward.unit_steps();
    if !UNROLL {
        let steps_toward = if onward.is_diagonal() { 2 } else { 1 };
        let (mut step, mut step_after) = (aside.reversed(), ahead.reversed());
        for steps_left in (1..5u8).rev() {
            visit(step, steps_left <= steps_toward);
            (step, step_after) = (step_after, step.reversed());
        }
    } else if ahead.rows == 0 {
        // The zeros are spelled out for the compiler, which folds away half of the arithmetic.
        unrolled(Offset::new(0, ahead.cols), Offset::new(aside.rows, 0), onward.rows != 0, visit);
    } else {
        unrolled(Offset::new(ahead.rows, 0), Offset::new(0, aside.cols), onward.cols != 0, visit);
    }
}

#[inline(always)]
fn unrolled(
    ahead: Offset,
    aside: Offset,
    aside_leads_on: bool,
    mut visit: impl FnMut(Offset, bool),
) {
    visit(aside.reversed(), false);
    visit(ahead.reversed(), false);
    visit(aside, aside_leads_on);
    visit(ahead, true);
}

#[test]
fn the_loop_that_chips_run_visits_what_the_unrolled_steps_do() {
    for onward in (-2..3).flat_map(|rows| (-2..3).map(move |cols| Offset::new(rows, cols))) {
        let [mut looped, mut unrolled] = [const { heapless::Vec::<_, 8>::new() }; 2];
        each_side::<false>(onward, |step, is_toward| looped.extend([(step, is_toward)]));
        each_side::<true>(onward, |step, is_toward| unrolled.extend([(step, is_toward)]));
        assert_eq!((looped.len(), looped), (4, unrolled));
    }
}
