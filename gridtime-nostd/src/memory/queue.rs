//! The frontier's containers: a heap ordered by key, and two stacks.

#![allow(unreachable_pub, reason = "these appear in the bounds of the sealed `Memory` trait")]

use super::heap::{Record, Slots};
use crate::time::Key;

/// One of the two stacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lane {
    First,
    Second,
}

impl Lane {
    #[inline(always)]
    pub(crate) fn other(self) -> Self {
        self.of([Self::Second, Self::First])
    }

    /// This lane's item of a pair.
    #[inline(always)]
    pub(crate) fn of<T>(self, [first, second]: [T; 2]) -> T {
        match self {
            Self::First => first,
            Self::Second => second,
        }
    }
}

/// Hands out the lowest key, and among equals the first cell.
pub trait Heap {
    type Key: Key;

    fn capacity(&self) -> usize;
    /// Returns whether there was room.
    fn push_ordered(&mut self, key: Self::Key, cell: u32) -> bool;
    fn pop_lowest(&mut self) -> Option<(Self::Key, u32)>;
    fn heap_len(&self) -> usize;
    /// The key and the cell of an entry, for a search that keeps other things in an idle heap.
    fn heap_entry(&mut self, index: usize) -> Option<(&mut Self::Key, &mut u32)>;
    fn clear_heap(&mut self);

    fn lowest_key(&mut self) -> Option<Self::Key> {
        let is_filled = self.heap_len() > 0;
        self.heap_entry(0).filter(|_| is_filled).map(|(&mut key, _)| key)
    }
}

/// A heap, and two stacks that together hold as many cells. As [`Slots`] it is all one array, for a
/// heap of another order, and grows one entry at a time.
pub trait Queue: Heap + Slots<Record<<Self as Heap>::Key>> {
    const CAN_FILL: bool;

    /// Returns whether there was room. Only a [`Ring`] has a use for `bottom`.
    fn push(&mut self, bottom: usize, lane: Lane, cell: u32) -> bool;
    fn pop(&mut self, bottom: usize, lane: Lane) -> Option<u32>;
    fn lane_len(&mut self, lane: Lane) -> usize;
    fn clear(&mut self);
}

/// The queue that can fill. It has a ring of as many slots as the heap has entries, in which the stacks
/// stand back to back at `bottom`, and grow apart.
pub trait Ring: Heap {
    fn slot(&mut self, index: usize) -> Option<&mut u32>;
    fn lens(&mut self) -> &mut [usize; 2];

    #[inline(always)]
    fn stack_slot(&mut self, bottom: usize, lane: Lane, depth: usize) -> Option<&mut u32> {
        let from_back = self.capacity().wrapping_sub(1).wrapping_sub(depth);
        self.slot(wrapped(bottom.wrapping_add(lane.of([depth, from_back])), self.capacity()))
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

impl<R: Ring> Queue for R {
    const CAN_FILL: bool = true;

    #[inline]
    fn push(&mut self, bottom: usize, lane: Lane, cell: u32) -> bool {
        let [first, second] = *self.lens();
        if first.wrapping_add(second) >= self.capacity() {
            return false;
        }
        let depth = self.lane_len(lane);
        *lane.of(self.lens().each_mut()) = depth.wrapping_add(1);
        self.stack_slot(bottom, lane, depth).map(|slot| *slot = cell).is_some()
    }

    #[inline]
    fn pop(&mut self, bottom: usize, lane: Lane) -> Option<u32> {
        let depth = self.lane_len(lane).checked_sub(1)?;
        *lane.of(self.lens().each_mut()) = depth;
        self.stack_slot(bottom, lane, depth).copied()
    }

    fn lane_len(&mut self, lane: Lane) -> usize {
        lane.of(*self.lens())
    }

    fn clear(&mut self) {
        *self.lens() = [0; 2];
        self.clear_heap();
    }
}

impl<R: Ring> Slots<Record<R::Key>> for R {
    fn get(&mut self, index: usize) -> Option<Record<R::Key>> {
        let (&mut key, &mut cell) = self.heap_entry(index)?;
        Some((key, *self.slot(index)?, cell))
    }

    fn set(&mut self, index: usize, (key, turn, cell): Record<R::Key>) -> Option<()> {
        if index == self.heap_len() {
            // The last entry of all stays where it is put.
            self.push_ordered(Key::MAX, u32::MAX).then_some(())?;
        }
        let entry = self.heap_entry(index)?;
        (*entry.0, *entry.1) = (key, cell);
        self.slot(index).map(|slot| *slot = turn)
    }
}
