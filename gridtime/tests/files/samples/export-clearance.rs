// Written by gridtime. To solve it, with `workspace` a `MapWorkspace`:
//     gridtime_nostd::solve(&MAP, &QUERY, &mut workspace)

/// The distance to the nearest wall, in whole cells of 0.5 map units, rounded down.
/// `0` is a wall, and `2` is good enough.
#[rustfmt::skip]
pub static MAP: gridtime_nostd::WithWall<gridtime_nostd::Grid<u8, 3, 7>> = gridtime_nostd::WithWall::new(gridtime_nostd::Grid::new([
    [2, 2, 2, 2, 2, 2, 2],
    [2, 2, 1, 1, 1, 2, 2],
    [2, 2, 1, 0, 1, 2, 2],
]), 0);

/// The x and y of the center of cell 0,0, and what a column adds to x and a row to y.
#[allow(dead_code, clippy::approx_constant)]
pub const PLACEMENT: [[f64; 2]; 2] = [[1.25, 3.25], [0.5, -0.5]];

/// The ends, the neighborhood, the objective and the engine.
pub const QUERY: gridtime_nostd::Query = gridtime_nostd::Query::new()
    .with_start(gridtime_nostd::Pos::new(1, 1))
    .with_goal(gridtime_nostd::Pos::new(1, 5))
    .with_neighbors(gridtime_nostd::Neighbors::Four)
    .with_objective(gridtime_nostd::Objective::Maximin)
    .with_engine(gridtime_nostd::Engine::Contour);

/// A workspace that fits `MAP`. `least_time` and `walk` need none.
/// On a 32-bit chip it takes 276 bytes of RAM, 252 of them for its queue of 21 entries.
#[rustfmt::skip]
#[allow(dead_code)]
pub type MapWorkspace =
    gridtime_nostd::Workspace<u8, { gridtime_nostd::marks_for(3, 7) }, 21>;
