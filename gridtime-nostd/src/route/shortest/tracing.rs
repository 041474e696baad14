//! The last pass of a search: along the route, to make it readable from the start.

use crate::Neighbors;
use crate::memory::Marks;
use crate::route::{Cursor, Trail};
use crate::time::Key;
use crate::traversal::{Budget, Halt, Reader};

#[derive(Clone, Debug)]
pub(crate) struct Tracing<K> {
    trail: Trail<K>,
    cursor: Cursor,
}

impl<K: Key> Tracing<K> {
    pub(crate) fn new(trail: Trail<K>) -> Self {
        Self { trail, cursor: trail.first }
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
        let Trail { time, mut first, is_backward } = self.trail;
        if reader.topology().neighbors == Neighbors::EightStrict {
            budget.spend()?;
            while self.cursor.mark_corner::<MAY_WRAP>(marks, |pos| reader.is_unlocked(pos, time)) {
                budget.spend()?;
            }
        } else if !MAY_WRAP && is_backward {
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
        Ok(Trail { time, first, is_backward: false })
    }
}
