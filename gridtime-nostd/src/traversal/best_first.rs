//! The best-first search: pop the frontier's lowest cell, and push its neighbors.
//!
//! Every route leaves the popped cells through the frontier, so none is earlier than the highest key
//! popped so far. When a goal is popped, the popped cells hold a route at that very time. This is
//! Dijkstra's method, or Prim's, according to the key.

use super::{Context, Ends, GOALS, Halt, STARTS, Seeds};
use crate::geometry::Offset;
use crate::terrain::Directions;
use crate::time::Key;
use crate::{CellSet, Event, Pos};

/// A cell and the step that led to it, which for a start is [`Offset::STAY`].
pub(crate) type Move = (Pos, Offset);

/// How a best-first search keeps its frontier, and which key orders it.
pub(crate) trait OpenList<K> {
    /// The steps that are tried after the others.
    const LAST_STEPS: Directions = Directions::NONE;

    /// The steps from `pos` that may lead to a new cell.
    fn steps(cx: &mut impl Context, pos: Pos) -> Directions;

    /// Offers a cell at `time`, and returns its key if it was pushed.
    fn push(
        &mut self,
        cx: &mut impl Context<Key = K>,
        to: Move,
        time: K,
    ) -> Result<Option<K>, Halt>;

    fn pop(&mut self, cx: &mut impl Context<Key = K>) -> Option<(K, Move)>;

    /// Takes a cell off the frontier for good. Returns `false` if it has been taken before.
    fn close(_: &mut impl Context, _: Move) -> bool {
        true
    }

    fn len(&self, cx: &mut impl Context) -> usize;
}

#[derive(Clone, Debug)]
pub(crate) struct BestFirst<K, L> {
    open: L,
    /// The highest key popped so far.
    pub(crate) time: K,
    /// A goal with this key is taken as soon as it is pushed.
    lowest_goal: Option<K>,
    cleared: Option<usize>,
    seeds: Seeds,
}

impl<K: Key, L: OpenList<K>> BestFirst<K, L> {
    /// Given a key that no goal is below, it does not wait for such a goal to be popped: that could
    /// take all the lower cells of the grid, and would change neither the time nor the route.
    pub(crate) fn new(open: L, lowest_goal: Option<K>) -> Self {
        Self { open, time: K::MIN, lowest_goal, cleared: Some(0), seeds: Seeds::new() }
    }

    /// The goal that is reached first, or `None` if there is no route.
    pub(crate) fn run(
        &mut self,
        ends: &impl Ends,
        cx: &mut impl Context<Key = K>,
    ) -> Result<Option<Pos>, Halt> {
        let (grid, goals) = (cx.topology(), ends.side(GOALS));
        cx.clear(&mut self.cleared)?;
        while let Some(start) = self.seeds.next(&ends.side(STARTS), grid.size, cx.budget())? {
            if self.offer(&goals, cx, (start, Offset::STAY))? {
                return Ok(Some(start));
            }
        }
        loop {
            cx.spend()?;
            let Some((time, to @ (pos, _))) = self.open.pop(cx) else { return Ok(None) };
            if !L::close(cx, to) {
                continue;
            }
            cx.report(Event::Popped { pos, time });
            if time > self.time {
                self.time = time;
                cx.report(Event::Raised { time });
            }
            if goals.includes(pos) {
                return Ok(Some(pos));
            }
            for step in L::steps(cx, pos).ending_with(L::LAST_STEPS) {
                let next = grid.moved(pos, step);
                if self.offer(&goals, cx, (next, step))? {
                    return Ok(Some(next));
                }
            }
        }
    }

    /// Pushes a cell, and returns whether it is a goal that ends the search.
    #[inline]
    fn offer(
        &mut self,
        goals: &impl CellSet,
        cx: &mut impl Context<Key = K>,
        to @ (pos, _): Move,
    ) -> Result<bool, Halt> {
        let pushed = self.open.push(cx, to, self.time);
        let Some(time) = pushed.inspect_err(|_| cx.report(Event::QueueFull))? else {
            return Ok(false);
        };
        let waiting = self.open.len(cx);
        cx.report(Event::Pushed { pos, time, waiting });
        let is_over = Some(time) <= self.lowest_goal && goals.includes(pos);
        if is_over {
            L::close(cx, to);
            self.time = self.time.max(time);
        }
        Ok(is_over)
    }
}
