//! The heap engine: the best-first search from the start, with each cell's unlock time as its key.

use super::TimeSearch;
use crate::Pos;
use crate::geometry::Offset;
use crate::memory::{Heap as _, Mark};
use crate::terrain::Directions;
use crate::time::Key;
use crate::traversal::{BestFirst, Context, Halt, Move, OpenList, Pair, Reader};

const SEEN: Mark = Mark(1);

/// With `IS_EAGER` it stops when the goal is pushed, and otherwise when it is popped.
#[derive(Clone, Debug)]
pub(crate) struct Heap<K, const IS_EAGER: bool = false>(BestFirst<K, ByUnlockTime>);

impl<K: Key, const IS_EAGER: bool> TimeSearch<K> for Heap<K, IS_EAGER> {
    fn new(_: &mut impl Reader<Key = K>, _: &Pair, low: K) -> Self {
        Self(BestFirst::new(ByUnlockTime, IS_EAGER.then_some(low)))
    }

    fn run(&mut self, ends: &Pair, cx: &mut impl Context<Key = K>) -> Result<Option<K>, Halt> {
        Ok(self.0.run(ends, cx)?.map(|_| self.0.time))
    }
}

/// The workspace's heap, and a mark on each cell that has been in it.
#[derive(Clone, Debug)]
struct ByUnlockTime;

impl<K: Key> OpenList<K> for ByUnlockTime {
    #[inline(always)]
    fn steps(cx: &mut impl Context, pos: Pos) -> Directions {
        let grid = cx.topology();
        cx.marks().unseen_around(&grid, pos)
    }

    #[inline(always)]
    fn push(&mut self, cx: &mut impl Context<Key = K>, to: Move, _: K) -> Result<Option<K>, Halt> {
        let (pos, _) = to;
        cx.marks().add(pos, SEEN);
        let Some(key) = cx.key(pos) else { return Ok(None) };
        if cx.scratch().push_ordered(key, pos) { Ok(Some(key)) } else { Err(Halt::QueueFull) }
    }

    fn pop(&mut self, cx: &mut impl Context<Key = K>) -> Option<(K, Move)> {
        cx.scratch().pop_lowest().map(|(key, pos)| (key, (pos, Offset::STAY)))
    }

    fn len(&self, cx: &mut impl Context) -> usize {
        cx.queue().heap_len()
    }
}
