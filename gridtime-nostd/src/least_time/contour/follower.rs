//! Walking along the edge of locked ground.

use crate::geometry::{Offset, Pos};

/// Stands on an unlocked cell with one hand on a locked one. Walls and the outside of the grid
/// count as locked.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Follower {
    pub(crate) pos: Pos,
    /// The way it faces.
    pub(crate) heading: Offset,
    /// The way to the locked cell, at right angles to `heading`.
    hand: Offset,
}

impl Follower {
    /// The two followers that set out in opposite directions from `pos`, where the first step of
    /// `way` is locked. The first of them heads along `way`.
    #[inline(always)]
    pub(crate) fn both_ways(pos: Pos, way: Offset) -> [Self; 2] {
        let [hand, heading] = way.unit_steps();
        [Self { pos, heading, hand }, Self { pos, heading: heading.reversed(), hand }]
    }

    /// Whether both touch the same side of the same cell.
    #[inline(always)]
    pub(crate) fn meets(&self, other: &Self) -> bool {
        self.pos == other.pos && self.hand == other.hand
    }

    /// Moves the hand on to the next side of the edge. Round an outer corner that is a diagonal
    /// move, which without `diagonals` passes through the cell ahead.
    #[inline(always)]
    pub(crate) fn advance(&mut self, diagonals: bool, mut is_unlocked: impl FnMut(Pos) -> bool) {
        let Self { pos, heading, hand } = *self;
        let ahead = pos.moved(heading);
        let corner = ahead.moved(hand);
        let ahead_is_unlocked = is_unlocked(ahead);
        if (ahead_is_unlocked || diagonals) && is_unlocked(corner) {
            (self.pos, self.heading, self.hand) = (corner, hand, heading.reversed());
        } else if ahead_is_unlocked {
            self.pos = ahead;
        } else {
            (self.heading, self.hand) = (hand.reversed(), heading);
        }
    }
}
