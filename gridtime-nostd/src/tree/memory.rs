//! Vectors that fail where the allocator refuses, in place of aborting.

use alloc::vec::Vec;

use super::workers::Result;

pub(super) fn filled<T: Clone>(value: T, len: usize) -> Result<Vec<T>> {
    collected(core::iter::repeat_n(value, len))
}

pub(super) fn collected<T>(items: impl ExactSizeIterator<Item = T>) -> Result<Vec<T>> {
    let mut all = Vec::new();
    all.try_reserve_exact(items.len())?;
    all.extend(items);
    Ok(all)
}

#[inline]
pub(super) fn push<T>(all: &mut Vec<T>, item: T) -> Result<()> {
    all.try_reserve(1)?;
    all.push(item);
    Ok(())
}

pub(super) fn append<T>(all: &mut Vec<T>, mut more: Vec<T>) -> Result<()> {
    all.try_reserve(more.len())?;
    all.append(&mut more);
    Ok(())
}

/// A list with a direct-mapped index of its recent entries. A scan meets the same thing many times
/// in a short while, so most repeats find their entry. The rest get a second one.
pub(super) struct RecentEntries<T> {
    pub(super) entries: Vec<T>,
    slots: Vec<(u64, u32)>,
}

impl<T> RecentEntries<T> {
    /// As many as stay in a core's cache.
    const MOST_SLOTS: usize = 1 << 13;

    pub(super) fn for_cells(cells: usize) -> Result<Self> {
        let slots = filled((u64::MAX, 0), cells.min(Self::MOST_SLOTS).next_power_of_two())?;
        Ok(Self { entries: Vec::new(), slots })
    }

    /// The entry for `id`, which begins as `fresh`.
    #[inline(always)]
    pub(super) fn entry(&mut self, id: u64, fresh: T) -> Result<&mut T> {
        let at = (id.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 48) as usize & (self.slots.len() - 1);
        let slot = &mut self.slots[at];
        if slot.0 != id {
            *slot = (id, self.entries.len() as u32);
            push(&mut self.entries, fresh)?;
        }
        Ok(&mut self.entries[slot.1 as usize])
    }
}

/// Union-find, with path halving.
pub(super) struct DisjointSets(Vec<u32>);

impl DisjointSets {
    pub(super) fn new(len: usize) -> Result<Self> {
        collected(0..len as u32).map(Self)
    }

    #[inline]
    pub(super) fn root(&mut self, mut member: u32) -> u32 {
        while self.0[member as usize] != member {
            let above = self.0[self.0[member as usize] as usize];
            self.0[member as usize] = above;
            member = above;
        }
        member
    }

    #[inline]
    pub(super) fn attach(&mut self, root: u32, new_root: u32) {
        self.0[root as usize] = new_root;
    }
}
