//! A route as a file of its own, for a spreadsheet or a GIS.

use std::fmt::{self, Display};
use std::io::Write;
use std::path::Path;

use gridtime_nostd::Pos;
use serde_json::{Value as Json, json};

use super::atomic;
use crate::error::{Error, ErrorKind, Result};
use crate::{Answer, Document, MapPoint, Value};

/// What GeoJSON's coordinates are in unless it says otherwise: longitude and latitude on WGS 84.
const GEOJSON_EPSG: u32 = 4326;

/// A format that [`save_route`] writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RouteFormat {
    /// A row for each cell: `step`, `row`, `col`, `time`, and `x` and `y` if they are known.
    Csv,
    /// The route as a line through the cells' centers, and the bottleneck as a point.
    GeoJson,
}

impl RouteFormat {
    /// Every format.
    pub const ALL: &[Self] = &[Self::Csv, Self::GeoJson];

    /// The format that a path's extension names, in either case.
    pub fn of_path(path: impl AsRef<Path>) -> Result<Self> {
        let (path, mut formats) = (path.as_ref(), Self::ALL.iter().copied());
        let extension = path.extension().unwrap_or_default();
        formats.find(|format| extension.eq_ignore_ascii_case(format.extension())).ok_or_else(|| {
            Error::new(ErrorKind::UnknownFormat, "a route's name must end in .csv or .geojson")
                .in_file(path)
        })
    }

    /// The extension that names this format, with no dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Csv => "csv",
            Self::GeoJson => "geojson",
        }
    }
}

impl Display for RouteFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Csv => "CSV",
            Self::GeoJson => "GeoJSON",
        })
    }
}

/// Writes the answer to a document in the [`RouteFormat`] that the path's extension names, and gives
/// notes on what the file leaves out. Show these to the user. The write is atomic.
pub fn save_route(
    document: &Document,
    answer: &Answer,
    path: impl AsRef<Path>,
) -> Result<Vec<String>> {
    let (format, mut note) = (RouteFormat::of_path(&path)?, None);
    atomic::write_file(path.as_ref(), |output| {
        note = match format {
            RouteFormat::Csv => write_csv(document, answer, output)?,
            RouteFormat::GeoJson => write_geojson(document, answer, output)?,
        };
        Ok(())
    })?;
    Ok(note.into_iter().collect())
}

fn write_csv(
    document: &Document,
    answer: &Answer,
    output: &mut dyn Write,
) -> Result<Option<String>> {
    writeln!(
        output,
        "step,row,col,time{}",
        if document.georeference.is_some() { ",x,y" } else { "" }
    )?;
    for (step, (&pos, time)) in answer.route().iter().zip(answer.profile()).enumerate() {
        write!(output, "{step},{},{},{time}", pos.row, pos.col)?;
        if let Some(MapPoint { x, y }) = document.georeference.map(|place| place.center(pos)) {
            write!(output, ",{x},{y}")?;
        }
        writeln!(output)?;
    }
    let system = document.coordinate_system.as_ref();
    Ok(system.map(|system| {
        format!("x and y are in the grid's coordinate system ({system}), which a CSV cannot name")
    }))
}

fn write_geojson(
    document: &Document,
    answer: &Answer,
    output: &mut dyn Write,
) -> Result<Option<String>> {
    let center = |pos: Pos| match document.georeference.map(|place| place.center(pos)) {
        Some(MapPoint { x, y }) => [x, y],
        None => [pos.col as f64 + 0.5, (document.raster.size().rows - pos.row) as f64 - 0.5],
    };
    // A step over the edge ends a line, and a line needs two points.
    let stretches =
        answer.route().chunk_by(|a, b| a.row.abs_diff(b.row) <= 1 && a.col.abs_diff(b.col) <= 1);
    let lines: Vec<Vec<_>> = stretches
        .map(|cells| cells.iter().cycle().take(cells.len().max(2)).copied().map(center).collect())
        .collect();

    let (crs, note) = crs(document);
    write!(output, "{{\"type\": \"FeatureCollection\", ")?;
    if let Some(name) = crs {
        write!(output, "\"crs\": {}, ", json!({"type": "name", "properties": {"name": name}}))?;
    }
    let (time, bottleneck) = (number(answer.time()), answer.bottleneck());
    let route = json!({"name": "route", "time": time, "rise": number(answer.rise()), "steps": answer.route().len() - 1});
    writeln!(output, "\"features\": [")?;
    match &lines[..] {
        [line] => write_feature(output, &route, "LineString", line)?,
        lines => write_feature(output, &route, "MultiLineString", lines)?,
    }
    writeln!(output, ",")?;
    let pass =
        json!({"name": "bottleneck", "time": time, "row": bottleneck.row, "col": bottleneck.col});
    write_feature(output, &pass, "Point", center(bottleneck))?;
    writeln!(output, "\n]}}")?;
    Ok(note)
}

fn write_feature(
    output: &mut dyn Write,
    properties: &Json,
    kind: &str,
    coordinates: impl serde::Serialize,
) -> Result<()> {
    write!(
        output,
        r#"{{"type": "Feature", "properties": {properties}, "geometry": {{"type": "{kind}", "coordinates": "#
    )?;
    serde_json::to_writer(&mut *output, &coordinates).map_err(std::io::Error::from)?;
    Ok(write!(output, "}}}}")?)
}

/// JSON has no infinite number, so that is a string.
fn number(value: Value) -> Json {
    let text = value.to_string();
    text.parse().unwrap_or(Json::String(text))
}

/// The name for the `crs` member, which GDAL reads though the standard has dropped it, or a note.
fn crs(document: &Document) -> (Option<String>, Option<String>) {
    const WARNING: &str =
        "a GIS will take them for longitude and latitude until it is told otherwise";
    let doubt = match (document.georeference, &document.coordinate_system) {
        (None, _) => {
            "the grid has no place on a map, so x and y count cells from its bottom left corner"
                .into()
        }
        (_, None) => "the grid has no coordinate system for its x and y".into(),
        (_, Some(system)) => match (system.epsg(), system.wkt()) {
            (Some(GEOJSON_EPSG), _) => return (None, None),
            (Some(code), _) => return (Some(format!("urn:ogc:def:crs:EPSG::{code}")), None),
            (_, Some(wkt)) => return (Some(wkt.into()), None),
            _ => format!(
                "the coordinate system of x and y ({system}) has no code by which to name it"
            ),
        },
    };
    (None, Some(format!("{doubt}; {WARNING}")))
}
