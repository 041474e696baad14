//! The memory that a search borrows: marks for the cells, and a queue for the frontier.

mod heap;
mod marks;
mod queue;
mod scratch;
mod slice_workspace;
mod strip;
#[cfg(feature = "alloc")]
mod vec_workspace;
mod workspace;

pub(crate) use heap::FifoHeap;
pub use marks::marks_for;
pub(crate) use marks::{Mark, Marks};
pub(crate) use queue::{Heap, Lane, Queue, wrapped};
pub(crate) use scratch::Scratch;
pub use slice_workspace::{QueueEntry, SliceWorkspace};
pub(crate) use strip::Strip;
#[cfg(feature = "alloc")]
pub use vec_workspace::VecWorkspace;
pub use workspace::{Workspace, queue_for, workspace_bytes};

use crate::Time;

/// Says which stepped search a workspace holds, and how far it has come. `None` if it holds none.
pub(crate) type Stamp = Option<core::num::NonZero<u32>>;

/// A [`Workspace`], a [`SliceWorkspace`], or with the `alloc` feature a `VecWorkspace`. The trait is sealed.
pub trait Memory<T: Time>: sealed::Lend<T> {}

mod sealed {
    use super::{Queue, Stamp, Time};

    pub trait Lend<T: Time> {
        type Queue: Queue<Key = T::SortKey>;

        /// The marks, grown to `marks` bytes if they can be; the queue; and the stamp.
        fn lend(&mut self, marks: usize) -> (&mut [u8], &mut Self::Queue, &mut Stamp);
    }
}
