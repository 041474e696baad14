// Written by gridtime. To solve it, with `workspace` a `MapWorkspace`:
//     gridtime_nostd::solve_multi(&MAP, QUERY, &mut workspace)

/// Where a robot of radius 1.2 fits, on cells of 0.5 map units.
/// It fits on `3`, and `0` is a wall or too tight.
/// `1` is its way out of the start, which is too tight.
#[rustfmt::skip]
pub static MAP: gridtime_nostd::WithWall<gridtime_nostd::Grid<u8, 6, 8>> = gridtime_nostd::WithWall::new(gridtime_nostd::Grid::new([
    [1, 1, 0, 0, 0, 0, 0, 0],
    [1, 1, 1, 0, 0, 0, 0, 0],
    [0, 1, 3, 3, 3, 3, 0, 0],
    [0, 0, 3, 3, 3, 3, 0, 0],
    [0, 0, 0, 0, 0, 0, 0, 0],
    [0, 0, 0, 0, 0, 0, 0, 0],
]), 0);

/// The x and y of the center of cell 0,0, and what a column adds to x and a row to y.
#[allow(dead_code, clippy::approx_constant)]
pub const PLACEMENT: [[f64; 2]; 2] = [[1.25, 4.75], [0.5, -0.5]];

#[rustfmt::skip]
const STARTS: &[gridtime_nostd::Pos] = &[
    gridtime_nostd::Pos::new(0, 0),
];
#[rustfmt::skip]
const GOALS: &[gridtime_nostd::Pos] = &[
    gridtime_nostd::Pos::new(3, 5),
];

/// The ends, the neighborhood, the objective and the joined edges.
#[rustfmt::skip]
#[allow(clippy::type_complexity)]
pub const QUERY: gridtime_nostd::MultiQuery<&[gridtime_nostd::Pos], &[gridtime_nostd::Pos]> = gridtime_nostd::MultiQuery::new(STARTS, GOALS)
    .with_neighbors(gridtime_nostd::Neighbors::EightStrict)
    .with_objective(gridtime_nostd::Objective::Maximin)
    .with_wrap(gridtime_nostd::Wrap::None);

/// A workspace that fits `MAP`. A shorter queue is only slower.
/// On a 32-bit chip it takes 604 bytes of RAM, 576 of them for its queue of 48 entries.
#[rustfmt::skip]
#[allow(dead_code)]
pub type MapWorkspace =
    gridtime_nostd::Workspace<u8, { gridtime_nostd::marks_for(6, 8) }, 48>;
