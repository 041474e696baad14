//! Cells of any one type, handled through exact values.

use crate::error::{Error, Result};
use crate::grid::buffer::Buffer;
use crate::grid::cell_type::{Cells, with_cells, with_type};
use crate::{CellType, CellValue, Value, memory};

impl Cells {
    pub(super) fn empty(cell_type: CellType) -> Self {
        with_type!(cell_type, T => Self::of::<T>(Vec::new()))
    }

    pub(super) fn of<T: CellValue>(cells: Vec<T>) -> Self {
        T::wrap(Buffer::Owned(cells))
    }

    pub(super) fn cell_type(&self) -> CellType {
        fn type_of<T: CellValue>(_: &[T]) -> CellType {
            T::TYPE
        }
        with_cells!(self, cells => type_of(cells))
    }

    pub(crate) fn len(&self) -> usize {
        with_cells!(self, cells => cells.len())
    }

    pub(super) fn get(&self, index: usize) -> Value {
        with_cells!(self, cells => cells.at(index).into())
    }

    pub(super) fn iter(&self) -> impl ExactSizeIterator<Item = Value> + Clone {
        (0..self.len()).map(|index| self.get(index))
    }

    /// `None`, and no change, if the type cannot hold the value.
    pub(super) fn set(&mut self, index: usize, value: Value) -> Option<()> {
        with_cells!(self, cells => cells.to_mut()[index] = CellValue::from_value(value)?);
        Some(())
    }

    /// `false`, and no change, if the type cannot hold the value.
    pub(super) fn push(&mut self, value: Value) -> Result<bool> {
        with_cells!(self, cells => {
            let (cells, Some(cell)) = (cells.to_mut(), CellValue::from_value(value)) else {
                return Ok(false);
            };
            cells.try_reserve(1)?;
            cells.push(cell);
        });
        Ok(true)
    }

    /// The same cells in another type, with zero for any that it cannot hold.
    pub(super) fn cast(&self, cell_type: CellType) -> Result<Self> {
        with_type!(cell_type, T => {
            let cells = self.iter().map(|value| T::from_value(value).unwrap_or_default());
            Ok(Self::of(memory::collected(cells)?))
        })
    }

    /// The narrowest type that holds these cells and one more value.
    pub(super) fn type_to_hold(&self, value: Value) -> Result<CellType> {
        narrowest_type(std::iter::once(value).chain(self.iter()))
    }
}

pub(crate) fn narrowest_type(values: impl Iterator<Item = Value> + Clone) -> Result<CellType> {
    let misfit = |cell_type: CellType| values.clone().find(|&value| !cell_type.holds(value));
    if let Some(&cell_type) = CellType::ALL.iter().find(|&&each| misfit(each).is_none()) {
        return Ok(cell_type);
    }
    // Only a wide integer is too much for `f64`, and something else must rule out its own type.
    let wide = misfit(CellType::F64).unwrap_or_default();
    let is_signed = CellType::I64.holds(wide);
    let other = misfit(if is_signed { CellType::I64 } else { CellType::U64 }).unwrap_or_default();
    Err(Error::inexact(format_args!(
        "no one cell type holds both {wide} and {other} exactly, and values are never rounded"
    )))
}
