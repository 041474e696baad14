//! The route of the fewest steps at a known time, between two cells or two sets of cells.

mod astar;
mod sides;
mod target;

use astar::AStar;
use target::{Target, Targets, few};

use super::{Cursor, Trail};
use crate::memory::{Lane, Scratch};
use crate::time::Key;
use crate::traversal::{Budget, Context, Ends, GOALS, Halt, Pair, Reader, STARTS, Seeds};
use crate::{CellSet, Neighbors, Pos};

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
    pub(crate) fn new(reader: &mut impl Reader<Key = K>, ends: Pair, time: K) -> Self {
        // The later end is the more hemmed in, and A* does least when the detours come first: on
        // real terrain, this choice saves about a quarter of the reads. A route from the start has
        // to be pruned, though, which would lose the side cells that `EightStrict` needs.
        let (Pair { start, goal }, grid) = (ends, reader.topology());
        let level = grid.length(start.offset_to(goal));
        let is_from_start = grid.neighbors != Neighbors::EightStrict
            && level >= WORTH_PRUNING
            && reader.key(start) > reader.key(goal);
        let (source, target) = if is_from_start { (start, goal) } else { (goal, start) };
        Self { source, target, is_from_start, search: AStar::new(time, level) }
    }

    /// Marks cells until the target is one.
    #[inline(always)]
    pub(crate) fn run(&mut self, cx: &mut impl Context<Key = K>) -> Result<Tracing<K>, Halt> {
        let (search, target) = (&mut self.search, &self.target);
        if search.frontier.prepare(cx)? {
            search.begin_at(cx, self.source);
        }
        loop {
            if let Some(first) = search.run_level(target, cx)? {
                return Ok(Tracing::new(search.time, first, self.is_from_start));
            }
            search.next_level(target, cx, usize::MAX)?;
        }
    }
}

/// The search between two sets of cells. It sets out from the goals, so that the route reads from
/// the start.
///
/// Each source joins the search at its own level, which takes a pass over the sources for each such
/// level. So only a few sources are guided. Among many goals, a search from a few starts first picks
/// the nearest; between two crowds there is no estimate, and the search is breadth first.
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

    #[inline(always)]
    pub(crate) fn run(
        &mut self,
        ends: &impl Ends,
        cx: &mut impl Context<Key = K>,
    ) -> Result<Tracing<K>, Halt> {
        loop {
            let (cursor, time) = (self.reach(ends, cx)?, self.search.time);
            if self.from == GOALS {
                return Ok(Tracing::new(time, cursor, false));
            }
            *self = Self::from(GOALS, Some(cursor.pos), time);
        }
    }

    /// The way back from the nearest cell of the other side.
    #[inline(always)]
    fn reach(&mut self, ends: &impl Ends, cx: &mut impl Context<Key = K>) -> Result<Cursor, Halt> {
        let (grid, search) = (cx.topology(), &mut self.search);
        let [side, other] = [self.from, self.from.other()].map(|side| ends.side(side));
        let sources: &dyn CellSet = self.picked.as_ref().map_or(&side, |pos| pos);
        let target = &Targets::new(&other, few(sources), &grid);
        search.frontier.prepare(cx)?;
        loop {
            while let Some(pos) = self.seeds.next(sources, grid.size, cx.budget())? {
                let (level, _) = target.estimate(&grid, pos);
                if level < search.level || !cx.is_unlocked(pos, search.time) {
                    continue;
                }
                if level > search.level {
                    self.next_sources = self.next_sources.min(level);
                    continue;
                }
                let source = search.add_source(cx, pos);
                if other.includes(pos) {
                    return Ok(source);
                }
            }
            if let Some(cursor) = search.run_level(target, cx)? {
                return Ok(cursor);
            }
            search.next_level(target, cx, self.next_sources)?;
            if search.level == self.next_sources {
                (self.seeds, self.next_sources) = (Seeds::new(), usize::MAX);
            }
        }
    }
}

/// The last pass of a search: along the route, to make it readable from the start.
#[derive(Clone, Debug)]
pub(crate) struct Tracing<K> {
    trail: Trail<K>,
    cursor: Cursor,
    /// Whether it runs from the goal to the start, and has to be turned round.
    is_backward: bool,
}

impl<K: Key> Tracing<K> {
    fn new(time: K, first: Cursor, is_backward: bool) -> Self {
        Self { trail: Trail { time, first }, cursor: first, is_backward }
    }

    /// Under `EightStrict` it marks the cells beside the route. A route that runs backward, which is
    /// never a strict one or on joined edges, is pruned. Any other is readable as it is.
    #[inline(always)]
    pub(crate) fn run<const MAY_WRAP: bool>(
        &mut self,
        cx: &mut impl Context<Key = K>,
    ) -> Result<Trail<K>, Halt> {
        let Trail { time, mut first } = self.trail;
        let (reader, Scratch { ref mut marks, .. }, budget) = cx.split();
        if reader.topology().neighbors == Neighbors::EightStrict {
            budget.spend()?;
            while self.cursor.mark_corner::<MAY_WRAP>(marks, |pos| reader.is_unlocked(pos, time)) {
                budget.spend()?;
            }
        } else if !MAY_WRAP && self.is_backward {
            loop {
                budget.spend()?;
                let from = self.cursor.pos;
                if !self.cursor.advance(&marks.shared(), Cursor::turn::<false>) {
                    break;
                }
                self.cursor.prune(marks, from);
            }
            first = self.cursor.turned(first.steps_left);
        }
        Ok(Trail { time, first })
    }
}
