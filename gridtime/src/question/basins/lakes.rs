//! A grid beside its fill.

use gridtime_nostd::{CellSet, Neighbors, Objective, Pos, Size};

use crate::grid::raster::CellBits;
use crate::question::ends::Ends;
use crate::question::{Question, around};
use crate::{CellValue, Raster};

/// A grid and its fill, by row-major index. Raised neighbors have one level, so a basin lies within
/// one plateau of the fill.
#[derive(Clone, Copy)]
pub(super) struct Lakes<'a, T> {
    pub(super) question: &'a Question,
    starts: &'a Ends,
    is_maximin: bool,
    pub(super) size: Size,
    pub(super) ground: &'a [T],
    pub(super) levels: &'a [T],
    pub(super) unreached: &'a CellBits,
}

impl<'a, T: CellValue> Lakes<'a, T> {
    pub(super) fn new(
        question: &'a Question,
        starts: &'a Ends,
        surface: &'a Raster,
        filled: &'a Raster,
    ) -> Self {
        Self {
            question,
            starts,
            is_maximin: question.rules().objective() == Objective::Maximin,
            size: surface.size(),
            ground: surface.as_slice().unwrap_or_default(),
            levels: filled.as_slice().unwrap_or_default(),
            unreached: filled.walls(),
        }
    }

    #[inline(always)]
    pub(super) fn pos(&self, index: usize) -> Pos {
        let (index, cols) = (index as u32, self.size.cols as u32);
        Pos::new((index / cols) as usize, (index % cols) as usize)
    }

    #[inline(always)]
    pub(super) fn is_earlier(&self, a: T, b: T) -> bool {
        if self.is_maximin { a > b } else { a < b }
    }

    /// Whether water leaves its level at this cell, which is not raised.
    #[inline(always)]
    pub(super) fn drains(&self, cell: u32) -> bool {
        let level = self.levels[cell as usize];
        let mut drains = self.starts.includes(self.pos(cell as usize));
        self.round(cell as usize, |next| drains |= self.is_earlier(self.levels[next], level));
        drains
    }

    /// Visits the reached cells that are joined to this one. Most need no look at edges or walls.
    #[inline(always)]
    pub(super) fn round(&self, cell: usize, mut visit: impl FnMut(usize)) {
        let (Self { size, question, unreached, .. }, pos) = (*self, self.pos(cell));
        let is_inner =
            (1..size.rows - 1).contains(&pos.row) && (1..size.cols - 1).contains(&pos.col);
        if !is_inner || unreached.count() > 0 {
            let cells = around(size, question.wrap, question.neighbors, pos);
            return cells.filter(|&next| !unreached.contains(next)).for_each(visit);
        }
        let (above, below) = (cell - size.cols, cell + size.cols);
        [above, cell - 1, cell + 1, below].into_iter().for_each(&mut visit);
        if question.neighbors == Neighbors::Eight {
            [above - 1, above + 1, below - 1, below + 1].into_iter().for_each(visit);
        }
    }
}
