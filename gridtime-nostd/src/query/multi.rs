//! What to search for, with several ends or joined edges.

use core::hash::Hash;

use super::Query;
use crate::{CellSet, Neighbors, Objective, Wrap};

/// A [`Query`] with any number of starts and goals, on a grid whose edges may be joined. The answer
/// is the best over all pairs of ends.
///
/// It names no engine: the search for its time is always like [`Auto`](crate::Engine::Auto).
///
/// ```
/// use gridtime_nostd::{MultiQuery, Neighbors, Pos, Wrap};
///
/// const DOCKS: [Pos; 2] = [Pos::new(0, 7), Pos::new(5, 0)];
/// let to_a_dock = MultiQuery::new(Pos::new(3, 3), &DOCKS).with_neighbors(Neighbors::Eight);
/// let to_the_top = MultiQuery::new(&DOCKS, |pos: Pos| pos.row == 0).with_wrap(Wrap::Cols);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[must_use]
pub struct MultiQuery<S, G> {
    pub(crate) starts: S,
    pub(crate) goals: G,
    neighbors: Neighbors,
    objective: Objective,
    pub(crate) wrap: Wrap,
}

impl<S: CellSet, G: CellSet> MultiQuery<S, G> {
    /// With four neighbors, for the least time, on a plane.
    pub const fn new(starts: S, goals: G) -> Self {
        Self {
            starts,
            goals,
            neighbors: Neighbors::Four,
            objective: Objective::Minimax,
            wrap: Wrap::None,
        }
    }

    /// Sets the neighborhood.
    pub const fn with_neighbors(mut self, neighbors: Neighbors) -> Self {
        self.neighbors = neighbors;
        self
    }

    /// Sets the objective.
    pub const fn with_objective(mut self, objective: Objective) -> Self {
        self.objective = objective;
        self
    }

    /// Joins edges of the grid.
    pub const fn with_wrap(mut self, wrap: Wrap) -> Self {
        self.wrap = wrap;
        self
    }

    /// Asks for the [`lowest_route`](crate::lowest_route) in place of the shortest.
    pub const fn lowest(self) -> LowestQuery<S, G> {
        LowestQuery { query: self }
    }

    /// Asks for the [`timed_route`](crate::timed_route) on which each step takes `step_time`.
    pub const fn timed<T>(self, step_time: T) -> TimedQuery<T, S, G> {
        TimedQuery { query: self, step_time }
    }

    /// The neighborhood and the objective, in the form that a reader takes.
    pub(crate) fn rules(&self) -> Query {
        Query::new().with_neighbors(self.neighbors).with_objective(self.objective)
    }

    /// What tells one search's workspace from another's. A test shows only in the cells that are read.
    pub(crate) fn identity(&self) -> impl Hash {
        (self.starts.listed(), self.goals.listed(), self.rules(), self.wrap)
    }
}

impl<S, G> From<&MultiQuery<S, G>> for Objective {
    fn from(query: &MultiQuery<S, G>) -> Self {
        query.objective
    }
}

/// What [`MultiQuery::lowest`] makes, for a [`Search`](crate::Search).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[must_use]
pub struct LowestQuery<S, G> {
    pub(crate) query: MultiQuery<S, G>,
}

/// What [`MultiQuery::timed`] makes, for a [`Search`](crate::Search).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[must_use]
pub struct TimedQuery<T, S, G> {
    pub(crate) query: MultiQuery<S, G>,
    pub(crate) step_time: T,
}
