//! The heap engine: the best-first search from the start, with each cell's unlock time as its key.

use super::TimeSearch;
use crate::Pos;
use crate::geometry::Offset;
use crate::memory::{Mark, Marks, Queue, Scratch};
use crate::terrain::{Directions, Topology};
use crate::time::Key;
use crate::traversal::{BestFirst, Budget, Halt, OpenList, Pair, Reader};

const SEEN: Mark = Mark(1);

/// With `IS_EAGER` it stops when the goal is pushed, and otherwise when it is popped.
#[derive(Clone, Debug)]
pub(crate) struct Heap<K, const IS_EAGER: bool = false>(BestFirst<K, ByUnlockTime>);

impl<K: Key, const IS_EAGER: bool> TimeSearch<K> for Heap<K, IS_EAGER> {
    fn new(_: &mut impl Reader<Key = K>, _: &Pair, low: K) -> Self {
        Self(BestFirst::new(ByUnlockTime, IS_EAGER.then_some(low)))
    }

    fn run(
        &mut self,
        ends: &Pair,
        reader: &mut impl Reader<Key = K>,
        scratch: &mut Scratch<'_, impl Queue<Key = K>>,
        budget: &mut impl Budget,
    ) -> Result<Option<K>, Halt> {
        Ok(self.0.run(ends, reader, scratch, budget)?.map(|_| self.0.time))
    }
}

/// The workspace's heap, and a mark on each cell that has been in it.
#[derive(Clone, Debug)]
struct ByUnlockTime;

impl<K: Key> OpenList<K> for ByUnlockTime {
    fn steps(grid: &Topology, marks: &Marks<&mut [u8]>, pos: Pos) -> Directions {
        marks.around(pos, grid.joining_steps(), grid.wrap).with(Mark::UNSEEN)
    }

    #[inline(always)]
    fn push(
        &mut self,
        reader: &mut impl Reader<Key = K>,
        scratch: &mut Scratch<'_, impl Queue<Key = K>>,
        (pos, _): (Pos, Offset),
        _: K,
    ) -> Result<Option<K>, Halt> {
        scratch.marks.add(pos, SEEN);
        let Some(key) = reader.key(pos) else { return Ok(None) };
        if scratch.push_ordered(key, pos) { Ok(Some(key)) } else { Err(Halt::QueueFull) }
    }

    fn pop(
        &mut self,
        scratch: &mut Scratch<'_, impl Queue<Key = K>>,
    ) -> Option<(K, (Pos, Offset))> {
        scratch.pop_lowest().map(|(key, pos)| (key, (pos, Offset::STAY)))
    }

    fn len(&self, queue: &impl Queue) -> usize {
        queue.heap_len()
    }
}
