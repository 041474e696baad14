//! The memory that a search borrows: marks for the cells, and a queue for the frontier.

mod lease;
mod marks;
mod queue;
mod scratch;
#[cfg(feature = "alloc")]
mod vec_workspace;
mod workspace;

pub(crate) use lease::Lease;
pub use marks::marks_for;
pub(crate) use marks::{Mark, Marks};
pub(crate) use queue::{Lane, Queue};
pub(crate) use scratch::Scratch;
#[cfg(feature = "alloc")]
pub use vec_workspace::VecWorkspace;
pub use workspace::{Workspace, workspace_bytes};

use crate::Time;

/// A [`Workspace`], or with the `alloc` feature a `VecWorkspace`. The trait is sealed.
pub trait Memory<T: Time>: sealed::Lend<T> {}

mod sealed {
    use super::{Queue, Time};

    pub trait Lend<T: Time> {
        type Queue: Queue<Key = T::SortKey>;

        /// The marks, grown to `marks` bytes if they can be; the queue; and how many searches
        /// have begun here.
        fn lend(&mut self, marks: usize) -> (&mut [u8], &mut Self::Queue, &mut u32);
    }
}
