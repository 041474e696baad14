//! The joined patches of raised cells in a band of rows, taken a run of a row at a time.

use std::ops::Range;

use gridtime_nostd::{Neighbors, Pos};

use super::Lakes;
use crate::grid::raster::CellBits;
use crate::{CellValue, Value};

#[derive(Clone)]
pub(super) struct Patch<T> {
    pub(super) bottom: u32,
    pub(super) lowest: T,
    pub(super) level: T,
    pub(super) cells: u32,
    /// The sum over its cells.
    pub(super) depths: f64,
    /// Its part of the shores.
    pub(super) shore: Range<u32>,
    /// The first cell of its shore that drains, if there may be a choice of several.
    pub(super) drain: Option<u32>,
}

impl<T: CellValue> Patch<T> {
    pub(super) fn shore(&self) -> Range<usize> {
        self.shore.start as usize..self.shore.end as usize
    }

    #[inline(always)]
    pub(super) fn deepen(&mut self, lakes: &Lakes<T>, bottom: u32, lowest: T) {
        if lakes.is_earlier(lowest, self.lowest) || lowest == self.lowest && bottom < self.bottom {
            (self.bottom, self.lowest) = (bottom, lowest);
        }
    }
}

#[derive(Default)]
pub(super) struct Patches<T> {
    pub(super) patches: Vec<Patch<T>>,
    /// The cells beside each patch whose ground is at its level, with repeats.
    pub(super) shores: Vec<u32>,
}

#[derive(Default)]
pub(super) struct Band<T> {
    pub(super) own: Patches<T>,
    /// The patch of each cell of the first row, and of the last.
    pub(super) edges: [Vec<Option<u32>>; 2],
}

impl<T: CellValue> Band<T> {
    pub(super) fn of(lakes: Lakes<T>, rows: Range<usize>) -> Self {
        let cols = lakes.size.cols;
        let cells = rows.start * cols..rows.end * cols;
        let left = CellBits::unequal(&lakes.ground[cells.clone()], &lakes.levels[cells.clone()])
            .without_from(lakes.unreached, cells.start / 64);
        let band = Self { own: Patches::default(), edges: [(); 2].map(|()| vec![None; cols]) };
        let mut walker = Walker { lakes, rows, first: cells.start, left, stack: Vec::new(), band };
        let mut next = 0;
        while let Some(seed) = walker.left.first_in(next..cells.len(), true) {
            walker.take_patch(seed);
            next = seed;
        }
        walker.band
    }
}

struct Walker<'a, T> {
    lakes: Lakes<'a, T>,
    rows: Range<usize>,
    /// The band's first cell, from which `left` and `stack` count.
    first: usize,
    /// The raised cells that are in no patch yet.
    left: CellBits,
    stack: Vec<usize>,
    band: Band<T>,
}

impl<T: CellValue> Walker<'_, T> {
    fn take_patch(&mut self, seed: usize) {
        let (lakes, first, cols) = (self.lakes, self.first, self.lakes.size.cols);
        let (level, shore) = (lakes.levels[first + seed], self.band.own.shores.len() as u32);
        let mut patch = Patch {
            bottom: 0,
            lowest: level,
            level,
            cells: 0,
            depths: 0.0,
            shore: shore..shore,
            drain: None,
        };
        let mut is_cut = false;
        self.stack.push(seed);
        while let Some(seed) = self.stack.pop() {
            if !self.left.contains(seed) {
                continue;
            }
            let Pos { row, col } = lakes.pos(first + seed);
            let run = self.take_run(seed - col, col);
            let ground = &lakes.ground[row * cols..][run.clone()];
            let mut lowest = level;
            for &time in ground {
                lowest = if lakes.is_earlier(time, lowest) { time } else { lowest };
                patch.depths += depth(level, time);
            }
            if !lakes.is_earlier(patch.lowest, lowest) {
                let offset = ground.iter().position(|&time| time == lowest).unwrap_or(0);
                patch.deepen(&lakes, (row * cols + run.start + offset) as u32, lowest);
            }
            patch.cells += run.len() as u32;
            for (edge, at) in self.band.edges.iter_mut().zip([self.rows.start, self.rows.end - 1]) {
                if row == at {
                    is_cut = true;
                    edge[run.clone()].fill(Some(self.band.own.patches.len() as u32));
                }
            }
            self.look_round(row, run, level);
        }
        patch.shore.end = self.band.own.shores.len() as u32;
        // Asked here, while the cells are in the cache.
        let shore = &self.band.own.shores[patch.shore()];
        if is_cut || shore.iter().any(|&cell| cell != shore[0]) {
            patch.drain = shore.iter().copied().find(|&cell| lakes.drains(cell));
        }
        self.band.own.patches.push(patch);
    }

    /// The columns of the run that `col` lies in, of the row that begins at `row`.
    fn take_run(&mut self, row: usize, col: usize) -> Range<usize> {
        let (seed, end) = (row + col, row + self.lakes.size.cols);
        let start = (row..seed).rev().take_while(|&index| self.left.contains(index)).last();
        let run = start.unwrap_or(seed)..self.left.first_in(seed..end, false).unwrap_or(end);
        self.left.remove(run.clone());
        run.start - row..run.end - row
    }

    fn look_round(&mut self, row: usize, run: Range<usize>, level: T) {
        let Lakes { question, size, .. } = self.lakes;
        let fold = |row, col| {
            Some(question.wrap.fold(size, Pos::new(row, col))).filter(|&pos| size.contains(pos))
        };
        let (above, below) = (row.wrapping_sub(1), row + 1);
        for pos in [above, below].into_iter().filter_map(|row| fold(row, run.start)) {
            self.look_at(pos, run.len(), level);
        }
        let rows =
            if question.neighbors == Neighbors::Eight { &[row, above, below][..] } else { &[row] };
        for &row in rows {
            for pos in
                [run.start.wrapping_sub(1), run.end].into_iter().filter_map(|col| fold(row, col))
            {
                let cell = pos.row * size.cols + pos.col;
                if self.rows.contains(&pos.row) && self.left.contains(cell - self.first) {
                    self.stack.push(cell - self.first);
                }
                self.add_shore(cell, level);
            }
        }
    }

    #[inline(always)]
    fn look_at(&mut self, from: Pos, len: usize, level: T) {
        let start = from.row * self.lakes.size.cols + from.col;
        if self.lakes.ground[start..][..len].iter().fold(false, |any, &time| any | (time == level))
        {
            (start..start + len).for_each(|cell| self.add_shore(cell, level));
        }
        if self.rows.contains(&from.row) {
            let mut cells = start - self.first..start - self.first + len;
            while let Some(seed) = self.left.first_in(cells.clone(), true) {
                self.stack.push(seed);
                cells.start = self.left.first_in(seed..cells.end, false).unwrap_or(cells.end);
            }
        }
    }

    #[inline(always)]
    fn add_shore(&mut self, cell: usize, level: T) {
        if self.lakes.ground[cell] == level && !self.lakes.unreached.contains(cell) {
            self.band.own.shores.push(cell as u32);
        }
    }
}

/// An `f64` holds any narrower time exactly, and subtracts far quicker.
#[inline(always)]
fn depth<T: CellValue>(level: T, ground: T) -> f64 {
    match size_of::<T>() {
        ..8 => (level.nearest_f64() - ground.nearest_f64()).abs(),
        _ => Into::<Value>::into(level).distance_to(ground.into()).to_f64(),
    }
}
