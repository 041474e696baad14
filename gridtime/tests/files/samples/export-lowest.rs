// Written by gridtime. To solve it, with `workspace` a `MapWorkspace`:
//     gridtime_nostd::lowest_route(&MAP, QUERY, &mut workspace)

/// The unlock times.
#[rustfmt::skip]
pub static MAP: gridtime_nostd::Grid<u8, 2, 3> = gridtime_nostd::Grid::new([
    [6, 5, 1],
    [1, 1, 1],
]);

#[rustfmt::skip]
const STARTS: &[gridtime_nostd::Pos] = &[
    gridtime_nostd::Pos::new(0, 0),
];
#[rustfmt::skip]
const GOALS: &[gridtime_nostd::Pos] = &[
    gridtime_nostd::Pos::new(0, 2),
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
    gridtime_nostd::Workspace<u8, { gridtime_nostd::marks_for(2, 6) }, 6>;
