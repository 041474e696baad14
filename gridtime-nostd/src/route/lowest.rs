//! The lowest route and the timed route: the best-first search, keeping each cell's parent.
//!
//! With a cell's unlock time as its key, the route keeps to the valley floor. Had there been a lower
//! way between two of its cells, the search would have gone along it before it popped the top of the
//! stretch between them. With the arrival as the key, it is Dijkstra's search for the earliest arrival.

use super::clock::{Clock, opening};
use super::{Cursor, Trail, Turn};
use crate::geometry::Offset;
use crate::memory::{FifoHeap, Mark, Marks};
use crate::terrain::Directions;
use crate::time::Key;
use crate::traversal::{BestFirst, Context, Ends, GOALS, Halt, Move, OpenList, Reader};
use crate::{CellSet, Neighbors, Pos};

/// A cell's four bits are 0 while it is unseen, a step once it is closed, and in between this: it is in
/// the heap with a key that no later offer can beat.
const OPEN: u8 = 1;

/// Two bits for the rows and two for the columns, neither of them 0.
#[inline(always)]
fn encode(step: Offset) -> u8 {
    (step.rows.wrapping_add(2) << 2 | step.cols.wrapping_add(2)) as u8
}

#[inline(always)]
fn decode(nibble: u8) -> Offset {
    Offset::new(isize::from(nibble >> 2).wrapping_sub(2), isize::from(nibble & 3).wrapping_sub(2))
}

/// `None` for a cell that is not closed.
fn step_at(marks: &Marks<impl AsRef<[u8]>>, pos: Pos) -> Option<Offset> {
    marks.nibble(pos).filter(|&nibble| nibble > OPEN).map(decode)
}

#[derive(Clone, Debug)]
pub(crate) struct Lowest<K, C> {
    search: BestFirst<K, Parents<C>>,
    /// Going back from the goal, each cell is given the step onward in place of the one that led to it.
    /// This is the next such cell, with its step and the steps from it to the goal.
    reversing: Option<(Pos, Offset, usize)>,
}

impl<K: Key, C: Clock<K>> Lowest<K, C> {
    pub(crate) const MARKS_A_CELL: usize = 2;
    pub(crate) const TURN: Turn = follow_steps;

    pub(crate) fn new(ends: &impl Ends, reader: &mut impl Reader<Key = K>, clock: C) -> Self {
        let goals = ends.side(GOALS);
        let listed = goals.listed().filter(|_| !C::TAKES_TIME).unwrap_or_default();
        let lowest_goal = listed.iter().filter_map(|&goal| reader.key(goal)).min();
        let parents = Parents { heap: FifoHeap::default(), clock };
        Self { search: BestFirst::new(parents, lowest_goal), reversing: None }
    }

    pub(crate) fn run(
        &mut self,
        ends: &impl Ends,
        cx: &mut impl Context<Key = K>,
    ) -> Result<Option<Trail<K>>, Halt> {
        if self.reversing.is_none() {
            let goal = self.search.run(ends, cx)?;
            self.reversing = goal.map(|goal| (goal, Offset::STAY, 0));
        }
        let grid = cx.topology();
        while let Some((pos, onward, steps)) = self.reversing {
            cx.spend()?;
            let inward = step_at(&cx.marks(), pos).unwrap_or(Offset::STAY);
            cx.marks().set_nibble(pos, encode(onward));
            if inward == Offset::STAY {
                let first = Cursor::new(pos, Mark::UNSEEN, steps, grid);
                return Ok(Some(Trail { time: self.search.time, first }));
            }
            let before = grid.moved(pos, inward.reversed());
            let across = Offset::new(
                inward.rows.wrapping_add(onward.rows),
                inward.cols.wrapping_add(onward.cols),
            );
            let may_cut = !C::TAKES_TIME
                && grid.neighbors == Neighbors::EightStrict
                && !onward.is_diagonal()
                && across.is_diagonal();
            // A strict lowest route is found by side steps, and cuts each corner that raises no stretch.
            self.reversing = Some(match may_cut && is_low_corner(cx, before, pos, onward) {
                true => (before, across, steps),
                false => (before, inward, steps.wrapping_add(1)),
            });
        }
        Ok(None)
    }
}

/// Whether the cell opposite `pos`, where the route turns, is no later than the three of the turn.
fn is_low_corner(reader: &mut impl Reader, before: Pos, pos: Pos, onward: Offset) -> bool {
    let grid = reader.topology();
    let top = reader.key(before).max(reader.key(pos)).max(reader.key(grid.moved(pos, onward)));
    let inner = reader.key(grid.moved(before, onward));
    inner.is_some() && inner <= top
}

/// The [`Turn`] for marks that are steps. It takes every step of the route.
fn follow_steps(cursor: &mut Cursor, marks: &Marks<&[u8]>) -> bool {
    let Some(step) = step_at(marks, cursor.pos) else { return false };
    cursor.pos = cursor.wrap.fold(marks.size, cursor.pos.moved(step));
    true
}

/// A frontier that remembers how each cell was reached. Equal keys leave in the order that they came,
/// so flat ground is crossed by the fewest steps.
#[derive(Clone, Debug)]
struct Parents<C> {
    heap: FifoHeap,
    clock: C,
}

impl<K: Key, C: Clock<K>> OpenList<K> for Parents<C> {
    const LAST_STEPS: Directions = Directions(!Directions::SIDES.0);

    fn steps(cx: &mut impl Context, _: Pos) -> Directions {
        if C::TAKES_TIME { cx.topology().route_steps() } else { cx.topology().joining_steps() }
    }

    #[inline(always)]
    fn push(
        &mut self,
        cx: &mut impl Context<Key = K>,
        to: Move,
        time: K,
    ) -> Result<Option<K>, Halt> {
        let (pos, step) = to;
        if cx.marks().nibble(pos) != Some(0) {
            return Ok(None);
        }
        let from = cx.topology().moved(pos, step.reversed());
        let Ok((opens, latest)) = opening(cx, from, pos) else { return Ok(None) };
        let mut key = opens;
        if C::TAKES_TIME && step != Offset::STAY {
            // An arrival that overflows comes after all others, and the route's check refuses it.
            key = key.max(self.clock.tick(time).unwrap_or(cx.last_key()));
        }
        // Only a wait for a cell beside a strict diagonal can be beaten by another way.
        if latest == pos || key > opens {
            cx.marks().set_nibble(pos, OPEN);
        }
        let cell = cx.scratch().pack(pos);
        let had_room = self.heap.push(cx.queue(), key, cell, encode(step));
        if had_room { Ok(Some(key)) } else { Err(Halt::QueueFull) }
    }

    fn pop(&mut self, cx: &mut impl Context<Key = K>) -> Option<(K, Move)> {
        let (key, cell, step) = self.heap.pop(cx.queue())?;
        Some((key, (cx.scratch().unpack(cell), decode(step))))
    }

    #[inline(always)]
    fn close(cx: &mut impl Context, (pos, step): Move) -> bool {
        let is_new = step_at(&cx.marks(), pos).is_none();
        if is_new {
            cx.marks().set_nibble(pos, encode(step));
        }
        is_new
    }

    fn len(&self, _: &mut impl Context) -> usize {
        self.heap.len
    }
}
