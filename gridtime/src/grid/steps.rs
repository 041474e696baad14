//! Steps from a cell to those round it, each as rows down and columns right.

use gridtime_nostd::Pos;

/// To each neighbor, sides first.
pub(crate) const STEPS: [[isize; 2]; 8] =
    [[-1, 0], [0, -1], [0, 1], [1, 0], [-1, -1], [-1, 1], [1, -1], [1, 1]];

/// A step off the top or the left gives a position that no grid contains.
#[inline]
pub(crate) fn moved(pos: Pos, [down, right]: [isize; 2]) -> Pos {
    Pos::new(pos.row.wrapping_add_signed(down), pos.col.wrapping_add_signed(right))
}
