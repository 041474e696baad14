//! From a raster's run-time cell type to the solver's compile-time one.

use gridtime_nostd::{GridView, Pos, Size, Terrain};

use super::{CellBits, Raster};
use crate::CellValue;
use crate::grid::cell_type::with_cells;

/// Work to do on a [`Raster`] as a [`Terrain`] of its own cell type; see [`Raster::visit`].
pub trait TerrainVisitor {
    /// What the work gives.
    type Output;

    /// Does the work.
    fn visit<G: Terrain<Time: CellValue>>(self, terrain: G) -> Self::Output;
}

impl Raster {
    /// Hands the raster to generic code, such as any function of [`gridtime_nostd`].
    ///
    /// A raster with no walls is visited as a plain [`GridView`], which is the solver's fast path.
    ///
    /// ```
    /// use gridtime::gridtime_nostd::{Query, Terrain, least_time};
    /// use gridtime::{CellValue, TerrainVisitor, Value};
    ///
    /// struct LeastTime;
    ///
    /// impl TerrainVisitor for LeastTime {
    ///     type Output = Option<Value>;
    ///
    ///     fn visit<G: Terrain<Time: CellValue>>(self, terrain: G) -> Option<Value> {
    ///         least_time(&terrain, &Query::new()).ok()?.map(Into::into)
    ///     }
    /// }
    ///
    /// let raster = gridtime::parse_text("[[0,2],[1,3]]")?.document.raster;
    /// assert_eq!(raster.visit(LeastTime), Some(3.into()));
    /// # Ok::<(), gridtime::Error>(())
    /// ```
    pub fn visit<V: TerrainVisitor>(&self, visitor: V) -> V::Output {
        with_cells!(&self.cells, cells => match GridView::new(cells, self.size) {
            Ok(view) if self.walls.count() == 0 => visitor.visit(view),
            _ => visitor.visit(self.terrain_of(cells)),
        })
    }

    /// One type with walls and without, for code that is too large to compile for each. If `T` is
    /// not the cell type, every cell is a wall.
    pub(crate) fn terrain<T: CellValue>(&self) -> impl Terrain<Time = T> + Sync {
        self.terrain_of(self.as_slice().unwrap_or_default())
    }

    fn terrain_of<'a, T>(&'a self, cells: &'a [T]) -> Walled<'a, T> {
        Walled {
            size: self.size,
            cells,
            walls: Some(&self.walls).filter(|walls| walls.count() > 0),
        }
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
