use super::{Terrain, WithWall, unless_nan};
use crate::{Error, Pos, Size, Time};

/// A grid that borrows its cells and is sized at run time.
///
/// ```
/// use gridtime_nostd::{GridView, Query, Size, least_time};
///
/// let heights = [0.5, 2.5, f32::NAN, 1.5];
/// let view = GridView::new(&heights, Size::new(2, 2))?;
/// assert_eq!(least_time(&view, &Query::new())?, Some(2.5));
/// # Ok::<(), gridtime_nostd::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct GridView<'a, T> {
    cells: &'a [T],
    size: Size,
}

impl<'a, T: Time> GridView<'a, T> {
    /// A view of `cells`, stored row by row.
    ///
    /// # Errors
    /// [`Error::BadSize`] if `size` has no cells, and [`Error::WrongLength`] unless `cells` holds
    /// exactly one value for each.
    pub const fn new(cells: &'a [T], size: Size) -> Result<Self, Error> {
        if size.cell_count() == 0 {
            Err(Error::BadSize { size })
        } else if size.cell_count() != cells.len() {
            let cells = cells.len();
            Err(Error::WrongLength { size, cells })
        } else {
            Ok(Self { cells, size })
        }
    }

    /// As [`Terrain::with_wall`], but keeps the view rather than borrowing it.
    pub const fn with_wall(self, wall: T) -> WithWall<Self> {
        WithWall::new(self, wall)
    }
}

impl<T: Time> Terrain for GridView<'_, T> {
    type Time = T;

    fn size(&self) -> Size {
        self.size
    }

    fn unlock_time(&self, pos: Pos) -> Option<T> {
        unless_nan(*self.cells.get(self.size.index_of(pos)?)?)
    }

    fn copy_run(&self, first: Pos, _: T, times: &mut [T]) {
        let run = self.size.index_of(first).and_then(|first| self.cells.get(first..));
        times.iter_mut().zip(run.unwrap_or_default()).for_each(|(time, &cell)| *time = cell);
    }
}
