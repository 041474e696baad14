//! Where a lake with a flat shore spills toward the drains: at the cell nearest to a way down.
//!
//! Filled to their spills, such lakes and the flats between them form plateaus. A flood from each
//! plateau's ways down, which crosses a lake in one step, enters each lake at its outlet.

use alloc::vec::Vec;

use super::memory::{filled, push};
use super::nodes::{Nodes, OUTSIDE, WALL};
use super::workers::Result;
use crate::time::Key;

const DRAIN: u8 = 1;
/// On a plateau where an outlet is in doubt, and not yet reached from a way down.
const PENDING: u8 = 2;

pub(super) fn move_to_nearest<K: Key>(nodes: &mut Nodes<K>, drains: &[usize]) -> Result<()> {
    if drains.is_empty() {
        return Ok(());
    }
    let mut marks = filled(0, nodes.keys.len())?;
    drains.iter().filter(|&&cell| nodes.key(cell).is_some()).for_each(|&cell| marks[cell] = DRAIN);
    let mut plateaus = Plateaus { tops: nodes.tops()?, nodes, marks };
    let ways_down = plateaus.mark_those_in_doubt()?;
    for (lake, outlet) in plateaus.flood_from(ways_down)? {
        nodes.all[lake as usize].pass = outlet;
    }
    Ok(())
}

struct Plateaus<'a, K> {
    nodes: &'a Nodes<K>,
    tops: Vec<u32>,
    marks: Vec<u8>,
}

impl<K: Key> Plateaus<'_, K> {
    /// The level that a cell fills to, for one that is a wall or is joined to the drains.
    #[inline]
    fn level(&self, cell: usize) -> Option<K> {
        let Nodes { keys, labels, all, .. } = self.nodes;
        (labels[cell] != WALL).then(|| all[self.lake(cell) as usize].spill.max(keys[cell]))
    }

    #[inline]
    fn lake(&self, cell: usize) -> u32 {
        self.tops[self.nodes.labels[cell] as usize]
    }

    fn is_way_down(&self, cell: usize) -> bool {
        let level = self.nodes.keys[cell];
        let is_lower = |next| self.level(next).is_some_and(|next| next < level);
        self.marks[cell] & DRAIN != 0 || self.nodes.shape.neighbors(cell).any(is_lower)
    }

    /// Marks a cell as pending or not, and says whether that changed it.
    #[inline]
    fn set_pending(&mut self, cell: usize, pending: u8) -> bool {
        let old = self.marks[cell];
        self.marks[cell] = old & !PENDING | pending;
        old & PENDING != pending
    }

    /// Marks the plateaus where a lake's pass is no way down, and returns their ways down in order.
    fn mark_those_in_doubt(&mut self) -> Result<Vec<u32>> {
        let (nodes, mut cells) = (self.nodes, Vec::new());
        for (node, id) in nodes.all.iter().zip(0..) {
            let is_basin = node.parent == OUTSIDE && nodes.is_minimum(id);
            if is_basin && !self.is_way_down(node.pass as usize) {
                self.set_pending(node.bottom as usize, PENDING);
                push(&mut cells, node.bottom)?;
            }
        }
        nodes.shape.flood(&mut cells, |from, to| {
            let is_new = self.marks[to] & PENDING == 0;
            Ok(is_new && self.level(to) == self.level(from) && self.set_pending(to, PENDING))
        })?;
        let is_dry = |cell: usize| self.level(cell) == Some(nodes.keys[cell]);
        cells.retain(|&cell| is_dry(cell as usize) && self.is_way_down(cell as usize));
        cells.sort_unstable();
        Ok(cells)
    }

    /// Each lake of the marked plateaus, with the cell that the flood enters it from.
    fn flood_from(mut self, mut dry: Vec<u32>) -> Result<Vec<(u32, u32)>> {
        let (Nodes { shape, keys, .. }, mut outlets, mut wet) =
            (self.nodes, Vec::new(), Vec::new());
        dry.iter().for_each(|&cell| _ = self.set_pending(cell as usize, 0));
        let mut done = 0;
        while let Some(&shore) = dry.get(done) {
            let level = keys[shore as usize];
            // Takes in a dry cell, and says whether it is a wet one.
            let mut reach = |plateaus: &mut Self, cell: usize| {
                let is_pending = plateaus.marks[cell] & PENDING != 0;
                let is_new = is_pending && plateaus.level(cell) == Some(level);
                if is_new && plateaus.set_pending(cell, 0) && keys[cell] == level {
                    push(&mut dry, cell as u32)?;
                }
                Ok(is_new && keys[cell] < level)
            };
            for next in shape.neighbors(shore as usize) {
                if reach(&mut self, next)? {
                    push(&mut outlets, (self.lake(next), shore))?;
                    wet.clear();
                    push(&mut wet, next as u32)?;
                    shape.flood(&mut wet, |_, to| reach(&mut self, to))?;
                }
            }
            done += 1;
        }
        Ok(outlets)
    }
}
