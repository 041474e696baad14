//! Borrowing a workspace.

use super::{Marks, Memory, Scratch, marks_for};
use crate::{Error, Size, Time};

/// With no more cells than this, a row and a column always pack into 31 bits.
const MAX_CELLS: usize = 1 << 30;

/// Ties a resumable search to the grid size and the workspace that it began with.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lease {
    size: Size,
    /// The workspace's count of searches when this one began; `None` until then.
    number: Option<u32>,
}

impl Lease {
    pub(crate) const fn new() -> Self {
        Self { size: Size::new(0, 0), number: None }
    }

    /// Takes the workspace on the first call, and on later ones checks that nobody else has.
    #[inline]
    pub(crate) fn borrow<'w, T: Time, M: Memory<T>>(
        &mut self,
        size: Size,
        workspace: &'w mut M,
    ) -> Result<Scratch<'w, M::Queue>, Error> {
        if self.number.is_some() && self.size != size {
            return Err(Error::TerrainChanged);
        }
        if !(1..=MAX_CELLS).contains(&size.cell_count()) {
            return Err(Error::BadSize { size });
        }
        let needed = marks_for(size.rows, size.cols);
        let (marks, queue, searches) = workspace.lend(needed);
        let available = marks.len();
        let marks =
            marks.get_mut(..needed).ok_or(Error::WorkspaceTooSmall { needed, available })?;
        match self.number {
            Some(number) if number != *searches => return Err(Error::WorkspaceChanged),
            Some(_) => {}
            None => {
                *searches = searches.wrapping_add(1);
                (self.size, self.number) = (size, Some(*searches));
            }
        }
        Ok(Scratch {
            marks: Marks::new(marks, size),
            queue,
            col_bits: usize::BITS.wrapping_sub(size.cols.wrapping_sub(1).leading_zeros()),
        })
    }
}
