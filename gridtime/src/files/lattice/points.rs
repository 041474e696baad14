//! Collecting points, and putting each in its cell.

use gridtime_nostd::{Pos, Size};

use super::axis::Axis;
use super::columns::Axes;
use super::header;
use super::list::{List, Roles};
use super::survey::Survey;
use crate::error::{Error, Result, counted};
use crate::files::table::notation::Notation;
use crate::files::table::rows::{Row, rows};
use crate::grid::limits::{check_size, too_large};
use crate::grid::raster::{CellBits, narrowest_type};
use crate::progress::Progress;
use crate::{CoordinateSystem, Document, Georeference, MAX_CELLS, MapPoint, Raster, Value};

/// After how many lines that are no points the rest is not looked at.
const MOST_FAULTS: usize = 100;

#[derive(Default)]
pub(super) struct Points {
    pub(super) places: Vec<[f64; 2]>,
    cells: Vec<Option<Value>>,
    /// The first. Points that are no lattice are a table, so it counts only once the others have told.
    pub(super) fault: Option<Error>,
}

impl Points {
    pub(super) fn read(
        list: &List,
        roles: &Roles,
        notation: Notation,
        progress: &mut Progress,
    ) -> Result<Self> {
        let columns = [roles.axes.first(), roles.axes.get(1), roles.value.as_ref().ok()];
        let (mut points, mut faults) = (Self::default(), Vec::new());
        for (index, row) in list.points().enumerate() {
            if index % 4096 == 4095 {
                let done = row.text.as_ptr().addr() - list.text.as_ptr().addr();
                progress.report_count(done, list.text.len())?;
            }
            if index == MAX_CELLS {
                return Err(too_large("the lattice"));
            }
            points.places.try_reserve(1).and(points.cells.try_reserve(1))?;
            let pushed = points.push(&row, list.width, columns, notation);
            faults.extend(pushed.err().map(|error| error.at_line(row.line)));
            if faults.len() > MOST_FAULTS {
                break;
            }
        }
        let open_quote = || rows(list.text, list.separator).find_map(Result::err);
        points.fault =
            faults.into_iter().next().or_else(|| list.text.contains('"').then(open_quote)?);
        if roles.kind == Axes::Degrees {
            points.join_across_date_line();
        }
        Ok(points)
    }

    /// `columns` are those of x, y and the value. One that is missing gives 0.
    fn push(
        &mut self,
        row: &Row,
        width: usize,
        columns: [Option<&usize>; 3],
        notation: Notation,
    ) -> Result<()> {
        if row.count != width {
            let (expected, found) = (counted(width, "field"), row.count);
            let message = format!("expected {expected} for a point of the lattice, found {found}");
            return Err(Error::malformed(message));
        }
        let mut fields = ["0"; 3];
        for (column, field) in row.fields().enumerate() {
            if let Some(role) = columns.iter().position(|&wanted| wanted == Some(&column)) {
                fields[role] = field;
            }
        }
        let coordinate = |field| {
            let number = notation.parse(field)?.map(Value::to_f64);
            number
                .filter(|it| it.is_finite())
                .ok_or_else(|| Error::unexpected("a coordinate", field))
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
    fn join_across_date_line(&mut self) {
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

    /// Puts each point in its cell.
    pub(super) fn place(self, list: &List, survey: &Survey, kind: Axes) -> Result<Document> {
        self.fault.map_or(Ok(()), Err)?;
        let line_of = |index| list.points().nth(index).map_or(0, |row| row.line);
        let ([xs, ys], is_indexed) = (&survey.ticks, kind == Axes::Indices);
        let (across, up) = if is_indexed {
            let first = xs[0].min(ys[0]).min(1.0);
            (Axis::of_indices(xs, first)?, Axis::of_indices(ys, first)?)
        } else {
            (Axis::fit(xs, "x")?, Axis::fit(ys, "y")?)
        };
        let size = check_size(Size::new(up.len, across.len))?;
        for ((declared, axis), name) in list.declared.iter().zip([&across, &up]).zip(["x", "y"]) {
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
            (Raster::walled(size, cell_type)?, CellBits::none(size.cell_count())?);
        for (index, (pos, &cell)) in self.places.iter().map(cell_of).zip(&self.cells).enumerate() {
            // A list may give the date line as both 180 and -180.
            let is_date_line = || kind == Axes::Degrees && self.places[index][0].abs() == 180.0;
            let is_taken = taken.contains(pos.row * size.cols + pos.col);
            if is_taken && !(is_date_line() && raster.get(pos) == cell) {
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
        document.query.wrap = header::wrap(&list.declared);
        Ok(document)
    }
}
