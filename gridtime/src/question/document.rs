//! A grid with the question to ask of it.

use gridtime_nostd::{Engine, Pos, Query, Size};

use crate::{Georeference, Raster};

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
}

impl Document {
    /// A document that asks for the way from corner to corner, by the fastest engine.
    pub fn new(raster: Raster) -> Self {
        Self { raster, query: Query::new().with_engine(Engine::Contour), georeference: None }
    }

    /// The goal, unless it was never set and so follows the bottom right corner.
    pub(crate) fn chosen_goal(&self) -> Option<Pos> {
        let goal = self.query.goal(Size::new(1, 1));
        (goal == self.query.goal(Size::new(2, 2))).then_some(goal)
    }
}
