//! The terrains that hold, borrow or compute their cells.

use super::{Terrain, WithWall, unless_nan};
use crate::describe::describe;
use crate::{Error, Pos, Size, Time};

/// A grid that owns its cells and is sized at compile time. As a `static`, it stays in flash.
///
/// ```
/// use gridtime_nostd::{Grid, Pos, Workspace, marks_for};
///
/// let mut grid = Grid::new([[0u8, 2], [5, 1]]);
/// let mut workspace = Workspace::<u8, { marks_for(2, 2) }>::new();
/// assert_eq!(grid.solve(&mut workspace)?.map(|route| route.time()), Some(2));
///
/// grid.cells_mut()[0][1] = 9;
/// assert_eq!(grid.solve(&mut workspace)?.map(|route| route.bottleneck()), Some(Pos::new(1, 0)));
/// # Ok::<(), gridtime_nostd::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Grid<T, const ROWS: usize, const COLS: usize> {
    cells: [[T; COLS]; ROWS],
}

impl<T: Time, const ROWS: usize, const COLS: usize> Grid<T, ROWS, COLS> {
    /// A grid of these rows, the top one first.
    pub const fn new(cells: [[T; COLS]; ROWS]) -> Self {
        Self { cells }
    }

    /// The rows.
    pub const fn cells(&self) -> &[[T; COLS]; ROWS] {
        &self.cells
    }

    /// The rows, to change them between searches.
    pub const fn cells_mut(&mut self) -> &mut [[T; COLS]; ROWS] {
        &mut self.cells
    }
}

impl<T: Time, const ROWS: usize, const COLS: usize> Terrain for Grid<T, ROWS, COLS> {
    type Time = T;

    fn size(&self) -> Size {
        Size::new(ROWS, COLS)
    }

    fn unlock_time(&self, pos: Pos) -> Option<T> {
        unless_nan(*self.cells.get(pos.row)?.get(pos.col)?)
    }

    fn copy_run(&self, first: Pos, _: T, times: &mut [T]) {
        let run = self.cells.get(first.row).and_then(|row| row.get(first.col..));
        times.iter_mut().zip(run.unwrap_or_default()).for_each(|(time, &cell)| *time = cell);
    }
}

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

/// A terrain whose cells are computed when asked for, and stored nowhere. `None` is a wall.
///
/// ```
/// use gridtime_nostd::{Query, Size, from_fn, least_time};
///
/// // Four billion cells, crossed by a ridge that is lowest in row 40,000.
/// let ridge = from_fn(Size::new(65_000, 65_000), |pos| match pos.col {
///     30_000 => Some(7 + pos.row.abs_diff(40_000) as u32),
///     _ => Some(0),
/// });
/// assert_eq!(least_time(&ridge, &Query::new()), Ok(Some(7)));
/// ```
pub const fn from_fn<T: Time, F: Fn(Pos) -> Option<T>>(size: Size, unlock_time: F) -> FromFn<F> {
    FromFn { size, unlock_time }
}

/// The terrain that [`from_fn`] makes.
#[derive(Clone, Copy)]
pub struct FromFn<F> {
    size: Size,
    unlock_time: F,
}

impl<T: Time, F: Fn(Pos) -> Option<T>> FromFn<F> {
    /// As [`Terrain::with_wall`], but keeps the terrain rather than borrowing it.
    pub const fn with_wall(self, wall: T) -> WithWall<Self> {
        WithWall::new(self, wall)
    }
}

impl<T: Time, F: Fn(Pos) -> Option<T>> Terrain for FromFn<F> {
    type Time = T;

    fn size(&self) -> Size {
        self.size
    }

    #[inline(always)]
    fn unlock_time(&self, pos: Pos) -> Option<T> {
        if !self.size.contains(pos) {
            return None;
        }
        unless_nan((self.unlock_time)(pos)?)
    }
}

describe!([F] FromFn<F>, |it| "FromFn {{ size: {}, .. }}", it.size);
