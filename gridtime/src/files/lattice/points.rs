//! Collecting points, and putting each in its cell.

use gridtime_nostd::Size;

use super::axis::Axis;
use super::header::Header;
use super::survey::Survey;
use crate::error::{Error, Result, counted};
use crate::files::table::notation::Notation;
use crate::files::table::rows::Row;
use crate::files::text::unexpected;
use crate::grid::limits::{check_size, too_large};
use crate::grid::raster::Builder;
use crate::{Document, Georeference, MAX_CELLS, MapPoint, Value};

#[derive(Default)]
pub(super) struct Points {
    pub(super) places: Vec<[f64; 2]>,
    cells: Vec<Option<Value>>,
}

impl Points {
    pub(super) fn push(
        &mut self,
        row: &Row,
        columns: [usize; 3],
        width: usize,
        notation: Notation,
    ) -> Result<()> {
        let (mut fields, count) = (row.fields(), row.count);
        let fields: [_; 4] = std::array::from_fn(|_| fields.next().unwrap_or_default());
        if count != width || count <= columns[2] {
            let expected = counted(width.max(columns[2] + 1), "field");
            return Err(Error::malformed(format_args!(
                "expected {expected} for a point of the lattice, found {count}"
            )));
        }
        if self.cells.len() == MAX_CELLS {
            return Err(too_large("the lattice"));
        }
        let [x, y, value] = columns.map(|column| match fields.get(column) {
            Some(&field) => field,
            None => row.fields().nth(column).unwrap_or_default(),
        });
        let coordinate = |field| {
            let number =
                notation.parse(field)?.map(Value::to_f64).filter(|number| number.is_finite());
            number.ok_or_else(|| unexpected("a coordinate", field))
        };
        let (place, cell) = ([coordinate(x)?, coordinate(y)?], notation.parse(value)?);
        self.places.push(place);
        self.cells.push(cell);
        Ok(())
    }
}

/// Puts each point in its cell. `line_of` gives a point's line.
pub(super) fn place(
    points: &Points,
    survey: &Survey,
    header: &Header,
    is_indexed: bool,
    line_of: impl Fn(usize) -> usize,
) -> Result<Document> {
    let [xs, ys] = &survey.ticks;
    let (across, up) = if is_indexed {
        let first = xs[0].min(ys[0]).min(1.0);
        (Axis::of_indices(xs, first)?, Axis::of_indices(ys, first)?)
    } else {
        (Axis::fit(xs, "x")?, Axis::fit(ys, "y")?)
    };
    let size = check_size(Size::new(up.len, across.len))?;
    for ((declared, axis), name) in header.axes.iter().zip([&across, &up]).zip(["x", "y"]) {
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
        (row * size.cols + across.index_of(x)) as u32
    };
    let mut order: Vec<(u32, u32)> = points.places.iter().map(cell_of).zip(0..).collect();
    order.sort_unstable();
    let repeats = order.windows(2).filter(|pair| pair[0].0 == pair[1].0);
    if let Some((again, first)) = repeats.map(|pair| (pair[1].1 as usize, pair[0].1 as usize)).min()
    {
        let message = format!("this point of the lattice repeats that on line {}", line_of(first));
        return Err(Error::malformed(message).at_line(line_of(again)));
    }
    let (mut cells, mut order) = (Builder::narrowest(), order.into_iter().peekable());
    for cell in 0..size.cell_count() as u32 {
        let point = order.next_if(|&(place, _)| place == cell);
        cells.push(point.and_then(|(_, index)| points.cells[index as usize]))?;
    }
    let mut document = Document::new(cells.finish(size)?);
    if !is_indexed {
        let corner = MapPoint { x: across.first - across.step / 2.0, y: up.first - up.step / 2.0 };
        document.georeference = Some(Georeference::new(corner, size.rows, across.step, up.step)?);
    }
    document.query.wrap = header.wrap();
    Ok(document)
}
