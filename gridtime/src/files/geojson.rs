//! Writing points, lines and polygons of a grid as GeoJSON, a feature at a time.

use std::io::{self, Write};

use gridtime_nostd::{Pos, Size};
use serde::Serialize;
use serde_json::{Value as Json, json};

use super::antimeridian::Columns;
use super::outlines::Pieces;
use crate::error::Result;
use crate::{CoordinateSystem, Document, Georeference, MapPoint, Raster, Value, memory};

type Position = [f64; 2];

pub(super) struct FeatureWriter<'a> {
    output: &'a mut dyn Write,
    place: Georeference,
    /// For longitudes, their period. They are written within half of that from 0.
    turn: Option<f64>,
    count: usize,
}

impl<'a> FeatureWriter<'a> {
    /// The x and y of a bare grid count cells from its bottom left corner.
    pub(super) fn begin(document: &Document, output: &'a mut dyn Write) -> Result<Self> {
        let system = document.georeference.and(document.coordinate_system.as_ref());
        write!(output, "{{\"type\": \"FeatureCollection\", ")?;
        if let Some(name) = crs_name(system) {
            write!(output, "\"crs\": {}, ", json!({"type": "name", "properties": {"name": name}}))?;
        }
        write!(output, "\"features\": [")?;
        let place =
            document.georeference.unwrap_or(Georeference::bare(document.raster.size().rows));
        let turn = system.filter(|it| it.is_geographic()).and_then(|it| it.surface.turn());
        Ok(Self { output, place, turn, count: 0 })
    }

    pub(super) fn end(self) -> Result<()> {
        Ok(writeln!(self.output, "\n]}}")?)
    }

    /// How many turns a cell's center lies east of the range that is written.
    fn turns(&self, pos: Pos) -> f64 {
        let x = self.place.center(pos).x;
        self.turn.filter(|turn| x.abs() > turn / 2.0).map_or(0.0, |turn| (x / turn + 0.5).floor())
    }

    fn center(&self, pos: Pos) -> Position {
        let MapPoint { x, y } = self.place.center(pos);
        let Some(turn) = self.turn else { return [x, y] };
        [x - self.turns(pos) * turn, y.clamp(-turn / 4.0, turn / 4.0)]
    }

    pub(super) fn point(&mut self, properties: &impl Serialize, pos: Pos) -> Result<()> {
        self.feature(properties, "Point", self.center(pos))
    }

    /// A line through the cells' centers, cut wherever it would jump across the map.
    pub(super) fn line(&mut self, properties: &impl Serialize, cells: &[Pos]) -> Result<()> {
        let is_step = |&a: &Pos, &b: &Pos| {
            let is_across = match self.turn {
                Some(turn) => (self.center(a)[0] - self.center(b)[0]).abs() > turn / 2.0,
                None => false,
            };
            let is_seamless = self.turn.is_some() && self.turns(a) != self.turns(b);
            a.row.abs_diff(b.row) <= 1 && (a.col.abs_diff(b.col) <= 1 || is_seamless) && !is_across
        };
        // A line needs two points.
        let line = |cells: &[Pos]| {
            Vec::from_iter(
                cells.iter().cycle().take(cells.len().max(2)).map(|&pos| self.center(pos)),
            )
        };
        match &cells.chunk_by(is_step).map(line).collect::<Vec<_>>()[..] {
            [line] => self.feature(properties, "LineString", line),
            lines => self.feature(properties, "MultiLineString", lines),
        }
    }

    /// A feature for each region of a grid of numbers from 1, with the properties of its row.
    pub(super) fn regions<P: Serialize>(
        &mut self,
        grid: &Raster,
        properties: impl Fn(usize) -> P,
    ) -> Result<()> {
        let (place, size, numbers) = (self.place, grid.size(), grid.as_slice().unwrap_or_default());
        let Some(turn) = self.turn.filter(|_| place.is_axis_aligned()) else {
            let shift =
                self.turns(Pos::new(size.rows / 2, size.cols / 2)) * self.turn.unwrap_or(0.0);
            let corner = |corner| {
                let MapPoint { x, y } = place.corner(corner);
                [x - shift, y]
            };
            return self.polygons(
                &Pieces::new(size, numbers)?,
                corner,
                place.determinant(),
                properties,
            );
        };
        let Columns { sources, edges } = Columns::of(&place, size.cols, turn);
        let number =
            |Pos { row, col }| sources[col].map_or(0, |col| numbers[row * size.cols + col]);
        let size = Size::new(size.rows, sources.len());
        let rolled = memory::per_cell(size, number)?;
        let corner = |at: Pos| [edges[at.col], place.corner(at).y.clamp(-turn / 4.0, turn / 4.0)];
        self.polygons(&Pieces::new(size, &rolled)?, corner, place.steps()[1].y, properties)
    }

    /// Shells run counterclockwise on the map and holes clockwise, as the standard asks. The
    /// `determinant` of `corner` tells which way that is.
    fn polygons<P: Serialize>(
        &mut self,
        pieces: &Pieces,
        corner: impl Fn(Pos) -> Position,
        determinant: f64,
        properties: impl Fn(usize) -> P,
    ) -> Result<()> {
        let ring = |corners: &Vec<Pos>| {
            let closed = corners.iter().chain(corners.first());
            let mut ring = Vec::from_iter(closed.map(|&pos| corner(pos)));
            if determinant < 0.0 {
                ring.reverse();
            }
            ring
        };
        for (number, parts) in pieces.outlines()? {
            let polygons = parts.iter().map(|rings| Vec::from_iter(rings.iter().map(ring)));
            match (&Vec::from_iter(polygons)[..], &properties(number as usize - 1)) {
                ([polygon], properties) => self.feature(properties, "Polygon", polygon)?,
                (polygons, properties) => self.feature(properties, "MultiPolygon", polygons)?,
            }
        }
        Ok(())
    }

    /// Features are numbered from 1, which a GIS shows as their FID.
    fn feature(
        &mut self,
        properties: &impl Serialize,
        kind: &str,
        coordinates: impl Serialize,
    ) -> Result<()> {
        let separator = if self.count == 0 { "" } else { "," };
        self.count += 1;
        let output = &mut *self.output;
        write!(output, "{separator}\n{{\"type\": \"Feature\", \"id\": {}, ", self.count)?;
        write!(output, "\"properties\": ")?;
        serde_json::to_writer(&mut *output, properties).map_err(io::Error::from)?;
        write!(output, r#", "geometry": {{"type": "{kind}", "coordinates": "#)?;
        serde_json::to_writer(&mut *output, &coordinates).map_err(io::Error::from)?;
        Ok(write!(output, "}}}}")?)
    }
}

/// JSON has no infinite number, so that is a string.
pub(super) fn number(value: Value) -> Json {
    let text = value.to_string();
    text.parse().unwrap_or(Json::String(text))
}

/// The name for the `crs` member, which GDAL reads though the standard has dropped it. With none,
/// the coordinates are taken for longitude and latitude on WGS 84.
fn crs_name(system: Option<&CoordinateSystem>) -> Option<String> {
    let unknown = CoordinateSystem::local("unknown", None);
    let system = system.unwrap_or(&unknown);
    match system.epsg() {
        Some(4326) => None,
        Some(code) => Some(format!("urn:ogc:def:crs:EPSG::{code}")),
        None => Some(system.nearest_wkt().into()),
    }
}
