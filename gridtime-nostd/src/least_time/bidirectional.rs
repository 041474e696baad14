//! The least time between two sets of cells: a region grows from each, and the time rises only when
//! one of them is stuck. No earlier time could have freed that region, so the time never passes the
//! answer, and is the answer when the regions meet.
//!
//! Unlocked cells wait on a stack for each region, and only locked ones pay for the heap. That makes
//! it several times as fast as the best-first search, where the contour engine cannot help.

use super::TimeSearch;
use crate::memory::{Heap, Lane, Mark};
use crate::time::Key;
use crate::traversal::{Context, Ends, GOALS, Halt, Reader, STARTS, Seeds};
use crate::{CellSet, Event, Pos};

const FROM_STARTS: Mark = Mark(1);
const FROM_GOALS: Mark = Mark(2);
/// A locked cell that both regions touch.
const FROM_BOTH: Mark = Mark(3);

#[derive(Clone, Debug)]
pub(crate) struct Bidirectional<K> {
    /// No route is earlier.
    pub(super) time: K,
    cleared: Option<usize>,
    seeds: [Seeds; 2],
    turn: Lane,
    /// Otherwise one side is only a test, and the other has every turn.
    both_grow: bool,
}

impl<K: Key, E: Ends> TimeSearch<K, E> for Bidirectional<K> {
    fn new(_: &mut impl Reader<Key = K>, ends: &E, time: K) -> Self {
        let (turn, both_grow) = (ends.first_side(), ends.grows(STARTS) && ends.grows(GOALS));
        Self { time, cleared: Some(0), seeds: [Seeds::new(), Seeds::new()], turn, both_grow }
    }

    fn run(&mut self, ends: &E, cx: &mut impl Context<Key = K>) -> Result<Option<K>, Halt> {
        let grid = cx.topology();
        cx.clear(&mut self.cleared)?;
        for side in [STARTS, GOALS].into_iter().filter(|&side| ends.grows(side)) {
            let cells = ends.side(side);
            while let Some(pos) =
                side.of(self.seeds.each_mut()).next(&cells, grid.size, cx.budget())?
            {
                if self.touch(ends, cx, side, pos)? {
                    return Ok(Some(self.time));
                }
            }
        }
        loop {
            cx.spend()?;
            let side = self.turn;
            let Some(pos) = cx.scratch().pop(side) else {
                // The time rises to the lowest locked cell, which is handed to its region.
                let Some((time, pos)) = cx.scratch().pop_lowest() else { return Ok(None) };
                if time > self.time {
                    self.time = time;
                    cx.report(Event::Raised { time });
                }
                let had_room = match cx.marks().get(pos) {
                    Some(FROM_BOTH) => return Ok(Some(self.time)),
                    Some(FROM_STARTS) => cx.scratch().push(STARTS, pos),
                    _ => cx.scratch().push(GOALS, pos),
                };
                report_queued(cx, pos, had_room)?;
                continue;
            };
            cx.report(Event::Reached { pos });
            let around = cx.marks().around(pos, grid.joining_steps(), grid.wrap);
            for step in around.without(side.of([FROM_STARTS, FROM_GOALS])) {
                if self.touch(ends, cx, side, grid.moved(pos, step))? {
                    return Ok(Some(self.time));
                }
            }
            if self.both_grow {
                self.turn = side.other();
            }
        }
    }
}

impl<K: Key> Bidirectional<K> {
    /// Adds `pos` to the frontier of `side`'s region, unless it is there already. Returns whether the
    /// regions meet there now.
    #[inline(always)]
    fn touch(
        &self,
        ends: &impl Ends,
        cx: &mut impl Context<Key = K>,
        side: Lane,
        pos: Pos,
    ) -> Result<bool, Halt> {
        let own = side.of([FROM_STARTS, FROM_GOALS]);
        let was = cx.marks().get(pos).filter(|mark| mark.0 & own.0 == 0);
        let Some((was, key)) = was.and_then(|was| Some((was, cx.key(pos)?))) else {
            return Ok(false);
        };
        let is_met =
            was != Mark::UNSEEN || !self.both_grow && ends.side(side.other()).includes(pos);
        cx.marks().add(pos, if is_met { FROM_BOTH } else { own });
        let had_room = match key <= self.time {
            true if is_met => return Ok(true),
            true => cx.scratch().push(side, pos),
            false if was == Mark::UNSEEN => cx.scratch().push_ordered(key, pos),
            false => return Ok(false),
        };
        report_queued(cx, pos, had_room).map(|()| false)
    }
}

#[inline(always)]
fn report_queued(cx: &mut impl Context, pos: Pos, had_room: bool) -> Result<(), Halt> {
    // The least `QUEUE` that holds what is queued now.
    let waiting = cx.scratch().stacked().max(cx.queue().heap_len());
    cx.report(if had_room { Event::Queued { pos, waiting } } else { Event::QueueFull });
    had_room.then_some(()).ok_or(Halt::QueueFull)
}
