//! How much work searches do on the grids that are worst for them.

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

/// The units of work of a whole search, to the next 16, and whether its queue filled.
fn units<const QUEUE: usize>(
    terrain: &impl Terrain<Time = u8>,
    neighbors: Neighbors,
) -> (usize, bool) {
    let (mut marks, mut queue) = (vec![0; marks_for(256, 256)], vec![QueueEntry::EMPTY; QUEUE]);
    let mut workspace = SliceWorkspace::new(&mut marks, &mut queue).unwrap();
    let query = Query::new().with_engine(Engine::Contour).with_neighbors(neighbors);
    let (mut search, mut units, mut has_filled) = (Search::new(query), 16, false);
    let mut observe = |event| has_filled |= event == Event::QueueFull;
    while let Step::Pending = search.step_with(terrain, &mut workspace, 16, &mut observe).unwrap() {
        units += 16;
    }
    (units, has_filled)
}

#[test]
fn a_strict_route_over_open_floor_is_guided() {
    let floor = from_fn(Size::new(200, 256), |_| Some(0));
    let [strict, loose] = [Neighbors::EightStrict, Neighbors::Eight]
        .map(|neighbors| units::<64>(&floor, neighbors).0);
    assert!(strict < 2 * loose, "{strict} against {loose}");
}

/// Each wall has a door at one end, so most of each room has to be searched.
fn rooms() -> impl Terrain<Time = u8> {
    from_fn(Size::new(256, 256), |Pos { row, col }| match row % 100 {
        80 if col != row / 100 % 2 * 255 => None,
        _ if (row * 7 + col * col) % 13 == 5 && col % 255 != 0 => None,
        _ => Some(0),
    })
}

#[test]
fn a_small_queue_adds_little_work_among_walls() {
    let rooms = rooms();
    for &neighbors in Neighbors::ALL {
        let (small, roomy) = (units::<16>(&rooms, neighbors), units::<32768>(&rooms, neighbors));
        assert!(
            small.1 && !roomy.1 && small.0 < 5 * roomy.0,
            "{small:?}, {roomy:?}, {neighbors:?}"
        );
    }
}

#[test]
fn a_small_queue_adds_little_work_between_several_ends() {
    let query = MultiQuery::new([Pos::new(0, 0), Pos::new(9, 0)], Pos::new(255, 255));
    let [small, roomy] = [64, 32768].map(|entries| {
        let (mut marks, mut queue) =
            (vec![0; marks_for(256, 256)], vec![QueueEntry::EMPTY; entries]);
        let mut workspace = SliceWorkspace::new(&mut marks, &mut queue).unwrap();
        let mut search = Search::new(query.with_neighbors(Neighbors::Eight));
        (0..)
            .take_while(|_| search.step(&rooms(), &mut workspace, 64).unwrap().is_pending())
            .count()
    });
    assert!(roomy < small && small < 5 * roomy, "{small} against {roomy}");
}

/// The units of work of a whole search with firmware's queue, to the next 16.
fn units_of(query: impl RouteQuery<u8>, terrain: &impl Terrain<Time = u8>) -> usize {
    let mut workspace = Box::new(Workspace::<u8, { marks_for(256, 512) }, 256>::new());
    let mut search = Search::new(query);
    16 * (1..).find(|_| search.advance(terrain, &mut *workspace, 16).unwrap()).unwrap()
}

#[test]
fn a_few_goals_cost_no_more_than_their_separate_searches() {
    // The room between pillars that stand 64 cells apart.
    let hall = from_fn(Size::new(256, 256), |Pos { row, col }| {
        Some((row % 64).abs_diff(32).max((col % 64).abs_diff(32)) as u8).filter(|&room| room > 3)
    });
    let (start, goals) =
        (Pos::new(10, 12), [Pos::new(240, 75), Pos::new(140, 243), Pos::new(205, 180)]);
    let rules =
        Query::new().with_neighbors(Neighbors::EightStrict).with_objective(Objective::Maximin);
    let apart: usize =
        goals.iter().map(|&goal| units_of(rules.with_start(start).with_goal(goal), &hall)).sum();
    let query = MultiQuery::new(start, goals).with_neighbors(rules.neighbors());
    let together = units_of(query.with_objective(rules.objective()), &hall);
    assert!(together <= apart, "{together} against {apart}");
}

#[test]
fn the_lowest_route_to_a_high_goal_does_not_wait_for_the_lowlands_to_fill() {
    let spike =
        from_fn(Size::new(256, 256), |pos| Some(if pos == Pos::new(99, 99) { 9 } else { 0 }));
    let units = units_of(MultiQuery::new(Pos::new(99, 96), Pos::new(99, 99)).lowest(), &spike);
    assert!(units < 256 * 256 / 64, "{units}");
}

#[test]
fn a_walk_leaves_out_the_dead_ends_of_an_edge() {
    // Both sides of a corridor are lined with dead ends, and the door is at its far end.
    let comb = from_fn(Size::new(23, 41), |Pos { row, col }| match row {
        21 if col < 40 => None,
        0..21 if row != 10 && col % 2 == 1 => None,
        _ => Some(0_u8),
    });
    let query = Query::new().with_start(Pos::new(10, 0)).with_goal(Pos::new(22, 0));
    // It still heads into the dead end that points at the goal.
    let (shortest, astray) = (2 * 40 + 12, 2 * 10);
    let steps = walk(&comb, &query).unwrap().unwrap().count() - 1;
    assert!(steps <= shortest + astray, "{steps} steps");
}

#[test]
fn the_default_engine_does_not_wait_for_probes_to_go_round_dead_ends() {
    // A short low road in the shape of a U, with a long dead end beside every other cell.
    let reads = Cell::new(0);
    let road = from_fn(Size::new(512, 512), |Pos { row, col }| {
        reads.set(reads.get() + 1);
        Some(match (row, col) {
            (384, 256) => 1_u8,
            (128..=384, 128 | 384) | (384, 128..=384) => 0,
            (128..384, _) if row % 2 == 0 && col != 256 => 2 + (row * row / 7 % 8) as u8,
            (385.., 128..=384) if col % 2 == 0 => 2 + (col * col / 7 % 8) as u8,
            _ => 255,
        })
    });
    let query = Query::new().with_start(Pos::new(128, 128)).with_goal(Pos::new(128, 384));
    assert_eq!(least_time(&road, &query), Ok(Some(1)));
    let (alone, mut search) = (reads.take(), Search::new(query));
    let mut workspace = Box::new(Workspace::<u8, { marks_for(512, 512) }, 2048>::new());
    while search.time().is_none() {
        assert_eq!(search.advance(&road, &mut *workspace, 16), Ok(false));
    }
    assert_eq!(search.time(), Some(1));
    assert!(5 * reads.get() < alone, "{reads:?} against {alone}");
}

#[test]
fn the_pass_between_two_wide_plains_is_told_without_flooding_either() {
    let reads = Cell::new(0);
    let plains = from_fn(Size::new(200, 200), |Pos { row, col }| {
        reads.set(reads.get() + 1);
        Some(match (row, col) {
            (100, 95 | 100 | 101 | 105) => 5_u8,
            (_, 100 | 101) => 9,
            _ => 0,
        })
    });
    let route = (90..110).map(|col| Pos::new(100, col));
    let query = MultiQuery::new(Pos::new(100, 90), Pos::new(100, 109));
    let mut workspace = Workspace::<u8, { marks_for(200, 200) }, 64>::new();
    assert_eq!(find_pass(&plains, query, 5, route, &mut workspace), Ok(Pos::new(100, 100)));
    assert!(reads.get() < 1000, "{reads:?}");
}

#[test]
fn filling_a_spiral_queues_a_small_part_of_its_cells() {
    let size = Size::new(600, 600);
    let terrain = from_fn(size, |pos| Some(spiral(600, pos)));
    let (mut marks, mut queue) =
        (vec![0; marks_for(600, 600)], vec![QueueEntry::EMPTY; size.cell_count() / 8]);
    let mut workspace = SliceWorkspace::new(&mut marks, &mut queue).unwrap();
    let mut times = vec![1; size.cell_count()];
    fill(&terrain, &MultiQuery::new(Pos::new(0, 0), []), &mut times, &mut workspace).unwrap();
    assert!(size.positions().map(|pos| spiral(600, pos)).eq(times));
}
