//! Undo and redo, as diffs under a memory cap.

use std::collections::VecDeque;
use std::mem;
use std::sync::Arc;

use gridtime::Document;

use super::Effort;
use super::change::{Change, Damage, revert};
use crate::model::Failure;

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

pub(super) struct History {
    done: VecDeque<Step>,
    undone: Vec<Step>,
    version: Version,
    newest: Version,
    cap: usize,
}

impl History {
    pub(super) fn with_cap(bytes: usize) -> Self {
        Self {
            done: VecDeque::new(),
            undone: Vec::new(),
            version: Version::default(),
            newest: Version::default(),
            cap: bytes,
        }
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
        Self { done: VecDeque::new(), undone: Vec::new(), ..*self }
    }

    pub(super) fn undo(
        &mut self,
        document: &mut Arc<Document>,
        effort: &mut Effort,
    ) -> Result<Damage, Failure> {
        let Some(step) = self.done.back_mut() else { return Ok(Damage::Nothing) };
        let damage = step.cross(&mut self.version, document, effort)?;
        self.undone.extend(self.done.pop_back());
        Ok(damage)
    }

    pub(super) fn redo(
        &mut self,
        document: &mut Arc<Document>,
        effort: &mut Effort,
    ) -> Result<Damage, Failure> {
        let Some(step) = self.undone.last_mut() else { return Ok(Damage::Nothing) };
        let damage = step.cross(&mut self.version, document, effort)?;
        self.done.extend(self.undone.pop());
        Ok(damage)
    }
}

impl Step {
    fn cross(
        &mut self,
        version: &mut Version,
        document: &mut Arc<Document>,
        effort: &mut Effort,
    ) -> Result<Damage, Failure> {
        effort.claim(self.changes.iter().map(Change::cells).sum())?;
        mem::swap(version, &mut self.other_side);
        let damage = revert(&mut self.changes, Arc::make_mut(document), effort);
        self.bytes = self.changes.iter().map(Change::bytes).sum();
        damage
    }
}
