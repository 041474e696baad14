//! Patches of raised cells, found in parts that later turn out to be joined.

use super::Lakes;
use crate::CellValue;

pub(super) const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(super) struct Patch<T> {
    pub(super) bottom: u32,
    pub(super) lowest: T,
    pub(super) level: T,
    pub(super) cells: u32,
    /// The sum over its cells.
    pub(super) depths: f64,
    pub(super) outlet: Outlet,
}

/// A cell of a shore: the first that drains, if any does.
#[derive(Clone, Copy)]
pub(super) struct Outlet {
    pub(super) cell: u32,
    pub(super) drains: bool,
}

impl<T: CellValue> Patch<T> {
    #[inline(always)]
    pub(super) fn deepen(&mut self, lakes: &Lakes<T>, bottom: u32, lowest: T) {
        if lakes.is_earlier(lowest, self.lowest) || lowest == self.lowest && bottom < self.bottom {
            (self.bottom, self.lowest) = (bottom, lowest);
        }
    }
}

#[derive(Default)]
pub(super) struct Patches<T> {
    pub(super) patches: Vec<Patch<T>>,
    pub(super) joins: Joins,
    /// A patch's shore is the cells beside it whose ground is at its level. Here are those other than
    /// its outlet, with repeats, each after the patch's number.
    pub(super) shores: Vec<(u32, u32)>,
}

impl<T: CellValue> Patches<T> {
    /// Returns the number of a new patch, which has no cells yet.
    #[inline]
    pub(super) fn add(&mut self, level: T) -> u32 {
        let outlet = Outlet { cell: NONE, drains: false };
        self.patches.push(Patch { bottom: 0, lowest: level, level, cells: 0, depths: 0.0, outlet });
        self.joins.add()
    }

    #[inline]
    pub(super) fn add_shore(&mut self, patch: u32, mut other: Outlet) {
        let own = &mut self.patches[patch as usize].outlet;
        if own.cell == NONE || other.drains && !own.drains {
            std::mem::swap(own, &mut other);
        }
        if other.cell != NONE && other.cell != own.cell {
            self.shores.push((patch, other.cell));
        }
    }

    /// Adds up the patches that are joined, and returns the new number of each.
    pub(super) fn merge(&mut self, lakes: &Lakes<T>) -> Vec<u32> {
        let (mut numbers, old_shores) = (std::mem::take(&mut self.joins.0), self.shores.len());
        let mut count = 0;
        for index in 0..numbers.len() {
            let (part, parent) = (self.patches[index], numbers[index] as usize);
            if parent == index {
                (self.patches[count], numbers[index]) = (part, count as u32);
                count += 1;
                continue;
            }
            numbers[index] = numbers[parent];
            let whole = &mut self.patches[numbers[index] as usize];
            whole.deepen(lakes, part.bottom, part.lowest);
            whole.cells += part.cells;
            whole.depths += part.depths;
            self.add_shore(numbers[index], part.outlet);
        }
        self.patches.truncate(count);
        for (patch, _) in &mut self.shores[..old_shores] {
            *patch = numbers[*patch as usize];
        }
        numbers
    }
}

/// For each patch, an earlier one that it is joined to, or else itself.
#[derive(Default)]
pub(super) struct Joins(Vec<u32>);

impl Joins {
    pub(super) fn none(patches: usize) -> Self {
        Self((0..patches as u32).collect())
    }

    #[inline]
    fn add(&mut self) -> u32 {
        self.0.push(self.0.len() as u32);
        self.0.len() as u32 - 1
    }

    #[inline]
    pub(super) fn join(&mut self, one: u32, other: u32) {
        let (one, other) = (self.root(one), self.root(other));
        self.0[one.max(other) as usize] = one.min(other);
    }

    #[inline]
    fn root(&mut self, mut patch: u32) -> u32 {
        let parents = &mut self.0;
        while parents[patch as usize] != patch {
            parents[patch as usize] = parents[parents[patch as usize] as usize];
            patch = parents[patch as usize];
        }
        patch
    }
}
