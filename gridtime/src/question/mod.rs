//! What is asked of a grid, and the answers.

pub(crate) mod answer;
pub(crate) mod arrival;
mod clearance;
mod depth;
pub(crate) mod document;
mod ends;
mod filling;
mod free_space;
pub(crate) mod place;
mod problem;
pub(crate) mod solver;
mod stages;
pub(crate) mod tree;
pub(crate) mod verdict;
mod window;

use std::borrow::Cow;

use gridtime_nostd::{End, Engine, Neighbors, Objective, Pos, Query, Size, Wrap};

use crate::error::{Error, Result};
use crate::{Named, Place, Value};

/// All that can be asked of a grid. The core's [`Query`] converts to one.
///
/// ```
/// use gridtime::{Place, RouteKind};
///
/// let mut document = gridtime::parse_text("9,7,9\n8,1,9\n9,9,9")?.document;
/// document.query.starts = vec!["1,1".parse()?];
/// document.query.goals = vec![Place::Edge];
/// document.query.route = RouteKind::Lowest;
/// let answer = document.solve(|_| std::ops::ControlFlow::Continue(()))?.expect("no walls");
/// assert_eq!((answer.time(), answer.rise()), (7.into(), 6.into()));
/// # Ok::<(), gridtime::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Question {
    /// Their cells are pooled. With none, the start is the top left cell.
    pub starts: Vec<Place>,
    /// Their cells are pooled. With none, the goal is the bottom right cell.
    pub goals: Vec<Place>,
    /// Which cells are one step apart.
    pub neighbors: Neighbors,
    /// Which way time runs. [`clearance`](Self::clearance) makes it maximin.
    pub objective: Objective,
    /// It answers for one pair of ends on a plane. For any other question, one of its own takes over.
    pub engine: Engine,
    /// Which edges are joined. A joined edge is no border.
    pub wrap: Wrap,
    /// Which of the routes at the least time is wanted.
    pub route: RouteKind,
    /// A cell better than this counts as this, so that the route takes no detour for it.
    pub good_enough: Option<Value>,
    /// Each open cell counts as the distance from its center to the nearest point of a wall, or of a
    /// border that does not wrap: in map units (meters for degrees and Web Mercator), or else in cells. The
    /// good-enough value is then a robot's [`radius`](Self::radius), and a cell with less room is a wall.
    pub clearance: bool,
    /// Each step takes this long, and the route may wait for a cell to unlock. It is at least 0, and
    /// goes with neither maximin nor clearance.
    pub step_time: Option<Value>,
}

/// Which of the routes at the least time is wanted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RouteKind {
    /// The fewest steps.
    #[default]
    Shortest,
    /// Along the valley floor: no stretch could be replaced by one with a lower top.
    Lowest,
}

impl Named for RouteKind {
    const NAMES: &[(Self, &str)] = &[(Self::Shortest, "shortest"), (Self::Lowest, "lowest")];
}

impl Question {
    /// The starts or the goals on a grid of this size, with the corner that an empty list stands for.
    pub fn places(&self, end: End, size: Size) -> Cow<'_, [Place]> {
        let (places, corner) = match end {
            End::Start => (&self.starts, Pos::new(0, 0)),
            End::Goal => (&self.goals, Query::new().goal(size)),
        };
        if places.is_empty() { vec![Place::Cell(corner)].into() } else { places.into() }
    }

    /// Sets the starts or the goals. The way to [`Place::Higher`] ground stays as high as it can,
    /// so that goal makes the question maximin.
    pub fn set_places(&mut self, end: End, places: Vec<Place>) {
        if end == End::Goal && places.contains(&Place::Higher) {
            self.objective = Objective::Maximin;
        }
        *if end == End::Start { &mut self.starts } else { &mut self.goals } = places;
    }

    /// Turns [`clearance`](Self::clearance) on or off. A change drops the good-enough value, which
    /// was of another quantity. A robot cuts no corner, so eight neighbors become strict.
    pub fn set_clearance(&mut self, clearance: bool) {
        if self.clearance == clearance {
            return;
        }
        (self.clearance, self.good_enough) = (clearance, None);
        self.objective = if clearance { Objective::Maximin } else { Objective::Minimax };
        if clearance && self.neighbors == Neighbors::Eight {
            self.neighbors = Neighbors::EightStrict;
        }
    }

    /// Which way time runs, given that [`clearance`](Self::clearance) is always maximin.
    pub fn objective(&self) -> Objective {
        if self.clearance { Objective::Maximin } else { self.objective }
    }

    /// Which cells are one step apart, given that a robot with a [`radius`](Self::radius) cuts no corner.
    pub fn neighbors(&self) -> Neighbors {
        match self.neighbors {
            Neighbors::Eight if self.radius().is_some() => Neighbors::EightStrict,
            neighbors => neighbors,
        }
    }

    /// Fails if the step time is negative, or does not go with the other rules.
    pub fn check_step_time(&self) -> Result<()> {
        let cause = match self.step_time.map(Value::to_f64) {
            None => return Ok(()),
            Some(time) if !(0.0..f64::INFINITY).contains(&time) => {
                "must be finite and not negative"
            }
            _ if self.clearance => "does not go with a radius or clearance, which are no times",
            _ if self.objective == Objective::Maximin => {
                "does not go with maximin, which runs time backward"
            }
            _ if self.route == RouteKind::Lowest => {
                "does not go with the lowest route, since it asks for the route that arrives first"
            }
            _ => return Ok(()),
        };
        Err(Error::malformed(format_args!("the step time {cause}")))
    }

    /// Whether [`engine`](Self::engine) answers: for a shortest route between two cells of a plane.
    pub fn uses_engine(&self) -> bool {
        self.beyond_a_query().is_empty()
    }

    /// The parts of it that the core's [`Query`] cannot hold, by name.
    pub(crate) fn beyond_a_query(&self) -> Vec<&'static str> {
        let is_one = |places: &[Place]| matches!(places, [] | [Place::Cell(_) | Place::Point(_)]);
        let parts = [
            (!is_one(&self.starts), "several starts"),
            (!is_one(&self.goals), "several goals"),
            (self.wrap != Wrap::None, "wrap"),
            (self.route != RouteKind::Shortest, "the lowest route"),
            (self.step_time.is_some(), "a step time"),
        ];
        parts.into_iter().filter_map(|(is_asked, name)| is_asked.then_some(name)).collect()
    }

    /// The neighbors, objective and engine, between the corners.
    pub(crate) fn rules(&self) -> Query {
        Query::new()
            .with_neighbors(self.neighbors())
            .with_objective(self.objective())
            .with_engine(self.engine)
    }
}

impl Default for Question {
    /// From corner to corner, as [`Query::new`] has it.
    fn default() -> Self {
        Query::new().into()
    }
}

impl From<Query> for Question {
    fn from(query: Query) -> Self {
        Self {
            starts: vec![Place::Cell(query.start())],
            goals: chosen_goal(&query).map(Place::Cell).into_iter().collect(),
            neighbors: query.neighbors(),
            objective: query.objective(),
            engine: query.engine(),
            wrap: Wrap::None,
            route: RouteKind::Shortest,
            good_enough: None,
            clearance: false,
            step_time: None,
        }
    }
}

/// The goal, unless it was never set and so follows the bottom right corner.
fn chosen_goal(query: &Query) -> Option<Pos> {
    let goal = query.goal(Size::new(1, 1));
    (goal == query.goal(Size::new(2, 2))).then_some(goal)
}
