// Written by gridtime. To solve it, with `workspace` a `MapWorkspace`:
//     gridtime_nostd::solve_multi(&MAP, QUERY, &mut workspace)

/// The unlock times.
/// Any better than 6 is written as that.
#[rustfmt::skip]
pub static MAP: gridtime_nostd::Grid<u8, 3, 9> = gridtime_nostd::Grid::new([
    [9, 9, 9, 9, 9, 9, 9, 9, 9],
    [6, 9, 6, 9, 9, 9, 9, 9, 6],
    [9, 9, 9, 9, 9, 9, 9, 9, 6],
]);

#[rustfmt::skip]
const STARTS: &[gridtime_nostd::Pos] = &[
    gridtime_nostd::Pos::new(1, 2),
    gridtime_nostd::Pos::new(1, 0),
];
#[rustfmt::skip]
const GOALS: fn(gridtime_nostd::Pos) -> bool = |pos| {
    static BITS: [u8; 4] = [255, 1, 252, 7];
    let index = gridtime_nostd::Size::new(3, 9).index_of(pos);
    index.is_some_and(|index| BITS.get(index / 8).is_some_and(|byte| (byte >> (index % 8)) & 1 == 1))
};

/// The ends, the neighborhood, the objective and the joined edges.
#[rustfmt::skip]
#[allow(clippy::type_complexity)]
pub const QUERY: gridtime_nostd::MultiQuery<&[gridtime_nostd::Pos], fn(gridtime_nostd::Pos) -> bool> = gridtime_nostd::MultiQuery::new(STARTS, GOALS)
    .with_neighbors(gridtime_nostd::Neighbors::Four)
    .with_objective(gridtime_nostd::Objective::Minimax)
    .with_wrap(gridtime_nostd::Wrap::Cols);

/// A workspace that fits `MAP`. A shorter queue is only slower.
/// On a 32-bit chip it takes 348 bytes of RAM, 324 of them for its queue of 27 entries.
#[rustfmt::skip]
#[allow(dead_code)]
pub type MapWorkspace =
    gridtime_nostd::Workspace<u8, { gridtime_nostd::marks_for(3, 9) }, 27>;
