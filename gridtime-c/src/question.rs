//! What is asked, and the answer.

use gridtime_nostd::{Neighbors, Objective};

use crate::{Status, Value, GRIDTIME_UNKNOWN_VALUE};

/// Cells that share a side are one step apart.
pub const GRIDTIME_FOUR: u32 = 0;
/// So are cells that share a corner.
pub const GRIDTIME_EIGHT: u32 = 1;
/// As `GRIDTIME_EIGHT`, but a diagonal step needs both cells beside it unlocked.
pub const GRIDTIME_EIGHT_STRICT: u32 = 2;

/// The least time such that the cells at or below it join the ends.
pub const GRIDTIME_MINIMAX: u32 = 0;
/// The greatest time such that the cells at or above it join the ends.
pub const GRIDTIME_MAXIMIN: u32 = 1;

/// A cell, counted from 0 at the top left.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Pos {
    /// Rows below the top one.
    pub row: u32,
    /// Columns right of the left one.
    pub col: u32,
}

/// The ends and the rules of a search.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Query {
    /// Where the route begins.
    pub start: Pos,
    /// Where it ends.
    pub goal: Pos,
    /// `GRIDTIME_FOUR`, `GRIDTIME_EIGHT` or `GRIDTIME_EIGHT_STRICT`.
    pub neighbors: u32,
    /// `GRIDTIME_MINIMAX` or `GRIDTIME_MAXIMIN`.
    pub objective: u32,
}

/// What a search found.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Answer {
    /// The least time at which unlocked cells join the start to the goal.
    pub time: Value,
    /// The route's first cell that unlocks at that time. It may be beside a strict diagonal step.
    pub bottleneck: Pos,
    /// The route's steps: one fewer than its cells.
    pub steps: usize,
    /// What was asked, so that `gridtime_check_route` goes by the same rules.
    pub query: Query,
}

impl Query {
    pub(crate) fn checked(self) -> Result<gridtime_nostd::Query, Status> {
        let neighbors = match self.neighbors {
            GRIDTIME_FOUR => Neighbors::Four,
            GRIDTIME_EIGHT => Neighbors::Eight,
            GRIDTIME_EIGHT_STRICT => Neighbors::EightStrict,
            _ => return Err(GRIDTIME_UNKNOWN_VALUE),
        };
        let objective = match self.objective {
            GRIDTIME_MINIMAX => Objective::Minimax,
            GRIDTIME_MAXIMIN => Objective::Maximin,
            _ => return Err(GRIDTIME_UNKNOWN_VALUE),
        };
        Ok(gridtime_nostd::Query::new()
            .with_start(self.start.into())
            .with_goal(self.goal.into())
            .with_neighbors(neighbors)
            .with_objective(objective))
    }
}

/// What a 16-bit chip cannot count to stays too large for any map.
pub(crate) fn widened(number: u32) -> usize {
    number.try_into().unwrap_or(usize::MAX)
}

impl From<gridtime_nostd::Pos> for Pos {
    fn from(pos: gridtime_nostd::Pos) -> Self {
        Self { row: pos.row as u32, col: pos.col as u32 }
    }
}

impl From<Pos> for gridtime_nostd::Pos {
    fn from(pos: Pos) -> Self {
        Self::new(widened(pos.row), widened(pos.col))
    }
}
