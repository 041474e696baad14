//! Collects cells as a reader meets them.

use gridtime_nostd::Size;

use super::{CellBits, Raster};
use crate::error::{Result, counted};
use crate::grid::cell_type::{Cells, Stored, with_cells, with_type};
use crate::grid::limits::check_size;
use crate::{CellType, Error, Value};

/// A raster under construction. It takes memory only for cells that have arrived, never for a
/// size that a header claims, and widens its type only when a value needs it.
pub(crate) struct Builder {
    cells: Cells,
    walls: CellBits,
}

impl Builder {
    /// Ends with the narrowest type that holds every cell.
    pub(crate) fn narrowest() -> Self {
        Self::of(CellType::U8)
    }

    pub(crate) fn of(cell_type: CellType) -> Self {
        Self { cells: Cells::empty(cell_type), walls: CellBits::default() }
    }

    pub(crate) fn len(&self) -> usize {
        self.cells.len()
    }

    /// Adds the next cell in row-major order. `None` and NaN are walls.
    pub(crate) fn push(&mut self, cell: Option<Value>) -> Result<()> {
        let cell = cell.filter(|value| !value.is_nan());
        let value = cell.unwrap_or_default();
        // A type that has failed once is never chosen again, so this widens at most nine times.
        while !self.cells.push(value)? {
            self.cells = self.cells.cast(self.cells.type_to_hold(value)?)?;
        }
        if cell.is_none() {
            self.add_wall(self.len() - 1);
        }
        Ok(())
    }

    /// [`push`](Self::push) for many cells, none of them a wide integer or a negative zero.
    #[allow(clippy::unnecessary_cast, clippy::cast_lossless)]
    pub(crate) fn extend(&mut self, numbers: &[f64]) -> Result<()> {
        let mut numbers = numbers.iter().copied();
        let known = numbers.clone().map(|each| if each.is_nan() { 0.0 } else { each });
        if !with_type!(self.cells.cell_type(), T => known.clone().all(|each| each as T as f64 == each))
        {
            return numbers.try_for_each(|each| self.push(Some(each.into())));
        }
        let first = self.len();
        with_type!(self.cells.cell_type(), T => {
            let cells = T::peek_mut(&mut self.cells).expect("they have that type");
            cells.try_reserve(numbers.len())?;
            cells.extend(known.map(|each| each as T));
        });
        for (index, _) in (first..).zip(numbers).filter(|(_, each)| each.is_nan()) {
            self.add_wall(index);
        }
        Ok(())
    }

    fn add_wall(&mut self, index: usize) {
        self.walls.grow_to(self.len());
        self.walls.set(index, true);
    }

    pub(crate) fn finish(mut self, size: Size) -> Result<Raster> {
        check_length(size, self.len())?;
        with_cells!(&mut self.cells, cells => cells.to_mut().shrink_to_fit());
        self.walls.grow_to(self.len());
        Ok(Raster { size, cells: self.cells, walls: self.walls })
    }
}

pub(crate) fn check_length(size: Size, found: usize) -> Result<()> {
    let needed = check_size(size)?.cell_count();
    if found == needed {
        return Ok(());
    }
    let needed = counted(needed, "cell");
    Err(Error::malformed(format_args!("expected {needed} for a grid of {size}, found {found}")))
}
