//! Reading a route from the marks that the search for the shortest leaves: each cell's distance,
//! modulo 3, from the end at which the search began. A mark of 0 is unseen, so 3 stands for 0.
//!
//! ```text
//!   distances        marks        From T, step to a neighbor whose mark is one less
//!   S 1 2 3 4      3 1 2 3 1      (3 comes before 1). Neighbors' distances differ by
//!   1 # # # 5      1 # # # 2      at most 1, so of d - 1, d and d + 1, only d - 1 has
//!   2 3 # T 6      2 3 # 1 3      that mark: 1, 3, 2, 1, 3, 2, 1, 3 leads to S.
//! ```
//!
//! Only unlocked cells are marked, so under `EightStrict` a diagonal step is allowed if both cells
//! beside it are. Where the search has passed one by, [`Cursor::mark_corner`] marks it.

use crate::geometry::Offset;
use crate::memory::{Mark, Marks};
use crate::terrain::{Directions, Topology};
use crate::{Neighbors, Pos, Wrap};

/// The mark of the cell at which the search began.
pub(super) const AT_SOURCE: Mark = Mark(3);

#[inline(always)]
pub(super) fn farther(mark: Mark) -> Mark {
    Mark(if mark.0 == 3 { 1 } else { mark.0.wrapping_add(1) })
}

#[inline(always)]
fn nearer(mark: Mark) -> Mark {
    Mark(if mark.0 == 1 { 3 } else { mark.0.wrapping_sub(1) })
}

/// Takes a step that is not straight on, and returns `false` if there is none. A route holds the one
/// that suits its marks, so firmware links no other.
pub(crate) type Turn = fn(&mut Cursor, &Marks<&[u8]>) -> bool;

/// A place on a route.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cursor {
    pub(super) pos: Pos,
    pub(super) steps_left: usize,
    pub(super) neighbors: Neighbors,
    pub(super) wrap: Wrap,
    mark: Mark,
    /// The last step. One to a side is tried first: that is quicker, and makes for fewer turns.
    heading: [i8; 2],
    /// Whether it leads away from the source, which takes a route that has been pruned.
    is_outward: bool,
}

impl Cursor {
    #[inline(always)]
    pub(super) fn new(pos: Pos, mark: Mark, steps_left: usize, topology: Topology) -> Self {
        let Topology { neighbors, wrap, .. } = topology;
        Self { pos, steps_left, neighbors, wrap, mark, heading: [0, 0], is_outward: false }
    }

    /// The way back from here, at the source.
    pub(super) fn turned(self, steps_left: usize) -> Self {
        Self { steps_left, is_outward: true, ..self }
    }

    /// Takes one step, and returns `false` at the end.
    #[inline(always)]
    pub(super) fn advance(
        &mut self,
        marks: &Marks<&[u8]>,
        turn: impl FnOnce(&mut Self, &Marks<&[u8]>) -> bool,
    ) -> bool {
        let Some(steps_left) = self.steps_left.checked_sub(1) else {
            return false;
        };
        let (ahead, mark) = (self.pos.moved(self.heading()), self.next_mark());
        if !self.heading().is_diagonal() && marks.get(ahead) == Some(mark) {
            (self.pos, self.mark) = (ahead, mark);
        } else {
            // A copy, so that the cursor can stay in registers.
            let mut turned = *self;
            if !turn(&mut turned, marks) {
                return false;
            }
            (self.pos, self.mark, self.heading) = (turned.pos, turned.mark, turned.heading);
        }
        self.steps_left = steps_left;
        true
    }

    #[inline(always)]
    fn heading(&self) -> Offset {
        Offset::new(self.heading[0].into(), self.heading[1].into())
    }

    /// After [`Mark::UNSEEN`] comes one that no cell has.
    #[inline(always)]
    fn next_mark(&self) -> Mark {
        if self.is_outward { farther(self.mark) } else { nearer(self.mark) }
    }

    /// The [`Turn`] for marks that are distances.
    #[inline(never)]
    pub(crate) fn turn<const MAY_WRAP: bool>(&mut self, marks: &Marks<&[u8]>) -> bool {
        self.turn_among::<MAY_WRAP>(marks, |pos| marks.is_marked(pos))
    }

    /// Takes the step that [`turn`](Self::turn) will, and marks the unseen cells beside it.
    ///
    /// They get the mark of a cell two steps on. Of the route's cells that they are joined to, only
    /// the one just reached looks for that mark, and it does not look back.
    #[inline(always)]
    pub(super) fn mark_corner<const MAY_WRAP: bool>(
        &mut self,
        marks: &mut Marks<&mut [u8]>,
        mut is_unlocked: impl FnMut(Pos) -> bool,
    ) -> bool {
        let from = self.pos;
        let has_moved = self.advance(&marks.shared(), |cursor, marks| {
            cursor.turn_among::<MAY_WRAP>(marks, |pos| marks.is_marked(pos) || is_unlocked(pos))
        });
        for side in [Pos::new(from.row, self.pos.col), Pos::new(self.pos.row, from.col)] {
            if !marks.is_marked(side) {
                marks.add(side, nearer(self.mark));
            }
        }
        has_moved
    }

    /// Steps to a neighbor with the next mark, and to a side if there is one.
    #[inline(always)]
    fn turn_among<const MAY_WRAP: bool>(
        &mut self,
        marks: &Marks<&[u8]>,
        mut is_unlocked: impl FnMut(Pos) -> bool,
    ) -> bool {
        let wrap = if MAY_WRAP { self.wrap } else { Wrap::None };
        let grid = Topology { size: marks.size, wrap, neighbors: self.neighbors };
        let mut ways = marks.around(self.pos, grid.route_steps(), wrap).with(self.next_mark());
        let is_strict = self.neighbors == Neighbors::EightStrict;
        if is_strict {
            let [across, along] = self.heading().reversed().sides();
            ways = ways & !Directions::only(across) & !Directions::only(along);
        }
        let step = (ways & Directions::SIDES).next().or_else(|| {
            ways.find(|step| {
                let mut sides = step.sides().into_iter();
                !is_strict || sides.all(|side| is_unlocked(grid.moved(self.pos, side)))
            })
        });
        let Some(step) = step else { return false };
        (self.pos, self.mark) = (grid.moved(self.pos, step), self.next_mark());
        self.heading = [step.rows as i8, step.cols as i8];
        true
    }

    /// On a plane, unmarks every way out from here but the one that the cursor came by.
    #[inline(always)]
    pub(super) fn prune(&self, marks: &mut Marks<&mut [u8]>, came_from: Pos) {
        for step in Directions::around(self.neighbors != Neighbors::Four) {
            let next = self.pos.moved(step);
            if next != came_from && marks.get(next) == Some(farther(self.mark)) {
                marks.clear(next);
            }
        }
    }
}
