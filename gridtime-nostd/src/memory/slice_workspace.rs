//! The workspace over the caller's slices.

use super::heap::Slots;
use super::queue::{Heap, Ring};
use super::{Memory, Stamp, sealed::Lend};
use crate::describe::describe;
use crate::time::Key;
use crate::{Error, Time};

/// A [`Workspace`](crate::Workspace) in memory that the caller lends, for a map whose size is known
/// only at run time. What the slices hold beforehand does not matter.
///
/// ```
/// use gridtime_nostd::{GridView, Query, QueueEntry, Size, SliceWorkspace, marks_for, solve};
///
/// let (mut pool, mut queue) = ([0; 4096], [QueueEntry::EMPTY; 64]);
/// let size = Size::new(2, 3); // from the map's header, say
/// let (marks, _rest) = pool.split_at_mut(marks_for(size.rows, size.cols));
/// let mut workspace = SliceWorkspace::new(marks, &mut queue)?;
///
/// let map = GridView::new(&[0u8, 9, 1, 2, 4, 3], size)?;
/// assert_eq!(solve(&map, &Query::new(), &mut workspace)?.map(|route| route.time()), Some(4));
/// # Ok::<(), gridtime_nostd::Error>(())
/// ```
pub struct SliceWorkspace<'a, T: Time> {
    marks: &'a mut [u8],
    queue: Entries<'a, T>,
    stamp: Stamp,
}

/// Room for one entry of a [`SliceWorkspace`]'s queue: 12 bytes, or 16 for a 64-bit cell type.
#[derive(Clone, Copy)]
pub struct QueueEntry<T: Time> {
    key: T::SortKey,
    cell: u32,
    slot: u32,
}

impl<T: Time> QueueEntry<T> {
    /// All zero, so that a `static` array of these lands in `.bss`.
    pub const EMPTY: Self = Self { key: Key::MIN, cell: 0, slot: 0 };
}

impl<T: Time> Default for QueueEntry<T> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<'a, T: Time> SliceWorkspace<'a, T> {
    /// A workspace for any grid whose [`marks_for`](crate::marks_for) is at most `marks.len()`.
    ///
    /// # Errors
    /// [`Error::QueueFull`] if `queue` is empty.
    pub const fn new(marks: &'a mut [u8], queue: &'a mut [QueueEntry<T>]) -> Result<Self, Error> {
        if queue.is_empty() {
            return Err(Error::QueueFull { capacity: 0 });
        }
        Ok(Self { marks, queue: Entries { all: queue, len: 0, lens: [0; 2] }, stamp: None })
    }
}

describe!([T: Time] SliceWorkspace<'_, T>,
    |it| "SliceWorkspace {{ marks: {}, queue: {} }}", it.marks.len(), it.queue.capacity());

describe!([T: Time] QueueEntry<T>, |_| "QueueEntry");

impl<T: Time> Memory<T> for SliceWorkspace<'_, T> {}

impl<'a, T: Time> Lend<T> for SliceWorkspace<'a, T> {
    type Queue = Entries<'a, T>;

    #[inline]
    fn lend(&mut self, _: usize) -> (&mut [u8], &mut Self::Queue, &mut Stamp) {
        (self.marks, &mut self.queue, &mut self.stamp)
    }
}

/// The keys and cells of the first `len` are a binary heap: heapless has none over borrowed memory.
pub struct Entries<'a, T: Time> {
    all: &'a mut [QueueEntry<T>],
    len: usize,
    lens: [usize; 2],
}

impl<T: Time> Slots<(T::SortKey, u32)> for Entries<'_, T> {
    fn get(&mut self, index: usize) -> Option<(T::SortKey, u32)> {
        self.all.get(index).map(|entry| (entry.key, entry.cell))
    }

    fn set(&mut self, index: usize, item: (T::SortKey, u32)) -> Option<()> {
        self.all.get_mut(index).map(|entry| (entry.key, entry.cell) = item)
    }
}

impl<T: Time> Heap for Entries<'_, T> {
    type Key = T::SortKey;

    fn capacity(&self) -> usize {
        self.all.len()
    }

    fn push_ordered(&mut self, key: Self::Key, cell: u32) -> bool {
        let has_room = self.len < self.all.len();
        if has_room {
            self.sift_up(self.len, (key, cell));
            self.len = self.len.wrapping_add(1);
        }
        has_room
    }

    fn pop_lowest(&mut self) -> Option<(Self::Key, u32)> {
        self.len = self.len.checked_sub(1)?;
        self.take_least(self.len)
    }

    fn heap_entry(&mut self, index: usize) -> Option<(&mut Self::Key, &mut u32)> {
        self.all.get_mut(index).map(|room| (&mut room.key, &mut room.cell))
    }

    fn heap_len(&self) -> usize {
        self.len
    }

    fn clear_heap(&mut self) {
        self.len = 0;
    }
}

impl<T: Time> Ring for Entries<'_, T> {
    fn slot(&mut self, index: usize) -> Option<&mut u32> {
        self.all.get_mut(index).map(|room| &mut room.slot)
    }

    fn lens(&mut self) -> &mut [usize; 2] {
        &mut self.lens
    }
}
