//! Reading a route from the marks that [`Shortest`](super::Shortest) leaves: each cell's distance,
//! modulo 3, from the end at which the search began. A mark of 0 is unseen, so 3 stands for 0.
//!
//! ```text
//!   distances        marks        From T, step to a neighbor whose mark is one less
//!   S 1 2 3 4      3 1 2 3 1      (3 comes before 1). Neighbors' distances differ by
//!   1 # # # 5      1 # # # 2      at most 1, so of d - 1, d and d + 1, only d - 1 has
//!   2 3 # T 6      2 3 # 1 3      that mark: 1, 3, 2, 1, 3, 2, 1, 3 leads to S.
//! ```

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
fn nearer(mark: Mark) -> Mark {
    Mark(if mark.0 == 1 { 3 } else { mark.0.wrapping_sub(1) })
}

/// Only unlocked cells are marked, and under `EightStrict` the search marks both cells beside a
/// diagonal step before it takes one. So a route can be read without the terrain.
#[inline(always)]
pub(super) fn may_step<B: AsRef<[u8]>>(
    marks: &Marks<B>,
    neighbors: Neighbors,
    from: Pos,
    step: Offset,
) -> bool {
    let to = from.moved(step);
    neighbors != Neighbors::EightStrict
        || !step.is_diagonal()
        || marks.is_marked(Pos::new(from.row, to.col))
            && marks.is_marked(Pos::new(to.row, from.col))
}

/// A place on the route.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RouteCursor {
    pub(crate) pos: Pos,
    pub(crate) steps_left: usize,
    pub(super) neighbors: Neighbors,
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
        let Some(steps_left) = self.steps_left.checked_sub(1) else {
            return false;
        };
        let mark = if self.is_outward { farther(self.mark) } else { nearer(self.mark) };
        let heading = Offset::new(self.heading[0].into(), self.heading[1].into());
        let is_straight =
            !heading.is_diagonal() && marks.get(self.pos.moved(heading)) == Some(mark);
        let step = if is_straight { Some(heading) } else { self.turn(&marks.shared(), mark) };
        let Some(step) = step else { return false };
        (self.pos, self.mark, self.steps_left) = (self.pos.moved(step), mark, steps_left);
        self.heading = [step.rows as i8, step.cols as i8];
        true
    }

    /// A step to a neighbor with this mark, and to a side if there is one.
    #[inline(always)]
    fn turn(&self, marks: &Marks<&[u8]>, mark: Mark) -> Option<Offset> {
        let mut ways = ways_to(marks, self.pos, self.neighbors, mark);
        let to_a_side = (ways & Directions::SIDES).next();
        to_a_side.or_else(|| ways.find(|&step| may_step(marks, self.neighbors, self.pos, step)))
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
