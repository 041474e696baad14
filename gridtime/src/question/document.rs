//! A grid with the question to ask of it.

use gridtime_nostd::{Engine, Pos, Query, Size};

use crate::grid::no_data::NoData;
use crate::{CoordinateSystem, Georeference, Raster};

/// A raster, the query to ask of it, and where it lies on a map.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Document {
    /// The unlock times and walls.
    pub raster: Raster,
    /// The ends, neighborhood, objective and engine.
    pub query: Query,
    /// The raster's place in map coordinates, if its file gave one.
    pub georeference: Option<Georeference>,
    /// What those coordinates mean, if its file said.
    pub coordinate_system: Option<CoordinateSystem>,
    /// What stood for a wall in its file, and will again in a GeoTIFF.
    pub(crate) no_data: Option<NoData>,
}

impl Document {
    /// A document that asks for the way from corner to corner, by the fastest engine.
    pub fn new(raster: Raster) -> Self {
        Self {
            raster,
            query: Query::new().with_engine(Engine::Contour),
            georeference: None,
            coordinate_system: None,
            no_data: None,
        }
    }

    /// This document with other cells, such as its arrival map: the same question and place.
    #[must_use]
    pub fn with_raster(&self, raster: Raster) -> Self {
        Self { raster, coordinate_system: self.coordinate_system.clone(), ..*self }
    }

    /// The goal, unless it was never set and so follows the bottom right corner.
    pub(crate) fn chosen_goal(&self) -> Option<Pos> {
        let goal = self.query.goal(Size::new(1, 1));
        (goal == self.query.goal(Size::new(2, 2))).then_some(goal)
    }
}
