// Written by gridtime. To solve it, with `workspace` a `MapWorkspace`:
//     gridtime_nostd::solve(&MAP, &QUERY, &mut workspace)

/// The unlock times, in which `255` is a wall.
#[rustfmt::skip]
pub static MAP: gridtime_nostd::WithWall<gridtime_nostd::Grid<u8, 8, 12>> = gridtime_nostd::WithWall::new(gridtime_nostd::Grid::new([
    [1, 1, 2, 2, 3, 5, 6, 4, 2, 1, 1, 1],
    [1, 255, 255, 255, 2, 255, 255, 255, 3, 255, 255, 1],
    [2, 2, 3, 4, 2, 4, 7, 6, 4, 3, 2, 2],
    [2, 255, 255, 255, 3, 255, 255, 255, 8, 255, 255, 5],
    [4, 6, 8, 6, 3, 3, 4, 5, 9, 7, 6, 7],
    [3, 255, 255, 255, 6, 255, 255, 4, 255, 255, 255, 6],
    [2, 3, 5, 8, 9, 7, 5, 3, 2, 2, 3, 2],
    [1, 2, 3, 255, 255, 255, 6, 4, 2, 1, 1, 1],
]), 255);

/// The ends, the neighborhood, the objective and the engine.
pub const QUERY: gridtime_nostd::Query = gridtime_nostd::Query::new()
    .with_start(gridtime_nostd::Pos::new(0, 0))
    .with_goal(gridtime_nostd::Pos::new(7, 11))
    .with_neighbors(gridtime_nostd::Neighbors::Four)
    .with_objective(gridtime_nostd::Objective::Minimax)
    .with_engine(gridtime_nostd::Engine::Contour);

/// A workspace that fits `MAP`. `least_time` and `walk` need none.
/// On a 32-bit chip it takes 808 bytes of RAM, 768 of them for its queue of 64 entries.
#[rustfmt::skip]
#[allow(dead_code)]
pub type MapWorkspace =
    gridtime_nostd::Workspace<u8, { gridtime_nostd::marks_for(8, 12) }, 64>;
