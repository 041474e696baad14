//! A document's fields, and what they say of all but its cells.

use std::borrow::Cow;

use gridtime_nostd::{End, Pos, Wrap};
use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};

use super::Number;
use crate::error::{Error, Result};
use crate::grid::coordinate_system::Definition;
use crate::{
    CoordinateSystem, Document, Georeference, MapPoint, Named, Place, Quantity, RouteKind,
};

/// A misspelled field is refused, since ignoring it would answer another question.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Fields<'a> {
    gridtime: u64,
    pub(super) cell_type: Option<String>,
    start: Option<Ends>,
    goal: Option<Ends>,
    neighbors: Option<String>,
    objective: Option<String>,
    engine: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    wrap: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    route: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    good_enough: Option<Box<RawValue>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    clearance: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unit: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    georeference: Option<Corner>,
    #[serde(skip_serializing_if = "Option::is_none")]
    coordinate_system: Option<Definition>,
    #[serde(skip_serializing_if = "Option::is_none")]
    no_data: Option<String>,
    #[serde(borrow, skip_serializing)]
    pub(super) cells: Option<&'a RawValue>,
    #[serde(borrow, skip_serializing)]
    pub(super) walls: Option<Vec<Cow<'a, str>>>,
}

#[derive(Deserialize, Serialize)]
#[serde(untagged, expecting = "expected [row, col], or a list of ends such as [\"3,7\", \"edge\"]")]
enum Ends {
    Cell([usize; 2]),
    Places(Vec<String>),
}

#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Corner {
    left: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    bottom: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    top: Option<f64>,
    cell_width: f64,
    cell_height: f64,
}

impl Corner {
    fn of(place: Georeference, rows: usize) -> Self {
        let MapPoint { x: left, y: bottom } = place.bottom_left(rows);
        let top = place.needs_top().then(|| place.top_left().y);
        let Georeference { cell_width, cell_height, .. } = place;
        Self { left, bottom: top.is_none().then_some(bottom), top, cell_width, cell_height }
    }

    fn place(self, rows: usize) -> Result<Georeference> {
        let Self { left: x, bottom, top, cell_width, cell_height } = self;
        match (bottom, top) {
            (Some(y), None) => Georeference::new(MapPoint { x, y }, rows, cell_width, cell_height),
            (None, Some(y)) => {
                Georeference::from_top_left(MapPoint { x, y }, rows, cell_width, cell_height)
            }
            _ => {
                Err(Error::malformed("expected the georeference to have either `bottom` or `top`"))
            }
        }
    }
}

impl Ends {
    fn of(places: &[Place]) -> Option<Self> {
        match *places {
            [] => None,
            [Place::Cell(Pos { row, col })] => Some(Self::Cell([row, col])),
            _ => Some(Self::Places(places.iter().map(Place::to_string).collect())),
        }
    }

    fn places(ends: &Option<Self>) -> Result<Vec<Place>> {
        match ends {
            None => Ok(Vec::new()),
            Some(Self::Cell([row, col])) => Ok(vec![Place::Cell(Pos::new(*row, *col))]),
            Some(Self::Places(places)) => places.iter().map(|place| place.parse()).collect(),
        }
    }
}

/// The first version that holds all of a document, so that older programs open what they can.
fn version_for(document: &Document) -> u64 {
    let question = &document.query;
    let is_one_cell = |places: &[Place]| matches!(places, [] | [Place::Cell(_)]);
    let fits_first = is_one_cell(&question.starts)
        && is_one_cell(&question.goals)
        && (question.wrap, question.route) == (Wrap::None, RouteKind::Shortest)
        && (question.good_enough, question.clearance) == (None, false)
        && document.quantity == Quantity::default()
        && document.coordinate_system.is_none()
        && document.no_data.unusual().is_none()
        && !document.georeference.is_some_and(|place| place.needs_top());
    if fits_first { 1 } else { 2 }
}

impl Fields<'_> {
    pub(super) fn of(document: &Document) -> Result<Self> {
        let (question, Quantity { name, unit }) = (&document.query, document.quantity.clone());
        let good_enough = question
            .good_enough
            .filter(|time| !time.is_nan())
            .map(|time| to_raw_value(&Number(time)));
        let version = version_for(document);
        Ok(Self {
            gridtime: version,
            cell_type: Some(document.raster.cell_type().name().into()),
            start: Ends::of(&question.starts),
            goal: Ends::of(&question.goals),
            neighbors: Some(question.neighbors.name().into()),
            objective: Some(question.objective.name().into()),
            engine: Some(question.engine.name().into()),
            wrap: (question.wrap != Wrap::None).then(|| question.wrap.name().into()),
            route: (question.route != RouteKind::Shortest).then(|| question.route.name().into()),
            good_enough: good_enough.transpose().map_err(Error::malformed)?,
            clearance: question.clearance.then_some(true),
            name: Some(name).filter(|name| !name.is_empty()),
            unit: Some(unit).filter(|unit| !unit.is_empty()),
            georeference: document
                .georeference
                .map(|place| Corner::of(place, document.raster.size().rows)),
            coordinate_system: document.coordinate_system.clone().map(|system| system.0),
            no_data: document.no_data.0.filter(|_| version > 1).map(|no_data| no_data.to_string()),
            cells: None,
            walls: None,
        })
    }

    pub(super) fn applied_to(&self, mut document: Document) -> Result<Document> {
        let question = &mut document.query;
        (question.starts, question.goals) = (Ends::places(&self.start)?, Ends::places(&self.goal)?);
        question.starts = question.places(End::Start, document.raster.size()).into();
        question.neighbors = named(&self.neighbors)?.unwrap_or(question.neighbors);
        question.objective = named(&self.objective)?.unwrap_or(question.objective);
        question.engine = named(&self.engine)?.unwrap_or(question.engine);
        question.wrap = named(&self.wrap)?.unwrap_or_default();
        question.route = named(&self.route)?.unwrap_or_default();
        question.good_enough = self
            .good_enough
            .as_ref()
            .map(|time| time.get().trim_matches('"').parse())
            .transpose()?;
        question.clearance = self.clearance.unwrap_or_default();
        document.quantity.name = self.name.clone().unwrap_or_default();
        document.quantity.unit = self.unit.clone().unwrap_or_default();
        let rows = document.raster.size().rows;
        document.georeference = self.georeference.map(|corner| corner.place(rows)).transpose()?;
        document.coordinate_system = self.coordinate_system.clone().map(CoordinateSystem);
        document.no_data.0 = self.no_data.as_deref().map(str::parse).transpose()?;
        match version_for(&document) {
            needed if needed > self.gridtime => Err(Error::malformed(format_args!(
                "this document says that it has version {}, but holds fields of version {needed}",
                self.gridtime
            ))),
            _ => Ok(document),
        }
    }
}

pub(super) fn named<T: Named>(name: &Option<String>) -> Result<Option<T>> {
    name.as_deref().map(T::from_name).transpose()
}
