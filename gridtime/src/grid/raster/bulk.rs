//! Whole runs of cells at a time, in loops that the compiler vectorizes.

use gridtime_nostd::Size;
use transpose::transpose;

use super::{CellBits, Raster};
use crate::error::Result;
use crate::grid::buffer::is_nan;
use crate::grid::cell_type::{Cells, with_cells, with_type};
use crate::{CellType, CellValue, Value, memory};

impl Cells {
    pub(crate) fn zeroed(cell_type: CellType, len: usize) -> Result<Self> {
        Ok(with_type!(cell_type, T => Self::of::<T>(memory::zeroed(len)?)))
    }

    /// In the machine's byte order, and aligned for the cell type.
    pub(crate) fn bytes_mut(&mut self) -> &mut [u8] {
        with_cells!(self, cells => bytemuck::cast_slice_mut(cells.to_mut()))
    }
}

impl Raster {
    /// A raster of as many cells as the size has, in which NaN is a wall.
    pub(crate) fn from_stored(size: Size, mut cells: Cells) -> Result<Self> {
        let walls = with_cells!(&mut cells, cells => take_nans(cells.to_mut()))?;
        Ok(Self { size, cells, walls })
    }

    /// A raster whose bytes `fill` gives piece by piece, in the machine's order. NaN is a wall.
    pub(crate) fn from_bytes(
        size: Size,
        cell_type: CellType,
        fill: &mut dyn FnMut(&mut [u8]) -> Result<()>,
    ) -> Result<Self> {
        const PIECE: usize = 1 << 18;
        let mut cells = Cells::zeroed(cell_type, size.cell_count())?;
        cells.bytes_mut().chunks_mut(PIECE).try_for_each(fill)?;
        Self::from_stored(size, cells)
    }

    /// A raster of walls alone, with zeros beneath.
    pub(crate) fn walled(size: Size, cell_type: CellType) -> Result<Self> {
        let cells = Cells::zeroed(cell_type, size.cell_count())?;
        Ok(Self { size, cells, walls: CellBits::all(size.cell_count())? })
    }

    pub(crate) fn into_parts(self) -> (Cells, CellBits) {
        (self.cells, self.walls)
    }

    /// One row in the machine's byte order, with `wall` for each wall if there is one to give.
    pub(crate) fn copy_row(&self, row: usize, wall: Option<&[u8]>, bytes: &mut [u8]) {
        let range = row * self.size.cols..(row + 1) * self.size.cols;
        with_cells!(&self.cells, cells => bytes.copy_from_slice(bytemuck::cast_slice(&cells[range.clone()])));
        if let Some(wall) = wall {
            for offset in self.walls.offsets_in(range) {
                bytes[offset * wall.len()..][..wall.len()].copy_from_slice(wall);
            }
        }
    }

    /// The least and the greatest unlock time, unless all cells are walls.
    pub(crate) fn extremes(&self) -> Option<[Value; 2]> {
        with_cells!(&self.cells, cells => Some(extremes(cells, &self.walls)?.map(Value::from)))
    }

    /// Adds a wall over each cell that passes a test, if `T` is the cell type.
    pub(crate) fn wall_where<T: CellValue>(&mut self, test: impl Fn(T) -> bool + Sync) {
        self.walls.add_passing(T::peek(&self.cells).unwrap_or_default(), test);
    }

    /// Whether an open cell passes a test, if `T` is the cell type.
    pub(crate) fn any_open<T: CellValue>(&self, test: impl Fn(T) -> bool) -> bool {
        let mut runs = T::peek(&self.cells).unwrap_or_default().chunks(64).enumerate();
        runs.any(|(index, run)| self.walls.leaves_open(index, run, &test))
    }

    /// Adds a wall wherever a mask of the same size is zero or has a wall.
    pub(crate) fn mask(&mut self, mask: &Self) {
        with_cells!(&mask.cells, cells => {
            self.walls.add_passing(cells, |cell| bytemuck::bytes_of(&cell).iter().all(|&byte| byte == 0));
        });
    }

    /// The same raster with its rows as columns.
    pub(crate) fn transposed(&self) -> Result<Self> {
        let (Size { rows, cols }, count) = (self.size, self.size.cell_count());
        let (mut cells, mut walls) =
            (Cells::zeroed(self.cell_type(), count)?, CellBits::none(count)?);
        with_cells!(&self.cells, from => transpose(from, bytemuck::cast_slice_mut(cells.bytes_mut()), cols, rows));
        for index in self.walls.indices() {
            walls.set(index % cols * rows + index / cols, true);
        }
        Ok(Self { size: Size::new(cols, rows), cells, walls })
    }
}

fn extremes<T: CellValue>(cells: &[T], walls: &CellBits) -> Option<[T; 2]> {
    let first = *cells.get(walls.first_other())?;
    // Each place in a run has extremes of its own, since the compiler may not reorder floats.
    let (mut lows, mut highs) = ([first; 64], [first; 64]);
    for (index, run) in cells.chunks(64).enumerate() {
        match walls.of_run(index) {
            0 => widen(&mut lows, &mut highs, run),
            u64::MAX => {}
            bits => {
                let open = |at| *run.get(at).filter(|_| bits >> at & 1 == 0).unwrap_or(&first);
                widen(&mut lows, &mut highs, &std::array::from_fn::<_, 64, _>(open));
            }
        }
    }
    let (mut least, mut greatest) = ([first], [first]);
    lows.iter().chain(&highs).for_each(|&cell| widen(&mut least, &mut greatest, &[cell]));
    Some([least[0], greatest[0]])
}

/// Inlined, this is unrolled instead of vectorized.
#[inline(never)]
fn widen<T: CellValue>(lows: &mut [T], highs: &mut [T], run: &[T]) {
    for ((low, high), &cell) in lows.iter_mut().zip(highs).zip(run) {
        *low = if cell < *low { cell } else { *low };
        *high = if cell > *high { cell } else { *high };
    }
}

/// Puts a zero for each NaN, and returns where they were.
fn take_nans<T: CellValue>(cells: &mut [T]) -> Result<CellBits> {
    if !T::TYPE.is_float() {
        return CellBits::none(cells.len());
    }
    let nans = CellBits::passing(cells, is_nan)?;
    nans.indices().for_each(|index| cells[index] = T::default());
    Ok(nans)
}
