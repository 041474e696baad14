//! Clearing a workspace.

use super::{Budget, Halt};
use crate::memory::{Queue, Scratch};

/// The bytes of marks that one unit of budget clears: about the cost of visiting a cell.
const WIPED_PER_UNIT: usize = 64;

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

    pub(crate) const fn finished() -> Self {
        Self { cleared: None }
    }

    /// Returns `true` from the one call that finishes the wipe, and `false` ever after.
    pub(crate) fn run<Q: Queue>(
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
