//! Arrival times against the oracle.

use std::collections::HashMap;

use gridtime_nostd::*;
use proptest::sample::select;

use crate::cases::{MARKS, cases, for_all};
use crate::oracle::Case;

fn expected(case: &Case<i8>, origin: Origin) -> HashMap<Pos, i8> {
    let Size { rows, cols } = case.size;
    let is_source = |pos: &Pos| match origin {
        Origin::Edge => [0, rows - 1].contains(&pos.row) || [0, cols - 1].contains(&pos.col),
        _ => *pos == case.query.start(),
    };
    let sources: Vec<_> = case.size.positions().filter(is_source).collect();
    let mut arrivals = HashMap::new();
    for time in case.times() {
        for pos in case.steps_from(&sources, time).into_keys() {
            arrivals.entry(pos).or_insert(time);
        }
    }
    arrivals
}

const ORIGINS: &[Origin] = &[Origin::Start, Origin::Edge];

#[test]
fn each_reachable_cell_gets_its_arrival_time_once_at_any_budget() {
    for_all(500, (cases(12, -5..6_i8), select(ORIGINS), 1..200_usize), |(case, origin, budget)| {
        let mut workspace = Workspace::<i8, MARKS, 144>::new();
        let mut search = ArrivalSearch::new(case.query, origin);
        let mut arrivals = HashMap::new();
        let mut record = |pos, time| assert_eq!(arrivals.insert(pos, time), None);
        while search.step(&case, &mut workspace, budget, &mut record).unwrap().is_pending() {}
        assert_eq!(arrivals, expected(&case, origin));
    });
}

#[test]
fn a_small_queue_gives_right_times_and_says_if_any_are_missing() {
    for_all(500, (cases(8, -5..6_i8), select(ORIGINS)), |(case, origin)| {
        let mut missing = expected(&case, origin);
        let mut workspace = Workspace::<i8, MARKS, 6>::new();
        let record = |pos, time| assert_eq!(missing.remove(&pos), Some(time));
        match arrival_times(&case, &case.query, origin, &mut workspace, record) {
            Ok(()) => assert!(missing.is_empty()),
            Err(error) => assert!(matches!(error, Error::QueueFull { capacity: 6, .. })),
        }
    });
}
