//! The frontier's containers: a heap ordered by key, and two stacks.

use core::cmp::Ordering;

use heapless::binary_heap::{BinaryHeap, Max};

pub(crate) use sealed::{Entry, Lane, Queue};

// These appear in the bounds of the sealed `Memory` trait, so they must be nominally public.
mod sealed {
    /// One of the two stacks.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub enum Lane {
        First,
        Second,
    }

    /// A cell in the heap.
    #[derive(Clone, Copy, Debug)]
    pub struct Entry<K> {
        pub key: K,
        pub cell: u32,
    }

    /// The pushes return whether there was room.
    pub trait Queue {
        type Key;

        fn push(&mut self, lane: Lane, cell: u32) -> bool;
        fn pop(&mut self, lane: Lane) -> Option<u32>;
        fn lane_len(&self, lane: Lane) -> usize;

        fn push_ordered(&mut self, entry: Entry<Self::Key>) -> bool;
        fn pop_lowest(&mut self) -> Option<Entry<Self::Key>>;
        fn heap_len(&self) -> usize;

        fn clear(&mut self);
    }
}

impl Lane {
    #[inline(always)]
    pub(crate) fn other(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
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

// Both heaps hand out their greatest entry, so the lowest key is the greatest.
impl<K: Ord> Ord for Entry<K> {
    #[inline(always)]
    fn cmp(&self, other: &Self) -> Ordering {
        other.key.cmp(&self.key)
    }
}

impl<K: Ord> PartialOrd for Entry<K> {
    #[inline(always)]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<K: Ord> PartialEq for Entry<K> {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl<K: Ord> Eq for Entry<K> {}

/// A heap of `N` entries, and two stacks that grow toward each other in `N` slots.
pub struct FixedQueue<K, const N: usize> {
    heap: BinaryHeap<Entry<K>, Max, N>,
    slots: [u32; N],
    lens: [usize; 2],
}

impl<K, const N: usize> FixedQueue<K, N> {
    pub(super) const fn new() -> Self {
        Self { heap: BinaryHeap::new(), slots: [0; N], lens: [0; 2] }
    }

    #[inline(always)]
    fn slot(&mut self, lane: Lane, depth: usize) -> Option<&mut u32> {
        let from_back = N.wrapping_sub(1).wrapping_sub(depth);
        self.slots.get_mut(lane.of([depth, from_back]))
    }
}

impl<K: Ord, const N: usize> Queue for FixedQueue<K, N> {
    type Key = K;

    #[inline]
    fn push(&mut self, lane: Lane, cell: u32) -> bool {
        let [first, second] = self.lens;
        if first.wrapping_add(second) >= N {
            return false;
        }
        let depth = self.lane_len(lane);
        *lane.of(self.lens.each_mut()) = depth.wrapping_add(1);
        self.slot(lane, depth).map(|slot| *slot = cell).is_some()
    }

    #[inline]
    fn pop(&mut self, lane: Lane) -> Option<u32> {
        let depth = self.lane_len(lane).checked_sub(1)?;
        *lane.of(self.lens.each_mut()) = depth;
        self.slot(lane, depth).copied()
    }

    #[inline]
    fn lane_len(&self, lane: Lane) -> usize {
        lane.of(self.lens)
    }

    #[inline]
    fn push_ordered(&mut self, entry: Entry<K>) -> bool {
        self.heap.push(entry).is_ok()
    }

    #[inline]
    fn pop_lowest(&mut self) -> Option<Entry<K>> {
        self.heap.pop()
    }

    fn heap_len(&self) -> usize {
        self.heap.len()
    }

    fn clear(&mut self) {
        self.lens = [0; 2];
        self.heap.clear();
    }
}
