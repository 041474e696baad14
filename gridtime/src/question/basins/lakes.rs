//! A grid beside its fill.

use gridtime_nostd::{CellSet, Objective, Pos, Size};

use crate::grid::raster::{CellBits, gathered};
use crate::question::ends::Ends;
use crate::question::{Question, STEPS, around, joining_steps};
use crate::{CellValue, Raster};

/// A grid and its fill, by row-major index. Raised neighbors have one level, so a basin lies within
/// one plateau of the fill.
pub(super) struct Lakes<'a, T> {
    pub(super) question: &'a Question,
    starts: &'a Ends,
    is_maximin: bool,
    pub(super) size: Size,
    /// What to add to an inner cell to get each neighbor.
    steps: [usize; 8],
    pub(super) ground: &'a [T],
    pub(super) levels: &'a [T],
    unreached: &'a CellBits,
}

impl<'a, T: CellValue> Lakes<'a, T> {
    pub(super) fn new(
        question: &'a Question,
        starts: &'a Ends,
        surface: &'a Raster,
        filled: &'a Raster,
    ) -> Self {
        let cols = surface.size().cols.cast_signed();
        Self {
            question,
            starts,
            is_maximin: question.rules().objective() == Objective::Maximin,
            size: surface.size(),
            steps: STEPS.map(|[down, right]| (down * cols + right).cast_unsigned()),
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

    /// A bit for each of up to 64 cells that is raised.
    #[inline(always)]
    pub(super) fn raised(&self, first: usize, len: usize) -> u64 {
        let pairs = self.ground[first..][..len].iter().zip(&self.levels[first..]);
        gathered(pairs.map(|(ground, level)| ground != level)) & !self.unreached.word_from(first)
    }

    /// Of up to 64 cells of the row that begins at `row`, at least those that have a neighbor whose
    /// ground is at their level.
    #[inline(always)]
    pub(super) fn near_shore(&self, row: usize, col: usize) -> u64 {
        let (cols, first) = (self.size.cols, row + col);
        let levels = &self.levels[first..][..64.min(cols - col)];
        let is_at_seam = self.question.wrap.cols() && (col == 0 || col + 64 >= cols);
        if is_at_seam || first <= cols || first + levels.len() + cols >= self.ground.len() {
            return u64::MAX;
        }
        let found = |steps: &[usize; 4]| {
            let ground = |step: usize| &self.ground[first.wrapping_add(step)..][..levels.len()];
            let [a, b, c, d] =
                [ground(steps[0]), ground(steps[1]), ground(steps[2]), ground(steps[3])];
            let equals = |at: usize, level| {
                (a[at] == level) | (b[at] == level) | (c[at] == level) | (d[at] == level)
            };
            gathered((0..levels.len()).map(|at| equals(at, levels[at])))
        };
        let steps = &self.steps[..joining_steps(self.question.neighbors)];
        steps.as_chunks().0.iter().fold(0, |bits, steps| bits | found(steps))
    }

    /// Whether water leaves its level at this cell, which is not raised.
    pub(super) fn drains(&self, cell: u32) -> bool {
        let level = self.levels[cell as usize];
        let lower = self.round(cell as usize, |next| self.is_earlier(self.levels[next], level));
        lower.chosen != 0 || self.starts.includes(self.pos(cell as usize))
    }

    /// The reached cells that are joined to this one and pass a test.
    #[inline(always)]
    pub(super) fn round(&self, cell: usize, test: impl Fn(usize) -> bool) -> Round {
        let (Size { rows, cols }, pos) = (self.size, self.pos(cell));
        let is_inner = (1..rows - 1).contains(&pos.row) && (1..cols - 1).contains(&pos.col);
        let mut cells = [0; 8];
        let count = if is_inner {
            cells
                .iter_mut()
                .zip(self.steps)
                .for_each(|(next, step)| *next = cell.wrapping_add(step) as u32);
            joining_steps(self.question.neighbors)
        } else {
            round_edge(self.question, self.size, pos, &mut cells)
        };
        let has_walls = self.unreached.count() > 0;
        let passes = |next: usize| test(next) & !(has_walls && self.unreached.contains(next));
        let chosen = cells[..count]
            .iter()
            .rev()
            .fold(0, |bits, &next| bits << 1 | u32::from(passes(next as usize)));
        Round { cells, chosen }
    }
}

#[cold]
fn round_edge(question: &Question, size: Size, pos: Pos, cells: &mut [u32; 8]) -> usize {
    let found = around(size, question.wrap, question.neighbors, pos);
    cells.iter_mut().zip(found).map(|(cell, found)| *cell = found as u32).count()
}

/// Some neighbors of a cell. Testing them all first spares a branch for each.
pub(super) struct Round {
    cells: [u32; 8],
    chosen: u32,
}

impl Iterator for Round {
    type Item = u32;

    #[inline(always)]
    fn next(&mut self) -> Option<u32> {
        let &cell = self.cells.get(self.chosen.trailing_zeros() as usize)?;
        self.chosen &= self.chosen - 1;
        Some(cell)
    }
}
