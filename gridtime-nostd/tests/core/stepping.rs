//! The resumable search.

use std::cell::Cell;

use gridtime_nostd::*;
use proptest::sample::select;

use crate::cases::{MARKS, cases, for_all};

#[test]
fn any_budget_gives_the_route_that_solve_gives() {
    for_all(
        600,
        (cases(14, 0..30_u16), select(Engine::ALL), 1..40_usize),
        |(case, engine, budget)| {
            let query = case.query.with_engine(engine);
            let mut workspace = Workspace::<u16, MARKS, 9>::new();
            let cells =
                |route: Option<Route<u16>>| route.map(|route| route.cells().collect::<Vec<_>>());
            let at_once = cells(solve(&case, &query, &mut workspace).unwrap());
            let mut search = Search::new(query);
            let route = loop {
                let mut totals = Totals::new();
                let step =
                    search.step_with(&case, &mut workspace, budget, |event| totals.record(&event));
                // A route is checked as it is handed over: a read a cell, or three for a diagonal.
                let checked =
                    if let Ok(Step::Solved(route)) = step { 3 * route.steps() + 1 } else { 0 };
                // A unit reads at most a cell's neighbors, and a phase may begin by reading the ends.
                assert!(totals.cells_read() as usize <= 8 * budget + 4 + checked, "{totals:?}");
                assert!(totals.queue_peak() <= 9);
                match step.unwrap() {
                    Step::Pending => {}
                    Step::Solved(route) => break Some(route),
                    Step::NoRoute => break None,
                }
            };
            case.assert_route(route, case.answer());
            assert_eq!(cells(route), at_once);
        },
    );
}

#[test]
fn the_contour_engine_can_take_over_any_search_at_any_step() {
    for_all(
        400,
        (cases(10, 0..30_u16), select(Engine::ALL), 0..40_usize),
        |(case, engine, lead)| {
            let mut workspace = Workspace::<u16, MARKS, 9>::new();
            let mut search = Search::new(case.query.with_engine(engine));
            search.advance(&case, &mut workspace, lead).unwrap();
            while let Step::Pending = search.step_by_contour(&case, &mut workspace, 3).unwrap() {}
            case.assert_route(search.finish(&case, &mut workspace).unwrap(), case.answer());
        },
    );
}

#[test]
fn any_engine_can_take_a_search_back_from_the_contour_engine() {
    for_all(
        400,
        (cases(10, 0..30_u16), select(Engine::ALL), 0..9_usize),
        |(case, engine, lead)| {
            let mut workspace = Workspace::<u16, MARKS, 9>::new();
            let mut search = Search::new(case.query.with_engine(engine));
            _ = search.step_by_contour(&case, &mut workspace, lead).unwrap();
            case.assert_route(search.finish(&case, &mut workspace).unwrap(), case.answer());
        },
    );
}

#[test]
fn clearing_a_large_workspace_is_spread_over_steps() {
    let flat = from_fn(Size::new(256, 256), |_| Some(0_u8));
    let mut workspace = Workspace::<u8, { marks_for(256, 256) }, 8>::new();
    let mut search = Search::new(Query::new().with_goal(Pos::new(0, 1)));
    let mut steps = 1;
    while let Step::Pending = search.step(&flat, &mut workspace, 8).unwrap() {
        steps += 1;
    }
    assert!(steps >= marks_for(256, 256) / 64 / 8, "{steps}");
}

#[test]
fn a_finished_search_repeats_its_answer_and_a_budget_of_zero_does_nothing() {
    let grid = Grid::new([[0_u8, 2], [1, 3]]);
    let mut workspace = Workspace::<u8, 1>::new();
    let mut search = Search::new(Query::new());
    assert!(matches!(search.step(&grid, &mut workspace, 0), Ok(Step::Pending)));
    for budget in [1000, 0] {
        let step = search.step(&grid, &mut workspace, budget);
        assert!(matches!(step, Ok(Step::Solved(route)) if route.time() == 3));
    }
}

#[test]
fn the_totals_count_every_read_of_the_terrain() {
    for &engine in Engine::ALL {
        let reads = Cell::new(0);
        let terrain = from_fn(Size::new(9, 9), |pos| {
            reads.set(reads.get() + 1);
            Some((pos.row * 7 + pos.col * 5) as u8 % 11)
        });
        let mut totals = Totals::new();
        let mut workspace = Workspace::<u8, MARKS>::new();
        let mut search = Search::new(Query::new().with_engine(engine));
        let step =
            search.step_with(&terrain, &mut workspace, usize::MAX, |event| totals.record(&event));
        assert!(matches!(step, Ok(Step::Solved(_))));
        assert_eq!(totals.cells_read(), reads.get());
        assert_eq!(totals.probes() == 0, engine == Engine::Heap);
    }
}

#[test]
fn a_workspace_that_another_search_has_used_is_noticed() {
    let grid = Grid::new([[0_u8, 2], [1, 3]]);
    let mut workspace = Workspace::<u8, 1>::new();
    let mut search = Search::new(Query::new());
    assert!(matches!(search.step(&grid, &mut workspace, 1), Ok(Step::Pending)));
    grid.solve(&mut workspace).unwrap();
    assert_eq!(search.step(&grid, &mut workspace, 1).unwrap_err(), Error::WorkspaceChanged);
}

#[test]
fn reported_bounds_hold_the_answer_and_followers_stand_on_unlocked_cells() {
    let seen = Cell::new([0; 3]);
    let engines = select(&[Engine::Bisect, Engine::Contour][..]);
    for_all(200, (cases(10, 0..30_u16), engines), |(case, engine)| {
        let is_by = |time: u16, now: u16| match case.query.objective() {
            Objective::Minimax => time <= now,
            Objective::Maximin => time >= now,
        };
        let is_unlocked = |pos, now| case.unlock_time(pos).is_some_and(|time| is_by(time, now));
        let (answer, mut now) = (case.answer(), 0);
        let check = |event| {
            let (kind, is_true) = match event {
                Event::Probe { time, .. } => return now = time,
                Event::Bounded { earliest, latest, .. } => {
                    let holds =
                        |(time, _)| is_by(earliest, time) && is_by(time, latest.unwrap_or(time));
                    (0, answer.is_none_or(holds))
                }
                Event::Heading { from, target, .. } => {
                    (1, is_unlocked(from, now) && is_unlocked(target, now))
                }
                Event::Followed { moved, waiting, .. } => {
                    (2, is_unlocked(moved, now) && is_unlocked(waiting, now))
                }
                _ => return,
            };
            assert!(is_true, "{event:?}");
            seen.update(|mut counts| {
                counts[kind] += 1;
                counts
            });
        };
        let mut workspace = Workspace::<u16, MARKS, 9>::new();
        let mut search = Search::new(case.query.with_engine(engine));
        _ = search.step_with(&case, &mut workspace, usize::MAX, check).unwrap();
    });
    assert!(seen.get().iter().all(|&count| count > 100), "{seen:?}");
}
