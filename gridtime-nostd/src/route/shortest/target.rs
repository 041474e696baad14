//! What the search for a shortest route is looking for, and how far off that is at least.

use crate::geometry::Offset;
use crate::terrain::{Directions, Topology};
use crate::{CellSet, Neighbors, Pos, Wrap};

const FEW: usize = 16;

pub(super) fn few(cells: &(impl CellSet + ?Sized)) -> Option<&[Pos]> {
    cells.listed().filter(|cells| cells.len() <= FEW)
}

pub(super) trait Target {
    /// The target, if it is one cell of a plane. With four neighbors, the sources must also be all of
    /// one color, as on a chessboard.
    fn only(&self) -> Option<Pos>;
    fn includes(&self, pos: Pos) -> bool;
    /// A lower bound on the steps left, which differs by at most 1 between neighbors, and a way on.
    fn estimate(&self, grid: &Topology, pos: Pos) -> (usize, Offset);
    /// Those of the `steps` from `pos` that lead to an estimate below `limit`.
    fn below(&self, limit: usize, grid: &Topology, pos: Pos, steps: Directions) -> Directions;
}

impl Target for Pos {
    #[inline(always)]
    fn only(&self) -> Option<Pos> {
        Some(*self)
    }

    #[inline(always)]
    fn includes(&self, pos: Pos) -> bool {
        *self == pos
    }

    #[inline(always)]
    fn estimate(&self, grid: &Topology, pos: Pos) -> (usize, Offset) {
        let way = pos.offset_to(*self);
        (grid.length(way), way)
    }

    /// With four neighbors, the search between two cells has no need of this.
    #[inline(always)]
    fn below(&self, limit: usize, _: &Topology, pos: Pos, steps: Directions) -> Directions {
        steps & Directions::leaving_less_than(limit, pos.offset_to(*self))
    }
}

pub(super) struct Targets<'a, C> {
    cells: &'a C,
    is_guided: bool,
    few: Option<&'a [Pos]>,
    only: Option<Pos>,
}

impl<'a, C: CellSet> Targets<'a, C> {
    pub(super) fn new(cells: &'a C, few_sources: Option<&[Pos]>, grid: &Topology) -> Self {
        let is_odd = |pos: &Pos| (pos.row ^ pos.col) & 1 == 1;
        let are_alike = |all: &[Pos]| all.iter().all(is_odd) || !all.iter().any(is_odd);
        let is_plain = grid.wrap == Wrap::None
            && (grid.neighbors != Neighbors::Four || few_sources.is_some_and(are_alike));
        let few = few_sources.and(few(cells));
        let only = few.filter(|few| is_plain && few.len() == 1).and_then(<[_]>::first).copied();
        Self { cells, is_guided: few_sources.is_some(), few, only }
    }
}

impl<C: CellSet> Target for Targets<'_, C> {
    fn only(&self) -> Option<Pos> {
        self.only
    }

    fn includes(&self, pos: Pos) -> bool {
        self.cells.includes(pos)
    }

    #[inline(always)]
    fn estimate(&self, grid: &Topology, pos: Pos) -> (usize, Offset) {
        let Some(cells) = self.few else {
            return (if self.is_guided { self.cells.steps_from(pos) } else { 0 }, Offset::STAY);
        };
        let mut nearest = (usize::MAX, Offset::STAY);
        for &cell in cells {
            let way = grid.way(pos, cell);
            if grid.length(way) < nearest.0 {
                nearest = (grid.length(way), way);
            }
        }
        nearest
    }

    #[inline(always)]
    fn below(&self, limit: usize, grid: &Topology, pos: Pos, steps: Directions) -> Directions {
        let Some(cells) = self.few else {
            return steps.those(|step| self.estimate(grid, grid.moved(pos, step)).0 < limit);
        };
        let mut above = steps;
        for &cell in cells.iter().filter(|&&cell| grid.length(grid.way(pos, cell)) <= limit) {
            above = above.those(|step| grid.length(grid.way(grid.moved(pos, step), cell)) >= limit);
        }
        steps & !above
    }
}
