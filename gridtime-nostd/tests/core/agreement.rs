//! Every engine, queue size and entry point against the oracle.

use gridtime_nostd::*;
use proptest::prelude::*;
use proptest::sample::select;

use crate::cases::{MARKS, cases, for_all};
use crate::oracle::Case;

fn check_queue<T: Time, const QUEUE: usize>(case: &Case<T>, expected: Option<(T, usize)>) {
    let mut workspace = Workspace::<T, MARKS, QUEUE>::new();
    for &engine in Engine::ALL {
        let route = solve(case, &case.query.with_engine(engine), &mut workspace).unwrap();
        case.assert_route(route, expected);
    }
}

fn check<T: Time>(case: &Case<T>) {
    let expected = case.answer();
    let time = expected.map(|(time, _)| time);
    assert_eq!(least_time(case, &case.query), Ok(time), "{case:?}");
    check_queue::<T, 1>(case, expected);
    check_queue::<T, { 24 * 24 }>(case, expected);

    let way = walk(case, &case.query).unwrap();
    assert_eq!(way.as_ref().map(Walk::time), time);
    if let Some(way) = way {
        let time = way.time();
        case.assert_leads_to_goal(&way.collect::<Vec<_>>(), time);
    }
}

/// Every grid of this size whose cells are among `values`, between each pair of `ends`.
fn check_all(size: Size, values: &[Option<u8>], ends: &[(Pos, Pos)]) {
    let count = size.cell_count() as u32;
    for number in 0..values.len().pow(count) {
        let digit = |place| values[number / values.len().pow(place) % values.len()];
        let mut case = Case { size, cells: (0..count).map(digit).collect(), query: Query::new() };
        for &(start, goal) in ends {
            for &neighbors in Neighbors::ALL {
                case.query =
                    Query::new().with_start(start).with_goal(goal).with_neighbors(neighbors);
                if case.unlock_time(start).and(case.unlock_time(goal)).is_some() {
                    check(&case);
                }
            }
        }
    }
}

#[test]
fn every_grid_of_up_to_four_cells_is_solved_between_any_ends() {
    for (rows, cols) in [(1, 1), (1, 2), (3, 1), (1, 4), (2, 2)] {
        let size = Size::new(rows, cols);
        let ends: Vec<_> = size
            .positions()
            .flat_map(|start| size.positions().map(move |goal| (start, goal)))
            .collect();
        check_all(size, &[None, Some(0), Some(1), Some(255)], &ends);
    }
}

#[test]
fn every_three_by_three_grid_of_two_times_and_walls_is_solved() {
    let ends = [(Pos::new(0, 0), Pos::new(2, 2)), (Pos::new(2, 1), Pos::new(0, 1))];
    check_all(Size::new(3, 3), &[None, Some(0), Some(1)], &ends);
}

#[test]
fn larger_grids_are_solved_with_any_queue() {
    for_all(400, cases(24, 0..12_u8), |case| {
        check(&case);
        check_queue::<_, 2>(&case, case.answer());
        check_queue::<_, 7>(&case, case.answer());
    });
}

/// Only between far ends may the route be searched from the start, and then pruned.
#[test]
fn long_strips_are_solved_from_end_to_end() {
    let size = Size::new(4, 144);
    let cells = prop::collection::vec((0..9_u8).prop_map(Some), size.cell_count());
    for_all(
        100,
        (cells, [0..4_usize, 0..4], select(Neighbors::ALL)),
        |(cells, rows, neighbors)| {
            let [left, right] = [Pos::new(rows[0], 0), Pos::new(rows[1], size.cols - 1)];
            for (start, goal) in [(left, right), (right, left)] {
                let query =
                    Query::new().with_start(start).with_goal(goal).with_neighbors(neighbors);
                check(&Case { size, cells: cells.clone(), query });
            }
        },
    );
}

macro_rules! cell_types {
    ($($name:ident: $type:ident $extremes:expr,)*) => {$(
        #[test]
        fn $name() {
            let time = prop_oneof![any::<$type>(), select($extremes.to_vec()), (0..4_u8).prop_map(|time| time as $type)];
            for_all(100, cases(8, time), |case| check(&case));
        }
    )*};
}

cell_types! {
    u8_cells_are_solved: u8 [0, u8::MAX],
    u16_cells_are_solved: u16 [0, u16::MAX],
    u32_cells_are_solved: u32 [0, u32::MAX - 1, u32::MAX],
    u64_cells_are_solved: u64 [0, u64::MAX - 1, u64::MAX],
    i8_cells_are_solved: i8 [i8::MIN, -1, i8::MAX],
    i16_cells_are_solved: i16 [i16::MIN, -1, i16::MAX],
    i32_cells_are_solved: i32 [i32::MIN, -1, i32::MAX],
    i64_cells_are_solved: i64 [i64::MIN, -1, i64::MAX],
    f32_cells_are_solved: f32 [f32::NEG_INFINITY, f32::MIN, -0.0, 1e-45, f32::INFINITY, f32::NAN, -f32::NAN],
    f64_cells_are_solved: f64 [f64::NEG_INFINITY, f64::MIN, -0.0, 5e-324, f64::INFINITY, f64::NAN, -f64::NAN],
}

#[test]
fn the_region_its_nearest_cell_and_reachability_at_any_time_match_a_plain_flood() {
    for_all(500, (cases(12, 0..6_i16), -1..7_i16), |(case, time)| {
        let mut expected: Vec<_> =
            case.steps_from(&[case.query.start()], time).into_keys().collect();
        expected.sort();
        let mut workspace = Workspace::<i16, MARKS, 2>::new();
        let reached = region(&case, &case.query, time, &mut workspace).unwrap();
        assert_eq!(reached.cells().collect::<Vec<_>>(), expected);
        assert_eq!(is_reachable(&case, &case.query, time), Ok(expected.contains(&case.goal())));
        for goal in [case.goal(), Pos::new(case.size.rows + 2, 1)] {
            let apart =
                |pos: &Pos| pos.row.abs_diff(goal.row).pow(2) + pos.col.abs_diff(goal.col).pow(2);
            expected.sort_by_key(|pos| (apart(pos), *pos));
            assert_eq!(reached.nearest_to(goal), expected.first().copied());
        }
    });
}

#[test]
fn nothing_is_unlocked_at_nan() {
    let grid = Grid::new([[0.0_f32, 1.0]]);
    let mut workspace = Workspace::<f32, 1>::new();
    assert_eq!(is_reachable(&grid, &Query::new(), f32::NAN), Ok(false));
    assert_eq!(region(&grid, &Query::new(), f32::NAN, &mut workspace).unwrap().cells().count(), 0);
}

#[cfg(feature = "alloc")]
#[test]
fn a_growing_workspace_serves_grids_of_any_size_in_turn() {
    let workspace = std::cell::RefCell::new(VecWorkspace::new());
    for_all(300, (cases(16, 0..20_u32), select(Engine::ALL)), |(case, engine)| {
        let mut workspace = workspace.borrow_mut();
        let route = solve(&case, &case.query.with_engine(engine), &mut *workspace).unwrap();
        case.assert_route(route, case.answer());
    });
}

#[test]
fn a_search_knows_the_time_before_it_has_the_route() {
    for_all(1500, cases(24, 0..12_i16), |case| {
        let (mut search, mut time_before) = (Search::new(case.query), None);
        let mut workspace = Workspace::<i16, MARKS, { 24 * 24 }>::new();
        while !search.advance(&case, &mut workspace, 1).unwrap() {
            time_before = search.time();
        }
        assert_eq!(time_before, case.answer().map(|(time, _)| time));
        case.assert_route(search.finish(&case, &mut workspace).unwrap(), case.answer());
    });
}
