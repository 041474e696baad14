//! Several ends, wrapping, the lowest route, the pass and good-enough, against the oracle.

use std::cell::Cell;

use gridtime_nostd::*;
use proptest::sample::select;
use proptest::strategy::Strategy;

use crate::cases::for_all;
use crate::multi_oracle::{MultiCase, multi_cases};

pub(crate) const QUEUES: &[usize] = &[1, 2, 7, 200];
pub(crate) const BUDGETS: &[usize] = &[1, 3, 50, usize::MAX];

pub(crate) fn with_workspace<T: Time, R>(
    queue: usize,
    work: impl FnOnce(&mut SliceWorkspace<'_, T>) -> R,
) -> R {
    let (mut marks, mut queue) = ([0xB7; marks_for(12, 48)], vec![QueueEntry::EMPTY; queue]);
    work(&mut SliceWorkspace::new(&mut marks, &mut queue).unwrap())
}

pub(crate) fn until_ready<R>(
    mut step: impl FnMut() -> Result<Step<R>, Error>,
) -> Result<Option<R>, Error> {
    loop {
        match step()? {
            Step::Pending => {}
            Step::Solved(answer) => return Ok(Some(answer)),
            Step::NoRoute => return Ok(None),
        }
    }
}

/// The time and the cells, which must be the same once the route is kept.
pub(crate) fn owned<T: Time>(route: Route<'_, T>) -> (T, Vec<Pos>) {
    assert!(route.keep([0; 256]).unwrap().cells().eq(route.cells()));
    (route.time(), route.cells().collect())
}

fn check_pass<T: Time>(case: &MultiCase<T>, route: &[Pos], time: T, queue: usize, budget: usize) {
    let mut search = PassSearch::new(case.query(), time);
    let pass = with_workspace(queue, |workspace| {
        until_ready(|| search.step(&case.grid, route.iter().copied(), workspace, budget))
    });
    let passes = case.passes(route, time);
    assert!(
        passes.contains(&pass.unwrap().unwrap()),
        "{pass:?} is not among {passes:?} of {route:?}"
    );
}

fn check_shortest<T: Time>((case, queue, budget): (MultiCase<T>, usize, usize)) {
    let mut search = Search::new(case.query());
    let found = with_workspace(queue, |workspace| {
        until_ready(|| search.step(&case.grid, workspace, budget).map(|step| step.map(owned)))
            .unwrap()
    });
    assert_eq!(found.as_ref().map(|(time, route)| (*time, route.len() - 1)), case.answer());
    if let Some((time, route)) = found {
        case.assert_leads_to_a_goal(&route, time);
        check_pass(&case, &route, time, queue, budget);
    }
}

#[test]
fn pooled_ends_and_wrapping_give_the_best_pair_and_its_pass_with_any_queue_and_budget() {
    for_all(2000, (multi_cases(12, 0..6_u8), select(QUEUES), select(BUDGETS)), check_shortest);
    let extremes = select(&[f64::NEG_INFINITY, -1.5, -0.0, 0.0, f64::INFINITY, f64::NAN][..]);
    for_all(500, (multi_cases(5, extremes), select(QUEUES), select(BUDGETS)), check_shortest);
}

#[test]
fn ends_that_tell_how_far_off_they_are_give_as_short_a_route() {
    let guided = multi_cases(12, 0..6_u8).prop_map(MultiCase::guided);
    for_all(2000, (guided, select(QUEUES), select(BUDGETS)), check_shortest);
}

#[test]
fn long_lists_of_ends_give_the_best_pair() {
    let more = || proptest::collection::vec(proptest::num::usize::ANY, 0..40);
    let crowded =
        (multi_cases(12, 0..6_u8), more(), more()).prop_map(|(mut case, starts, goals)| {
            let open: Vec<_> = case
                .grid
                .size
                .positions()
                .filter(|&pos| case.grid.unlock_time(pos).is_some())
                .collect();
            // The sides keep to their halves of the grid, so that they seldom share a cell.
            let half = open.len().div_ceil(2);
            case.starts.cells.extend(starts.iter().map(|index| open[index % half]));
            case.goals.cells.extend(goals.iter().map(|index| open[open.len() - 1 - index % half]));
            case.guided()
        });
    for_all(500, (crowded, select(QUEUES), select(BUDGETS)), check_shortest);
}

#[test]
fn the_pass_of_every_engines_route_cannot_be_walked_round() {
    let strategy = (multi_cases(12, 0..4_u8), select(Engine::ALL), select(QUEUES), select(BUDGETS));
    for_all(1000, strategy, |(mut case, engine, queue, budget)| {
        let query = case.grid.query.with_engine(engine);
        (case.starts.cells, case.goals.cells) = (vec![query.start()], vec![case.grid.goal()]);
        case.wrap = Wrap::None;
        let found = with_workspace(queue, |workspace| {
            let route = solve(&case.grid, &query, workspace).unwrap()?;
            Some((route.time(), route.cells().collect::<Vec<_>>()))
        });
        if let Some((time, route)) = found {
            check_pass(&case, &route, time, queue, budget);
        }
    });
}

#[test]
fn the_pass_is_found_at_the_far_end_of_long_rows() {
    // Each end's region is a hairpin, with a cell at its mouth that could be walked round.
    const COLS: usize = 70;
    let mut cells = [[0_u8; COLS]; 7];
    for row in [1, 3, 5] {
        cells[row] = [9; COLS];
    }
    (cells[1][COLS - 1], cells[5][COLS - 1]) = (0, 0);
    (cells[1][0], cells[3][0], cells[5][0]) = (5, 5, 5);
    let (grid, query) = (Grid::new(cells), MultiQuery::new(Pos::new(0, 0), Pos::new(6, 0)));
    for &queue in QUEUES {
        let route = (0..7).map(|row| Pos::new(row, 0));
        let pass = with_workspace(queue, |workspace| find_pass(&grid, query, 5, route, workspace));
        assert_eq!(pass, Ok(Pos::new(3, 0)));
    }
}

#[test]
fn no_stretch_of_the_lowest_route_could_be_lower() {
    for_all(
        1000,
        (multi_cases(7, 0..9_u8), select(QUEUES), select(BUDGETS)),
        |(case, queue, budget)| {
            let mut search = Search::new(case.query().lowest());
            let found = with_workspace(queue, |workspace| {
                until_ready(|| {
                    search.step(&case.grid, workspace, budget).map(|step| step.map(owned))
                })
            });
            if let Err(Error::QueueFull { capacity, .. }) = found {
                return assert!(capacity == queue && queue < case.grid.size.cell_count());
            }
            let found = found.unwrap();
            assert_eq!(found.as_ref().map(|found| found.0), case.answer().map(|answer| answer.0));
            let Some((time, route)) = found else { return };
            case.assert_leads_to_a_goal(&route, time);
            check_pass(&case, &route, time, queue, budget);
            if !case.is_strict() {
                assert_eq!(Some(&route), case.lowest_route().as_ref());
            }
            for last in 1..route.len() {
                for first in 0..last {
                    let (least, _) = case.answer_between(&[route[first]], &[route[last]]).unwrap();
                    let is_open = |pair: &[Pos]| case.steps_of(pair[0], least).contains(&pair[1]);
                    assert!(
                        route[first..=last].windows(2).all(is_open),
                        "{first} to {last} of {route:?}"
                    );
                }
            }
        },
    );
}

#[test]
fn a_strict_lowest_route_cuts_a_corner_only_over_low_ground() {
    let query =
        MultiQuery::new(Pos::new(0, 0), Pos::new(1, 1)).with_neighbors(Neighbors::EightStrict);
    let steps = |corner: u8| {
        let mut workspace = Workspace::<u8, 2, 4>::new();
        lowest_route(&Grid::new([[3, 1], [corner, 1]]), query, &mut workspace)
            .unwrap()
            .unwrap()
            .steps()
    };
    assert_eq!((steps(3), steps(4)), (1, 2));
}

#[test]
fn cells_better_than_good_enough_count_as_it_for_every_search() {
    let strategy =
        (multi_cases(10, 0..9_u8), 0..9_u8, select(Engine::ALL), select(QUEUES), select(BUDGETS));
    for_all(400, strategy, |(case, limit, engine, queue, budget)| {
        let (query, mut clamped) = (case.grid.query.with_engine(engine), case.clone());
        let clamp = if query.objective() == Objective::Minimax { u8::max } else { u8::min };
        clamped.grid.cells.iter_mut().flatten().for_each(|time| *time = clamp(*time, limit));
        let terrain = GoodEnough::new(&case.grid, limit, query.objective());
        with_workspace(queue, |workspace| {
            let mut search = Search::new(query);
            while !search.advance(&terrain, workspace, budget).unwrap() {}
            let route = search.finish(&terrain, workspace).unwrap();
            clamped.grid.assert_route(route, clamped.grid.answer());

            let mut search = Search::new(case.query());
            let found = until_ready(|| {
                search.step(&terrain, workspace, budget).map(|step| step.map(owned))
            })
            .unwrap();
            assert_eq!(found.map(|(time, route)| (time, route.len() - 1)), clamped.answer());
        });
    });
}

#[test]
fn a_listed_end_on_a_wall_or_outside_is_named() {
    let (grid, mut workspace) = (Grid::new([[1.0, f32::NAN, 1.0]]), Workspace::<f32, 2, 4>::new());
    let [open, wall, outside] = [0, 1, 3].map(|col| Pos::new(0, col));
    let error =
        solve_multi(&grid, MultiQuery::new([open, wall], open), &mut workspace).unwrap_err();
    assert!(matches!(error, Error::OnWall { end: End::Start, pos, .. } if pos == wall));
    let error =
        lowest_route(&grid, MultiQuery::new(open, [open, outside]), &mut workspace).unwrap_err();
    assert!(matches!(error, Error::Outside { end: End::Goal, pos, .. } if pos == outside));
}

#[test]
fn a_terrain_that_keeps_changing_gives_an_error_or_a_whole_route() {
    for_all(300, (multi_cases(10, 0..6_u8), select(QUEUES), 2..90_u32), |(case, queue, period)| {
        let reads = Cell::new(0_u32);
        let restless = from_fn(case.grid.size, |pos| {
            let flip = reads.replace(reads.get() + 1) / period % 2;
            case.grid.unlock_time(pos).map(|time| time ^ (5 * flip as u8))
        });
        with_workspace(queue, |workspace| match solve_multi(&restless, case.query(), workspace) {
            Ok(Some(route)) => case.assert_leads_to_a_goal(
                &route.cells().collect::<Vec<_>>(),
                *case.grid.times().last().unwrap(),
            ),
            Ok(None) => assert_eq!(case.answer(), None),
            Err(error) => assert_eq!(error, Error::TerrainChanged),
        });
    });
}
