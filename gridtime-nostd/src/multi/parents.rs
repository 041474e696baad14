//! A step for each cell, in two marks side by side: one for its rows and one for its columns.

use crate::geometry::Offset;
use crate::memory::{Mark, Marks};
use crate::{Pos, Size, Terrain};

/// The parent of a start, and the step on from a goal.
pub(super) const STAY: Offset = Offset::new(0, 0);

/// Makes a workspace lend twice the marks. Only its size is looked at.
pub(super) struct TwoMarksEach<'a, G: ?Sized>(pub(super) &'a G);

impl<G: Terrain + ?Sized> Terrain for TwoMarksEach<'_, G> {
    type Time = G::Time;

    fn size(&self) -> Size {
        let Size { rows, cols } = self.0.size();
        Size::new(rows, cols.saturating_mul(2))
    }

    fn unlock_time(&self, pos: Pos) -> Option<G::Time> {
        self.0.unlock_time(Pos::new(pos.row, pos.col / 2))
    }

    fn has_failed(&self) -> bool {
        self.0.has_failed()
    }
}

#[inline(always)]
fn places(pos: Pos) -> [Pos; 2] {
    [0, 1].map(|half| Pos::new(pos.row, pos.col << 1 | half))
}

/// `None` for a cell that has not been touched.
#[inline(always)]
pub(super) fn get(marks: &Marks<&[u8]>, pos: Pos) -> Option<Offset> {
    let length = |place| {
        let mark = marks.get(place).filter(|&mark| mark != Mark::UNSEEN)?;
        Some(isize::from(mark.0).wrapping_sub(2))
    };
    let [rows, cols] = places(pos);
    Some(Offset::new(length(rows)?, length(cols)?))
}

#[inline(always)]
pub(super) fn set(marks: &mut Marks<&mut [u8]>, pos: Pos, step: Offset) {
    for (place, length) in places(pos).into_iter().zip([step.rows, step.cols]) {
        marks.clear(place);
        marks.add(place, Mark(length.wrapping_add(2) as u8));
    }
}
