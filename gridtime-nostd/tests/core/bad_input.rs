//! Errors, and terrains that misbehave.

use std::cell::Cell;

use gridtime_nostd::*;
use proptest::prelude::*;
use proptest::sample::select;

use crate::cases::{MARKS, cases, for_all};
use crate::oracle::Case;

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

#[test]
fn a_search_refuses_a_bad_end_and_a_terrain_of_another_size() {
    let floor = |side| from_fn(Size::new(side, side), |_| Some(0_u8));
    let mut workspace = Workspace::<u8, MARKS>::new();
    let query = Query::new().with_goal(Pos::new(8, 8));
    let refusal = Search::new(query).advance(&floor(8), &mut workspace, 1);
    assert!(matches!(refusal, Err(Error::Outside { .. })));
    let mut search = Search::new(query);
    assert_eq!(search.advance(&floor(9), &mut workspace, 1), Ok(false));
    assert_eq!(search.advance(&floor(10), &mut workspace, 100), Err(Error::TerrainChanged));
}

/// Steps a search on `case` until it has done `units`, walls up a cell of the route that it would have
/// found, and goes on. Returns whether that was noticed.
fn is_change_noticed(
    case: &Case<u8>,
    query: impl RouteQuery<u8> + Copy,
    units: usize,
    place: usize,
) -> bool {
    let mut workspace = Workspace::<u8, { 2 * MARKS }, 200>::new();
    let Some(route) = Search::new(query).finish(case, &mut workspace).unwrap() else {
        return false;
    };
    let wall = route.cells().nth(place % (route.steps() + 1)).unwrap();
    let mut changed = case.clone();
    changed.cells[case.size.index_of(wall).unwrap()] = None;

    let mut search = Search::new(query);
    search.advance(case, &mut workspace, units).unwrap();
    match search.finish(&changed, &mut workspace) {
        Ok(Some(route)) => {
            changed.assert_leads_to_goal(&route.cells().collect::<Vec<_>>(), route.time());
        }
        Ok(None) => {}
        Err(error) => {
            assert_eq!(error, Error::TerrainChanged);
            return true;
        }
    }
    false
}

#[test]
fn a_wall_that_appears_between_two_steps_is_never_on_the_route() {
    let noticed = Cell::new(0);
    let inputs = (cases(12, 0..9_u8), select(Engine::ALL), 1..400_usize, any::<usize>());
    for_all(500, inputs, |(mut case, engine, units, place)| {
        case.query = case.query.with_objective(Objective::Minimax).with_engine(engine);
        let multi =
            MultiQuery::new(case.query.start(), case.goal()).with_neighbors(case.query.neighbors());
        let each = [
            is_change_noticed(&case, case.query, units, place),
            is_change_noticed(&case, multi, units, place),
            is_change_noticed(&case, multi.lowest(), units, place),
            is_change_noticed(&case, multi.timed(1), units, place),
        ];
        noticed.update(|count| count + usize::from(each == [true; 4]));
    });
    assert!(noticed.get() > 100, "{noticed:?}");
}

#[test]
fn a_good_enough_terrain_refuses_the_other_objective() {
    let grid = Grid::new([[1_u8, 4], [2, 3]]);
    let terrain = GoodEnough::new(&grid, 2, Objective::Maximin);
    let (terrain, mut workspace) = (terrain.with_wall(9), Workspace::<u8, 2>::new());
    let (query, anywhere) = (Query::new(), MultiQuery::new(|_: Pos| true, |_: Pos| true));
    let refusals = [
        least_time(&terrain, &query).err(),
        solve(&terrain, &query, &mut workspace).err(),
        region(&terrain, &query, 3, &mut workspace).err(),
        arrival_times(&terrain, &query, Origin::Edge, &mut workspace, |_, _| {}).err(),
        solve_multi(&terrain, anywhere, &mut workspace).err(),
        lowest_route(&terrain, anywhere, &mut workspace).err(),
        timed_route(&terrain, anywhere, 1_u8, &mut workspace).err(),
        fill(&terrain, &anywhere, &mut [0; 4], &mut workspace).err(),
    ];
    assert_eq!(refusals, [Some(Error::WrongObjective); 8]);
    assert_eq!(least_time(&terrain, &query.with_objective(Objective::Maximin)), Ok(Some(1)));
}
