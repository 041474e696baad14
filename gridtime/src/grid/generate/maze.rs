//! A perfect maze, dug depth first.

use gridtime_nostd::{Pos, Size};

use super::Random;
use crate::error::Result;
use crate::grid::raster::CellBits;
use crate::grid::steps::moved;
use crate::{Raster, memory};

/// Rooms lie at even rows and columns, and a door between two of them is dug at most once.
pub(super) fn maze(size: Size, mut random: Random) -> Result<Raster> {
    let times = memory::collected((0..size.cell_count()).map(|_| random.below(100) as u8))?;
    let mut maze = Raster::from_parts(size, times, CellBits::all(size.cell_count())?);
    let mut dug = vec![Pos::new(0, 0)];
    maze.set_wall(dug[0], false)?;
    let mut undug = Vec::new();
    while let Some(&here @ Pos { row, col }) = dug.last() {
        let around = [[-2, 0], [0, 2], [2, 0], [0, -2]].map(|step| moved(here, step));
        undug.clear();
        undug.extend(around.into_iter().filter(|&room| maze.is_wall(room)));
        if undug.is_empty() {
            dug.pop();
            continue;
        }
        let room = undug[random.below(undug.len())];
        maze.set_wall(Pos::new(row.midpoint(room.row), col.midpoint(room.col)), false)?;
        maze.set_wall(room, false)?;
        dug.try_reserve(1)?;
        dug.push(room);
    }
    // With an even side the goal is no room, so a spur leads to it from the last one.
    let goal = Pos::new(size.rows - 1, size.cols - 1);
    maze.set_wall(Pos::new(goal.row, goal.col & !1), false)?;
    maze.set_wall(goal, false)?;
    Ok(maze)
}
