//! What to search for, with several ends or joined edges.

use core::hash::Hash;

use super::topology::Topology;
use super::{CellSet, GOALS, STARTS, Wrap};
use crate::engine::{Silent, TerrainReader, end_key};
use crate::memory::Lane;
use crate::{End, Error, Neighbors, Objective, Pos, Query, Size, Terrain};

/// A [`Query`] with any number of starts and goals, on a grid whose edges may be joined. The answer
/// is the best over all pairs of ends.
///
/// It names no engine: following the edges of locked ground needs a plane and one pair of ends.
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
    starts: S,
    goals: G,
    neighbors: Neighbors,
    objective: Objective,
    wrap: Wrap,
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

    /// Checks each listed end, as every search does when it begins.
    ///
    /// # Errors
    /// [`Error::Outside`], [`Error::OnWall`] and [`Error::BadSize`].
    pub fn check<T: Terrain + ?Sized>(&self, terrain: &T) -> Result<(), Error> {
        self.check_side(terrain, STARTS).and(self.check_side(terrain, GOALS))
    }

    pub(super) fn check_side<T: Terrain + ?Sized>(
        &self,
        terrain: &T,
        side: Lane,
    ) -> Result<(), Error> {
        let reader = &mut TerrainReader::new(terrain, &self.rules(), Silent);
        let end = side.of([End::Start, End::Goal]);
        let cells = self.cells(side).listed().unwrap_or_default();
        cells.iter().try_for_each(|&pos| end_key(reader, end, pos).map(drop))
    }

    /// The neighborhood and the objective, in the form that a reader takes.
    pub(crate) fn rules(&self) -> Query {
        Query::new().with_neighbors(self.neighbors).with_objective(self.objective)
    }

    /// What tells one search's workspace from another's. A test shows only in the cells that are read.
    pub(super) fn identity(&self, search: u8) -> impl Hash {
        (search, self.starts.listed(), self.goals.listed(), self.rules(), self.wrap)
    }

    pub(crate) fn topology(&self, size: Size) -> Topology {
        Topology { size, wrap: self.wrap, neighbors: self.neighbors }
    }

    pub(super) fn cells(&self, side: Lane) -> &dyn CellSet {
        side.of([&self.starts as &dyn CellSet, &self.goals])
    }

    #[inline(always)]
    pub(super) fn contains(&self, side: Lane, pos: Pos) -> bool {
        if side == STARTS { self.starts.includes(pos) } else { self.goals.includes(pos) }
    }

    #[inline(always)]
    pub(super) fn steps_to(&self, side: Lane, pos: Pos) -> usize {
        if side == STARTS { self.starts.steps_from(pos) } else { self.goals.steps_from(pos) }
    }

    /// Whether a search sets out from this side. One that is only a test may hold most of the grid,
    /// so it waits to be found, unless both are.
    pub(super) fn grows(&self, side: Lane) -> bool {
        let is_listed = |side| self.cells(side).listed().is_some();
        is_listed(side) || side == STARTS && !is_listed(GOALS)
    }

    /// A side that [`grows`](Self::grows).
    pub(super) fn first_side(&self) -> Lane {
        if self.grows(STARTS) { STARTS } else { GOALS }
    }
}
