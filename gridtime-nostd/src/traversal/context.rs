//! What a search works with.

use super::{Budget, Halt, Reader};
use crate::memory::{Marks, Queue, Scratch};
use crate::terrain::Topology;
use crate::{Event, Pos};

/// The bytes of marks that one unit of budget clears: about the cost of visiting a cell.
const CLEARED_PER_UNIT: usize = 64;

/// The terrain's reader, the workspace and the budget. A tuple of the three is one.
pub(crate) trait Context: Reader {
    type Queue: Queue<Key = Self::Key>;

    fn split(
        &mut self,
    ) -> (&mut impl Reader<Key = Self::Key>, Scratch<'_, Self::Queue>, &mut impl Budget);

    #[inline(always)]
    fn scratch(&mut self) -> Scratch<'_, Self::Queue> {
        self.split().1
    }

    /// By the terrain's size, so that a mark and a read of the same cell share one check.
    #[inline(always)]
    fn marks(&mut self) -> Marks<&mut [u8]> {
        Marks { size: self.size(), bytes: self.scratch().marks.bytes }
    }

    #[inline(always)]
    fn queue(&mut self) -> &mut Self::Queue {
        self.scratch().queue
    }

    #[inline(always)]
    fn budget(&mut self) -> &mut impl Budget {
        self.split().2
    }

    #[inline(always)]
    fn spend(&mut self) -> Result<(), Halt> {
        self.budget().spend()
    }

    /// Empties the workspace, a budget's worth at a time. `cleared` counts the bytes of marks from 0,
    /// and is `None` when all is done.
    #[inline(always)]
    fn clear(&mut self, cleared: &mut Option<usize>) -> Result<(), Halt> {
        let ((_, scratch, budget), Some(count)) = (self.split(), &mut *cleared) else {
            return Ok(());
        };
        let left = scratch.marks.bytes.get_mut(*count..).unwrap_or_default();
        for chunk in left.chunks_mut(CLEARED_PER_UNIT) {
            budget.spend()?;
            chunk.fill(0);
            *count = count.wrapping_add(CLEARED_PER_UNIT);
        }
        scratch.queue.clear();
        *cleared = None;
        Ok(())
    }
}

impl<R: Reader, Q: Queue<Key = R::Key>, B: Budget> Context
    for (&mut R, &mut Scratch<'_, Q>, &mut B)
{
    type Queue = Q;

    #[inline(always)]
    fn split(&mut self) -> (&mut impl Reader<Key = Self::Key>, Scratch<'_, Q>, &mut impl Budget) {
        (&mut *self.0, self.1.reborrow(), &mut *self.2)
    }
}

impl<R: Reader, S, B> Reader for (&mut R, S, B) {
    type Time = R::Time;
    type Key = R::Key;

    #[inline(always)]
    fn topology(&self) -> Topology {
        self.0.topology()
    }

    fn flip(&self) -> R::Key {
        self.0.flip()
    }

    #[inline(always)]
    fn key(&mut self, pos: Pos) -> Option<R::Key> {
        self.0.key(pos)
    }

    #[inline(always)]
    fn report(&mut self, event: Event<R::Key>) {
        self.0.report(event);
    }
}
