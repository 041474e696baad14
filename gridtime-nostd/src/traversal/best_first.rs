//! The best-first search: pop the frontier's lowest cell, and push its neighbors.
//!
//! Every route leaves the popped cells through the frontier, so none is earlier than the highest key
//! popped so far. When a goal is popped, the popped cells hold a route at that very time. This is
//! Dijkstra's method, or Prim's, according to the key.

use super::{Budget, Ends, GOALS, Halt, Reader, STARTS, Seeds, Wipe};
use crate::geometry::Offset;
use crate::memory::{Marks, Queue, Scratch};
use crate::terrain::{Directions, Topology};
use crate::time::Key;
use crate::{CellSet, Event, Pos};

/// How a best-first search keeps its frontier, and which key orders it. A cell comes with the step
/// that led to it, which for a start is [`Offset::STAY`].
pub(crate) trait OpenList<K> {
    /// The steps that are tried after the others.
    const LAST_STEPS: Directions = Directions::NONE;

    /// The steps from `pos` that may lead to a new cell.
    fn steps(topology: &Topology, marks: &Marks<&mut [u8]>, pos: Pos) -> Directions;

    /// Offers a cell at `time`, and returns its key if it was pushed.
    fn push(
        &mut self,
        reader: &mut impl Reader<Key = K>,
        scratch: &mut Scratch<'_, impl Queue<Key = K>>,
        cell: (Pos, Offset),
        time: K,
    ) -> Result<Option<K>, Halt>;

    fn pop(&mut self, scratch: &mut Scratch<'_, impl Queue<Key = K>>)
    -> Option<(K, (Pos, Offset))>;

    /// Takes a cell off the frontier for good. Returns `false` if it has been taken before.
    fn close(_: &mut Marks<&mut [u8]>, _: (Pos, Offset)) -> bool {
        true
    }

    fn len(&self, queue: &impl Queue) -> usize;
}

#[derive(Clone, Debug)]
pub(crate) struct BestFirst<K, L> {
    pub(crate) open: L,
    /// The highest key popped so far.
    pub(crate) time: K,
    /// A goal with this key is taken as soon as it is pushed.
    lowest_goal: Option<K>,
    wipe: Wipe,
    seeds: Seeds,
}

impl<K: Key, L: OpenList<K>> BestFirst<K, L> {
    /// Given a key that no goal is below, it does not wait for such a goal to be popped: that could
    /// take all the lower cells of the grid, and would change neither the time nor the route.
    pub(crate) fn new(open: L, lowest_goal: Option<K>) -> Self {
        Self { open, time: K::MIN, lowest_goal, wipe: Wipe::new(), seeds: Seeds::new() }
    }

    /// The goal that is reached first, or `None` if there is no route.
    pub(crate) fn run(
        &mut self,
        ends: &impl Ends,
        reader: &mut impl Reader<Key = K>,
        scratch: &mut Scratch<'_, impl Queue<Key = K>>,
        budget: &mut impl Budget,
    ) -> Result<Option<Pos>, Halt> {
        let (topology, goals) = (reader.topology(), ends.side(GOALS));
        self.wipe.run(scratch, budget)?;
        while let Some(start) = self.seeds.next(&ends.side(STARTS), topology.size, budget)? {
            if self.offer(&goals, reader, scratch, (start, Offset::STAY))? {
                return Ok(Some(start));
            }
        }
        loop {
            budget.spend()?;
            let Some((time, cell @ (pos, _))) = self.open.pop(scratch) else { return Ok(None) };
            if !L::close(&mut scratch.marks, cell) {
                continue;
            }
            reader.report(Event::Popped { pos, time });
            if time > self.time {
                self.time = time;
                reader.report(Event::Raised { time });
            }
            if goals.includes(pos) {
                return Ok(Some(pos));
            }
            for step in L::steps(&topology, &scratch.marks, pos).ending_with(L::LAST_STEPS) {
                let next = topology.moved(pos, step);
                if self.offer(&goals, reader, scratch, (next, step))? {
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
        reader: &mut impl Reader<Key = K>,
        scratch: &mut Scratch<'_, impl Queue<Key = K>>,
        cell @ (pos, _): (Pos, Offset),
    ) -> Result<bool, Halt> {
        let pushed = self.open.push(reader, scratch, cell, self.time);
        let Some(time) = pushed.inspect_err(|_| reader.report(Event::QueueFull))? else {
            return Ok(false);
        };
        reader.report(Event::Pushed { pos, time, waiting: self.open.len(scratch.queue) });
        let is_over = Some(time) <= self.lowest_goal && goals.includes(pos);
        if is_over {
            L::close(&mut scratch.marks, cell);
            self.time = self.time.max(time);
        }
        Ok(is_over)
    }
}
