//! A binary heap in borrowed memory, which heapless does not have.

use crate::time::Key;

/// An entry of a [`FifoHeap`]: a key, a turn and a cell.
pub(super) type Record<K> = (K, u32, u32);

/// An array whose first items are a binary heap, the least on top. The caller keeps the length.
pub trait Slots<T: Copy + Ord> {
    fn get(&mut self, index: usize) -> Option<T>;
    fn set(&mut self, index: usize, item: T) -> Option<()>;

    /// Puts `item` in the gap, or as far above it as it belongs. `None` if the array has no such slot.
    #[inline]
    fn sift_up(&mut self, mut gap: usize, item: T) -> Option<()> {
        while let Some(parent) = gap.checked_sub(1).map(|before| before / 2)
            && let Some(above) = self.get(parent).filter(|&above| item < above)
        {
            self.set(gap, above)?;
            gap = parent;
        }
        self.set(gap, item)
    }

    /// Leaves `len` items. The gap sinks to the bottom, and the last item is sifted up from there.
    #[inline]
    fn take_least(&mut self, len: usize) -> Option<T> {
        let (least, last, mut gap) = (self.get(0)?, self.get(len)?, 0);
        while gap < len / 2 {
            let child = gap << 1 | 1;
            let (left, right) = (self.get(child)?, self.get(child.wrapping_add(1))?);
            let is_right = right < left && child.wrapping_add(1) < len;
            self.set(gap, if is_right { right } else { left })?;
            gap = child.wrapping_add(is_right.into());
        }
        self.sift_up(gap, last).map(|()| least)
    }
}

/// A heap that hands out equal keys in the order that they came, and keeps a tag of four bits with
/// each. It takes up the workspace's whole queue.
#[derive(Clone, Debug, Default)]
pub(crate) struct FifoHeap {
    pub(crate) len: usize,
    turns: u32,
}

impl FifoHeap {
    /// Returns whether there was room.
    #[inline]
    pub(crate) fn push<K: Key>(
        &mut self,
        queue: &mut impl Slots<Record<K>>,
        key: K,
        cell: u32,
        tag: u8,
    ) -> bool {
        // Keep the branch. From opt-level 2, Rust 1.95 miscompiles adding `is_some().into()` to `len`
        // when the caller then branches on the same `bool`: `len` does not grow.
        if queue.sift_up(self.len, (key, self.turns << 4 | u32::from(tag), cell)).is_none() {
            return false;
        }
        (self.len, self.turns) = (self.len.wrapping_add(1), self.turns.wrapping_add(1));
        true
    }

    #[inline]
    pub(crate) fn pop<K: Key>(
        &mut self,
        queue: &mut impl Slots<Record<K>>,
    ) -> Option<(K, u32, u8)> {
        self.len = self.len.checked_sub(1)?;
        queue.take_least(self.len).map(|(key, turn, cell)| (key, cell, turn as u8 & 15))
    }
}
