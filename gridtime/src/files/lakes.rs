//! The tables of basins and of minima, as CSV or as GeoJSON.

use std::io::Write;
use std::path::Path;

use gridtime_nostd::Pos;
use serde::{Serialize, Serializer};

use super::atomic;
use super::geojson::{FeatureWriter, number};
use crate::error::Result;
use crate::{Basins, Document, Georeference, Minima, RouteFormat, Value, workers};

/// The rows that a core spells out at a time.
const ROWS: usize = 2048;

/// Writes a header and a row for each basin. On a georeferenced grid, the rows end in the map
/// coordinates of the bottom and of the spill.
pub fn write_basins(document: &Document, basins: &Basins, output: impl Write) -> Result<()> {
    atomic::buffered(output, |output| write_csv(document, basins, output))
}

/// [`write_basins`] to a file, or a polygon for each if its name ends in `.geojson`. The write is
/// atomic.
pub fn save_basins(document: &Document, basins: &Basins, path: impl AsRef<Path>) -> Result<()> {
    save(document, basins, path.as_ref())
}

/// Writes a header and a row for each minimum. On a georeferenced grid, the rows end in the map
/// coordinates of the minimum and of its pass.
pub fn write_minima(document: &Document, minima: &Minima, output: impl Write) -> Result<()> {
    atomic::buffered(output, |output| write_csv(document, minima, output))
}

/// [`write_minima`] to a file, or a point for each if its name ends in `.geojson`. The write is
/// atomic.
pub fn save_minima(document: &Document, minima: &Minima, path: impl AsRef<Path>) -> Result<()> {
    save(document, minima, path.as_ref())
}

/// A field of a row, or `None` for an empty one.
type Field = Option<Value>;

trait Table: Sync {
    const COLUMNS: &[&str];
    /// What a georeferenced grid adds: x and y of two cells.
    const MAP_COLUMNS: [&str; 4];

    fn len(&self) -> usize;

    /// Gives out the fields of a row, and returns those two cells.
    fn own_fields(&self, row: usize, add: &mut impl FnMut(Field)) -> Option<[Option<Pos>; 2]>;

    /// Writes a feature for each row.
    fn features(&self, document: &Document, writer: &mut FeatureWriter) -> Result<()>;

    fn columns(document: &Document) -> Vec<&'static str> {
        let on_map = if document.georeference.is_some() { &Self::MAP_COLUMNS[..] } else { &[] };
        [Self::COLUMNS, on_map].concat()
    }

    fn properties(&self, row: usize, document: &Document) -> Properties {
        let mut fields = Vec::new();
        self.fields(row, document.georeference, |field| fields.push(field));
        Properties(Self::columns(document), fields)
    }

    #[inline]
    fn fields(&self, row: usize, place: Option<Georeference>, mut add: impl FnMut(Field)) {
        let Some((cells, place)) = self.own_fields(row, &mut add).zip(place) else { return };
        for point in cells.map(|cell| Some(place.center(cell?))) {
            add(point.map(|point| point.x.into()));
            add(point.map(|point| point.y.into()));
        }
    }
}

/// The columns and a row's fields, which keep their order in JSON.
struct Properties(Vec<&'static str>, Vec<Field>);

impl Serialize for Properties {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().zip(self.1.iter().map(|field| field.map(number))))
    }
}

fn count(count: usize) -> Value {
    (count as u64).into()
}

impl Table for Basins {
    const COLUMNS: &[&str] =
        &["row", "col", "time", "depth", "cells", "area", "volume", "spill_row", "spill_col"];
    const MAP_COLUMNS: [&str; 4] = ["x", "y", "spill_x", "spill_y"];

    fn len(&self) -> usize {
        self.len()
    }

    fn own_fields(&self, row: usize, add: &mut impl FnMut(Field)) -> Option<[Option<Pos>; 2]> {
        let basin = self.get(row)?;
        let (bottom, spill) = (basin.bottom, basin.spill);
        let place = [count(bottom.row), count(bottom.col), basin.time, basin.depth];
        let size = [count(basin.cells), basin.area.into(), basin.volume.into()];
        let fields = place.into_iter().chain(size).chain([spill.row, spill.col].map(count));
        fields.map(Some).for_each(add);
        Some([Some(bottom), Some(spill)])
    }

    fn features(&self, document: &Document, writer: &mut FeatureWriter) -> Result<()> {
        writer.regions(&self.numbers()?, |row| self.properties(row, document))
    }
}

impl Table for Minima {
    const COLUMNS: &[&str] = &[
        "id", "row", "col", "value", "time", "rise", "pass_row", "pass_col", "parent", "cells",
        "area", "volume",
    ];
    const MAP_COLUMNS: [&str; 4] = ["x", "y", "pass_x", "pass_y"];

    fn len(&self) -> usize {
        self.len()
    }

    fn own_fields(&self, row: usize, add: &mut impl FnMut(Field)) -> Option<[Option<Pos>; 2]> {
        let minimum = self.get(row)?;
        let own = [count(row + 1), count(minimum.pos.row), count(minimum.pos.col), minimum.value];
        let of_lake = minimum.lake.map(|lake| {
            [
                Some(lake.time),
                Some(lake.rise),
                Some(count(lake.pass.row)),
                Some(count(lake.pass.col)),
                lake.parent.map(|row| count(row + 1)),
                Some(count(lake.cells)),
                Some(lake.area.into()),
                Some(lake.volume.into()),
            ]
        });
        own.into_iter().map(Some).chain(of_lake.unwrap_or_default()).for_each(add);
        Some([Some(minimum.pos), minimum.lake.map(|lake| lake.pass)])
    }

    fn features(&self, document: &Document, writer: &mut FeatureWriter) -> Result<()> {
        let mut rows = self.iter().enumerate();
        rows.try_for_each(|(row, it)| writer.point(&self.properties(row, document), it.pos))
    }
}

fn save(document: &Document, table: &impl Table, path: &Path) -> Result<()> {
    atomic::write_file(path, |output| match RouteFormat::of_path(path) {
        Ok(RouteFormat::GeoJson) => {
            let mut writer = FeatureWriter::begin(document, output)?;
            table.features(document, &mut writer)?;
            writer.end()
        }
        _ => write_csv(document, table, output),
    })
}

fn write_csv<T: Table>(document: &Document, table: &T, output: &mut dyn Write) -> Result<()> {
    writeln!(output, "{}", T::columns(document).join(","))?;
    let spell = |first: usize| {
        let mut text = Vec::with_capacity(128 * ROWS);
        for row in first..table.len().min(first + ROWS) {
            table.fields(row, document.georeference, |field| add_field(&mut text, field));
            text.pop();
            text.push(b'\n');
        }
        text
    };
    workers::in_order((0..table.len()).step_by(ROWS), spell, |text| Ok(output.write_all(&text)?))
}

/// `Display` would take longer than finding the minima.
#[inline]
fn add_field(text: &mut Vec<u8>, field: Field) {
    let mut add = |digits: &str| text.extend_from_slice(digits.as_bytes());
    match field.map(|value| (value.to_i128(), value)) {
        Some((Some(whole @ 0..), _)) => add(itoa::Buffer::new().format(whole as u64)),
        Some((Some(whole), _)) => add(itoa::Buffer::new().format(whole as i64)),
        Some((None, value)) => add(zmij::Buffer::new().format(value.to_f64())),
        None => {}
    }
    text.push(b',');
}
