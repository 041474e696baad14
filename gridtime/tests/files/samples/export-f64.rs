// Written by gridtime. To solve it, with `workspace` a `MapWorkspace`:
//     gridtime_nostd::solve(&MAP, &QUERY, &mut workspace)

/// The unlock times, in which NaN is a wall.
#[rustfmt::skip]
#[allow(clippy::approx_constant, clippy::excessive_precision)]
pub static MAP: gridtime_nostd::Grid<f64, 2, 3> = gridtime_nostd::Grid::new([
    [f64::INFINITY, f64::NAN, f64::NEG_INFINITY],
    [1e-300, 0.1234567890123, 7.0],
]);

/// The ends, the neighborhood, the objective and the engine.
pub const QUERY: gridtime_nostd::Query = gridtime_nostd::Query::new()
    .with_start(gridtime_nostd::Pos::new(0, 0))
    .with_goal(gridtime_nostd::Pos::new(1, 2))
    .with_neighbors(gridtime_nostd::Neighbors::Eight)
    .with_objective(gridtime_nostd::Objective::Maximin)
    .with_engine(gridtime_nostd::Engine::Heap);

/// A workspace that fits `MAP`. `least_time` and `walk` need none.
/// On a 32-bit chip it takes 144 bytes of RAM, 120 of them for its queue of 6 entries.
#[rustfmt::skip]
#[allow(dead_code)]
pub type MapWorkspace =
    gridtime_nostd::Workspace<f64, { gridtime_nostd::marks_for(2, 3) }, 6>;
