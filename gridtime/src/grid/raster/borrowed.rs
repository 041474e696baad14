//! Handing arrays to a raster and back without a copy.

use std::sync::Arc;

use gridtime_nostd::Size;

use super::{CellBits, Raster, check_length};
use crate::error::Result;
use crate::grid::buffer::{Buffer, is_nan};
use crate::{CellValue, memory};

impl Raster {
    /// A raster that reads a caller's row-major cells where they are, and keeps their `owner` for as
    /// long as it does. It never changes them: the first edit makes a copy.
    ///
    /// NaN is a wall, and so is each cell that `walls` marks, unless that is empty. Fails as
    /// [`from_cells`](Self::from_cells) does.
    ///
    /// ```
    /// use std::sync::Arc;
    ///
    /// use gridtime::Raster;
    /// use gridtime::gridtime_nostd::{Query, Size};
    ///
    /// let cells: Arc<[f32]> = Arc::new([0.0, f32::NAN, 2.5, 1.0]);
    /// let raster = Raster::borrowing(Size::new(2, 2), cells.clone(), &[])?;
    /// assert!(std::ptr::eq(raster.as_slice::<f32>().unwrap(), &*cells));
    /// assert_eq!(gridtime::solve(&raster, &Query::new())?.unwrap().time(), 2.5.into());
    /// # Ok::<(), gridtime::Error>(())
    /// ```
    pub fn borrowing<T: CellValue>(
        size: Size,
        owner: impl AsRef<[T]> + Send + Sync + 'static,
        walls: &[bool],
    ) -> Result<Self> {
        let cells = owner.as_ref();
        check_length(size, cells.len())?;
        let mut bits = CellBits::none(cells.len())?;
        if !walls.is_empty() {
            check_length(size, walls.len())?;
            bits.add_passing(walls, |is_wall| is_wall);
        }
        if T::TYPE.is_float() {
            bits.add_passing(cells, is_nan);
        }
        Ok(Self { size, cells: T::wrap(Buffer::Borrowed(Arc::new(owner))), walls: bits })
    }

    /// The row-major cells, those beneath walls included, if `T` is their type.
    pub fn into_cells<T: CellValue>(mut self) -> Option<Vec<T>> {
        T::peek_mut(&mut self.cells).map(std::mem::take)
    }

    /// Whether each cell is a wall, in row-major order.
    pub fn wall_mask(&self) -> Result<Vec<bool>> {
        let mut mask = memory::zeroed(self.size.cell_count())?;
        self.walls.indices().for_each(|index| mask[index] = true);
        Ok(mask)
    }
}

#[cfg(test)]
mod tests {
    use gridtime_nostd::Pos;

    use super::*;

    #[test]
    fn a_borrowed_raster_acts_as_an_owned_one_and_leaves_the_cells_alone() {
        let (size, cells) = (Size::new(1, 3), Arc::<[f64]>::from([f64::NAN, 2.0, 3.0]));
        let mut borrowed = Raster::borrowing(size, cells.clone(), &[false, false, true]).unwrap();
        let mut owned = Raster::from_cells(size, cells.to_vec()).unwrap();
        owned.set_wall(Pos::new(0, 2), true).unwrap();
        assert_eq!(borrowed, owned);

        borrowed.set_wall(Pos::new(0, 0), false).unwrap();
        assert_eq!(borrowed.as_slice(), Some(&[0.0, 2.0, 3.0][..]));
        borrowed.set(Pos::new(0, 1), Some(7.into())).unwrap();
        assert!(cells[0].is_nan() && cells[1] == 2.0);
    }
}
