//! Room for a robot, and straight legs. The library's tests hold the former to its clearance.

use gridtime_nostd::*;
use proptest::prelude::*;

use crate::cases::for_all;

/// A floor from a picture in which `#` is a wall.
fn floor<'a>(picture: &'a [&str]) -> impl Terrain<Time = u8> + 'a {
    from_fn(Size::new(picture.len(), picture[0].len()), |pos| {
        (picture[pos.row].as_bytes()[pos.col] != b'#').then_some(0)
    })
}

/// The picture of a floor, with `o` where the robot may be.
fn drawn(floor: &impl Terrain, space: &FreeSpace) -> Vec<String> {
    let letter = |pos| match floor.unlock_time(pos) {
        _ if space.is_open(pos) => 'o',
        Some(_) => '.',
        None => '#',
    };
    let Size { rows, cols } = floor.size();
    (0..rows).map(|row| (0..cols).map(|col| letter(Pos::new(row, col))).collect()).collect()
}

#[test]
fn the_robot_keeps_its_radius_from_walls_and_from_the_border() {
    let picture = [
        "...........",
        "...........",
        "..ooooooo..",
        "..oo...oo..",
        "..o.....o..",
        "..o..#..o..",
        "..o.....o..",
        "...........",
        "...........",
    ];
    let (floor, mut words) = (floor(&picture), [!0; free_space_words_for(9, 11)]);
    let space = FreeSpace::new(&floor, Radius::new(200, 100), &mut words).unwrap();
    assert_eq!(drawn(&floor, &space), picture);
    assert!(!space.is_open(Pos::new(2, 34)));
}

#[test]
fn too_few_words_are_refused_and_no_radius_is_too_large() {
    let floor = floor(&["...", "..."]);
    let error = FreeSpace::new(&floor, Radius::new(1, 2), &mut [0; 2]).unwrap_err();
    assert!(matches!(error, Error::BufferTooSmall { needed: 3, available: 2, .. }));
    for (radius, row) in [((1, 2), "ooo"), ((u16::MAX, 1), "..."), ((1, 0), "..."), ((0, 9), "ooo")]
    {
        let words = &mut [0; 3];
        let space = FreeSpace::new(&floor, Radius::new(radius.0, radius.1), words).unwrap();
        assert_eq!(drawn(&floor, &space), [row; 2]);
    }
}

#[test]
fn a_way_out_is_opened_only_if_it_leads_to_room() {
    let picture = [
        "........#..",
        ".oo.....#..",
        ".oooo...#..",
        "..ooooo.#..",
        "...oo...#..",
        "........#..",
        "........#..",
    ];
    let (floor, mut words) = (floor(&picture), [0; free_space_words_for(7, 11)]);
    let mut space = FreeSpace::new(&floor, Radius::new(3, 1), &mut words).unwrap();
    let before = drawn(&floor, &space);
    for start in [Pos::new(3, 9), Pos::new(3, 8), Pos::new(7, 0)] {
        assert_eq!(space.open_way_out(&floor, start), None);
    }
    assert_eq!(space.open_way_out(&floor, Pos::new(3, 4)), Some(0));
    assert_eq!(drawn(&floor, &space), before);

    assert_eq!(space.open_way_out(&floor, Pos::new(1, 1)), Some(2));
    assert_eq!(space.open_way_out(&floor, Pos::new(3, 6)), Some(2));
    let opened = [".oo.....#..", ".ooo....#..", "..ooooo.#..", "........#.."];
    assert_eq!(drawn(&floor, &space)[1..5], opened);
}

fn positions(side: usize) -> impl Strategy<Value = Pos> {
    (0..side, 0..side).prop_map(|(row, col)| Pos::new(row, col))
}

#[test]
fn a_leg_needs_just_the_centers_round_each_of_its_points() {
    for_all(300, (positions(12), positions(12)), |(from, to)| {
        // Points this close include each at which the leg meets a row or a column, and one between.
        let parts = 2 * from.row.abs_diff(to.row).max(1) * from.col.abs_diff(to.col).max(1);
        let mut round = Vec::new();
        for part in 0..=parts {
            let both = |a, b| a * (parts - part) + b * part;
            let (row, col): (usize, usize) = (both(from.row, to.row), both(from.col, to.col));
            for row in [row / parts, row.div_ceil(parts)] {
                round.extend([col / parts, col.div_ceil(parts)].map(|col| Pos::new(row, col)));
            }
        }
        assert!(has_line_of_sight(from, to, |pos| round.contains(&pos)));
        for &wall in &round {
            assert!(!has_line_of_sight(from, to, |pos| pos != wall), "{wall}");
        }
    });
}

#[test]
fn each_waypoint_sees_the_next_and_not_the_cell_after_that() {
    let walls = prop::collection::vec(positions(24), 0..60);
    for_all(200, (walls, positions(24), positions(24)), |(walls, start, goal)| {
        let is_open = |pos| pos == start || pos == goal || !walls.contains(&pos);
        let floor = from_fn(Size::new(24, 24), |pos| is_open(pos).then_some(0_u8));
        let query = Query::new().with_start(start).with_goal(goal);
        let mut workspace = Workspace::<u8, { marks_for(24, 24) }, 64>::new();
        let strict = query.with_neighbors(Neighbors::EightStrict);
        let Some(route) = solve(&floor, &strict, &mut workspace).unwrap() else { return };
        let stops: Vec<_> = any_angle_waypoints(route.cells(), is_open).collect();
        assert_eq!((stops[0], stops[stops.len() - 1]), (start, goal));
        for leg in stops.windows(2) {
            assert!(has_line_of_sight(leg[0], leg[1], is_open));
            let after = route.cells().skip_while(|&pos| pos != leg[1]).nth(1);
            assert!(after.is_none_or(|after| !has_line_of_sight(leg[0], after, is_open)));
        }
    });
}

#[test]
fn a_routes_legs_keep_to_the_cells_that_are_unlocked_at_its_time() {
    let mut workspace = Workspace::<i8, 3, 8>::new();
    for (sign, objective) in [(1, Objective::Minimax), (-1, Objective::Maximin)] {
        let grid = Grid::new(
            [[0, 5, 0, 0], [0, 0, 0, 0], [6, 6, 6, 0]].map(|row| row.map(|time| sign * time)),
        );
        let legs = |route: Route<'_, i8>| {
            let legs: Vec<_> = route.any_angle_waypoints(&grid).collect();
            assert!(
                route.keep([0; 4]).unwrap().any_angle_waypoints(&grid).eq(legs.iter().copied())
            );
            legs.len() - 1
        };
        let query = Query::new().with_objective(objective).with_goal(Pos::new(1, 3));
        assert_eq!(legs(solve(&grid, &query, &mut workspace).unwrap().unwrap()), 2);
        let later = query.with_start(Pos::new(0, 1));
        assert_eq!(legs(solve(&grid, &later, &mut workspace).unwrap().unwrap()), 1);
    }
}
