//! Questions about a grid of two dimensions.

use gridtime::gridtime_nostd::{End, Objective, Pos, Wrap};
use gridtime::{CellType, CoordinateSystem, Document, Error, Georeference, Named, Place, Value};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arrays::{Cells, RasterArrays, array_of, arrays_of};
use crate::work::{detached, exception};

/// Cells, and what their DataArray says of them.
#[derive(FromPyObject)]
pub(crate) struct Grid<'py> {
    pub(crate) cells: Cells<'py>,
    transform: Option<[f64; 6]>,
    coordinate_system: Option<String>,
    unit: String,
}

#[derive(FromPyObject)]
pub(crate) struct Rules {
    starts: Vec<Location>,
    goals: Vec<Location>,
    pub(crate) neighbors: String,
    pub(crate) maximin: Option<bool>,
    pub(crate) wrap: Vec<bool>,
    good_enough: Option<Number>,
    clearance: bool,
    step_time: Option<Number>,
    route: String,
    engine: String,
}

#[derive(FromPyObject)]
enum Location {
    Name(String),
    Cell(usize, usize),
}

#[derive(Clone, Copy, FromPyObject)]
enum Number {
    Signed(i64),
    Unsigned(u64),
    Float(f64),
}

impl From<Number> for Value {
    fn from(number: Number) -> Self {
        match number {
            Number::Signed(number) => number.into(),
            Number::Unsigned(number) => number.into(),
            Number::Float(number) => number.into(),
        }
    }
}

impl Rules {
    pub(crate) fn objective(&self) -> Option<Objective> {
        self.maximin.map(|maximin| if maximin { Objective::Maximin } else { Objective::Minimax })
    }

    fn apply_to(&self, document: &mut Document) -> Result<(), Error> {
        let question = &mut document.query;
        for (end, locations) in [(End::Start, &self.starts), (End::Goal, &self.goals)] {
            let places = locations.iter().map(|location| match location {
                Location::Name(name) => name.parse(),
                &Location::Cell(row, col) => Ok(Place::Cell(Pos::new(row, col))),
            });
            question.set_places(end, places.collect::<Result<_, _>>()?);
        }
        question.objective = self.objective().unwrap_or(question.objective);
        question.wrap = Wrap::new(self.wrap[0], self.wrap[1]);
        question.neighbors = named("neighbors", &self.neighbors)?;
        question.route = named("route", &self.route)?;
        question.engine = named("engine", &self.engine)?;
        question.good_enough = self.good_enough.map(Value::from);
        question.clearance = self.clearance;
        question.step_time = self.step_time.map(Value::from);
        Ok(())
    }
}

fn named<T: Named>(keyword: &str, name: &str) -> Result<T, Error> {
    T::from_name(name).map_err(|error| error.at(keyword))
}

impl Grid<'_> {
    pub(crate) fn document(&self, rules: &Rules) -> PyResult<Document> {
        let mut document = Document::new(self.cells.raster()?);
        let rows = document.raster.size().rows;
        let place = self.transform.map(|transform| Georeference::from_transform(transform, rows));
        document.georeference = place.transpose().map_err(exception)?;
        document.coordinate_system =
            self.coordinate_system.as_deref().and_then(CoordinateSystem::from_text);
        document.quantity.unit.clone_from(&self.unit);
        rules.apply_to(&mut document).map_err(exception)?;
        Ok(document)
    }
}

impl Cells<'_> {
    pub(crate) fn document(&self, neighbors: u8) -> PyResult<Document> {
        let mut document = Document::new(self.raster()?);
        document.query.neighbors = named("neighbors", &neighbors.to_string()).map_err(exception)?;
        Ok(document)
    }
}

/// An answer's fields. Its cells are flat indices.
pub(crate) fn answer_fields<'py>(
    py: Python<'py>,
    (time, bottleneck): (Value, usize),
    path: Vec<usize>,
    profile: &[Value],
    cell_type: CellType,
) -> PyResult<Bound<'py, PyDict>> {
    let fields = PyDict::new(py);
    for (name, value) in [("time", time), ("rise", time.distance_to(profile[0]))] {
        fields.set_item(name, array_of(py, &[value], cell_type)?.call_method0("item")?)?;
    }
    fields.set_item("bottleneck", bottleneck)?;
    fields.set_item("path", numpy::PyArray1::from_vec(py, path))?;
    fields.set_item("profile", array_of(py, profile, cell_type)?)?;
    Ok(fields)
}

#[pyfunction]
pub(crate) fn solve<'py>(
    py: Python<'py>,
    grid: Grid,
    rules: Rules,
) -> PyResult<Option<Bound<'py, PyDict>>> {
    let document = grid.document(&rules)?;
    let Some(answer) = detached(py, |progress| document.solve(progress))? else { return Ok(None) };
    let cell_type = if rules.clearance { CellType::F64 } else { document.raster.cell_type() };
    let flat = |pos: Pos| pos.row * document.raster.size().cols + pos.col;
    let (pass, path) = (flat(answer.bottleneck()), answer.route().iter().copied().map(flat));
    let fields =
        answer_fields(py, (answer.time(), pass), path.collect(), answer.profile(), cell_type)?;
    if rules.step_time.is_some() {
        fields.set_item("arrivals", array_of(py, answer.arrivals(), cell_type)?)?;
    }
    Ok(Some(fields))
}

/// The arrival map from a named end.
#[pyfunction]
pub(crate) fn fill<'py>(
    py: Python<'py>,
    cells: Cells,
    neighbors: u8,
    origin: &str,
) -> PyResult<RasterArrays<'py>> {
    let mut document = cells.document(neighbors)?;
    document.query.starts = vec![origin.parse().map_err(exception)?];
    // A tile of open sea has nothing to fill, and no cell to start from.
    if document.raster.wall_count() == document.raster.size().cell_count() {
        return arrays_of(py, document.raster);
    }
    arrays_of(py, detached(py, |progress| document.arrival_map(progress))?)
}
