//! The queue that can fill: a heap, and two stacks that grow apart in one ring of slots.

use super::queue::{Entry, Lane, Queue, Record};
use crate::time::Key;

/// A heap, and as many slots as it has room for entries. The methods are those of [`Queue`].
pub trait Storage {
    type Key: Key;

    fn capacity(&self) -> usize;
    fn slot(&mut self, index: usize) -> Option<&mut u32>;
    fn push_ordered(&mut self, entry: Entry<Self::Key>) -> bool;
    fn pop_lowest(&mut self) -> Option<Entry<Self::Key>>;
    fn heap_entry(&mut self, index: usize) -> Option<(&mut Self::Key, &mut u32)>;
    fn heap_len(&self) -> usize;
    fn clear_heap(&mut self);
}

pub struct BoundedQueue<R> {
    storage: R,
    lens: [usize; 2],
}

impl<R: Storage> BoundedQueue<R> {
    pub(super) const fn new(storage: R) -> Self {
        Self { storage, lens: [0; 2] }
    }

    #[inline(always)]
    fn slot(&mut self, bottom: usize, lane: Lane, depth: usize) -> Option<&mut u32> {
        let capacity = self.storage.capacity();
        let from_back = capacity.wrapping_sub(1).wrapping_sub(depth);
        let index = bottom.wrapping_add(lane.of([depth, from_back]));
        self.storage.slot(wrapped(index, capacity))
    }
}

/// The place in a ring of `index`, which is less than twice its `capacity`.
#[inline(always)]
pub(crate) fn wrapped(index: usize, capacity: usize) -> usize {
    if capacity.is_power_of_two() {
        index & capacity.wrapping_sub(1)
    } else {
        index.min(index.wrapping_sub(capacity))
    }
}

impl<R: Storage> Queue for BoundedQueue<R> {
    type Key = R::Key;
    const CAN_FILL: bool = true;

    fn capacity(&self) -> usize {
        self.storage.capacity()
    }

    #[inline]
    fn push(&mut self, bottom: usize, lane: Lane, cell: u32) -> bool {
        let [first, second] = self.lens;
        if first.wrapping_add(second) >= self.capacity() {
            return false;
        }
        let depth = self.lane_len(lane);
        *lane.of(self.lens.each_mut()) = depth.wrapping_add(1);
        self.slot(bottom, lane, depth).map(|slot| *slot = cell).is_some()
    }

    #[inline]
    fn pop(&mut self, bottom: usize, lane: Lane) -> Option<u32> {
        let depth = self.lane_len(lane).checked_sub(1)?;
        *lane.of(self.lens.each_mut()) = depth;
        self.slot(bottom, lane, depth).copied()
    }

    #[inline]
    fn lane_len(&self, lane: Lane) -> usize {
        lane.of(self.lens)
    }

    fn push_ordered(&mut self, entry: Entry<R::Key>) -> bool {
        self.storage.push_ordered(entry)
    }

    fn pop_lowest(&mut self) -> Option<Entry<R::Key>> {
        self.storage.pop_lowest()
    }

    fn lowest_key(&mut self) -> Option<R::Key> {
        let is_filled = self.heap_len() > 0;
        self.storage.heap_entry(0).filter(|_| is_filled).map(|(&mut key, _)| key)
    }

    fn heap_len(&self) -> usize {
        self.storage.heap_len()
    }

    fn heap_entry(&mut self, index: usize) -> Option<(&mut R::Key, &mut u32)> {
        self.storage.heap_entry(index)
    }

    fn record(&mut self, index: usize) -> Option<Record<R::Key>> {
        let (&mut key, &mut cell) = self.storage.heap_entry(index)?;
        Some((key, *self.storage.slot(index)?, cell))
    }

    fn set_record(&mut self, index: usize, (key, turn, cell): Record<R::Key>) -> Option<()> {
        if index == self.heap_len() {
            // The last entry of all stays where it is put.
            self.push_ordered(Entry { key: Key::MAX, cell: u32::MAX }).then_some(())?;
        }
        let entry = self.storage.heap_entry(index)?;
        (*entry.0, *entry.1) = (key, cell);
        self.storage.slot(index).map(|slot| *slot = turn)
    }

    fn clear(&mut self) {
        self.lens = [0; 2];
        self.storage.clear_heap();
    }
}
