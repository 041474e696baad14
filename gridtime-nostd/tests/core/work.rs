//! How much the contour engine reads on the grids that are worst for following walls.

use std::cell::Cell;

use gridtime_nostd::*;

/// Corridors of 0 in the even columns, joined at the bottom and the top in turn.
fn serpentine(side: usize, pos: Pos) -> u8 {
    let gap = if pos.col % 4 == 1 { side - 1 } else { 0 };
    if pos.col.is_multiple_of(2) || pos.row == gap { 0 } else { 9 }
}

/// Rings of 0 and 9 in turn, each cut and joined to the next at its top left corner.
fn spiral(side: usize, Pos { row, col }: Pos) -> u8 {
    let ring = row.min(col).min(side - 1 - row).min(side - 1 - col);
    let is_seam = col == ring && row == ring + 1;
    if ring.is_multiple_of(2) == is_seam { 9 } else { 0 }
}

fn assert_linear(time: fn(usize, Pos) -> u8, ends: fn(usize) -> [Pos; 2]) {
    for neighbors in [Neighbors::Four, Neighbors::Eight] {
        for side in [33, 129, 513] {
            let [one, other] = ends(side);
            for (start, goal) in [(one, other), (other, one)] {
                let reads = Cell::new(0);
                let terrain = from_fn(Size::new(side, side), |pos| {
                    reads.set(reads.get() + 1);
                    Some(time(side, pos))
                });
                let query =
                    Query::new().with_start(start).with_goal(goal).with_neighbors(neighbors);
                assert_eq!(least_time(&terrain, &query), Ok(Some(0)));
                assert!(
                    reads.get() <= 8 * side * side,
                    "{} reads at a side of {side}",
                    reads.get()
                );
            }
        }
    }
}

#[test]
fn reads_stay_linear_on_serpentines() {
    assert_linear(serpentine, |side| [Pos::new(side / 2, 0), Pos::new(side / 2, side - 1)]);
    assert_linear(serpentine, |side| [Pos::new(0, 0), Pos::new(side - 1, side - 1)]);
}

#[test]
fn reads_stay_linear_on_spirals() {
    assert_linear(spiral, |side| [Pos::new(0, 0), Pos::new(side / 2, side / 2)]);
}

#[test]
fn a_pocket_round_either_end_costs_no_walk_round_the_grid() {
    let side = 400;
    let (open, pocketed) = (Pos::new(0, 0), Pos::new(side - 1, side - 1));
    for (start, goal) in [(open, pocketed), (pocketed, open)] {
        let reads = Cell::new(0);
        let terrain = from_fn(Size::new(side, side), |pos| {
            reads.set(reads.get() + 1);
            Some(u8::from(pos.row.min(pos.col) == side - 3))
        });
        let query = Query::new().with_start(start).with_goal(goal);
        assert_eq!(least_time(&terrain, &query), Ok(Some(1)));
        // The way across takes 2 reads for each cell of a side, and the way round 8 more.
        assert!(reads.get() < 3 * side, "{} reads from {start}", reads.get());
    }
}
