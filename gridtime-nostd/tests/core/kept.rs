//! Routes that outlive their workspace.

use gridtime_nostd::*;
use proptest::prelude::*;

use crate::cases::{MARKS, cases, for_all};
use crate::oracle::Case;

fn with_route(case: &Case<u8>, check: impl FnOnce(Route<'_, u8>, Vec<Pos>)) {
    let mut workspace = Workspace::<u8, MARKS, 8>::new();
    if let Some(route) = solve(case, &case.query, &mut workspace).unwrap() {
        check(route, route.cells().collect());
    }
}

#[test]
fn a_route_is_kept_whole_in_just_enough_bytes_and_refused_in_fewer() {
    for_all(400, (cases(20, 0..9_u8), 0..30_usize), |(case, driven)| {
        with_route(&case, |route, cells| {
            let bits = if case.query.neighbors() == Neighbors::Four { 2 } else { 3 };
            let mut bytes = vec![0xFF; (bits * route.steps()).div_ceil(8)];
            if let Some(available) = bytes.len().checked_sub(1) {
                let error = route.keep(&mut bytes[1..]).unwrap_err().to_string();
                assert_eq!(
                    error,
                    format!("the route needs {} bytes, but {available} were given", bytes.len())
                );
            }
            let mut kept = route.keep(&mut bytes[..]).unwrap();
            assert_eq!(Some((kept.time(), kept.steps())), case.answer());
            assert_eq!(kept.cells().collect::<Vec<_>>(), cells);
            kept.drop_steps(1);
            kept.drop_steps(driven);
            assert_eq!(kept.cells().collect::<Vec<_>>(), cells[route.steps().min(driven + 1)..]);
        });
    });
}

#[test]
fn a_kept_route_is_blocked_at_the_first_step_that_the_changed_map_forbids() {
    let changes = prop::collection::vec((any::<usize>(), prop::option::of(0..9_u8)), 0..6);
    for_all(1500, (cases(7, 0..9_u8), changes), |(case, changes)| {
        with_route(&case, |route, cells| {
            let (mut changed, time) = (case.clone(), route.time());
            changes
                .iter()
                .for_each(|&(place, cell)| changed.cells[place % case.cells.len()] = cell);
            let expected = (0..cells.len()).find(|&index| match index {
                0 => !changed.is_unlocked(cells[0], time),
                _ => !changed.may_step(cells[index - 1], cells[index], time),
            });
            let blocked = route.keep([0; 20]).unwrap().first_blocked(&changed, &case.query, time);
            assert_eq!(blocked.map(|blocked| blocked.open_cells), expected);
            if let Some(Blocked { open_cells, pos, .. }) = blocked {
                let to = cells[open_cells];
                assert!(!changed.is_unlocked(pos, time));
                assert!(pos.row.abs_diff(to.row) + pos.col.abs_diff(to.col) <= 1);
            }
        });
    });
}

#[test]
fn the_waypoints_are_the_ends_and_the_turns() {
    for_all(300, cases(16, 0..4_u8), |case| {
        with_route(&case, |route, cells| {
            let is_straight = |index: usize| match cells.get(index.wrapping_sub(1)..index + 2) {
                Some([a, b, c]) => (a.row + c.row, a.col + c.col) == (2 * b.row, 2 * b.col),
                _ => false,
            };
            let turns =
                (0..cells.len()).filter(|&index| !is_straight(index)).map(|index| cells[index]);
            assert_eq!(waypoints(route.cells()).collect::<Vec<_>>(), turns.collect::<Vec<_>>());
        });
    });
}

#[test]
fn a_kept_route_is_not_checked_for_the_other_objective() {
    let grid = Grid::new([[5_u8, 7, 6]]);
    let maximin = Query::new().with_objective(Objective::Maximin);
    let mut workspace = Workspace::<u8, 1>::new();
    let kept = solve(&grid, &maximin, &mut workspace).unwrap().unwrap().keep([0]).unwrap();
    assert_eq!(kept.first_blocked(&grid, &maximin, 5), None);
    // Read as minimax, every cell would be unlocked at 7.
    let blocked = kept.first_blocked(&grid, &Query::new(), 7).unwrap();
    assert_eq!((blocked.has_wrong_objective, blocked.open_cells), (true, 0));
    assert!(!kept.first_blocked(&grid, &maximin, 7).unwrap().has_wrong_objective);
}
