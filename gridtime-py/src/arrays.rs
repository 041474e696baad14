//! Between NumPy's arrays and the library's rasters and values.

use gridtime::gridtime_nostd::Size;
use gridtime::memory::collected;
use gridtime::{CellType, CellValue, Error, Named, Raster, Value, with_type};
use numpy::prelude::*;
use numpy::{Element, PyArrayDyn, PyReadonlyArrayDyn, PyUntypedArray};
use pyo3::prelude::*;

use crate::work::{detached, exception};

/// Values in C order and a cell type, and a mask of walls in the same order.
#[derive(FromPyObject)]
pub(crate) struct Cells<'py> {
    pub(crate) values: Bound<'py, PyUntypedArray>,
    walls: Option<PyReadonlyArrayDyn<'py, bool>>,
}

/// An array's memory, and the reference that keeps it alive.
pub(crate) struct Lent<T: 'static> {
    cells: &'static [T],
    _array: Py<PyArrayDyn<T>>,
}

impl<T> AsRef<[T]> for Lent<T> {
    fn as_ref(&self) -> &[T] {
        self.cells
    }
}

impl Cells<'_> {
    pub(crate) fn cell_type(&self) -> PyResult<CellType> {
        let dtype = self.values.dtype();
        let name = format!("{}{}", dtype.kind() as char, 8 * dtype.itemsize());
        CellType::from_name(&name).map_err(exception)
    }

    pub(crate) fn walls(&self) -> PyResult<&[bool]> {
        Ok(self.walls.as_ref().map(|walls| walls.as_slice()).transpose()?.unwrap_or_default())
    }

    #[allow(unsafe_code)]
    pub(crate) fn lend<T: Element>(&self) -> PyResult<Lent<T>> {
        let array = self.values.cast::<PyArrayDyn<T>>()?;
        let cells: *const [T] = array.try_readonly()?.as_slice()?;
        // SAFETY: NumPy neither frees nor moves the memory of an array that has another reference,
        // and `as_ref` lends the slice for no longer than `_array` lives. As in NumPy's own calls
        // that release the GIL, it is for the caller not to write to the array meanwhile.
        Ok(Lent { cells: unsafe { &*cells }, _array: array.clone().unbind() })
    }

    /// A raster that borrows these cells, which have two dimensions.
    pub(crate) fn raster(&self) -> PyResult<Raster> {
        let &[rows, cols] = self.values.shape() else { unreachable!("the caller has checked") };
        let (py, size, walls) = (self.values.py(), Size::new(rows, cols), self.walls()?);
        with_type!(self.cell_type()?, T => {
            let cells = self.lend::<T>()?;
            detached(py, |_| Raster::borrowing(size, cells, walls))
        })
    }
}

/// The cells and, if there are any, the walls.
pub(crate) type RasterArrays<'py> = (Bound<'py, PyAny>, Option<Bound<'py, PyAny>>);

pub(crate) fn arrays_of(py: Python, raster: Raster) -> PyResult<RasterArrays> {
    fn shaped<T: Element>(py: Python, cells: Vec<T>, size: Size) -> PyResult<Bound<PyAny>> {
        Ok(cells.into_pyarray(py).reshape([size.rows, size.cols])?.into_any())
    }
    let size = raster.size();
    let walls =
        detached(py, |_| (raster.wall_count() > 0).then(|| raster.wall_mask()).transpose())?;
    let values = with_type!(raster.cell_type(), T => {
        shaped::<T>(py, raster.into_cells().expect("that is its type"), size)?
    });
    Ok((values, walls.map(|walls| shaped(py, walls, size)).transpose()?))
}

/// An array in the cells' type, or in a wider one if a value has outgrown that.
pub(crate) fn array_of<'py>(
    py: Python<'py>,
    values: &[Value],
    cell_type: CellType,
) -> PyResult<Bound<'py, PyAny>> {
    fn cast<T: CellValue>(values: &[Value]) -> Result<Vec<T>, Error> {
        collected(values.iter().map(|&value| T::from_value(value).unwrap_or_default()))
    }
    let wider: &[_] = if cell_type.is_float() { &[] } else { &[CellType::I64, CellType::U64] };
    let holds_all = |each: &CellType| values.iter().all(|&value| each.holds(value));
    match [cell_type].iter().chain(wider).copied().find(holds_all) {
        Some(exact) => with_type!(exact, T => {
            Ok(cast::<T>(values).map_err(exception)?.into_pyarray(py).into_any())
        }),
        None => {
            let floats = collected(values.iter().map(|value| value.to_f64()));
            Ok(floats.map_err(exception)?.into_pyarray(py).into_any())
        }
    }
}
