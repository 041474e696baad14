//! From a raster's run-time cell type to the solver's compile-time one.

use gridtime_nostd::{Pos, Size, Terrain};

use super::{CellBits, Raster};
use crate::CellValue;

impl Raster {
    /// One type with walls and without, for code that is too large to compile for each. If `T` is
    /// not the cell type, every cell is a wall.
    pub(crate) fn terrain<T: CellValue>(&self) -> impl Terrain<Time = T> + Sync {
        let walls = Some(&self.walls).filter(|walls| walls.count() > 0);
        Walled { size: self.size, cells: self.as_slice().unwrap_or_default(), walls }
    }
}

struct Walled<'a, T> {
    size: Size,
    cells: &'a [T],
    walls: Option<&'a CellBits>,
}

impl<T: CellValue> Terrain for Walled<'_, T> {
    type Time = T;

    #[inline(always)]
    fn size(&self) -> Size {
        self.size
    }

    #[inline(always)]
    fn unlock_time(&self, pos: Pos) -> Option<T> {
        let index = self.size.index_of(pos)?;
        self.cells
            .get(index)
            .copied()
            .filter(|_| !self.walls.is_some_and(|walls| walls.contains(index)))
    }

    #[inline(always)]
    fn copy_run(&self, first: Pos, wall: T, times: &mut [T]) {
        let first = self.size.index_of(first).unwrap_or(usize::MAX);
        let Some(run) = self.cells.get(first..).and_then(|rest| rest.get(..times.len())) else {
            return times.fill(wall);
        };
        times.copy_from_slice(run);
        if let Some(walls) = self.walls {
            walls.offsets_in(first..first + run.len()).for_each(|offset| times[offset] = wall);
        }
    }
}
