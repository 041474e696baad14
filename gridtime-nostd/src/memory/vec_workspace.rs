//! The workspace that grows.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::heap::{Record, Slots};
use super::queue::{Heap, Lane, Queue};
use super::{Memory, Stamp, sealed::Lend};
use crate::Time;
use crate::describe::describe;
use crate::time::Key;

/// A workspace on the allocator's heap that grows to fit any grid, so its queue never fills.
/// If there is no memory for its marks or its heap, it acts as a workspace that is too small. Needs the `alloc` feature.
///
/// ```
/// use gridtime_nostd::{GridView, Query, Size, VecWorkspace, solve};
///
/// let cells = vec![7u32; 300 * 400];
/// let view = GridView::new(&cells, Size::new(300, 400))?;
/// let mut workspace = VecWorkspace::new();
/// let route = solve(&view, &Query::new(), &mut workspace)?;
/// assert_eq!(route.map(|route| route.steps()), Some(299 + 399));
/// # Ok::<(), gridtime_nostd::Error>(())
/// ```
pub struct VecWorkspace<T: Time> {
    marks: Vec<u8>,
    queue: VecQueue<T::SortKey>,
    stamp: Stamp,
}

impl<T: Time> VecWorkspace<T> {
    /// An empty workspace. It allocates on first use, and keeps what it has grown to.
    pub const fn new() -> Self {
        let lanes = [Vec::new(), Vec::new()];
        let queue = VecQueue { heap: BinaryHeap::new(), lanes, records: Vec::new() };
        Self { marks: Vec::new(), queue, stamp: None }
    }
}

impl<T: Time> Default for VecWorkspace<T> {
    fn default() -> Self {
        Self::new()
    }
}

describe!([T: Time] VecWorkspace<T>, |it| "VecWorkspace {{ marks: {} }}", it.marks.len());

impl<T: Time> Memory<T> for VecWorkspace<T> {}

impl<T: Time> Lend<T> for VecWorkspace<T> {
    type Queue = VecQueue<T::SortKey>;

    fn lend(&mut self, marks: usize) -> (&mut [u8], &mut Self::Queue, &mut Stamp) {
        let more = marks.saturating_sub(self.marks.len());
        if more > 0 && self.marks.try_reserve_exact(more).is_ok() {
            self.marks.resize(marks, 0);
        }
        (&mut self.marks, &mut self.queue, &mut self.stamp)
    }
}

pub struct VecQueue<K> {
    heap: BinaryHeap<Reverse<(K, u32)>>,
    lanes: [Vec<u32>; 2],
    records: Vec<Record<K>>,
}

impl<K: Key> Heap for VecQueue<K> {
    type Key = K;

    fn capacity(&self) -> usize {
        usize::MAX
    }

    #[inline]
    fn push_ordered(&mut self, key: K, cell: u32) -> bool {
        self.heap.try_reserve(1).map(|()| self.heap.push(Reverse((key, cell)))).is_ok()
    }

    #[inline]
    fn pop_lowest(&mut self) -> Option<(K, u32)> {
        self.heap.pop().map(|Reverse(entry)| entry)
    }

    fn heap_len(&self) -> usize {
        self.heap.len()
    }

    fn heap_entry(&mut self, _: usize) -> Option<(&mut K, &mut u32)> {
        None
    }

    fn clear_heap(&mut self) {
        self.heap.clear();
    }

    fn lowest_key(&mut self) -> Option<K> {
        self.heap.peek().map(|&Reverse((key, _))| key)
    }
}

impl<K: Key> Queue for VecQueue<K> {
    const CAN_FILL: bool = false;

    fn push(&mut self, _: usize, lane: Lane, cell: u32) -> bool {
        lane.of(self.lanes.each_mut()).push(cell);
        true
    }

    fn pop(&mut self, _: usize, lane: Lane) -> Option<u32> {
        lane.of(self.lanes.each_mut()).pop()
    }

    fn lane_len(&mut self, lane: Lane) -> usize {
        lane.of(self.lanes.each_ref()).len()
    }

    fn clear(&mut self) {
        self.lanes.iter_mut().for_each(Vec::clear);
        self.clear_heap();
    }
}

impl<K: Key> Slots<Record<K>> for VecQueue<K> {
    fn get(&mut self, index: usize) -> Option<Record<K>> {
        self.records.get(index).copied()
    }

    #[inline(always)]
    fn set(&mut self, index: usize, record: Record<K>) -> Option<()> {
        match self.records.get_mut(index) {
            Some(place) => *place = record,
            None => self.records.try_reserve(1).map(|()| self.records.push(record)).ok()?,
        }
        Some(())
    }
}
