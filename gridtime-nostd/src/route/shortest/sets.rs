//! The search between two sets of cells. It sets out from the goals, so that the route reads from
//! the start.
//!
//! Each source joins the search at its own level, which takes a pass over the sources for each such
//! level. So only a few sources are guided. Among many goals, a search from a few starts first picks
//! the nearest; between two crowds there is no estimate, and the search is breadth first.

use super::{AStar, Target};
use crate::geometry::Offset;
use crate::memory::{Lane, Queue, Scratch};
use crate::route::{Cursor, Trail};
use crate::terrain::{Directions, Topology};
use crate::time::Key;
use crate::traversal::{Budget, Ends, GOALS, Halt, Reader, STARTS, Seeds};
use crate::{CellSet, Neighbors, Pos, Wrap};

const FEW: usize = 16;

fn few(cells: &(impl CellSet + ?Sized)) -> Option<&[Pos]> {
    cells.listed().filter(|cells| cells.len() <= FEW)
}

#[derive(Clone, Debug)]
pub(crate) struct ShortestOfSets<K> {
    from: Lane,
    /// The one goal to set out from, once it has been picked.
    picked: Option<Pos>,
    seeds: Seeds,
    /// The next level that has a source.
    next_sources: usize,
    search: AStar<K>,
}

impl<K: Key> ShortestOfSets<K> {
    pub(crate) fn new(ends: &impl Ends, time: K) -> Self {
        let picks = few(&ends.side(GOALS)).is_none() && few(&ends.side(STARTS)).is_some();
        Self::from(if picks { STARTS } else { GOALS }, None, time)
    }

    fn from(from: Lane, picked: Option<Pos>, time: K) -> Self {
        let (seeds, search) = (Seeds::new(), AStar::new(time, 0));
        Self { from, picked, seeds, next_sources: usize::MAX, search }
    }

    pub(crate) fn run(
        &mut self,
        ends: &impl Ends,
        reader: &mut impl Reader<Key = K>,
        scratch: &mut Scratch<'_, impl Queue>,
        budget: &mut impl Budget,
    ) -> Result<Trail<K>, Halt> {
        loop {
            let (cursor, time) = (self.reach(ends, reader, scratch, budget)?, self.search.time);
            if self.from == GOALS {
                return Ok(Trail { time, first: cursor, is_backward: false });
            }
            *self = Self::from(GOALS, Some(cursor.pos), time);
        }
    }

    /// The way back from the nearest cell of the other side.
    #[inline(always)]
    fn reach(
        &mut self,
        ends: &impl Ends,
        reader: &mut impl Reader<Key = K>,
        scratch: &mut Scratch<'_, impl Queue>,
        budget: &mut impl Budget,
    ) -> Result<Cursor, Halt> {
        let (grid, search) = (reader.topology(), &mut self.search);
        let [side, other] = [self.from, self.from.other()].map(|side| ends.side(side));
        let sources: &dyn CellSet = self.picked.as_ref().map_or(&side, |pos| pos);
        let target = Targets::new(&other, few(sources), &grid);
        search.frontier.prepare(scratch, budget)?;
        loop {
            while let Some(pos) = self.seeds.next(sources, grid.size, budget)? {
                let (level, _) = target.estimate(&grid, pos);
                if level < search.level || !reader.is_unlocked(pos, search.time) {
                    continue;
                }
                if level > search.level {
                    self.next_sources = self.next_sources.min(level);
                    continue;
                }
                let source = search.add_source(reader, scratch, pos);
                if target.includes(pos) {
                    return Ok(source);
                }
            }
            if let Some(cursor) = search.run_level(&target, reader, scratch, budget)? {
                return Ok(cursor);
            }
            let goes_on = search.frontier.next_level(scratch);
            search.level = if goes_on {
                search.level.wrapping_add(target.rise(&grid))
            } else {
                self.next_sources
            };
            // The time was found to join the ends, and no route has more steps than there are cells.
            if search.level > grid.size.cell_count() {
                return Err(Halt::TerrainChanged);
            }
            if search.level == self.next_sources {
                (self.seeds, self.next_sources) = (Seeds::new(), usize::MAX);
            }
        }
    }
}

struct Targets<'a, C> {
    cells: &'a C,
    is_guided: bool,
    few: Option<&'a [Pos]>,
    only: Option<Pos>,
}

impl<'a, C: CellSet> Targets<'a, C> {
    fn new(cells: &'a C, few_sources: Option<&[Pos]>, grid: &Topology) -> Self {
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
