//! The grids and the ends to time.

use gridtime::gridtime_nostd::{Neighbors, Pos, Query, Size};
use gridtime::{GridKind, Raster, generate};

use crate::baseline::Problem;

pub(crate) struct Workload<T> {
    pub(crate) name: String,
    pub(crate) size: Size,
    pub(crate) grids: Vec<Vec<T>>,
    /// Each is asked of every grid.
    pub(crate) queries: Vec<Query>,
}

impl Workload<u32> {
    /// From corner to corner of `count` seeded square grids.
    pub(crate) fn generated(
        name: &str,
        kind: GridKind,
        side: usize,
        count: u64,
        seed: u64,
    ) -> Self {
        let size = Size::new(side, side);
        let grid = |index| {
            times_of(&generate(kind, size, seed * 1000 + index).expect("a size within the limits"))
        };
        Self {
            name: format!("{name} {size}"),
            size,
            grids: (0..count).map(grid).collect(),
            queries: vec![Query::new()],
        }
    }

    pub(crate) fn flat(side: usize) -> Self {
        let size = Size::new(side, side);
        Self {
            name: format!("One value {size}"),
            size,
            grids: vec![vec![7; side * side]],
            queries: vec![Query::new()],
        }
    }

    /// Between 100 seeded pairs of cells.
    pub(crate) fn terrain(name: &str, raster: &Raster, seed: u64) -> Self {
        let size = raster.size();
        let shuffled =
            times_of(&generate(GridKind::Permutation, size, seed).expect("the size of a raster"));
        let pos = |index: u32| Pos::new(index as usize / size.cols, index as usize % size.cols);
        let queries = shuffled
            .chunks_exact(2)
            .take(100)
            .map(|ends| Query::new().with_start(pos(ends[0])).with_goal(pos(ends[1])));
        Self {
            name: format!("{name} {size}"),
            size,
            grids: vec![times_of(raster)],
            queries: queries.collect(),
        }
    }

    /// Cells that are spread evenly by chance, and the same in every run.
    pub(crate) fn scattered(&self, count: u64) -> Vec<Pos> {
        let random = |draw, below| mixed(draw) as usize % below;
        let Size { rows, cols } = self.size;
        (0..count).map(|at| Pos::new(random(2 * at, rows), random(2 * at + 1, cols))).collect()
    }

    pub(crate) fn rasters(&self) -> Vec<Raster> {
        let raster = |cells: &Vec<u32>| Raster::from_cells(self.size, cells.clone());
        self.grids.iter().map(|cells| raster(cells).expect("a cell for each position")).collect()
    }

    pub(crate) fn between(self, start: Pos, goal: Pos) -> Self {
        Self { queries: vec![Query::new().with_start(start).with_goal(goal)], ..self }
    }

    pub(crate) fn with_eight_neighbors(&self) -> Self {
        let queries =
            self.queries.iter().map(|query| query.with_neighbors(Neighbors::Eight)).collect();
        Self { queries, ..self.with_cells("8 neighbors", |time| time) }
    }

    pub(crate) fn with_cells<T>(&self, kind: &str, convert: fn(u32) -> T) -> Workload<T> {
        let grids =
            self.grids.iter().map(|cells| cells.iter().copied().map(convert).collect()).collect();
        Workload {
            name: format!("{}, {kind}", self.name),
            size: self.size,
            grids,
            queries: self.queries.clone(),
        }
    }
}

impl<T> Workload<T> {
    pub(crate) fn problems(&self) -> impl Iterator<Item = (Problem<'_, T>, &Query)> {
        let size = self.size;
        let index = move |pos: Pos| (pos.row * size.cols + pos.col) as u32;
        self.grids.iter().flat_map(move |cells| {
            self.queries.iter().map(move |query| {
                let diagonals = query.neighbors() == Neighbors::Eight;
                (
                    Problem {
                        cells,
                        size,
                        diagonals,
                        start: index(query.start()),
                        goal: index(query.goal(size)),
                    },
                    query,
                )
            })
        })
    }
}

/// Whole times from 0 up. The baseline has no walls, so a wall becomes the latest time.
fn times_of(raster: &Raster) -> Vec<u32> {
    let times = raster.values().map(|cell| cell.map(|time| time.to_f64()));
    let (least, most) = times
        .clone()
        .flatten()
        .fold((0.0, 0.0), |(least, most), time| (time.min(least), time.max(most)));
    times.map(|time| (time.unwrap_or(most + 1.0) - least) as u32).collect()
}

/// SplitMix64's finalizer.
pub(crate) fn mixed(number: u64) -> u64 {
    let mut bits = number.wrapping_add(0x9E37_79B9_7F4A_7C15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ bits >> 31
}
