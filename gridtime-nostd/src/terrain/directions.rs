//! Sets of a cell's neighbors, as bits.

use core::num::NonZero;
use core::ops::{BitAnd, Not};

use crate::geometry::Offset;

/// Some of the steps from a cell to its neighbors. It is a picture of the three rows round the
/// cell, with a byte for each row and, as in the marks, two bits for each column.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Directions(pub(crate) u32);

impl Directions {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const SIDES: Self = Self(0x04_11_04);
    pub(crate) const ALL: Self = Self(0x15_11_15);
    /// With the step that stays in place.
    pub(crate) const BLOCK: Self = Self(0x15_15_15);

    const TOP_ROW: u32 = 0x00_00_15;
    const LEFT_COLUMN: u32 = 0x01_01_01;

    #[inline(always)]
    pub(crate) fn around(diagonals: bool) -> Self {
        if diagonals { Self::ALL } else { Self::SIDES }
    }

    /// The steps after which fewer than `limit` are left of `way`, if diagonals count as one.
    #[inline(always)]
    pub(crate) fn leaving_less_than(limit: usize, way: Offset) -> Self {
        let lines = |left: isize, first: u32, gap: u32| {
            let line = |step: isize, shift: u32| {
                if left.wrapping_sub(step).unsigned_abs() < limit { first << shift } else { 0 }
            };
            line(-1, 0) | line(0, gap) | line(1, gap << 1)
        };
        Self(lines(way.rows, Self::TOP_ROW, 8) & lines(way.cols, Self::LEFT_COLUMN, 2))
    }

    /// Those of these steps that pass the test.
    #[inline(always)]
    pub(crate) fn those(self, mut test: impl FnMut(Offset) -> bool) -> Self {
        let mut passing = Self::NONE;
        for step in self {
            passing.0 |= if test(step) { Self::only(step).0 } else { 0 };
        }
        passing
    }

    /// The one step to a side that leads most along `way`.
    #[inline(always)]
    pub(crate) fn ahead(way: Offset) -> Self {
        Self::only(way.first_step())
    }

    #[inline(always)]
    pub(crate) fn only(step: Offset) -> Self {
        let bit = (step.rows << 3).wrapping_add(step.cols << 1).wrapping_add(10);
        Self(1_u32.wrapping_shl(bit as u32))
    }

    /// These steps to a side, and the diagonal ones that pass beside them.
    #[inline(always)]
    pub(crate) fn with_corners(self) -> Self {
        let (upright, level) = (self.0 & 0x04_00_04, self.0 & 0x00_11_00);
        Self(self.0 | upright << 2 | upright >> 2 | level << 8 | level >> 8)
    }

    /// These steps, with those among `last` at the end, so that a stack hands them back first.
    #[inline(always)]
    pub(crate) fn ending_with(self, last: Self) -> impl Iterator<Item = Offset> {
        let (mut now, mut later) = (self & !last, self & last);
        core::iter::from_fn(
            #[inline(always)]
            move || {
                if now == Self::NONE {
                    now = core::mem::replace(&mut later, Self::NONE);
                }
                now.next()
            },
        )
    }
}

impl Iterator for Directions {
    type Item = Offset;

    #[inline(always)]
    fn next(&mut self) -> Option<Offset> {
        let bit = NonZero::new(self.0)?.trailing_zeros() as isize;
        self.0 &= self.0.wrapping_sub(1);
        Some(Offset::new((bit >> 3).wrapping_sub(1), (bit >> 1 & 3).wrapping_sub(1)))
    }
}

impl BitAnd for Directions {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Not for Directions {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}
