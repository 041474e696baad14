//! gridtime's own document: versioned JSON that drops nothing.

use std::borrow::Cow;
use std::io::Write;

use gridtime_nostd::{Pos, Query, Size};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::list;
use super::text::{Text, write_joined};
use crate::error::{Error, Result, quoted};
use crate::grid::raster::Builder;
use crate::progress::Progress;
use crate::{CellType, Document, Georeference, MapPoint, Named, Raster};

const VERSION: u64 = 1;

#[derive(Deserialize)]
struct Version {
    gridtime: u64,
}

/// A misspelled field is refused, since ignoring it would answer another question.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Fields<'a> {
    #[serde(rename = "gridtime")]
    _version: u64,
    cell_type: Option<String>,
    start: Option<[usize; 2]>,
    goal: Option<[usize; 2]>,
    neighbors: Option<String>,
    objective: Option<String>,
    engine: Option<String>,
    georeference: Option<Place>,
    #[serde(borrow)]
    cells: &'a RawValue,
    #[serde(borrow)]
    walls: Option<Vec<Cow<'a, str>>>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Place {
    left: f64,
    bottom: f64,
    cell_width: f64,
    cell_height: f64,
}

pub(super) fn is_document(text: &str) -> bool {
    text.trim_start().starts_with('{') && text.contains("\"gridtime\"")
}

pub(super) fn read(text: &Text, progress: &mut Progress) -> Result<Document> {
    let Version { gridtime: version } = serde_json::from_str(text).map_err(Error::malformed)?;
    if version != VERSION {
        return Err(Error::malformed(format_args!(
            "this document has version {version}, and this gridtime reads up to version {VERSION}; update gridtime"
        )));
    }
    let fields: Fields = serde_json::from_str(text).map_err(Error::malformed)?;
    let mut document = Document::new(read_raster(text, &fields, progress)?);
    document.query = read_query(&fields, document.query)?;
    if let Some(Place { left: x, bottom: y, cell_width, cell_height }) = fields.georeference {
        let rows = document.raster.size().rows;
        document.georeference =
            Some(Georeference::new(MapPoint { x, y }, rows, cell_width, cell_height)?);
    }
    Ok(document)
}

fn read_raster(text: &Text, fields: &Fields, progress: &mut Progress) -> Result<Raster> {
    let cell_type: Option<CellType> = named(&fields.cell_type)?;
    let builder = cell_type.map_or_else(Builder::narrowest, Builder::of);
    let (mut raster, _) = list::read_rows(text, fields.cells.get(), builder, progress)?;
    if let Some(cell_type) = cell_type.filter(|&declared| declared != raster.cell_type()) {
        raster = raster.converted(cell_type)?;
    }
    let size = raster.size();
    if let Some(walls) = &fields.walls {
        let is_row = |row: &Cow<str>| {
            row.len() == size.cols && row.bytes().all(|mark| b".#".contains(&mark))
        };
        if walls.len() != size.rows || !walls.iter().all(is_row) {
            return Err(Error::malformed(format_args!(
                "expected {} to be {} strings of {} characters, each . or #",
                quoted("walls"),
                size.rows,
                size.cols
            )));
        }
        for (row, marks) in walls.iter().enumerate() {
            marks
                .match_indices('#')
                .try_for_each(|(col, _)| raster.set_wall(Pos::new(row, col), true))?;
        }
    }
    Ok(raster)
}

fn read_query(fields: &Fields, usual: Query) -> Result<Query> {
    let pos = |[row, col]: [usize; 2]| Pos::new(row, col);
    let query = usual
        .with_start(fields.start.map_or(usual.start(), pos))
        .with_neighbors(named(&fields.neighbors)?.unwrap_or(usual.neighbors()))
        .with_objective(named(&fields.objective)?.unwrap_or(usual.objective()))
        .with_engine(named(&fields.engine)?.unwrap_or(usual.engine()));
    Ok(fields.goal.map_or(query, |goal| query.with_goal(pos(goal))))
}

fn named<T: Named>(name: &Option<String>) -> Result<Option<T>> {
    name.as_deref().map(T::from_name).transpose()
}

pub(super) fn write(
    document: &Document,
    output: &mut dyn Write,
    progress: &mut Progress,
) -> Result<()> {
    let Document { raster, query, georeference, .. } = document;
    let Size { rows, cols } = raster.size();
    let pair = |Pos { row, col }| format!("[{row}, {col}]");
    writeln!(output, "{{\n  \"gridtime\": {VERSION},")?;
    writeln!(output, "  \"cell_type\": \"{}\",", raster.cell_type())?;
    writeln!(output, "  \"start\": {},", pair(query.start()))?;
    writeln!(output, "  \"goal\": {},", document.chosen_goal().map_or("null".into(), pair))?;
    writeln!(output, "  \"neighbors\": \"{}\",", query.neighbors().name())?;
    writeln!(output, "  \"objective\": \"{}\",", query.objective().name())?;
    writeln!(output, "  \"engine\": \"{}\",", query.engine().name())?;
    if let Some(place @ Georeference { cell_width, cell_height, .. }) = *georeference {
        let MapPoint { x: left, y: bottom } = place.bottom_left(rows);
        let place = serde_json::to_string(&Place { left, bottom, cell_width, cell_height });
        writeln!(output, "  \"georeference\": {},", place.map_err(Error::malformed)?)?;
    }
    let cells_of = |row| (0..cols).map(move |col| Pos::new(row, col));
    write!(output, "  \"cells\": [\n    [")?;
    write_joined(output, 0..rows, "],\n    [", |output, row| {
        progress.report_count(row, rows)?;
        let values = cells_of(row).filter_map(|pos| raster.beneath(pos));
        write_joined(output, values, ",", |output, value| {
            // JSON has no infinite number.
            let quote = if value.is_infinite() { "\"" } else { "" };
            Ok(write!(output, "{quote}{value}{quote}")?)
        })
    })?;
    write!(output, "]\n  ]")?;
    if raster.wall_count() > 0 {
        write!(output, ",\n  \"walls\": [\n    ")?;
        write_joined(output, 0..rows, ",\n    ", |output, row| {
            let marks: String =
                cells_of(row).map(|pos| if raster.is_wall(pos) { '#' } else { '.' }).collect();
            Ok(write!(output, "\"{marks}\"")?)
        })?;
        write!(output, "\n  ]")?;
    }
    Ok(writeln!(output, "\n}}")?)
}
