//! The last pass of a search: along the route, to make it readable from the start.

use crate::Neighbors;
use crate::memory::Marks;
use crate::route::{Cursor, Trail};
use crate::time::Key;
use crate::traversal::{Budget, Halt, Reader};

#[derive(Clone, Debug)]
pub(crate) struct Tracing<K> {
    time: K,
    from_target: Cursor,
    cursor: Cursor,
    /// Whether the cursor runs from the goal to the start, and has to be turned round.
    is_backward: bool,
}

impl<K: Key> Tracing<K> {
    #[inline(always)]
    pub(super) fn new(cursor: Cursor, is_backward: bool, time: K) -> Self {
        Self { time, from_target: cursor, cursor, is_backward }
    }

    /// Under `EightStrict` it marks the cells beside the route. A route that runs backward, which is
    /// never a strict one or on joined edges, is pruned. Any other is readable as it is.
    #[inline(always)]
    pub(crate) fn run<const MAY_WRAP: bool>(
        &mut self,
        reader: &mut impl Reader<Key = K>,
        marks: &mut Marks<&mut [u8]>,
        budget: &mut impl Budget,
    ) -> Result<Trail<K>, Halt> {
        let (time, mut first) = (self.time, self.from_target);
        if reader.topology().neighbors == Neighbors::EightStrict {
            budget.spend()?;
            while self.cursor.mark_corner::<MAY_WRAP>(marks, |pos| reader.is_unlocked(pos, time)) {
                budget.spend()?;
            }
        } else if !MAY_WRAP && self.is_backward {
            loop {
                budget.spend()?;
                let from = self.cursor.pos;
                if !self.cursor.advance(&marks.shared(), Cursor::turn::<false>) {
                    break;
                }
                self.cursor.prune(marks, from);
            }
            first = self.cursor.turned(first.steps_left);
        }
        Ok(Trail { time, first })
    }
}
