//! The finished tree in terms of keys, and the ways to climb it.

use alloc::vec::Vec;

use super::memory::filled;
use super::shape::Shape;
use super::workers::Result;
use crate::time::Key;

/// The label of a wall.
pub(super) const WALL: u32 = u32::MAX;
/// The node that every drain is joined to.
pub(super) const OUTSIDE: u32 = 0;
/// The outside, in place of a cell.
pub(super) const NO_CELL: u32 = u32::MAX;

pub(super) struct Nodes<K> {
    pub(super) shape: Shape,
    pub(super) keys: Vec<K>,
    /// For each cell, a node that it is joined to as soon as it unlocks.
    pub(super) labels: Vec<u32>,
    pub(super) all: Vec<Node<K>>,
    /// The nodes that spill, earliest first, so children come before their parents.
    pub(super) spilled: Vec<u32>,
}

#[derive(Clone, Copy)]
pub(super) struct Node<K> {
    pub(super) bottom: u32,
    /// That cell's key.
    pub(super) floor: K,
    /// The last key for a root. Otherwise it is below the parent's, unless that is a root.
    pub(super) spill: K,
    /// The cell that it spills over. If it spills at its own value, a cell on its way down.
    pub(super) pass: u32,
    /// Itself for a root.
    pub(super) parent: u32,
    /// An ancestor, by which a climb takes logarithmic time (Myers's skew-binary jump pointers).
    jump: u32,
}

impl<K: Key> Node<K> {
    pub(super) fn root(id: usize, bottom: u32, floor: K) -> Self {
        Self { bottom, floor, spill: K::MAX, pass: NO_CELL, parent: id as u32, jump: id as u32 }
    }
}

impl<K: Key> Nodes<K> {
    pub(super) fn add_jumps(&mut self) -> Result<()> {
        // The steps from a node to its jump.
        let mut lengths = filled(0_u32, self.all.len())?;
        for id in self.spilled.iter().rev().map(|&id| id as usize) {
            let parent = self.all[id].parent as usize;
            let above = self.all[parent].jump as usize;
            (self.all[id].jump, lengths[id]) = match lengths[parent] == lengths[above] {
                true => (self.all[above].jump, 2 * lengths[parent] + 1),
                false => (parent as u32, 1),
            };
        }
        Ok(())
    }

    /// `None` for a wall, or outside the grid.
    #[inline]
    pub(super) fn key(&self, cell: usize) -> Option<K> {
        self.labels.get(cell).filter(|&&label| label != WALL).map(|_| self.keys[cell])
    }

    #[inline]
    pub(super) fn is_root(&self, id: u32) -> bool {
        self.all[id as usize].parent == id
    }

    #[inline]
    pub(super) fn is_minimum(&self, id: u32) -> bool {
        let node = &self.all[id as usize];
        id != OUTSIDE && (self.is_root(id) || node.floor < node.spill)
    }

    /// The eldest node that `id` is joined to at `level`, and the key from which it is.
    #[inline]
    pub(super) fn climb(&self, mut id: u32, level: K) -> (u32, K) {
        let mut since = K::MIN;
        loop {
            let node = &self.all[id as usize];
            if node.spill > level || node.parent == id {
                return (id, since);
            }
            since = node.spill;
            id = if self.all[node.jump as usize].spill < level { node.jump } else { node.parent };
        }
    }

    /// The eldest node that an open cell is joined to at `level`.
    pub(super) fn eldest(&self, cell: usize, level: K) -> u32 {
        self.climb(self.labels[cell], level).0
    }

    /// Whether a cell is joined to a node below `level`, where that is still the eldest.
    pub(super) fn is_joined_before(&self, id: u32, cell: usize, level: K) -> bool {
        let before = level.before().filter(|_| self.key(cell).is_some_and(|key| key < level));
        before.is_some_and(|before| self.eldest(cell, before) == id)
    }

    pub(super) fn joining_key(&self, start: usize, goal: usize) -> Option<K> {
        let mut level = self.key(start)?.max(self.key(goal)?);
        let mut ends = [start, goal].map(|cell| self.eldest(cell, level));
        while ends[0] != ends[1] {
            // Neither can join the other before the later of the two spills, unless the earlier
            // climbs to it. So the earlier climbs as far as it can until then.
            ends.sort_unstable_by_key(|&id| (self.is_root(id), self.all[id as usize].spill));
            if self.is_root(ends[0]) {
                return None;
            }
            let [earlier, later] = ends.map(|id| self.all[id as usize].spill);
            (ends[0], level) = match later.before().filter(|&before| before >= earlier) {
                Some(before) => self.climb(ends[0], before),
                None => (self.all[ends[0] as usize].parent, earlier),
            };
        }
        Some(level)
    }

    /// The minimum that a cell drains to.
    pub(super) fn descend(&self, mut cell: usize) -> Option<u32> {
        loop {
            let (key, label) = (self.key(cell)?, self.labels[cell]);
            let node = &self.all[label as usize];
            let lowest = self.shape.neighbors(cell).map(|next| (self.keys[next], next)).min();
            cell = match lowest {
                Some((lowest, next)) if lowest < key => next,
                _ if node.floor < key => node.bottom as usize,
                _ if self.is_minimum(label) => return Some(label),
                _ => node.pass as usize,
            };
        }
    }

    /// For each node, its ancestor or itself that spills to the outside, or else [`OUTSIDE`].
    pub(super) fn tops(&self) -> Result<Vec<u32>> {
        let mut tops = filled(OUTSIDE, self.all.len())?;
        for &id in self.spilled.iter().rev() {
            let parent = self.all[id as usize].parent;
            tops[id as usize] = if parent == OUTSIDE { id } else { tops[parent as usize] };
        }
        Ok(tops)
    }
}
