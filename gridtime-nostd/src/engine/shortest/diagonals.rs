//! Expanding a cell that has eight neighbors.
//!
//! Neighbors' distances may differ by -1, 0 or 1, which takes all three marks, so a mark has to be
//! right the first time. A cell marks only the neighbors that belong to this level, and comes back
//! at the next for the others.

use super::Shortest;
use super::cursor::{farther, may_step};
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
        let unseen = scratch.marks.around(pos, true).with(Mark::UNSEEN);
        if unseen == Directions::NONE {
            return;
        }
        let onward = pos.offset_to(self.target);
        let due = unseen & self.due(onward, mark);
        // Straight on comes off the stack first, but `may_step` needs the sides marked first.
        let last = match self.neighbors {
            Neighbors::EightStrict => !Directions::SIDES,
            _ => Directions::ahead(onward),
        };
        for step in due.ending_with(last) {
            let next = pos.moved(step);
            if may_step(&scratch.marks, self.neighbors, pos, step) && self.is_unlocked(reader, next)
            {
                scratch.marks.add(next, farther(mark));
                self.queue_now(reader, scratch, next, farther(mark));
            }
        }
        for step in unseen & !due {
            if self.is_unlocked(reader, pos.moved(step)) {
                self.put_off(reader, scratch, pos);
                break;
            }
        }
    }

    /// The steps from a cell that lead to this level or an earlier one.
    #[inline(always)]
    fn due(&self, onward: Offset, mark: Mark) -> Directions {
        let behind = self.behind(onward, mark);
        if self.neighbors == Neighbors::EightStrict {
            return if behind == 0 { Directions::NONE } else { Directions::ALL };
        }
        let too_far = onward.chebyshev().wrapping_add(behind);
        let is_near = |left: isize| left.unsigned_abs() < too_far;
        let axis = |left: isize| {
            [is_near(left.wrapping_add(1)), is_near(left), is_near(left.wrapping_sub(1))]
        };
        Directions::crossing(axis(onward.rows), axis(onward.cols))
    }
}
