//! A grid whose size and cell type are known only at run time.

mod borrowed;
mod builder;
mod bulk;
mod cell_bits;
mod cells;
mod terrain;
mod wide;

use gridtime_nostd::{Pos, Size};

pub(crate) use builder::{Builder, check_length};
pub(crate) use cell_bits::CellBits;
pub(crate) use cells::narrowest_type;
pub(crate) use wide::{Wide, with_wide_type};

use crate::error::{Error, ErrorKind, Result};
use crate::grid::cell_type::{Cells, with_cells, with_type};
use crate::grid::limits::check_size;
use crate::{CellType, CellValue, Value, memory};

/// A grid of unlock times and walls, whose size and cell type are known only at run time.
///
/// A wall covers a cell and leaves the value beneath it alone, so taking the wall away brings the
/// value back. Beneath a wall that a file gave as empty, NaN or no-data lies zero.
///
/// ```
/// use gridtime::gridtime_nostd::{Pos, Size};
/// use gridtime::{CellType, Raster};
///
/// let mut raster = Raster::from_cells(Size::new(2, 2), vec![0_u8, 2, 1, 3])?;
/// assert!(raster.set(Pos::new(0, 1), Some(300.into())).is_err());
/// assert_eq!(raster.type_to_hold(300.into())?, CellType::U16);
/// # Ok::<(), gridtime::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Raster {
    size: Size,
    /// Never NaN, but beneath a wall in borrowed cells.
    cells: Cells,
    /// Every value of a cell type is a legal time, so none can stand for a wall.
    walls: CellBits,
}

impl Raster {
    /// A raster of one value. Fails if the size is past the limits or the type cannot hold it.
    pub fn filled(size: Size, cell_type: CellType, value: Value) -> Result<Self> {
        let count = check_size(size)?.cell_count();
        with_type!(cell_type, T => {
            let cell = T::from_value(value).ok_or_else(|| cannot_hold(cell_type, value))?;
            Self::from_cells(size, memory::collected(std::iter::repeat_n(cell, count))?)
        })
    }

    /// A raster of row-major cells, in which NaN is a wall. Fails if the size is past the limits
    /// or is not that of the cells.
    pub fn from_cells<T: CellValue>(size: Size, cells: Vec<T>) -> Result<Self> {
        check_length(size, cells.len())?;
        Self::from_stored(size, Cells::of(cells))
    }

    /// [`from_cells`](Self::from_cells), with each cell worked out from its position.
    pub(crate) fn from_fn<T: CellValue>(size: Size, cell: impl FnMut(Pos) -> T) -> Result<Self> {
        Self::from_cells(size, memory::per_cell(size, cell)?)
    }

    pub(crate) fn from_parts<T: CellValue>(size: Size, cells: Vec<T>, walls: CellBits) -> Self {
        Self { size, cells: Cells::of(cells), walls }
    }

    /// Other cells of the same size, under these walls.
    pub(crate) fn with_cells<T: CellValue>(&self, cells: Vec<T>) -> Self {
        Self::from_parts(self.size, cells, self.walls.clone())
    }

    pub(crate) fn walls(&self) -> &CellBits {
        &self.walls
    }

    /// The rows and columns; at least one of each.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The type of the cells.
    pub fn cell_type(&self) -> CellType {
        self.cells.cell_type()
    }

    /// A cell's unlock time, or `None` for a wall or a position outside the raster.
    pub fn get(&self, pos: Pos) -> Option<Value> {
        self.at(self.size.index_of(pos)?)
    }

    /// A cell's value even if a wall covers it, or `None` outside the raster.
    pub fn beneath(&self, pos: Pos) -> Option<Value> {
        Some(self.cells.get(self.size.index_of(pos)?))
    }

    /// Whether a wall covers the cell.
    pub fn is_wall(&self, pos: Pos) -> bool {
        self.size.index_of(pos).is_some_and(|index| self.walls.contains(index))
    }

    /// How many cells are walls.
    pub fn wall_count(&self) -> usize {
        self.walls.count()
    }

    /// Every cell in row-major order, with `None` for a wall.
    pub fn values(&self) -> impl ExactSizeIterator<Item = Option<Value>> + Clone {
        (0..self.cells.len()).map(|index| self.at(index))
    }

    /// The row-major cells, those beneath walls included, if `T` is their type.
    pub fn as_slice<T: CellValue>(&self) -> Option<&[T]> {
        T::peek(&self.cells)
    }

    /// Gives a cell an unlock time, or covers it with a wall for `None` or NaN. Fails, and changes
    /// nothing, outside the raster or if the cell type cannot hold the value exactly.
    pub fn set(&mut self, pos: Pos, cell: Option<Value>) -> Result<()> {
        let index = self.index_of(pos)?;
        let cell = cell.filter(|value| !value.is_nan());
        if let Some(value) = cell {
            self.cells.set(index, value).ok_or_else(|| cannot_hold(self.cell_type(), value))?;
        }
        self.walls.set(index, cell.is_none());
        Ok(())
    }

    /// Covers a cell with a wall, or uncovers it. Fails outside the raster.
    pub fn set_wall(&mut self, pos: Pos, is_wall: bool) -> Result<()> {
        let value = self.cells.get(self.index_of(pos)?);
        self.set(pos, (!is_wall).then_some(value))
    }

    /// The narrowest type that holds `value` and every cell exactly, those beneath walls included.
    /// Fails if there is none, as for `u64::MAX` beside a fraction.
    pub fn type_to_hold(&self, value: Value) -> Result<CellType> {
        self.cells.type_to_hold(if value.is_nan() { Value::default() } else { value })
    }

    /// The same raster in another cell type. Fails if that type cannot hold an unlock time exactly;
    /// a value beneath a wall that it cannot hold becomes zero.
    pub fn converted(&self, cell_type: CellType) -> Result<Self> {
        if let Some((pos, value)) = self.find(|value| !cell_type.holds(value)) {
            return Err(cannot_hold(cell_type, value).at(format_args!("cell {pos}")));
        }
        Ok(Self { size: self.size, cells: self.cells.cast(cell_type)?, walls: self.walls.clone() })
    }

    /// The narrowest type that holds every unlock time, whatever lies beneath the walls.
    pub(crate) fn narrowest_type(&self) -> CellType {
        narrowest_type(self.values().flatten()).unwrap_or(self.cell_type())
    }

    /// One row's cells, with `None` for a wall.
    pub(crate) fn row(&self, row: usize) -> impl Iterator<Item = Option<Value>> + Clone {
        (row * self.size.cols..(row + 1) * self.size.cols).map(|index| self.at(index))
    }

    /// The first cell whose unlock time passes a test.
    pub(crate) fn find(&self, test: impl Fn(Value) -> bool) -> Option<(Pos, Value)> {
        let index = with_cells!(&self.cells, cells => {
            (0..cells.len()).zip(cells.iter()).position(|(index, &cell)| test(cell.into()) && !self.walls.contains(index))
        })?;
        Some((Pos::new(index / self.size.cols, index % self.size.cols), self.cells.get(index)))
    }

    /// Whether any cell has this unlock time.
    pub(crate) fn contains(&self, value: Value) -> bool {
        with_type!(self.cell_type(), T => T::from_value(value).is_some_and(|wanted| self.any_open(|cell: T| cell == wanted)))
    }

    /// Makes a wall of every cell that holds a no-data value, and says how many that was.
    pub(crate) fn wall_off(&mut self, value: Value) -> usize {
        // Such a value is written in decimal, and names the nearest `f32` in a raster of those.
        let value = match self.cell_type() {
            CellType::F32 if value.to_i128().is_none() => Value::from(value.to_f64() as f32),
            _ => value,
        };
        let before = self.wall_count();
        with_type!(self.cell_type(), T => if let Some(wanted) = T::from_value(value) {
            self.wall_where(|cell: T| cell == wanted);
        });
        self.wall_count() - before
    }

    fn at(&self, index: usize) -> Option<Value> {
        (!self.walls.contains(index)).then(|| self.cells.get(index))
    }

    fn index_of(&self, pos: Pos) -> Result<usize> {
        self.size.index_of(pos).ok_or_else(|| {
            Error::new(ErrorKind::Size, format!("cell {pos} is outside the {} grid", self.size))
        })
    }
}

fn cannot_hold(cell_type: CellType, value: Value) -> Error {
    Error::inexact(format_args!("the cell type {cell_type} cannot hold {value} exactly"))
}
