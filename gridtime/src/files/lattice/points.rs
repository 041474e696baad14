//! Collecting points, and putting each in its cell.

use gridtime_nostd::{Pos, Size};

use super::axis::Axis;
use super::columns::Axes;
use super::header::{self, Declared};
use super::survey::Survey;
use crate::error::{Error, Result, counted};
use crate::files::table::notation::Notation;
use crate::files::table::rows::Row;
use crate::files::text::unexpected;
use crate::grid::limits::{check_size, too_large};
use crate::grid::raster::{CellBits, narrowest_type};
use crate::{CoordinateSystem, Document, Georeference, MAX_CELLS, MapPoint, Raster, Value};

pub(super) struct Points {
    /// The columns of x, of y if there is one, and of the value, and how many there are in all.
    columns: [Option<usize>; 3],
    width: usize,
    pub(super) places: Vec<[f64; 2]>,
    cells: Vec<Option<Value>>,
}

impl Points {
    pub(super) fn new(axes: &[usize], value: usize, width: usize) -> Self {
        let columns = [Some(axes[0]), axes.get(1).copied(), Some(value)];
        Self { columns, width, places: Vec::new(), cells: Vec::new() }
    }

    /// Makes room for one more.
    pub(super) fn reserve(&mut self) -> Result<()> {
        if self.cells.len() == MAX_CELLS {
            return Err(too_large("the lattice"));
        }
        Ok(self.places.try_reserve(1).and(self.cells.try_reserve(1))?)
    }

    pub(super) fn push(&mut self, row: &Row, notation: Notation) -> Result<()> {
        if row.count != self.width {
            let (expected, found) = (counted(self.width, "field"), row.count);
            let message = format!("expected {expected} for a point of the lattice, found {found}");
            return Err(Error::malformed(message));
        }
        let mut fields = ["0"; 3];
        for (column, field) in row.fields().enumerate() {
            if let Some(role) = self.columns.iter().position(|&wanted| wanted == Some(column)) {
                fields[role] = field;
            }
        }
        let coordinate = |field| {
            let number = notation.parse(field)?.map(Value::to_f64);
            number.filter(|it| it.is_finite()).ok_or_else(|| unexpected("a coordinate", field))
        };
        let [x, y, value] = fields;
        let (place, cell) = ([coordinate(x)?, coordinate(y)?], notation.parse(value)?);
        self.places.push(place);
        self.cells.push(cell);
        Ok(())
    }

    pub(super) fn values(&self) -> impl Iterator<Item = f64> {
        self.cells.iter().flatten().map(|value| value.to_f64())
    }

    /// Renumbers the longitudes of a region that spans the meridian at which they jump by 360.
    pub(super) fn join_across_date_line(&mut self) {
        let [longitudes, _] = Survey::of(&self.places).ticks;
        let [west, .., east] = longitudes[..] else { return };
        let gaps = || longitudes.windows(2).map(|pair| (pair[1] - pair[0], pair[1]));
        let step = gaps().map(|(gap, _)| gap).fold(f64::INFINITY, f64::min);
        let (widest, seam) =
            gaps().fold((0.0, 0.0), |best, next| if next > best { next } else { best });
        let round_the_back = 360.0 - (east - west);
        if round_the_back >= 0.0
            && widest > 1.5 * round_the_back
            && (widest > 1.5 * step || widest > 180.0)
        {
            // From 350 to 10 becomes -10 to 10, and from 170 to -170 becomes 170 to 190.
            let turns = if west >= 0.0 { [0.0, -360.0] } else { [360.0, 0.0] };
            self.places.iter_mut().for_each(|[x, _]| *x += turns[usize::from(*x >= seam)]);
        }
    }

    /// Puts each point in its cell. `line_of` gives a point's line.
    pub(super) fn place(
        &self,
        survey: &Survey,
        declared: &[Declared],
        kind: Axes,
        line_of: impl Fn(usize) -> usize,
    ) -> Result<Document> {
        let ([xs, ys], is_indexed) = (&survey.ticks, kind == Axes::Indices);
        let (across, up) = if is_indexed {
            let first = xs[0].min(ys[0]).min(1.0);
            (Axis::of_indices(xs, first)?, Axis::of_indices(ys, first)?)
        } else {
            (Axis::fit(xs, "x")?, Axis::fit(ys, "y")?)
        };
        let size = check_size(Size::new(up.len, across.len))?;
        for ((declared, axis), name) in declared.iter().zip([&across, &up]).zip(["x", "y"]) {
            // PLUMED counts the bins, and may put a point on both edges.
            if let Some(len) = declared.len.filter(|&len| len != axis.len && len != axis.len - 1) {
                return Err(Error::malformed(format_args!(
                    "the header declares a lattice with {len} values of {name}, but the points span {}",
                    axis.len
                )));
            }
        }
        let cell_of = |&[x, y]: &[f64; 2]| {
            let row = if is_indexed { up.index_of(y) } else { up.len - 1 - up.index_of(y) };
            Pos::new(row, across.index_of(x))
        };
        let cell_type = narrowest_type(self.cells.iter().flatten().copied())?;
        let (mut raster, mut taken) =
            (Raster::walled(size, cell_type)?, CellBits::none(size.cell_count()));
        for (index, (pos, &cell)) in self.places.iter().map(cell_of).zip(&self.cells).enumerate() {
            if taken.contains(pos.row * size.cols + pos.col) {
                let first = self.places.iter().position(|place| cell_of(place) == pos);
                let first = line_of(first.unwrap_or(index));
                let repeat = format!("this point of the lattice repeats that on line {first}");
                let advice = "a grid has two axes, so of more dimensions save one slice";
                return Err(Error::malformed(repeat).advise(advice).at_line(line_of(index)));
            }
            taken.set(pos.row * size.cols + pos.col, true);
            raster.set(pos, cell)?;
        }
        let mut document = Document::new(raster);
        if !is_indexed {
            let [x, y] = [&across, &up].map(|axis| axis.first - axis.step / 2.0);
            let place = Georeference::new(MapPoint { x, y }, size.rows, across.step, up.step)?;
            document.georeference = Some(place);
        }
        // Projected coordinates are often misnamed.
        let fits_the_globe =
            xs.iter().all(|x| x.abs() <= 720.0) && ys.iter().all(|y| y.abs() <= 90.0);
        document.coordinate_system =
            (kind == Axes::Degrees && fits_the_globe).then(CoordinateSystem::wgs84);
        document.query.wrap = header::wrap(declared);
        Ok(document)
    }
}
