//! Expanding a cell that has eight neighbors.
//!
//! Neighbors' distances may differ by -1, 0 or 1, which takes all three marks, so a mark has to be
//! right the first time. A cell marks only the neighbors that belong to this level, and comes back
//! at the next for the others.

use super::Shortest;
use super::cursor::farther;
use crate::Neighbors;
use crate::directions::Directions;
use crate::engine::Reader;
use crate::geometry::{Offset, Pos};
use crate::memory::{Mark, Queue, Scratch};
use crate::time::Key;

impl<K: Key> Shortest<K> {
    #[inline(always)]
    pub(super) fn expand_with_diagonals(
        &mut self,
        reader: &mut impl Reader<Key = K>,
        scratch: &mut Scratch<'_, impl Queue>,
        pos: Pos,
        mark: Mark,
    ) {
        let mut unseen = scratch.marks.around(pos, true).with(Mark::UNSEEN);
        if unseen == Directions::NONE {
            return;
        }
        let mut unread = Directions::ALL;
        if self.neighbors == Neighbors::EightStrict {
            let mut locked = Directions::NONE;
            for side in unseen & Directions::SIDES {
                if !self.is_unlocked(reader, pos.moved(side)) {
                    locked.0 |= Directions::only(side).0;
                }
            }
            (unseen, unread) = (unseen & !locked.with_corners(), !Directions::SIDES);
        }
        let is_unlocked = |search: &Self, reader: &mut _, step| {
            unread & Directions::only(step) == Directions::NONE
                || search.is_unlocked(reader, pos.moved(step))
        };
        let onward = pos.offset_to(self.target);
        let due = unseen & self.due(onward, mark);
        // Straight on comes off the stack first.
        for step in due.ending_with(Directions::ahead(onward)) {
            if is_unlocked(self, reader, step) {
                scratch.marks.add(pos.moved(step), farther(mark));
                self.queue_now(reader, scratch, pos.moved(step), farther(mark));
            }
        }
        if (unseen & !due).any(|step| is_unlocked(self, reader, step)) {
            self.frontier.put_off(reader, scratch, pos);
        }
    }

    /// The steps from a cell that lead to this level or an earlier one.
    #[inline(always)]
    fn due(&self, onward: Offset, mark: Mark) -> Directions {
        let behind = self.behind(onward, mark);
        let too_far = onward.chebyshev().wrapping_add(behind);
        let is_near = |left: isize| left.unsigned_abs() < too_far;
        let axis = |left: isize| {
            [is_near(left.wrapping_add(1)), is_near(left), is_near(left.wrapping_sub(1))]
        };
        Directions::crossing(axis(onward.rows), axis(onward.cols))
    }
}
