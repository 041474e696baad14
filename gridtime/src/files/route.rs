//! A route as a file of its own, for a spreadsheet or a GIS.

use std::fmt::{self, Display};
use std::io::Write;
use std::path::Path;

use serde_json::json;

use super::atomic;
use super::geojson::{FeatureWriter, number};
use crate::error::{Error, ErrorKind, Result};
use crate::{Answer, Document, MapPoint};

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

/// Writes the answer to a document in the [`RouteFormat`] that the path's extension names. The write
/// is atomic.
pub fn save_route(document: &Document, answer: &Answer, path: impl AsRef<Path>) -> Result<()> {
    let format = RouteFormat::of_path(&path)?;
    atomic::write_file(path.as_ref(), |output| match format {
        RouteFormat::Csv => write_csv(document, answer, output),
        RouteFormat::GeoJson => write_geojson(document, answer, output),
    })
}

fn write_csv(document: &Document, answer: &Answer, output: &mut dyn Write) -> Result<()> {
    let place = if document.georeference.is_some() { ",x,y" } else { "" };
    let arrival = if answer.arrivals().is_empty() { "" } else { ",arrival" };
    writeln!(output, "step,row,col,time{place}{arrival}")?;
    for (step, (&pos, time)) in answer.route().iter().zip(answer.profile()).enumerate() {
        write!(output, "{step},{},{},{time}", pos.row, pos.col)?;
        if let Some(MapPoint { x, y }) = document.georeference.map(|place| place.center(pos)) {
            write!(output, ",{x},{y}")?;
        }
        answer.arrivals().get(step).iter().try_for_each(|time| write!(output, ",{time}"))?;
        writeln!(output)?;
    }
    Ok(())
}

fn write_geojson(document: &Document, answer: &Answer, output: &mut dyn Write) -> Result<()> {
    let (time, bottleneck) = (number(answer.time()), answer.bottleneck());
    let steps = answer.route().len() - 1;
    let mut route =
        json!({"name": "route", "time": time, "rise": number(answer.rise()), "steps": steps});
    let mut pass =
        json!({"name": "bottleneck", "time": time, "row": bottleneck.row, "col": bottleneck.col});
    let unit = document.quantity.unit.as_str();
    if !unit.is_empty() && !document.query.clearance {
        (route["unit"], pass["unit"]) = (unit.into(), unit.into());
    }
    let mut features = FeatureWriter::begin(document, output)?;
    features.line(&route, answer.route())?;
    features.point(&pass, bottleneck)?;
    features.end()
}
