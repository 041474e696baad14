//! What to search for, and with which engine.

use crate::engine_list::with_engines;
use crate::{Pos, Size};

macro_rules! declare_engine {
    ($($(#[$more:meta])* $engine:ident($name:literal, $summary:literal),)*) => {
        /// How the least time is found. All engines give the same time and the same route length.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[cfg_attr(feature = "defmt", derive(defmt::Format))]
        #[non_exhaustive]
        pub enum Engine {
            $(#[doc = $summary] $(#[$more])* $engine,)*
        }

        impl Engine {
            /// Every engine.
            pub const ALL: &'static [Self] = &[$(Self::$engine),*];
            /// Every engine, with its name in documents and on the command line.
            pub const NAMED: &'static [(Self, &'static str)] = &[$((Self::$engine, $name)),*];

            /// The engine's method, in one sentence.
            pub const fn summary(self) -> &'static str {
                match self { $(Self::$engine => $summary,)* }
            }
        }
    };
}
with_engines!(declare_engine);

/// Which cells are one step apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Neighbors {
    /// Cells that share a side.
    #[default]
    Four,
    /// Cells that share a side or a corner. A step may pass between two locked cells.
    Eight,
    /// As `Eight`, but a diagonal step needs both cells beside it unlocked. The time equals
    /// `Four`'s, the route may be shorter, and the bottleneck may be such a side cell.
    EightStrict,
}

impl Neighbors {
    /// Every neighborhood.
    pub const ALL: &'static [Self] = &[Self::Four, Self::Eight, Self::EightStrict];

    /// Whether diagonal steps can join cells that side steps cannot.
    #[inline]
    pub(crate) fn joins_diagonally(self) -> bool {
        self == Self::Eight
    }
}

/// Which way time runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Objective {
    /// The least time such that the cells at or below it join the ends.
    #[default]
    Minimax,
    /// The greatest time such that the cells at or above it join the ends. Wherever these docs say
    /// "least", "lowest" or "earlier", read the opposite.
    Maximin,
}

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
    /// From the top left to the bottom right, with four neighbors, for the least time, on the heap
    /// engine.
    pub const fn new() -> Self {
        Self {
            start: Pos::new(0, 0),
            goal: None,
            neighbors: Neighbors::Four,
            objective: Objective::Minimax,
            engine: Engine::Heap,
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
