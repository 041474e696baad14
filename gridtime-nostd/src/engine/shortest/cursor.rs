//! Reading a route from the marks that [`Shortest`](super::Shortest) leaves: each cell's distance,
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
//! beside it are. Where the search has passed one by, [`RouteCursor::mark_corner`] marks it.

use crate::Neighbors;
use crate::directions::Directions;
use crate::geometry::{Offset, Pos};
use crate::memory::{Mark, Marks};

/// The mark of the cell at which the search began.
pub(crate) const AT_SOURCE: Mark = Mark(3);

#[inline(always)]
pub(crate) fn farther(mark: Mark) -> Mark {
    Mark(if mark.0 == 3 { 1 } else { mark.0.wrapping_add(1) })
}

#[inline(always)]
pub(crate) fn nearer(mark: Mark) -> Mark {
    Mark(if mark.0 == 1 { 3 } else { mark.0.wrapping_sub(1) })
}

/// A place on the route.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RouteCursor {
    pub(crate) pos: Pos,
    pub(crate) steps_left: usize,
    pub(crate) neighbors: Neighbors,
    mark: Mark,
    /// The last step. One to a side is tried first: that is quicker, and makes for fewer turns.
    heading: [i8; 2],
    /// Whether it leads away from the source, which takes a route that has been pruned.
    is_outward: bool,
}

impl RouteCursor {
    pub(super) fn toward_source(
        pos: Pos,
        mark: Mark,
        steps_left: usize,
        neighbors: Neighbors,
    ) -> Self {
        Self { pos, steps_left, neighbors, mark, heading: [0, 0], is_outward: false }
    }

    /// The way back from here, at the source.
    pub(super) fn turned(self, steps_left: usize) -> Self {
        Self { steps_left, is_outward: true, ..self }
    }

    /// Takes one step, and returns `false` at the end.
    #[inline(always)]
    pub(crate) fn advance<B: AsRef<[u8]>>(&mut self, marks: &Marks<B>) -> bool {
        self.advance_among(marks, |pos| marks.is_marked(pos))
    }

    /// Takes the step that [`advance`](Self::advance) will, and marks the unseen cells beside it.
    ///
    /// They get the mark of a cell two steps on. Of the route's cells that they are joined to, only
    /// the one just reached looks for that mark, and it does not look back.
    #[inline(always)]
    pub(super) fn mark_corner(
        &mut self,
        marks: &mut Marks<&mut [u8]>,
        mut is_unlocked: impl FnMut(Pos) -> bool,
    ) -> bool {
        let from = self.pos;
        let has_moved = self.advance_among(marks, |pos| marks.is_marked(pos) || is_unlocked(pos));
        for side in from.offset_to(self.pos).sides() {
            if !marks.is_marked(from.moved(side)) {
                marks.add(from.moved(side), nearer(self.mark));
            }
        }
        has_moved
    }

    #[inline(always)]
    fn advance_among<B: AsRef<[u8]>>(
        &mut self,
        marks: &Marks<B>,
        is_unlocked: impl FnMut(Pos) -> bool,
    ) -> bool {
        let Some(steps_left) = self.steps_left.checked_sub(1) else {
            return false;
        };
        let mark = if self.is_outward { farther(self.mark) } else { nearer(self.mark) };
        let heading = Offset::new(self.heading[0].into(), self.heading[1].into());
        let is_straight =
            !heading.is_diagonal() && marks.get(self.pos.moved(heading)) == Some(mark);
        let step = if is_straight {
            Some(heading)
        } else {
            self.turn(&marks.shared(), mark, heading, is_unlocked)
        };
        let Some(step) = step else { return false };
        (self.pos, self.mark, self.steps_left) = (self.pos.moved(step), mark, steps_left);
        self.heading = [step.rows as i8, step.cols as i8];
        true
    }

    /// A step to a neighbor with this mark, and to a side if there is one.
    #[inline(always)]
    fn turn(
        &self,
        marks: &Marks<&[u8]>,
        mark: Mark,
        heading: Offset,
        mut is_unlocked: impl FnMut(Pos) -> bool,
    ) -> Option<Offset> {
        let mut ways = ways_to(marks, self.pos, self.neighbors, mark);
        let is_strict = self.neighbors == Neighbors::EightStrict;
        if is_strict {
            let [across, along] = heading.reversed().sides();
            ways = ways & !Directions::only(across) & !Directions::only(along);
        }
        let to_a_side = (ways & Directions::SIDES).next();
        to_a_side.or_else(|| {
            ways.find(|step| {
                !is_strict || step.sides().iter().all(|&side| is_unlocked(self.pos.moved(side)))
            })
        })
    }

    /// Unmarks every way out from here but the one that the cursor came by.
    #[inline(always)]
    pub(super) fn prune(&self, marks: &mut Marks<&mut [u8]>, came_from: Pos) {
        let route = Directions::only(self.pos.offset_to(came_from));
        for step in ways_to(&marks.shared(), self.pos, self.neighbors, farther(self.mark)) & !route
        {
            marks.clear(self.pos.moved(step));
        }
    }
}

/// The steps from `pos` to its neighbors with this mark.
#[inline(never)]
fn ways_to(marks: &Marks<&[u8]>, pos: Pos, neighbors: Neighbors, mark: Mark) -> Directions {
    marks.around(pos, neighbors != Neighbors::Four).with(mark)
}
