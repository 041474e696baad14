//! Which cells touch, on a plane, a cylinder or a torus.

use super::Directions;
use crate::geometry::Offset;
use crate::{Pos, Size};

/// Which cells are one step apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Neighbors {
    /// Cells that share a side.
    #[default]
    Four,
    /// Cells that share a side or a corner. A step may pass between two locked cells.
    Eight,
    /// As `Eight`, but a diagonal step needs both cells beside it unlocked. The time equals
    /// `Four`'s, the route may be shorter, and the bottleneck may be such a side cell.
    EightStrict,
}

impl Neighbors {
    /// Every neighborhood.
    pub const ALL: &'static [Self] = &[Self::Four, Self::Eight, Self::EightStrict];

    /// Whether diagonal steps can join cells that side steps cannot.
    #[inline]
    pub(crate) fn joins_diagonally(self) -> bool {
        self == Self::Eight
    }
}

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

    /// Along a side of one or two cells all cells touch already. Leaving it unjoined means that no
    /// two steps from a cell lead to the same neighbor.
    #[inline(always)]
    pub(crate) fn on(self, size: Size) -> Self {
        Self::new(self.rows() && size.rows > 2, self.cols() && size.cols > 2)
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
        let next = pos.moved(step);
        if self.wrap == Wrap::None { next } else { self.wrap.fold(self.size, next) }
    }

    /// The shortest way from one cell to another, which may cross a joined edge.
    #[inline(always)]
    pub(crate) fn way(&self, from: Pos, to: Pos) -> Offset {
        if self.wrap == Wrap::None {
            return from.offset_to(to);
        }
        let shorter = |length: isize, count: usize, is_joined: bool| {
            let around = length.wrapping_sub(length.signum().wrapping_mul(count.cast_signed()));
            if is_joined && length.unsigned_abs() > count / 2 { around } else { length }
        };
        let (Offset { rows, cols }, Self { size, wrap, .. }) = (from.offset_to(to), self);
        Offset::new(shorter(rows, size.rows, wrap.rows()), shorter(cols, size.cols, wrap.cols()))
    }

    /// The steps that `way` takes if nothing is locked.
    #[inline(always)]
    pub(crate) fn length(&self, way: Offset) -> usize {
        if self.neighbors == Neighbors::Four { way.manhattan() } else { way.chebyshev() }
    }

    /// The steps that decide which cells are joined.
    #[inline(always)]
    pub(crate) fn joining_steps(&self) -> Directions {
        Directions::around(self.neighbors.joins_diagonally())
    }

    /// The steps that a route may take.
    #[inline(always)]
    pub(crate) fn route_steps(&self) -> Directions {
        Directions::around(self.neighbors != Neighbors::Four)
    }

    /// The two cells beside a step, if they have to be unlocked for it.
    #[inline(always)]
    pub(crate) fn corners(&self, from: Pos, to: Pos) -> Option<[Pos; 2]> {
        (self.neighbors == Neighbors::EightStrict && from.row != to.row && from.col != to.col)
            .then_some([Pos::new(from.row, to.col), Pos::new(to.row, from.col)])
    }
}
