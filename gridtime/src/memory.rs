//! Vectors as large as a grid. Where `vec!` and `collect` would abort, these give an error.

use bytemuck::Zeroable;
use gridtime_nostd::{Pos, Size};

use crate::error::{Error, Result};

/// `vec![0; len]`. The system gives the pages only as they are written.
pub(crate) fn zeroed<T: Zeroable>(len: usize) -> Result<Vec<T>> {
    bytemuck::try_zeroed_vec(len).map_err(|()| Error::out_of_memory())
}

/// [`Vec::with_capacity`].
pub(crate) fn with_capacity<T>(len: usize) -> Result<Vec<T>> {
    let mut room = Vec::new();
    room.try_reserve_exact(len)?;
    Ok(room)
}

/// [`Iterator::collect`].
pub fn collected<T>(items: impl ExactSizeIterator<Item = T>) -> Result<Vec<T>> {
    let mut all = with_capacity(items.len())?;
    all.extend(items);
    Ok(all)
}

/// An item for each cell of a grid, in row-major order.
pub(crate) fn per_cell<T>(size: Size, item: impl FnMut(Pos) -> T) -> Result<Vec<T>> {
    let mut all = with_capacity(size.cell_count())?;
    all.extend(size.positions().map(item));
    Ok(all)
}
