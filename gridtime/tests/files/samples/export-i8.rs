// Written by gridtime. To solve it, with `workspace` a `MapWorkspace`:
//     gridtime_nostd::solve(&MAP, &QUERY, &mut workspace)

/// The unlock times, in which `126` is a wall.
#[rustfmt::skip]
pub static MAP: gridtime_nostd::WithWall<gridtime_nostd::Grid<i8, 2, 3>> = gridtime_nostd::WithWall::new(gridtime_nostd::Grid::new([
    [1, 126, 2],
    [-3, 127, 4],
]), 126);

/// The ends, the neighborhood, the objective and the engine.
pub const QUERY: gridtime_nostd::Query = gridtime_nostd::Query::new()
    .with_start(gridtime_nostd::Pos::new(0, 0))
    .with_goal(gridtime_nostd::Pos::new(0, 2))
    .with_neighbors(gridtime_nostd::Neighbors::Four)
    .with_objective(gridtime_nostd::Objective::Minimax)
    .with_engine(gridtime_nostd::Engine::Contour);

/// A workspace that fits `MAP`. `least_time` and `walk` need none.
/// On a 32-bit chip it takes 92 bytes of RAM, 72 of them for its queue of 6 entries.
#[rustfmt::skip]
#[allow(dead_code)]
pub type MapWorkspace =
    gridtime_nostd::Workspace<i8, { gridtime_nostd::marks_for(2, 3) }, 6>;
