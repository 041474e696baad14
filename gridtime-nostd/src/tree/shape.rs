//! Which cells touch, in any number of dimensions.

use alloc::vec::Vec;
use core::ops::Range;

use super::memory::{collected, push};
use super::workers::{Result, TreeError};
use crate::{Neighbors, Size, Wrap};

/// Indices fit a `u32` with a bit to spare, and offsets an `isize`.
const MOST_CELLS: u64 = if usize::BITS < 32 { 1 << 14 } else { 1 << 30 };

/// One axis of a [`Shape`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Axis {
    /// The cells along it.
    pub len: usize,
    /// Whether the last of them touches the first.
    pub wraps: bool,
}

impl Axis {
    #[inline]
    fn is_inner(self, at: usize) -> bool {
        at > 0 && at + 1 < self.len
    }

    #[inline]
    fn moved(self, at: usize, by: isize) -> Option<usize> {
        match at.wrapping_add_signed(by) {
            next if next < self.len => Some(next),
            _ => self.wraps.then_some(self.len - 1 - at),
        }
    }
}

/// The axes of a grid whose cells are stored in row-major order, and which cells are neighbors.
#[derive(Clone, Debug)]
pub struct Shape {
    /// Those that are longer than one cell, before the last.
    outer: Vec<Axis>,
    last: Axis,
    /// The length of the caller's last axis, which may be one cell.
    row_len: usize,
    cells: usize,
    steps: Vec<Step>,
}

/// The way to a neighbor.
#[derive(Clone, Debug)]
struct Step {
    /// -1, 0 or 1 along each outer axis.
    outer: Vec<isize>,
    last: isize,
    /// What it adds to the index of a cell that is on no border.
    offset: isize,
}

/// Cells in a line, and the neighbor of each in one direction.
pub(super) struct Run {
    pub(super) own: usize,
    pub(super) other: usize,
    pub(super) len: usize,
}

impl Shape {
    /// With `diagonals`, cells that share only an edge or a corner are neighbors too: 8 in place of
    /// 4 in two dimensions, and 26 in place of 6 in three.
    ///
    /// # Errors
    /// [`TreeError::BadShape`] and [`TreeError::OutOfMemory`].
    pub fn new(axes: &[Axis], diagonals: bool) -> Result<Self, TreeError> {
        let cells = axes.iter().try_fold(1_usize, |cells, axis| cells.checked_mul(axis.len));
        let cells = cells.filter(|&cells| (1..=MOST_CELLS).contains(&(cells as u64)));
        let cells = cells.ok_or(TreeError::BadShape)?;
        let mut outer = collected(axes.iter().copied())?;
        outer.retain(|axis| axis.len > 1);
        let last = outer.pop().unwrap_or(Axis { len: 1, wraps: false });
        let row_len = axes.last().map_or(1, |axis| axis.len);
        let mut shape = Self { outer, last, row_len, cells, steps: Vec::new() };
        shape.add_steps(&mut Vec::new(), if diagonals { usize::MAX } else { 1 })?;
        Ok(shape)
    }

    /// Rows and columns. A strict diagonal joins nothing new, so it counts as no step.
    ///
    /// # Errors
    /// As [`new`](Self::new).
    pub fn plane(size: Size, wrap: Wrap, neighbors: Neighbors) -> Result<Self, TreeError> {
        let rows = Axis { len: size.rows, wraps: wrap.rows() };
        let cols = Axis { len: size.cols, wraps: wrap.cols() };
        Self::new(&[rows, cols], neighbors == Neighbors::Eight)
    }

    /// The product of the axes' lengths.
    pub fn cell_count(&self) -> usize {
        self.cells
    }

    /// The length of the last axis.
    pub fn row_len(&self) -> usize {
        self.row_len
    }

    /// Adds the steps that begin with these moves, and move along at most `most_axes` in all.
    fn add_steps(&mut self, moves: &mut Vec<isize>, most_axes: usize) -> Result<()> {
        let moved = moves.iter().filter(|&&by| by != 0).count();
        if moved > most_axes {
            return Ok(());
        }
        if moves.len() <= self.outer.len() {
            for by in -1..=1 {
                push(moves, by)?;
                self.add_steps(moves, most_axes)?;
                moves.pop();
            }
        } else if let (1.., Some((&last, outer))) = (moved, moves.split_last()) {
            let axes = self.outer.iter().chain([&self.last]).zip(moves.iter());
            let offset = axes.fold(0, |offset, (axis, by)| offset * axis.len as isize + by);
            push(&mut self.steps, Step { outer: collected(outer.iter().copied())?, last, offset })?;
        }
        Ok(())
    }

    /// The cells in a band of about `wanted`: whole layers of the first axis, and enough of them
    /// that few cells are on its border.
    pub(super) fn band_len(&self, wanted: usize) -> usize {
        let layer = self.outer.first().map_or(self.cells, |axis| self.cells / axis.len);
        let layers = (wanted / layer).max(wanted.isqrt() / 16).max(1);
        layer.saturating_mul(layers).min(self.cells)
    }

    /// The lines along the last axis that make up a band.
    pub(super) fn lines(&self, band: &Range<usize>) -> impl Iterator<Item = Range<usize>> {
        band.clone().step_by(self.last.len).map(|first| first..first + self.last.len)
    }

    /// The first cell of the line that `step` leads to from the line that begins at `first`.
    fn line_beside(&self, first: usize, step: &Step) -> Option<usize> {
        let (mut stride, mut beside) = (self.last.len, 0);
        for (axis, &by) in self.outer.iter().zip(&step.outer).rev() {
            beside += axis.moved(first / stride % axis.len, by)? * stride;
            stride *= axis.len;
        }
        Some(beside)
    }

    /// Pairs every cell of the line that begins at `first` with each of its neighbors.
    pub(super) fn runs(&self, first: usize) -> impl Iterator<Item = Run> {
        let Axis { len, wraps } = self.last;
        let lines = self.steps.iter().filter_map(move |step| {
            Some((
                self.line_beside(first, step)?,
                usize::from(step.last < 0),
                usize::from(step.last > 0),
            ))
        });
        lines.flat_map(move |(beside, left, right)| {
            let inside = Run { own: first + left, other: beside + right, len: len - left - right };
            let seam =
                Run { own: first + right * (len - 1), other: beside + left * (len - 1), len: 1 };
            [Some(inside), (wraps && left != right).then_some(seam)].into_iter().flatten()
        })
    }

    #[inline]
    pub(super) fn neighbors(&self, cell: usize) -> impl Iterator<Item = usize> {
        // Dividing in 32 bits is much quicker, and the first axis needs no division.
        let split = |index: usize, axis: &Axis| match index < axis.len {
            true => (0, index),
            false => (
                (index as u32 / axis.len as u32) as usize,
                (index as u32 % axis.len as u32) as usize,
            ),
        };
        let (mut rest, col) = split(cell, &self.last);
        let is_inner = self.last.is_inner(col)
            && self.outer.iter().rev().all(|axis| {
                let at;
                (rest, at) = split(rest, axis);
                axis.is_inner(at)
            });
        self.steps.iter().filter_map(move |step| match is_inner {
            true => Some(cell.wrapping_add_signed(step.offset)),
            false => Some(self.line_beside(cell - col, step)? + self.last.moved(col, step.last)?),
        })
    }

    /// Breadth first from the cells of `queue`, adding each neighbor that `enter(from, to)` admits.
    pub(super) fn flood(
        &self,
        queue: &mut Vec<u32>,
        mut enter: impl FnMut(usize, usize) -> Result<bool>,
    ) -> Result<()> {
        let mut done = 0;
        while let Some(&cell) = queue.get(done) {
            for next in self.neighbors(cell as usize) {
                if enter(cell as usize, next)? {
                    push(queue, next as u32)?;
                }
            }
            done += 1;
        }
        Ok(())
    }
}
