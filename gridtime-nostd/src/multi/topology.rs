//! Which cells touch, on a plane, a cylinder or a torus.

use crate::directions::Directions;
use crate::geometry::Offset;
use crate::memory::{Mark, Marks, Strip};
use crate::{Neighbors, Pos, Size};

/// Which edges of a grid are joined, as those of a periodic surface are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Wrap {
    /// A plane.
    #[default]
    None,
    /// The last row touches the first.
    Rows,
    /// The last column touches the first.
    Cols,
    /// A torus.
    Both,
}

impl Wrap {
    /// Every way to wrap.
    pub const ALL: &'static [Self] = &[Self::None, Self::Rows, Self::Cols, Self::Both];

    /// The wrap that joins the last row to the first if `rows`, and the last column if `cols`.
    pub const fn new(rows: bool, cols: bool) -> Self {
        match (rows, cols) {
            (false, false) => Self::None,
            (true, false) => Self::Rows,
            (false, true) => Self::Cols,
            (true, true) => Self::Both,
        }
    }

    /// Whether the last row touches the first.
    pub const fn rows(self) -> bool {
        matches!(self, Self::Rows | Self::Both)
    }

    /// Whether the last column touches the first.
    pub const fn cols(self) -> bool {
        matches!(self, Self::Cols | Self::Both)
    }

    /// The cell that `pos` stands for, if it is one step over a joined edge. Any other stays.
    ///
    /// A step up from row 0 is written as a wrapping subtraction gives it, `usize::MAX`.
    ///
    /// ```
    /// use gridtime_nostd::{Pos, Size, Wrap};
    ///
    /// assert_eq!(Wrap::Rows.fold(Size::new(4, 5), Pos::new(usize::MAX, 5)), Pos::new(3, 5));
    /// ```
    #[inline(always)]
    pub fn fold(self, size: Size, pos: Pos) -> Pos {
        if size.contains(pos) {
            return pos;
        }
        let fold = |at: usize, count: usize, is_joined: bool| match at {
            usize::MAX if is_joined => count.wrapping_sub(1),
            _ if is_joined && at == count => 0,
            _ => at,
        };
        Pos::new(fold(pos.row, size.rows, self.rows()), fold(pos.col, size.cols, self.cols()))
    }
}

/// The cells of a grid, and the steps between them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Topology {
    pub(crate) size: Size,
    pub(crate) wrap: Wrap,
    pub(crate) neighbors: Neighbors,
}

impl Topology {
    /// Outside the grid if the step crosses an edge that is not joined.
    #[inline(always)]
    pub(crate) fn moved(&self, pos: Pos, step: Offset) -> Pos {
        self.wrap.fold(self.size, pos.moved(step))
    }

    /// The steps that decide which cells are joined.
    #[inline(always)]
    pub(crate) fn joining_steps(&self) -> Directions {
        Directions::around(self.neighbors.joins_diagonally())
    }

    /// Whether a step from `pos` may cross a joined edge.
    #[inline(always)]
    pub(super) fn is_at_seam(&self, pos: Pos) -> bool {
        let is_outer = |at: usize, count: usize| at.wrapping_sub(1) >= count.saturating_sub(2);
        self.wrap != Wrap::None
            && (is_outer(pos.row, self.size.rows) || is_outer(pos.col, self.size.cols))
    }

    /// At least the steps to the neighbors that lack all of `mark`'s bits. At a seam it is every step.
    #[inline(always)]
    pub(super) fn steps_to_unmarked(
        &self,
        marks: &Marks<&mut [u8]>,
        pos: Pos,
        mark: Mark,
        diagonals: bool,
    ) -> Directions {
        if self.is_at_seam(pos) {
            return Directions::around(diagonals);
        }
        let around = marks.around(pos, diagonals);
        if mark == Mark(3) { around.with(Mark::UNSEEN) } else { around.without(mark) }
    }

    /// At least the cells of `strip` that have `mark` and an unseen neighbor. A strip shows no seam.
    #[inline(always)]
    pub(super) fn with_work_left(&self, strip: Strip, mark: Mark) -> u32 {
        strip.with(mark) & if self.wrap == Wrap::None { strip.touching_unseen() } else { !0 }
    }

    /// Whether the marks allow a step. Only unlocked cells are marked, and side steps come first, so
    /// the cells beside a diagonal step are marked by then if they are unlocked.
    #[inline(always)]
    pub(super) fn may_step(&self, marks: &Marks<&[u8]>, from: Pos, to: Pos) -> bool {
        self.neighbors != Neighbors::EightStrict
            || from.row == to.row
            || from.col == to.col
            || marks.is_marked(Pos::new(from.row, to.col))
                && marks.is_marked(Pos::new(to.row, from.col))
    }
}
