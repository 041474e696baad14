//! Seeded grids. They use integers and their own random numbers only, so that a seed gives the
//! same grid on every platform and in every version.

mod maze;
mod random;
mod relief;

use gridtime_nostd::{Pos, Size};

use crate::error::Result;
use crate::grid::limits::check_size;
use crate::{Named, Raster, memory};
use random::Random;

/// What [`generate`] can make.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GridKind {
    /// Each of the times `0..cells` once, shuffled.
    Permutation,
    /// Smooth fractal relief, with times below 10,000.
    Terrain,
    /// Corridors of times below 100 between walls, with exactly one way between any two open cells.
    /// The top left and bottom right cells are open.
    Maze,
    /// One corridor of times below 10 that winds inward, clockwise from the top left, between
    /// cells of 90 to 99.
    Spiral,
    /// Corridors of 0 in the even columns, separated by columns of 9 that have a gap at the bottom and
    /// the top in turn. The seed has no effect.
    Serpentine,
}

impl Named for GridKind {
    const NAMES: &[(Self, &str)] = &[
        (Self::Permutation, "permutation"),
        (Self::Terrain, "terrain"),
        (Self::Maze, "maze"),
        (Self::Spiral, "spiral"),
        (Self::Serpentine, "serpentine"),
    ];
}

/// Makes a grid, in the narrowest cell type that holds it. The same arguments give the same grid on
/// every platform and in every version of gridtime.
///
/// Fails if the size is empty or past the limits.
pub fn generate(kind: GridKind, size: Size, seed: u64) -> Result<Raster> {
    check_size(size)?;
    let random = Random::new(seed);
    let raster = match kind {
        GridKind::Permutation => permutation(size, random),
        GridKind::Terrain => relief::relief(size, random),
        GridKind::Maze => maze::maze(size, random),
        GridKind::Spiral => spiral(size, random),
        GridKind::Serpentine => serpentine(size),
    }?;
    match raster.narrowest_type() {
        narrowest if narrowest == raster.cell_type() => Ok(raster),
        narrowest => raster.converted(narrowest),
    }
}

fn permutation(size: Size, mut random: Random) -> Result<Raster> {
    let mut cells = memory::collected(0..size.cell_count() as u32)?;
    for last in (1..cells.len()).rev() {
        cells.swap(last, random.below(last + 1));
    }
    Raster::from_cells(size, cells)
}

/// Rings that are low and high in turn, each cut and joined to the next at its top left corner.
fn spiral(size: Size, mut random: Random) -> Result<Raster> {
    let time = |Pos { row, col }| {
        let ring = row.min(col).min(size.rows - 1 - row).min(size.cols - 1 - col);
        let is_wide = size.cols - 2 * ring > 1;
        let is_seam = is_wide && col == ring && row == ring + 1;
        let is_low = ring.is_multiple_of(2) != is_seam;
        random.below(10) as u8 + if is_low { 0 } else { 90 }
    };
    Raster::from_fn(size, time)
}

fn serpentine(size: Size) -> Result<Raster> {
    let time = |Pos { row, col }| -> u8 {
        let gap = if col % 4 == 1 { size.rows - 1 } else { 0 };
        if col.is_multiple_of(2) || row == gap { 0 } else { 9 }
    };
    Raster::from_fn(size, time)
}
