//! Several starts, or several goals.

use crate::Pos;

/// The starts or the goals of a [`MultiQuery`](crate::MultiQuery): a [`Pos`], an array or a slice of
/// them, or a closure that tests a cell.
///
/// A list's cells must be inside the grid and off the walls. A test leaves walls out. Searches ask
/// [`includes`](Self::includes) of many cells, so give a long list a quicker one than a slice has.
pub trait CellSet {
    /// Whether `pos`, which is inside the grid, belongs to the set.
    fn includes(&self, pos: Pos) -> bool;

    /// Every cell of the set, if they are known without testing the whole grid.
    fn listed(&self) -> Option<&[Pos]> {
        None
    }

    /// A lower bound on the steps from `pos` to the set, which lets the search for a shortest route
    /// pass over cells that lead away from it. It must be 0 in the set, and differ by at most 1
    /// between neighbors; otherwise the search may give a longer route, or an error.
    fn steps_from(&self, _pos: Pos) -> usize {
        0
    }
}

impl<F: Fn(Pos) -> bool> CellSet for F {
    fn includes(&self, pos: Pos) -> bool {
        self(pos)
    }
}

macro_rules! lists {
    ($([$($generics:tt)*] $list:ty => $as_slice:expr;)*) => {$(
        impl<$($generics)*> CellSet for $list {
            #[inline(always)]
            fn includes(&self, pos: Pos) -> bool {
                self.listed().is_some_and(|cells| cells.contains(&pos))
            }

            #[inline(always)]
            fn listed(&self) -> Option<&[Pos]> {
                Some($as_slice(self))
            }
        }
    )*};
}

lists! {
    [] Pos => core::slice::from_ref;
    [] &[Pos] => AsRef::as_ref;
    [const N: usize] [Pos; N] => AsRef::as_ref;
    [const N: usize] &[Pos; N] => AsRef::as_ref;
}
