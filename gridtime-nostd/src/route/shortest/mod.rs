//! The route of the fewest steps at a known time, between two cells or two sets of cells.

mod astar;
mod sets;
mod sides;
mod tracing;

use astar::{AStar, Target};
pub(crate) use sets::ShortestOfSets;
pub(crate) use tracing::Tracing;

use super::Trail;
use crate::geometry::Offset;
use crate::memory::{Queue, Scratch};
use crate::terrain::{Directions, Topology};
use crate::time::Key;
use crate::traversal::{Budget, Halt, Pair, Reader};
use crate::{Neighbors, Pos};

/// Between ends nearer than this, pruning a route costs more than a better source saves.
const WORTH_PRUNING: usize = 128;

/// The search between two cells of a plane.
#[derive(Clone, Debug)]
pub(crate) struct Shortest<K> {
    source: Pos,
    target: Pos,
    is_from_start: bool,
    search: AStar<K>,
}

impl<K: Key> Shortest<K> {
    #[inline(always)]
    pub(crate) fn new(
        reader: &mut impl Reader<Key = K>,
        Pair { start, goal }: Pair,
        time: K,
    ) -> Self {
        // The later end is the more hemmed in, and A* does least when the detours come first: on
        // real terrain, this choice saves about a quarter of the reads. A route from the start has
        // to be pruned, though, which would lose the side cells that `EightStrict` needs.
        let grid = reader.topology();
        let level = grid.length(start.offset_to(goal));
        let is_from_start = grid.neighbors != Neighbors::EightStrict
            && level >= WORTH_PRUNING
            && reader.key(start) > reader.key(goal);
        let (source, target) = if is_from_start { (start, goal) } else { (goal, start) };
        Self { source, target, is_from_start, search: AStar::new(time, level) }
    }

    /// Marks cells until the target is one.
    #[inline(always)]
    pub(crate) fn run(
        &mut self,
        reader: &mut impl Reader<Key = K>,
        scratch: &mut Scratch<'_, impl Queue>,
        budget: &mut impl Budget,
    ) -> Result<Trail<K>, Halt> {
        let search = &mut self.search;
        if search.frontier.prepare(scratch, budget)? {
            search.add_source(reader, scratch, self.source);
        }
        loop {
            if let Some(first) = search.run_level(&self.target, reader, scratch, budget)? {
                return Ok(Trail { time: search.time, first, is_backward: self.is_from_start });
            }
            search.level = search.level.wrapping_add(self.target.rise(&reader.topology()));
            // The time was found to join the ends, and no route has more steps than there are cells.
            if !search.frontier.next_level(scratch) || search.level > reader.size().cell_count() {
                return Err(Halt::TerrainChanged);
            }
        }
    }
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
