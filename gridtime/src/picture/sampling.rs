//! The cells that are drawn when there are more cells than pixels.

use gridtime_nostd::{Pos, Size};

use crate::{Raster, Value};

/// One cell for each block of `stride` rows and columns.
#[derive(Clone, Copy, Debug)]
pub struct Sampling<'a> {
    raster: &'a Raster,
    stride: Size,
    seeks_walls: bool,
}

impl<'a> Sampling<'a> {
    /// A thin wall would fall between the samples, and look like a gap that the route has missed.
    /// So walls are sought out, unless there are so many that they would hide all else.
    pub fn new(raster: &'a Raster, stride: Size) -> Self {
        let most_walls = raster.size().cell_count() / (4 * stride.rows.max(stride.cols));
        Self { raster, stride, seeks_walls: (1..=most_walls).contains(&raster.wall_count()) }
    }

    /// The value at a block's top left corner, or `None` if a wall stands for the block. A wall
    /// that runs through a block crosses its top or its left side, or those of the next.
    #[inline]
    pub fn get(&self, corner @ Pos { row, col }: Pos) -> Option<Value> {
        let value = self.raster.get(corner)?;
        let is_wall = |row, col| self.raster.is_wall(Pos::new(row, col));
        let is_crossed = self.seeks_walls
            && ((1..self.stride.rows).any(|down| is_wall(row + down, col))
                || (1..self.stride.cols).any(|right| is_wall(row, col + right)));
        (!is_crossed).then_some(value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::CellType;

    fn sampled(is_wall: impl Fn(Pos) -> bool) -> Vec<String> {
        let mut raster = Raster::filled(Size::new(12, 48), CellType::U8, 0.into()).unwrap();
        for pos in raster.size().positions().filter(|&pos| is_wall(pos)) {
            raster.set_wall(pos, true).unwrap();
        }
        let sampling = Sampling::new(&raster, Size::new(4, 4));
        let sign =
            |row: usize, col: usize| sampling.get(Pos::new(4 * row, 4 * col)).map_or('#', |_| '.');
        (0..3).map(|row| (0..6).map(|col| sign(row, col)).collect()).collect()
    }

    #[test]
    fn a_thin_wall_shows_between_the_samples_but_a_maze_of_them_does_not_hide_the_cells() {
        let corner = |pos: Pos| pos.col == 13 && pos.row < 7 || pos.row == 6 && pos.col < 13;
        assert_eq!(sampled(corner), ["...#..", "####..", "......"]);
        assert_eq!(sampled(|pos| pos.col % 2 == 1), ["......"; 3]);
    }
}
