//! The joined patches of raised cells, taken a run of a row at a time.

use std::ops::Range;

use gridtime_nostd::{Neighbors, Pos, Size};

use super::Lakes;
use crate::grid::raster::CellBits;
use crate::{CellValue, Value};

pub(super) struct Patch<'a> {
    pub(super) bottom: usize,
    pub(super) cells: usize,
    /// The sum over its cells.
    pub(super) depths: f64,
    /// The cells beside it whose ground is at its level, with repeats.
    pub(super) shore: &'a [usize],
}

pub(super) struct Patches<'a, T> {
    lakes: Lakes<'a, T>,
    /// The raised cells that are in no patch yet.
    left: CellBits,
    stack: Vec<usize>,
    shore: Vec<usize>,
}

impl<'a, T: CellValue> Patches<'a, T> {
    pub(super) fn new(lakes: Lakes<'a, T>) -> Self {
        let left = CellBits::unequal(lakes.ground, lakes.levels).without(lakes.unreached);
        Self { lakes, left, stack: Vec::new(), shore: Vec::new() }
    }

    /// The next patch that has a cell in this row.
    pub(super) fn next_in(&mut self, row: usize) -> Option<Patch<'_>> {
        let lakes @ Lakes { ground, size: Size { cols, .. }, .. } = self.lakes;
        let first = self.left.first_in(row * cols..(row + 1) * cols, true)?;
        let (level, mut bottom, mut cells, mut depths) = (lakes.levels[first], first, 0, 0.0);
        self.shore.clear();
        self.stack.push(first);
        while let Some(seed) = self.stack.pop() {
            if !self.left.contains(seed) {
                continue;
            }
            let row = lakes.pos(seed).row;
            let run = self.take_run(seed, row * cols..(row + 1) * cols);
            let mut lowest = ground[seed];
            for &time in &ground[run.clone()] {
                lowest = if lakes.is_earlier(time, lowest) { time } else { lowest };
                depths += depth(level, time);
            }
            if !lakes.is_earlier(ground[bottom], lowest) {
                let index = run.clone().find(|&index| ground[index] == lowest).unwrap_or(seed);
                bottom = if lowest == ground[bottom] { bottom.min(index) } else { index };
            }
            cells += run.len();
            self.look_round(row, run.start - row * cols..run.end - row * cols, level);
        }
        Some(Patch { bottom, cells, depths, shore: &self.shore })
    }

    fn take_run(&mut self, seed: usize, row: Range<usize>) -> Range<usize> {
        let start = (row.start..seed).rev().take_while(|&index| self.left.contains(index)).last();
        let run =
            start.unwrap_or(seed)..self.left.first_in(seed..row.end, false).unwrap_or(row.end);
        self.left.remove(run.clone());
        run
    }

    fn look_round(&mut self, row: usize, run: Range<usize>, level: T) {
        let Lakes { question, size, .. } = self.lakes;
        let index = |row, col| size.index_of(question.wrap.fold(size, Pos::new(row, col)));
        let (above, below) = (row.wrapping_sub(1), row + 1);
        for first in [above, below].into_iter().filter_map(|row| index(row, run.start)) {
            self.look_at(first..first + run.len(), level);
        }
        let rows =
            if question.neighbors == Neighbors::Eight { &[row, above, below][..] } else { &[row] };
        for &row in rows {
            for cell in
                [run.start.wrapping_sub(1), run.end].into_iter().filter_map(|col| index(row, col))
            {
                if self.left.contains(cell) {
                    self.stack.push(cell);
                }
                self.add_shore(cell, level);
            }
        }
    }

    #[inline(always)]
    fn look_at(&mut self, mut cells: Range<usize>, level: T) {
        if self.lakes.ground[cells.clone()].iter().fold(false, |any, &time| any | (time == level)) {
            cells.clone().for_each(|cell| self.add_shore(cell, level));
        }
        while let Some(seed) = self.left.first_in(cells.clone(), true) {
            self.stack.push(seed);
            cells.start = self.left.first_in(seed..cells.end, false).unwrap_or(cells.end);
        }
    }

    #[inline(always)]
    fn add_shore(&mut self, cell: usize, level: T) {
        if self.lakes.ground[cell] == level && !self.lakes.unreached.contains(cell) {
            self.shore.push(cell);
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
