//! The merge tree of a grid of two or three dimensions. Its cells are flat indices.

use gridtime::gridtime_nostd::{Axis, Objective, Pos, Shape};
use gridtime::memory::collected;
use gridtime::{Error, Lake, Minimum, Value, with_type};
use numpy::prelude::*;
use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arrays::array_of;
use crate::question::{Grid, Rules, answer_fields};
use crate::work::{detached, exception};

#[pyclass(frozen, module = "gridtime._native")]
pub(crate) struct Tree {
    tree: gridtime::Tree,
    row_len: usize,
}

#[pymethods]
impl Tree {
    /// The starts of `rules` are its drains.
    #[new]
    fn new(py: Python, grid: Grid, rules: Rules) -> PyResult<Self> {
        let lengths = grid.cells.values.shape();
        let tree = if lengths.len() == 2 {
            let document = grid.document(&rules)?;
            let question = &document.query;
            detached(py, |progress| {
                gridtime::Tree::new(&document, question, &question.starts, progress)
            })?
        } else {
            let axes = lengths.iter().zip(&rules.wrap).map(|(&len, &wraps)| Axis { len, wraps });
            let shape = Shape::new(&Vec::from_iter(axes), rules.neighbors == "26");
            let shape = shape.map_err(|error| exception(error.into()))?;
            let (objective, walls) =
                (rules.objective().unwrap_or(Objective::Minimax), grid.cells.walls()?);
            with_type!(grid.cells.cell_type()?, T => {
                let values = grid.cells.lend::<T>()?;
                let values = values.as_ref();
                let time_of = |cell: usize| (walls.get(cell) != Some(&true)).then(|| values[cell]);
                detached(py, |progress| gridtime::Tree::from_fn(shape, objective, time_of, progress))?
            })
        };
        Ok(Self { tree, row_len: lengths[lengths.len() - 1] })
    }

    /// Each pair's time, and whether it has none.
    fn times<'py>(
        &self,
        py: Python<'py>,
        starts: PyReadonlyArray1<isize>,
        goals: PyReadonlyArray1<isize>,
    ) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyArray1<bool>>)> {
        let pairs = starts.as_slice()?.iter().zip(goals.as_slice()?);
        with_type!(self.tree.cell_type(), T => {
            let tree = self.tree.as_typed::<T>().expect("that is its type");
            let (times, is_missing) = detached(py, |_| {
                let times = collected(pairs.clone().map(|(&start, &goal)| tree.time(start as usize, goal as usize)))?;
                Ok((collected(times.iter().map(|time| time.unwrap_or_default()))?, collected(times.iter().map(Option::is_none))?))
            })?;
            Ok((times.into_pyarray(py).into_any(), is_missing.into_pyarray(py)))
        })
    }

    fn route<'py>(
        &self,
        py: Python<'py>,
        start: usize,
        goal: usize,
    ) -> PyResult<Option<Bound<'py, PyDict>>> {
        let route = detached(py, |progress| self.tree.route(start, goal, progress))?;
        let fields = route.map(|route| {
            let profile =
                Vec::from_iter(route.cells.iter().filter_map(|&cell| self.tree.value(cell)));
            answer_fields(
                py,
                (route.time, route.bottleneck),
                route.cells,
                &profile,
                self.tree.cell_type(),
            )
        });
        fields.transpose()
    }

    /// `cell` and `value` of every row, and the other columns of the last rows, which spill. A
    /// `parent` of 0 is none.
    fn minima<'py>(&self, py: Python<'py>, min_rise: f64) -> PyResult<Bound<'py, PyDict>> {
        let (minima, lakes) = detached(py, |progress| {
            let table = self.tree.minima(progress)?;
            let minima = collected(table.iter().take(table.count_rising(min_rise.into())))?;
            let spilling = &minima[minima.partition_point(|minimum| minimum.lake.is_none())..];
            let lakes = collected(spilling.iter().map(|it| it.lake.expect("they come last")))?;
            Ok((minima, lakes))
        })?;
        let flat = |pos: Pos| (pos.row * self.row_len + pos.col) as isize;
        let values = |values: Result<Vec<Value>, Error>| {
            array_of(py, &values.map_err(exception)?, self.tree.cell_type())
        };
        let columns = PyDict::new(py);
        columns.set_item("cell", column(py, &minima, |it: &Minimum| flat(it.pos))?)?;
        columns.set_item("value", values(collected(minima.iter().map(|it| it.value)))?)?;
        columns.set_item("time", values(collected(lakes.iter().map(|it| it.time)))?)?;
        columns.set_item("rise", values(collected(lakes.iter().map(|it| it.rise)))?)?;
        columns.set_item("pass", column(py, &lakes, |it| flat(it.pass))?)?;
        let parent = |lake: &Lake| lake.parent.map_or(0, |row| row as isize + 1);
        columns.set_item("parent", column(py, &lakes, parent)?)?;
        columns.set_item("cells", column(py, &lakes, |it| it.cells as isize)?)?;
        columns.set_item("area", column(py, &lakes, |it| it.area)?)?;
        columns.set_item("volume", column(py, &lakes, |it| it.volume)?)?;
        Ok(columns)
    }
}

fn column<'py, Row, T: numpy::Element>(
    py: Python<'py>,
    rows: &[Row],
    field: impl Fn(&Row) -> T,
) -> PyResult<Bound<'py, PyArray1<T>>> {
    Ok(collected(rows.iter().map(field)).map_err(exception)?.into_pyarray(py))
}
