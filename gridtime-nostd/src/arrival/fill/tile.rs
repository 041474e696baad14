//! A square of a fill, copied out with a rim of its neighbors' cells so that it fits the cache.

use core::ops::Range;

use super::rows::{Row, SIDE, lower_along, lower_from};
use super::{Levels, ground, higher, lower, own_level};
use crate::describe::describe;
use crate::geometry::Offset;
use crate::terrain::Topology;
use crate::{Neighbors, Objective, Pos, Size, Terrain, Time, Wrap};

/// Noise takes half as many. A tile that needs more goes back unsettled: it may be a labyrinth's.
const MOST_SWEEPS: usize = 28;

/// The working memory for one tile of a [`Fill`](crate::Fill): about 8,500 cells.
#[derive(Clone)]
pub struct FillTile<T> {
    /// The rim lies close round the tile's own cells, even where those are fewer than fit.
    levels: [Row<T>; SIDE + 2],
    /// The highest level outside the tile's own cells, so that those are never lowered.
    ground: [[T; SIDE]; SIDE],
    pub(super) corner: Pos,
    size: Size,
    objective: Objective,
    topology: Topology,
    /// A bit for each row.
    changed: u64,
    /// The lowest level that this tile can give to each of the eight round it, and where.
    offers: [[Option<(Pos, T)>; 3]; 3],
    /// Whether no cell can be lowered from another of the tile.
    is_settled: bool,
    is_swept: bool,
}

impl<T: Time> FillTile<T> {
    /// A tile of no cells.
    pub const fn new() -> Self {
        let size = Size::new(0, 0);
        Self {
            levels: [[T::HIGHEST; SIDE + 2]; SIDE + 2],
            ground: [[T::HIGHEST; SIDE]; SIDE],
            corner: Pos::new(0, 0),
            size,
            objective: Objective::Minimax,
            topology: Topology { size, wrap: Wrap::None, neighbors: Neighbors::Four },
            changed: 0,
            offers: [[None; 3]; 3],
            is_settled: true,
            is_swept: true,
        }
    }

    /// Lowers the tile's cells as far as its rim allows.
    pub fn sweep(&mut self, terrain: &impl Terrain<Time = T>) {
        if terrain.size() != self.topology.size {
            return;
        }
        let (objective, cols) = (self.objective, self.size.cols);
        let read = |first: Pos, ground: &mut [T; SIDE]| {
            let (own, beyond) = ground.split_at_mut_checked(cols).unwrap_or_default();
            beyond.fill(T::HIGHEST);
            terrain.copy_run(first, objective.level(T::HIGHEST), own);
            own.iter_mut().for_each(|cell| *cell = own_level(objective, *cell));
        };
        let diagonals = self.topology.neighbors.joins_diagonally();
        self.is_settled =
            if diagonals { self.settle::<true>(&read) } else { self.settle::<false>(&read) };
        self.find_offers(terrain);
        self.is_swept = true;
    }

    /// Sweeps down and up, and skips each row whose neighbor has not changed since it last looked.
    #[inline(never)]
    fn settle<const DIAGONALS: bool>(&mut self, read: &dyn Fn(Pos, &mut [T; SIDE])) -> bool {
        let all = u64::MAX.wrapping_shr(SIDE.wrapping_sub(self.size.rows) as u32);
        let mut unswept =
            if self.is_settled { self.rows_above_their_rim::<DIAGONALS>() } else { all };
        let (mut due_down, mut due_up, mut unread) = (unswept | 1, unswept | all ^ all >> 1, all);
        for sweep in 0..MOST_SWEEPS {
            let is_down = sweep % 2 == 0;
            while let due @ 1.. = if is_down { due_down } else { due_up } {
                let index =
                    if is_down { due.trailing_zeros() } else { due.leading_zeros() ^ 63 } as usize;
                let bit = 1_u64.wrapping_shl(index as u32);
                *if is_down { &mut due_down } else { &mut due_up } &= !bit;
                let rows = self.levels.get_mut(index..).and_then(<[_]>::first_chunk_mut);
                let (Some([above, row, below]), Some(ground)) = (rows, self.ground.get_mut(index))
                else {
                    return false;
                };
                if unread & bit != 0 {
                    read(Pos::new(self.corner.row.wrapping_add(index), self.corner.col), ground);
                    unread &= !bit;
                }
                let mut has_changed =
                    lower_from::<T, DIAGONALS>(row, if is_down { above } else { below }, ground);
                if has_changed || unswept & bit != 0 {
                    has_changed |= lower_along(row, ground);
                    unswept &= !bit;
                }
                if has_changed {
                    self.changed |= bit;
                    due_down |= bit << 1 & all;
                    due_up |= bit >> 1;
                }
            }
            if due_down | due_up == 0 {
                return true;
            }
        }
        false
    }

    /// A bit for each row whose first or last cell is higher than a neighbor on the rim.
    fn rows_above_their_rim<const DIAGONALS: bool>(&self) -> u64 {
        let is_above = |row: usize, col: usize, rim: usize| {
            let beside = |row| self.level(Pos::new(row, rim));
            let corners = lower(beside(row.wrapping_sub(1)), beside(row.wrapping_add(1)));
            (if DIAGONALS { lower(corners, beside(row)) } else { beside(row) })
                < self.level(Pos::new(row, col))
        };
        let last = self.size.cols;
        (1..=self.size.rows).rev().fold(0, |bits, row| {
            bits << 1 | u64::from(is_above(row, 1, 0) | is_above(row, last, last.wrapping_add(1)))
        })
    }

    /// The cell of the grid that a place in `levels` stands for.
    fn cell_at(&self, place: Pos) -> Pos {
        let from_corner = Offset::new(place.row.cast_signed(), place.col.cast_signed());
        self.topology.moved(self.corner.moved(from_corner), Offset::new(-1, -1))
    }

    fn level(&self, place: Pos) -> T {
        self.levels.get(place.row).and_then(|row| row.get(place.col)).copied().unwrap_or(T::HIGHEST)
    }

    /// Calls `visit` with each place of the rim, and the step from it into the tile.
    #[inline(always)]
    fn each_on_rim(size: Size, mut visit: impl FnMut(Pos, Offset)) {
        let (bottom, right) = (size.rows.wrapping_add(1), size.cols.wrapping_add(1));
        for (row, down) in [(0, 1), (bottom, -1)] {
            (1..right).for_each(|col| visit(Pos::new(row, col), Offset::new(down, 0)));
            visit(Pos::new(row, 0), Offset::new(down, 1));
            visit(Pos::new(row, right), Offset::new(down, -1));
        }
        for row in 1..bottom {
            visit(Pos::new(row, 0), Offset::new(0, 1));
            visit(Pos::new(row, right), Offset::new(0, -1));
        }
    }

    fn find_offers(&mut self, terrain: &impl Terrain<Time = T>) {
        let diagonals = self.topology.neighbors.joins_diagonally();
        let is_own = |place: &Pos| self.size.contains(place.moved(Offset::new(-1, -1)));
        let mut offers = [[None; 3]; 3];
        Self::each_on_rim(self.size, |place, inward| {
            let facing = place.moved(inward);
            let mut best = self.level(facing);
            if diagonals && !inward.is_diagonal() {
                let along = Offset::new(inward.cols, inward.rows);
                let beside = [along, along.reversed()].map(|step| facing.moved(step));
                for other in beside.into_iter().filter(is_own) {
                    best = lower(best, self.level(other));
                }
            }
            let (pos, now) = (self.cell_at(place), self.level(place));
            let touches = diagonals || !inward.is_diagonal();
            if best < now && touches && self.topology.size.contains(pos) {
                let level = higher(best, ground(terrain, self.objective, pos));
                if let Some(offer) = cell_mut(&mut offers, Pos::new(1, 1).moved(inward))
                    && level < offer.map_or(now, |(_, lowest)| lower(lowest, now))
                {
                    *offer = Some((pos, level));
                }
            }
        });
        self.offers = offers;
    }

    pub(super) fn load(&mut self, from: &Levels<'_, T>, corner: Pos, is_settled: bool) {
        let Levels { objective, topology: topology @ Topology { size: grid, .. }, .. } = *from;
        let side = |count: usize, first: usize| SIDE.min(count.wrapping_sub(first));
        let size = Size::new(side(grid.rows, corner.row), side(grid.cols, corner.col));
        (self.corner, self.size, self.objective, self.topology) =
            (corner, size, objective, topology);
        (self.offers, self.changed) = ([[None; 3]; 3], 0);
        (self.is_settled, self.is_swept) = (is_settled, false);
        for (row, [_, levels @ .., _]) in self.levels.iter_mut().skip(1).take(size.rows).enumerate()
        {
            let times = from.times.get(span(corner, size.cols, grid.cols, row));
            for (level, &time) in levels.iter_mut().zip(times.unwrap_or_default()) {
                *level = objective.level(time);
            }
        }
        Self::each_on_rim(size, |place, _| {
            let level = from.get(self.cell_at(place)).unwrap_or(T::HIGHEST);
            if let Some(cell) = cell_mut(&mut self.levels, place) {
                *cell = level;
            }
        });
    }

    /// Another thread may have lowered the same cells meanwhile, so the lower level stays.
    pub(super) fn store(&self, to: &mut Levels<'_, T>) {
        let (objective, cols) = (to.objective, to.topology.size.cols);
        for (row, [_, levels @ .., _]) in self.levels.iter().skip(1).take(SIDE).enumerate() {
            if self.changed.wrapping_shr(row as u32) & 1 == 1 {
                let times = to.times.get_mut(span(self.corner, self.size.cols, cols, row));
                for (time, &level) in times.unwrap_or_default().iter_mut().zip(levels) {
                    *time = objective.level(lower(level, objective.level(*time)));
                }
            }
        }
    }

    pub(super) fn offers(&self) -> impl Iterator<Item = (Pos, T)> {
        self.offers.into_iter().flatten().flatten()
    }

    /// Otherwise it has to be taken again.
    pub(super) fn is_finished(&self) -> bool {
        self.is_settled && self.is_swept
    }
}

/// Where a row of the tile with this corner and width is among the times of a grid of `cols` columns.
#[inline(always)]
fn span(corner: Pos, width: usize, cols: usize, row: usize) -> Range<usize> {
    let first = corner.row.wrapping_add(row).wrapping_mul(cols).wrapping_add(corner.col);
    first..first.wrapping_add(width)
}

fn cell_mut<T, const N: usize>(rows: &mut [[T; N]], place: Pos) -> Option<&mut T> {
    rows.get_mut(place.row)?.get_mut(place.col)
}

impl<T: Time> Default for FillTile<T> {
    fn default() -> Self {
        Self::new()
    }
}

describe!([T] FillTile<T>, |it| "FillTile {{ corner: {}, size: {} }}", it.corner, it.size);
