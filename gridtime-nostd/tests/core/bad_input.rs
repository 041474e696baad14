//! Errors, and terrains that misbehave.

use std::cell::Cell;

use gridtime_nostd::*;
use proptest::prelude::*;
use proptest::sample::select;

use crate::cases::{MARKS, for_all};

#[test]
fn errors_name_the_cause_and_leave_the_workspace_usable() {
    let grid = Grid::new([[0_u8, 2], [9, 3]]);
    let mut workspace = Workspace::<u8, 1>::new();
    let mut message = |terrain: &dyn Terrain<Time = u8>, query: Query| {
        let error = solve(terrain, &query, &mut workspace).unwrap_err();
        assert_eq!(grid.solve(&mut workspace).unwrap().unwrap().time(), 3);
        error.to_string()
    };
    assert_eq!(
        message(&grid, Query::new().with_goal(Pos::new(2, 0))),
        "the goal 2,0 is outside the grid of 2 rows and 2 columns (both count from 0)"
    );
    assert_eq!(
        message(&grid.with_wall(9), Query::new().with_start(Pos::new(1, 0))),
        "the start 1,0 is on a wall"
    );
    assert_eq!(
        message(&Grid::new([[0; 3]; 3]), Query::new()),
        "the grid needs 3 bytes of marks, but the workspace has 1"
    );
    assert_eq!(message(&Grid::new([[0; 0]; 3]), Query::new()), "a grid of 3x0 has no cells");
    let huge = from_fn(Size::new(usize::MAX, 2), |_| Some(0));
    assert!(message(&huge, Query::new()).contains("over the limit"));
    assert!(matches!(least_time(&huge, &Query::new()), Err(Error::BadSize { .. })));
}

#[test]
fn a_view_must_have_one_value_for_each_cell() {
    let error = GridView::new(&[1_u8, 2, 3], Size::new(2, 2)).unwrap_err();
    assert_eq!(error.to_string(), "a grid of 2x2 needs 4 cells, but 3 were given");
}

#[test]
fn a_terrain_that_never_holds_still_cannot_hang_or_panic_a_search() {
    let inputs =
        (any::<u64>(), 2..12_usize, select(Engine::ALL), select(Neighbors::ALL), 1..40_u64);
    for_all(2000, inputs, |(seed, side, engine, neighbors, stable_reads)| {
        let reads = Cell::new(0_u64);
        let terrain = from_fn(Size::new(side, side), |pos| {
            reads.set(reads.get() + 1);
            assert!(reads.get() < 1_000_000, "the search does not end");
            let place = (pos.row * side + pos.col) as u64 + 1000 * (reads.get() / stable_reads);
            let noise = (seed ^ place).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 56;
            (noise > 30).then_some(noise as u8)
        });
        let query = Query::new().with_engine(engine).with_neighbors(neighbors);
        let mut workspace = Workspace::<u8, MARKS, 3>::new();
        if let Ok(Some(route)) = solve(&terrain, &query, &mut workspace) {
            assert_eq!(route.cells().last(), Some(Pos::new(side - 1, side - 1)));
        }
        if let Ok(Some(way)) = walk(&terrain, &query) {
            way.for_each(|pos| assert!(terrain.size().contains(pos)));
        }
    });
}

#[cfg(feature = "alloc")]
#[test]
fn a_race_refuses_a_bad_end_and_a_terrain_of_another_size() {
    let floor = |side| from_fn(Size::new(side, side), |_| Some(0_u8));
    let mut race = Race::new(Query::new().with_goal(Pos::new(8, 8)));
    assert!(matches!(race.step(&floor(8), 1), Err(Error::Outside { .. })));
    assert!(matches!(race.step(&floor(9), 1), Ok(Step::Pending)));
    for side in [10, 9] {
        assert!(matches!(race.step(&floor(side), 100), Err(Error::TerrainChanged)));
    }
}
