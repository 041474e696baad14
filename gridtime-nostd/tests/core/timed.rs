//! Steps that take time, against a plain Dijkstra.

use std::collections::HashMap;
use std::ops::Add;

use gridtime_nostd::*;
use proptest::prelude::*;
use proptest::sample::select;

use crate::cases::for_all;
use crate::multi::{BUDGETS, QUEUES, owned, until_ready, with_workspace};
use crate::multi_oracle::{MultiCase, multi_cases};

/// The oracle's numbers, in which no sum of these tests overflows.
trait Exact: Copy + PartialOrd + Add<Output = Self> + std::fmt::Debug {}
impl Exact for i128 {}
impl Exact for f64 {}

fn later<N: Exact>(a: N, b: N) -> N {
    if a < b { b } else { a }
}

/// When the step opens: when the cell unlocks, and for a strict diagonal the two beside it.
fn opening<T: Time, N: Exact + From<T>>(case: &MultiCase<T>, from: Pos, to: Pos) -> Option<N> {
    let time = |pos| case.grid.unlock_time(pos).filter(|time| time.partial_cmp(time).is_some());
    let is_wide = case.is_strict() && from.row != to.row && from.col != to.col;
    let mut beside =
        [Pos::new(from.row, to.col), Pos::new(to.row, from.col)].into_iter().filter(|_| is_wide);
    beside.try_fold(time(to)?.into(), |latest, pos| Some(later(latest, time(pos)?.into())))
}

fn dijkstra<T: Time, N: Exact + From<T>>(case: &MultiCase<T>, step: N) -> Option<N> {
    let starts = case.starts.cells.iter();
    let mut open: Vec<(N, Pos)> =
        starts.filter_map(|&pos| Some((opening(case, pos, pos)?, pos))).collect();
    let mut arrivals = HashMap::new();
    loop {
        open.sort_by(|a, b| b.0.partial_cmp(&a.0).unwrap());
        let (time, from) = open.pop()?;
        if case.goals.cells.contains(&from) {
            return Some(time);
        }
        if arrivals.insert(from, time).is_none() {
            for to in case.around(from, case.grid.query.neighbors() != Neighbors::Four) {
                open.extend(opening(case, from, to).map(|opens| (later(time + step, opens), to)));
            }
        }
    }
}

fn check<T: Time, N: Exact + From<T>>(
    (mut case, step, queue, budget): (MultiCase<T>, T, usize, usize),
    greatest: T,
) {
    case.grid.query = case.grid.query.with_objective(Objective::Minimax);
    let (query, expected) = (case.query().timed(step), dijkstra(&case, N::from(step)));
    let mut search = Search::new(query);
    let found = with_workspace(queue, |workspace| {
        let answer = |route: Route<T>| (route.bottleneck(), owned(route));
        until_ready(|| search.step(&case.grid, workspace, budget).map(|step| step.map(answer)))
    });
    let (bottleneck, (time, route)) = match found {
        Ok(Some(found)) => found,
        Ok(None) => return assert_eq!(expected, None),
        Err(Error::QueueFull { .. }) => return assert!(queue < case.grid.size.cell_count()),
        Err(error) => {
            assert_eq!(error, Error::TimeOverflow);
            return assert!(expected > Some(greatest.into()), "{expected:?}");
        }
    };
    assert_eq!(Some(time.into()), expected);
    case.assert_leads_to_a_goal(&route, time);

    let (mut arrivals, mut waited_at) =
        (vec![opening::<T, N>(&case, route[0], route[0]).unwrap()], 0);
    for pair in route.windows(2) {
        let ready = arrivals[arrivals.len() - 1] + step.into();
        let opens = opening(&case, pair[0], pair[1]).unwrap();
        waited_at = if opens > ready { arrivals.len() } else { waited_at };
        arrivals.push(later(ready, opens));
    }
    assert_eq!(arrivals.last().copied(), expected);
    assert_eq!(Vec::from_iter(query.arrivals(&case.grid, route.clone()).map(N::from)), arrivals);
    assert_eq!(case.grid.unlock_time(bottleneck).map(N::from), Some(arrivals[waited_at]));
    let beside = if case.is_strict() { case.around(route[waited_at], false) } else { Vec::new() };
    assert!(bottleneck == route[waited_at] || beside.contains(&bottleneck));
}

#[test]
fn the_earliest_arrival_is_dijkstras_with_wrapping_and_several_ends() {
    let inputs = (multi_cases(10, 0..40_u16), 0..6_u16, select(&QUEUES[2..]), select(BUDGETS));
    for_all(3000, inputs, |inputs| check::<_, i128>(inputs, u16::MAX));
}

macro_rules! extremes {
    ($($name:ident: $type:ident as $exact:ty, $cells:expr, $steps:expr;)*) => {$(
        #[test]
        fn $name() {
            let (cells, steps) = (select($cells.to_vec()), select($steps.to_vec()));
            let inputs = (multi_cases(5, cells), steps, Just(200), select(BUDGETS));
            for_all(200, inputs, |inputs| check::<$type, $exact>(inputs, $type::MAX));
        }
    )*};
    ($($name:ident: $type:ident,)*) => {
        extremes!($($name: $type as i128, [$type::MIN, 0, $type::MAX - 4, $type::MAX - 1, $type::MAX], [0, 1, 2, $type::MAX];)*);
    };
}

extremes! {
    u8_arrivals_never_wrap: u8,
    u16_arrivals_never_wrap: u16,
    u32_arrivals_never_wrap: u32,
    u64_arrivals_never_wrap: u64,
    i8_arrivals_never_wrap: i8,
    i16_arrivals_never_wrap: i16,
    i32_arrivals_never_wrap: i32,
    i64_arrivals_never_wrap: i64,
}

extremes! {
    f32_arrivals_hold_infinities: f32 as f64, [f32::NEG_INFINITY, -1.5, -0.0, 3.25, f32::INFINITY, f32::NAN], [0.0, 0.25, 2.0];
    f64_arrivals_hold_infinities: f64 as f64, [f64::NEG_INFINITY, f64::MIN, 0.1, f64::INFINITY, f64::NAN], [-0.0, 0.1, 2.0];
}

#[test]
fn a_float_that_overflows_and_a_bad_step_are_refused() {
    let grid = Grid::new([[f32::MAX, 0.0]]);
    let query = MultiQuery::new(Pos::new(0, 0), Pos::new(0, 1));
    let mut workspace = Workspace::<f32, 1>::new();
    let mut error = |query, step: f32| timed_route(&grid, query, step, &mut workspace).err();
    assert_eq!(error(query, f32::MAX), Some(Error::TimeOverflow));
    for step in [-1.0, f32::INFINITY, f32::NAN] {
        assert_eq!(error(query, step), Some(Error::BadStepTime));
    }
    assert_eq!(error(query.with_objective(Objective::Maximin), 1.0), Some(Error::BadStepTime));
}
