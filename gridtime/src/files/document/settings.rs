//! A document's fields, and what they say of all but its cells.

use std::borrow::Cow;

use gridtime_nostd::{End, Engine, Pos, Wrap};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::value::RawValue;

use crate::error::Result;
use crate::grid::color_map::is_range;
use crate::grid::coordinate_system::Definition;
use crate::{
    Colors, CoordinateSystem, Document, Georeference, MapPoint, Named, Place, Quantity, RouteKind,
    Value,
};

/// The version that is written. Each earlier one has some of its fields.
pub(super) const VERSION: u64 = 3;

/// A cell's exact value. JSON has no infinite number, so those are strings.
#[derive(Clone, Copy)]
pub(super) struct Number(pub(super) Value);

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.to_i128() {
            Some(integer) => serializer.serialize_i128(integer),
            None if self.0.is_infinite() => serializer.collect_str(&self.0),
            None => serializer.serialize_f64(self.0.to_f64()),
        }
    }
}

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = <&RawValue>::deserialize(deserializer)?.get();
        text.trim_matches('"').parse().map(Self).map_err(de::Error::custom)
    }
}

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
    good_enough: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    clearance: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    step_time: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unit: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    georeference: Option<Placement>,
    #[serde(skip_serializing_if = "Option::is_none")]
    coordinate_system: Option<Definition>,
    #[serde(skip_serializing_if = "Option::is_none")]
    no_data: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    color_map: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    color_range: Option<(f64, f64)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    relief: Option<bool>,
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
#[serde(untagged, deny_unknown_fields)]
#[serde(
    expecting = "expected a georeference of left, bottom or top, cell_width and cell_height, or of a transform"
)]
enum Placement {
    Bottom { left: f64, bottom: f64, cell_width: f64, cell_height: f64 },
    Top { left: f64, top: f64, cell_width: f64, cell_height: f64 },
    Affine { transform: [f64; 6] },
}

impl Placement {
    fn of(place: Georeference, rows: usize) -> Self {
        if place.needs_top() || !place.is_north_up() {
            return Self::Affine { transform: place.transform() };
        }
        let MapPoint { x: left, y: bottom } = place.corner(Pos::new(rows, 0));
        let [cell_width, cell_height] = place.cell_size();
        Self::Bottom { left, bottom, cell_width, cell_height }
    }

    fn place(self, rows: usize) -> Result<Georeference> {
        match self {
            Self::Bottom { left: x, bottom: y, cell_width, cell_height } => {
                Georeference::new(MapPoint { x, y }, rows, cell_width, cell_height)
            }
            Self::Top { left, top, cell_width, cell_height } => {
                Georeference::from_transform([left, cell_width, 0.0, top, 0.0, -cell_height], rows)
            }
            Self::Affine { transform } => Georeference::from_transform(transform, rows),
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

impl Fields<'_> {
    pub(super) fn of(document: &Document) -> Self {
        let (question, Quantity { name, unit }) = (&document.query, document.quantity.clone());
        let number = |value: Option<Value>| value.filter(|value| !value.is_nan()).map(Number);
        Self {
            gridtime: VERSION,
            cell_type: Some(document.raster.cell_type().name().into()),
            start: Ends::of(&question.starts),
            goal: Ends::of(&question.goals),
            neighbors: Some(question.neighbors.name().into()),
            objective: Some(question.objective.name().into()),
            engine: Some(question.engine.name().into()),
            wrap: (question.wrap != Wrap::None).then(|| question.wrap.name().into()),
            route: (question.route != RouteKind::Shortest).then(|| question.route.name().into()),
            good_enough: number(question.good_enough),
            step_time: number(question.step_time),
            clearance: question.clearance.then_some(true),
            name: Some(name).filter(|name| !name.is_empty()),
            unit: Some(unit).filter(|unit| !unit.is_empty()),
            georeference: document
                .georeference
                .map(|place| Placement::of(place, document.raster.size().rows)),
            coordinate_system: document.coordinate_system.clone().map(|system| system.definition),
            no_data: document.no_data.map(|no_data| no_data.to_string()),
            color_map: document.colors.map.map(|map| map.name().into()),
            color_range: document.colors.range.filter(|&(low, high)| is_range(low, high)),
            relief: document.colors.relief,
            cells: None,
            walls: None,
        }
    }

    pub(super) fn applied_to(&self, mut document: Document) -> Result<Document> {
        let question = &mut document.query;
        (question.starts, question.goals) = (Ends::places(&self.start)?, Ends::places(&self.goal)?);
        question.starts = question.places(End::Start, document.raster.size()).into();
        question.neighbors = named(&self.neighbors)?.unwrap_or(question.neighbors);
        question.objective = named(&self.objective)?.unwrap_or(question.objective);
        question.engine = named(&self.engine)?.unwrap_or(question.engine);
        // Versions 1 and 2 had no other name for the race.
        if self.gridtime < 3 && question.engine == Engine::Contour {
            question.engine = Engine::Auto;
        }
        question.wrap = named(&self.wrap)?.unwrap_or_default();
        question.route = named(&self.route)?.unwrap_or_default();
        question.good_enough = self.good_enough.map(|number| number.0);
        question.step_time = self.step_time.map(|number| number.0);
        question.clearance = self.clearance.unwrap_or_default();
        document.quantity.name = self.name.clone().unwrap_or_default();
        document.quantity.unit = self.unit.clone().unwrap_or_default();
        let rows = document.raster.size().rows;
        document.georeference = self.georeference.map(|corner| corner.place(rows)).transpose()?;
        document.coordinate_system = self.coordinate_system.clone().map(CoordinateSystem::from);
        // Versions 1 and 2 gave a radius in the map's units, even where those are degrees.
        if let (Some(radius), Some(place)) = (document.query.radius(), document.georeference)
            && self.gridtime < 3
            && document.map_surface().turn().is_some()
        {
            let meters = document.ground().cell_size[1] / place.cell_size()[1];
            document.query.good_enough = Some((radius.to_f64() * meters).into());
        }
        document.no_data = self.no_data.as_deref().map(str::parse).transpose()?;
        let range = self.color_range.filter(|&(low, high)| is_range(low, high));
        document.colors = Colors { map: named(&self.color_map)?, range, relief: self.relief };
        Ok(document)
    }
}

pub(super) fn named<T: Named>(name: &Option<String>) -> Result<Option<T>> {
    name.as_deref().map(T::from_name).transpose()
}
