//! What to search for, and with which engine.

mod engine;
mod multi;

pub use engine::Engine;
pub(crate) use engine::with_engines;
pub use multi::{LowestQuery, MultiQuery, TimedQuery};

use crate::{Neighbors, Objective, Pos, Size};

/// The ends, the neighborhood, the objective and the engine of a search.
///
/// ```
/// use gridtime_nostd::{Engine, Neighbors, Pos, Query};
///
/// const TO_DOCK: Query = Query::new()
///     .with_goal(Pos::new(7, 2))
///     .with_neighbors(Neighbors::EightStrict)
///     .with_engine(Engine::Contour);
/// assert_eq!(TO_DOCK.start(), Pos::new(0, 0));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[must_use]
pub struct Query {
    start: Pos,
    goal: Option<Pos>,
    neighbors: Neighbors,
    objective: Objective,
    engine: Engine,
}

impl Query {
    /// From the top left to the bottom right, with four neighbors, for the least time, by
    /// [`Engine::Auto`].
    pub const fn new() -> Self {
        Self {
            start: Pos::new(0, 0),
            goal: None,
            neighbors: Neighbors::Four,
            objective: Objective::Minimax,
            engine: Engine::Auto,
        }
    }

    /// Sets the start.
    pub const fn with_start(self, start: Pos) -> Self {
        Self { start, ..self }
    }

    /// Sets the goal.
    pub const fn with_goal(self, goal: Pos) -> Self {
        let goal = Some(goal);
        Self { goal, ..self }
    }

    /// Sets the neighborhood.
    pub const fn with_neighbors(self, neighbors: Neighbors) -> Self {
        Self { neighbors, ..self }
    }

    /// Sets the objective.
    pub const fn with_objective(self, objective: Objective) -> Self {
        Self { objective, ..self }
    }

    /// Sets the engine.
    pub const fn with_engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// The start.
    pub const fn start(&self) -> Pos {
        self.start
    }

    /// The goal on a grid of `size`: the bottom right cell unless one was set.
    pub const fn goal(&self, size: Size) -> Pos {
        match self.goal {
            Some(goal) => goal,
            None => Pos::new(size.rows.saturating_sub(1), size.cols.saturating_sub(1)),
        }
    }

    /// The neighborhood.
    pub const fn neighbors(&self) -> Neighbors {
        self.neighbors
    }

    /// The objective.
    pub const fn objective(&self) -> Objective {
        self.objective
    }

    /// The engine.
    pub const fn engine(&self) -> Engine {
        self.engine
    }
}

impl From<&Query> for Objective {
    fn from(query: &Query) -> Self {
        query.objective
    }
}
