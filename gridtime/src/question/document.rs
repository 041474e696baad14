//! A grid with the question to ask of it.

use std::borrow::Cow;

use gridtime_nostd::{End, Engine, Pos, Query, Wrap};

use super::problem::Problem;
use crate::error::Result;
use crate::grid::no_data::Declared;
use crate::{CoordinateSystem, Georeference, Place, Question, Raster, RouteKind, Value};

/// A raster, the question to ask of it, and where it lies on a map.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Document {
    /// The unlock times and walls.
    pub raster: Raster,
    /// The first start and goal, neighborhood, objective and engine: the part of the
    /// [`question`](Self::question) that a `Query` can hold.
    pub query: Query,
    /// The raster's place in map coordinates, if its file gave one.
    pub georeference: Option<Georeference>,
    /// What those coordinates mean, if its file said.
    pub coordinate_system: Option<CoordinateSystem>,
    /// What the cells' values are.
    pub quantity: Quantity,
    /// What stood for a wall in its file, and will again in a GeoTIFF.
    pub(crate) no_data: Declared,
    beyond_query: BeyondQuery,
}

/// A name and a unit for the cells' values, such as "height" and "m". Either may be empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Quantity {
    /// Shown in place of "time".
    pub name: String,
    /// Shown after each value.
    pub unit: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct BeyondQuery {
    starts: OtherEnds,
    goals: OtherEnds,
    wrap: Wrap,
    route: RouteKind,
    good_enough: Option<Value>,
    clearance: bool,
}

/// The ends of one side that are not in the query.
#[derive(Clone, Debug, Default, PartialEq)]
struct OtherEnds {
    places: Vec<Place>,
    /// The first of them is no cell, so the query's end is left at its corner and does not count.
    is_all: bool,
}

impl OtherEnds {
    fn split(mut places: Vec<Place>) -> (Option<Pos>, Self) {
        match places.first() {
            Some(&Place::Cell(first)) => {
                (Some(first), Self { places: places.split_off(1), is_all: false })
            }
            first => (None, Self { is_all: first.is_some(), places }),
        }
    }

    /// An end that has been set in the query since takes the place of the first.
    fn join(&self, in_query: Vec<Place>, is_at_corner: bool) -> Vec<Place> {
        if self.is_all && is_at_corner {
            return self.places.clone();
        }
        in_query.into_iter().chain(self.places.iter().copied().skip(self.is_all.into())).collect()
    }
}

impl Document {
    /// A document that asks for the way from corner to corner, by the fastest engine.
    pub fn new(raster: Raster) -> Self {
        Self {
            raster,
            query: Query::new().with_engine(Engine::Contour),
            georeference: None,
            coordinate_system: None,
            quantity: Quantity::default(),
            no_data: Declared::default(),
            beyond_query: BeyondQuery::default(),
        }
    }

    /// This document with other cells, such as its arrival map: the same question and place.
    #[must_use]
    pub fn with_raster(&self, raster: Raster) -> Self {
        Self {
            raster,
            coordinate_system: self.coordinate_system.clone(),
            quantity: self.quantity.clone(),
            beyond_query: self.beyond_query.clone(),
            ..*self
        }
    }

    /// The whole question. It has at least one start.
    pub fn question(&self) -> Question {
        let BeyondQuery { ref starts, ref goals, wrap, route, good_enough, clearance } =
            self.beyond_query;
        let plain = Question::from(self.query);
        let has_no_goal = plain.goals.is_empty();
        Question {
            starts: starts.join(plain.starts, self.query.start() == Pos::new(0, 0)),
            goals: goals.join(plain.goals, has_no_goal),
            wrap,
            route,
            good_enough,
            clearance,
            ..plain
        }
    }

    /// Replaces the whole question, [`query`](Self::query) included.
    pub fn set_question(&mut self, question: Question) {
        let rules = question.rules();
        let Question { starts, goals, wrap, route, good_enough, clearance, .. } = question;
        let ((start, starts), (goal, goals)) = (OtherEnds::split(starts), OtherEnds::split(goals));
        let query = rules.with_start(start.unwrap_or_default());
        self.query = goal.map_or(query, |goal| query.with_goal(goal));
        self.beyond_query = BeyondQuery { starts, goals, wrap, route, good_enough, clearance };
    }

    /// Whether [`query`](Self::query) is the whole question.
    pub fn is_plain(&self) -> bool {
        self.beyond_query == BeyondQuery::default()
    }

    /// The cells as the question sees them, with its clearance and its good-enough value applied.
    /// Fails if no cell type holds that value beside the cells.
    pub fn surface(&self) -> Result<Cow<'_, Raster>> {
        Problem::of(self, &self.question()).surface()
    }

    /// Every start, or every goal. Fails, with the cause, for an end that is outside the grid, is
    /// on a wall or names no cell.
    pub fn cells_of(&self, end: End) -> Result<Vec<Pos>> {
        Ok(Problem::of(self, &self.question()).ends(end, None)?.positions())
    }

    /// Fails as [`cells_of`](Self::cells_of) does, for either end.
    pub fn check_ends(&self) -> Result<()> {
        let question = self.question();
        let problem = Problem::of(self, &question);
        problem.ends(End::Start, None).and_then(|_| problem.ends(End::Goal, None)).map(drop)
    }

    /// What is doubtful about the starts or the goals, if anything. Show it to the user.
    pub fn note_on(&self, end: End) -> Option<String> {
        Problem::of(self, &self.question()).note_on(end)
    }
}
