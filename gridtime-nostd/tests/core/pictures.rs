//! Routes, drawn: a digit is a time, `#` a wall, `*` the route and `B` its bottleneck.

use gridtime_nostd::*;

fn drawn(rows: &[&str], query: Query) -> Vec<String> {
    let mut picture: Vec<Vec<char>> = rows.iter().map(|row| row.chars().collect()).collect();
    let size = Size::new(rows.len(), rows[0].len());
    let terrain = from_fn(size, |pos| picture[pos.row][pos.col].to_digit(10));
    let mut workspace = Workspace::<u32, 16>::new();
    let route = solve(&terrain, &query, &mut workspace).unwrap().unwrap();
    route.cells().for_each(|pos| picture[pos.row][pos.col] = '*');
    picture[route.bottleneck().row][route.bottleneck().col] = 'B';
    picture.iter().map(String::from_iter).collect()
}

#[test]
#[rustfmt::skip]
fn the_route_goes_the_long_way_if_that_opens_first() {
    let grid = ["00000",
                "8888#",
                "10000"];
    assert_eq!(drawn(&grid, Query::new().with_start(Pos::new(0, 3)).with_goal(Pos::new(2, 3))),
               ["000*0",
                "888B#",
                "100*0"]);
    let grid = ["00000",
                "5888#",
                "10000"];
    assert_eq!(drawn(&grid, Query::new().with_start(Pos::new(0, 3)).with_goal(Pos::new(2, 3))),
               ["****0",
                "B888#",
                "****0"]);
}

#[test]
#[rustfmt::skip]
fn only_eight_neighbors_slip_between_two_locked_cells() {
    let grid = ["17",
                "50"];
    assert_eq!(drawn(&grid, Query::new().with_neighbors(Neighbors::Eight)),
               ["B7",
                "5*"]);
    assert_eq!(drawn(&grid, Query::new().with_neighbors(Neighbors::EightStrict)),
               ["*7",
                "B*"]);
}

#[test]
#[rustfmt::skip]
fn a_strict_diagonal_may_have_its_bottleneck_beside_it() {
    let grid = ["15",
                "50"];
    assert_eq!(drawn(&grid, Query::new().with_neighbors(Neighbors::EightStrict)),
               ["*B",
                "5*"]);
}

#[test]
#[rustfmt::skip]
fn maximin_keeps_to_the_high_ground() {
    let grid = ["919",
                "768"];
    assert_eq!(drawn(&grid, Query::new().with_goal(Pos::new(0, 2)).with_objective(Objective::Maximin)),
               ["*1*",
                "*B*"]);
}
