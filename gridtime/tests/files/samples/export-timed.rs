// Written by gridtime. To solve it, with `workspace` a `MapWorkspace`:
//     gridtime_nostd::timed_route(&MAP, QUERY, STEP_TIME, &mut workspace)

/// The unlock times, in which `255` is a wall.
#[rustfmt::skip]
pub static MAP: gridtime_nostd::WithWall<gridtime_nostd::Grid<u8, 2, 3>> = gridtime_nostd::WithWall::new(gridtime_nostd::Grid::new([
    [250, 0, 0],
    [255, 254, 0],
]), 255);

/// What each step takes, in a type that holds any arrival.
#[allow(clippy::approx_constant)]
pub const STEP_TIME: u32 = 3;

#[rustfmt::skip]
const STARTS: &[gridtime_nostd::Pos] = &[
    gridtime_nostd::Pos::new(0, 0),
];
#[rustfmt::skip]
const GOALS: &[gridtime_nostd::Pos] = &[
    gridtime_nostd::Pos::new(1, 2),
];

/// The ends, the neighborhood, the objective and the joined edges.
#[rustfmt::skip]
#[allow(clippy::type_complexity)]
pub const QUERY: gridtime_nostd::MultiQuery<&[gridtime_nostd::Pos], &[gridtime_nostd::Pos]> = gridtime_nostd::MultiQuery::new(STARTS, GOALS)
    .with_neighbors(gridtime_nostd::Neighbors::Four)
    .with_objective(gridtime_nostd::Objective::Minimax)
    .with_wrap(gridtime_nostd::Wrap::None);

/// A workspace that fits `MAP`. Other ends may need a longer queue.
/// On a 32-bit chip it takes 92 bytes of RAM, 72 of them for its queue of 6 entries.
#[rustfmt::skip]
#[allow(dead_code)]
pub type MapWorkspace =
    gridtime_nostd::Workspace<u32, { gridtime_nostd::marks_for(2, 6) }, 6>;
