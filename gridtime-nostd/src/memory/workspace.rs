//! The workspace of fixed size.

use heapless::binary_heap::{BinaryHeap, Min};

use super::queue::{Heap, Ring};
use super::{Memory, Stamp, sealed::Lend};
use crate::Time;
use crate::describe::describe;
use crate::time::Key;

/// The memory for a search: `MARKS` bytes of marks and a queue of `QUEUE` entries.
///
/// Set `MARKS` to [`marks_for`](crate::marks_for) the largest grid. Any `QUEUE` from 1 up gives the
/// right time and a shortest route; a queue that fills only costs time. The default is 64, and
/// [`queue_for`] suggests a size. An entry takes 12 bytes, or 20 for a 64-bit cell type.
///
/// A workspace serves any number of searches, one at a time. It is all zero when new, so a `static`
/// one lands in `.bss`. Keep large ones in a `static`: even `Box::new` builds its value on the stack.
///
/// ```
/// use gridtime_nostd::{Workspace, marks_for};
///
/// const EMPTY: Workspace<u16, { marks_for(64, 64) }, 64> = Workspace::new();
/// assert!(size_of_val(&EMPTY) < 2048);
/// ```
pub struct Workspace<T: Time, const MARKS: usize, const QUEUE: usize = 64> {
    marks: [u8; MARKS],
    queue: Arrays<T::SortKey, QUEUE>,
    stamp: Stamp,
}

impl<T: Time, const MARKS: usize, const QUEUE: usize> Workspace<T, MARKS, QUEUE> {
    /// An empty workspace. A `QUEUE` of 0 fails the build.
    pub const fn new() -> Self {
        const { assert!(QUEUE > 0, "a workspace needs a QUEUE of at least 1") }
        let queue = Arrays { heap: BinaryHeap::new(), slots: [0; QUEUE], lens: [0; 2] };
        Self { marks: [0; MARKS], queue, stamp: None }
    }
}

/// A `QUEUE` that suits a grid, and the one that gridtime's exports choose: about as long as a
/// frontier across it, but beyond 64 entries no more than a quarter of the marks' size.
///
/// ```
/// use gridtime_nostd::queue_for;
///
/// assert_eq!([queue_for(3, 3), queue_for(64, 64), queue_for(384, 384)], [9, 64, 512]);
/// ```
pub const fn queue_for(rows: usize, cols: usize) -> usize {
    const fn least(one: usize, other: usize) -> usize {
        if one < other { one } else { other }
    }
    let wanted = least(rows.saturating_add(cols), super::marks_for(rows, cols) / (4 * 12));
    // A power of two is the quickest ring to go round.
    let entries = match wanted.checked_ilog2() {
        Some(bits @ 6..) => 1 << bits,
        _ => 64,
    };
    least(entries, rows.saturating_mul(cols))
}

/// The size in bytes of a `Workspace<T, marks, queue>` on a 32-bit Arm or RISC-V chip, for tools
/// that size one on another machine.
///
/// ```
/// assert_eq!(gridtime_nostd::workspace_bytes::<u16>(1024, 64), 1808);
/// ```
pub const fn workspace_bytes<T: Time>(marks: usize, queue: usize) -> usize {
    const fn padded(bytes: usize, align: usize) -> usize {
        bytes.saturating_add(align.wrapping_sub(1)) & align.wrapping_neg()
    }
    let align = size_of::<T::SortKey>();
    let entry = size_of::<(T::SortKey, u32)>().saturating_add(size_of::<u32>());
    // The heap's length is padded to its entries' alignment; each stack has a length too.
    let lengths = align.saturating_add(8);
    let queue = padded(queue.saturating_mul(entry).saturating_add(lengths), align);
    let stamp = size_of::<u32>();
    padded(queue.saturating_add(marks).saturating_add(stamp), align)
}

impl<T: Time, const MARKS: usize, const QUEUE: usize> Default for Workspace<T, MARKS, QUEUE> {
    fn default() -> Self {
        Self::new()
    }
}

describe!([T: Time, const MARKS: usize, const QUEUE: usize] Workspace<T, MARKS, QUEUE>,
    |_| "Workspace {{ marks: {}, queue: {} }}", MARKS, QUEUE);

impl<T: Time, const MARKS: usize, const QUEUE: usize> Memory<T> for Workspace<T, MARKS, QUEUE> {}

impl<T: Time, const MARKS: usize, const QUEUE: usize> Lend<T> for Workspace<T, MARKS, QUEUE> {
    type Queue = Arrays<T::SortKey, QUEUE>;

    #[inline]
    fn lend(&mut self, _: usize) -> (&mut [u8], &mut Self::Queue, &mut Stamp) {
        (&mut self.marks, &mut self.queue, &mut self.stamp)
    }
}

pub struct Arrays<K, const N: usize> {
    heap: BinaryHeap<(K, u32), Min, N>,
    slots: [u32; N],
    lens: [usize; 2],
}

impl<K: Key, const N: usize> Heap for Arrays<K, N> {
    type Key = K;

    fn capacity(&self) -> usize {
        N
    }

    #[inline]
    fn push_ordered(&mut self, key: K, cell: u32) -> bool {
        self.heap.push((key, cell)).is_ok()
    }

    #[inline]
    fn pop_lowest(&mut self) -> Option<(K, u32)> {
        self.heap.pop()
    }

    fn heap_len(&self) -> usize {
        self.heap.len()
    }

    fn heap_entry(&mut self, index: usize) -> Option<(&mut K, &mut u32)> {
        self.heap.iter_mut().nth(index).map(|(key, cell)| (key, cell))
    }

    fn clear_heap(&mut self) {
        self.heap.clear();
    }
}

impl<K: Key, const N: usize> Ring for Arrays<K, N> {
    fn slot(&mut self, index: usize) -> Option<&mut u32> {
        self.slots.get_mut(index)
    }

    fn lens(&mut self) -> &mut [usize; 2] {
        &mut self.lens
    }
}
