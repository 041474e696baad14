//! Solves a small grid with a wall, with no allocation, and draws the route.

use gridtime_nostd::{Error, Grid, Pos, Query, Terrain, Workspace, marks_for, solve};

const WALL: u8 = 99;

static GRID: Grid<u8, 4, 5> =
    Grid::new([[0, 1, WALL, 2, 3], [8, 2, WALL, 9, 1], [3, 4, 6, 2, 5], [1, WALL, 7, 8, 0]]);

fn main() -> Result<(), Error> {
    let mut workspace = Workspace::<u8, { marks_for(4, 5) }>::new();
    let query = Query::new().with_goal(Pos::new(0, 3));
    let Some(route) = solve(&GRID.with_wall(WALL), &query, &mut workspace)? else {
        println!("Walls separate the start from the goal.");
        return Ok(());
    };
    println!("The goal is reached at time {}, set by cell {}.", route.time(), route.bottleneck());
    for (row, times) in GRID.cells().iter().enumerate() {
        for (col, &time) in times.iter().enumerate() {
            match time {
                WALL => print!(" # "),
                _ if route.cells().any(|pos| pos == Pos::new(row, col)) => print!("[{time}]"),
                _ => print!(" {time} "),
            }
        }
        println!();
    }
    Ok(())
}
