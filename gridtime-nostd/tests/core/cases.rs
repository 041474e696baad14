//! Seeded random cases.

use gridtime_nostd::{Neighbors, Objective, Pos, Query, Size, Time};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::oracle::Case;

pub(crate) const MARKS: usize = gridtime_nostd::marks_for(24, 24);

pub(crate) fn for_all<S: Strategy>(cases: u32, strategy: S, test: impl Fn(S::Value)) {
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..Config::default()
    };
    let result = TestRunner::new(config).run(&strategy, |value| {
        test(value);
        Ok(())
    });
    result.unwrap();
}

/// Grids of up to `side` cells a side, with few walls or many, and both ends off the walls.
pub(crate) fn cases<T: Time>(
    side: usize,
    time: impl Strategy<Value = T> + 'static,
) -> impl Strategy<Value = Case<T>> {
    let time = time.boxed();
    let shape = (1..=side, 1..=side, select(&[0.999, 0.9, 0.7][..]));
    let rules = (select(Neighbors::ALL), select(&[Objective::Minimax, Objective::Maximin][..]));
    (shape, rules).prop_flat_map(move |((rows, cols, open), (neighbors, objective))| {
        let cells = prop::collection::vec(prop::option::weighted(open, time.clone()), rows * cols);
        (cells, any::<[Index; 2]>()).prop_map(move |(mut cells, ends)| {
            let [start, goal] = ends.map(|end| {
                let index = end.index(cells.len());
                let is_time = |time: &T| time.partial_cmp(time).is_some();
                cells[index] = cells[index].filter(is_time).or(Some(T::default()));
                Pos::new(index / cols, index % cols)
            });
            let query = Query::new()
                .with_start(start)
                .with_goal(goal)
                .with_neighbors(neighbors)
                .with_objective(objective);
            Case { size: Size::new(rows, cols), cells, query }
        })
    })
}
