//! Undo and redo, as diffs under a memory cap.

use std::collections::VecDeque;
use std::mem;
use std::sync::Arc;

use gridtime::Document;

use super::EditBudget;
use super::change::{Change, Damage, revert};
use crate::model::Result;

/// Names a state of the document. Undoing back to a state gives its version again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Version(u64);

/// What one press of undo takes back.
struct Step {
    /// In the order made, and so swapped last to first.
    changes: Vec<Change>,
    other_side: Version,
    bytes: usize,
}

#[derive(Clone, Copy)]
pub(super) enum Direction {
    Back,
    Forward,
}

#[derive(Default)]
pub(super) struct History {
    done: VecDeque<Step>,
    undone: VecDeque<Step>,
    version: Version,
    newest: Version,
    cap: usize,
}

impl History {
    pub(super) fn with_cap(bytes: usize) -> Self {
        Self { cap: bytes, ..Self::default() }
    }

    pub(super) fn version(&self) -> Version {
        self.version
    }

    pub(super) fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub(super) fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// Adds a step and forgets the oldest ones beyond the cap. The newest step is kept whatever
    /// its size.
    pub(super) fn push(&mut self, changes: Vec<Change>) {
        self.newest.0 += 1;
        let other_side = mem::replace(&mut self.version, self.newest);
        let bytes = changes.iter().map(Change::bytes).sum();
        self.undone.clear();
        let mut total = bytes + self.done.iter().map(|step| step.bytes).sum::<usize>();
        while total > self.cap
            && let Some(oldest) = self.done.pop_front()
        {
            total -= oldest.bytes;
        }
        self.done.push_back(Step { changes, other_side, bytes });
    }

    /// The same version, with no steps.
    pub(super) fn emptied(&self) -> Self {
        Self { done: VecDeque::new(), undone: VecDeque::new(), ..*self }
    }

    /// Undoes or redoes one step. `None` if there is no step that way.
    pub(super) fn cross(
        &mut self,
        direction: Direction,
        document: &mut Arc<Document>,
        budget: &mut EditBudget,
    ) -> Result<Option<Damage>> {
        let (from, to) = match direction {
            Direction::Back => (&mut self.done, &mut self.undone),
            Direction::Forward => (&mut self.undone, &mut self.done),
        };
        let Some(step) = from.back_mut() else { return Ok(None) };
        budget.claim(step.changes.iter().map(Change::cells).sum())?;
        mem::swap(&mut self.version, &mut step.other_side);
        let damage = revert(&mut step.changes, Arc::make_mut(document), budget);
        step.bytes = step.changes.iter().map(Change::bytes).sum();
        let damage = damage?;
        to.extend(from.pop_back());
        Ok(Some(damage))
    }
}
