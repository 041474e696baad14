//! The frontier's containers: a heap ordered by key, and two stacks.

use core::cmp::Ordering;

pub(crate) use sealed::{Entry, Lane, Queue, Record};

// These appear in the bounds of the sealed `Memory` trait, so they must be nominally public.
#[allow(unreachable_pub)]
mod sealed {
    /// One of the two stacks.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub enum Lane {
        First,
        Second,
    }

    /// A cell in the heap.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Entry<K> {
        pub key: K,
        pub cell: u32,
    }

    /// An entry of the heap together with a slot of the stacks: a key, a turn and a cell.
    pub(crate) type Record<K> = (K, u32, u32);

    /// The pushes return whether there was room.
    pub trait Queue {
        type Key: crate::time::Key;
        const CAN_FILL: bool;

        /// How many cells the two stacks hold together, and how many the heap holds.
        fn capacity(&self) -> usize;

        /// A queue that can fill keeps its stacks in a ring of slots, back to back at `bottom`.
        fn push(&mut self, bottom: usize, lane: Lane, cell: u32) -> bool;
        fn pop(&mut self, bottom: usize, lane: Lane) -> Option<u32>;
        fn lane_len(&self, lane: Lane) -> usize;

        fn push_ordered(&mut self, entry: Entry<Self::Key>) -> bool;
        fn pop_lowest(&mut self) -> Option<Entry<Self::Key>>;
        fn lowest_key(&mut self) -> Option<Self::Key>;
        fn heap_len(&self) -> usize;
        /// The key and the cell of an entry, for a search that keeps other things in an idle heap.
        fn heap_entry(&mut self, index: usize) -> Option<(&mut Self::Key, &mut u32)>;

        /// The whole queue as one array, for a heap of another order. It grows one entry at a time.
        fn record(&mut self, index: usize) -> Option<Record<Self::Key>>;
        fn set_record(&mut self, index: usize, record: Record<Self::Key>) -> Option<()>;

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

// Heaps hand out their greatest entry, so that is the lowest key, and among equals the first cell.
impl<K: Ord> Ord for Entry<K> {
    fn cmp(&self, other: &Self) -> Ordering {
        (&other.key, other.cell).cmp(&(&self.key, self.cell))
    }
}

impl<K: Ord> PartialOrd for Entry<K> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
