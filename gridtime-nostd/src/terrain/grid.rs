use super::{Terrain, unless_nan};
use crate::{Pos, Size, Time};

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
