//! Workspaces and maps that the caller lends: slices, readers that fail, and the wrong workspace.

use gridtime_nostd::*;
use proptest::prelude::*;
use proptest::sample::select;

use crate::cases::{MARKS, cases, for_all};
use crate::oracle::Case;

#[test]
fn a_workspace_over_dirty_slices_of_any_length_gives_the_answer() {
    let inputs = (cases(20, 0..40_u64), select(Engine::ALL), select(&[1, 2, 5, 31, 400][..]));
    for_all(400, inputs, |(case, engine, entries)| {
        let mut marks = vec![0xA7; marks_for(case.size.rows, case.size.cols)];
        let mut queue = vec![QueueEntry::EMPTY; entries];
        for _ in 0..2 {
            let mut workspace = SliceWorkspace::new(&mut marks, &mut queue).unwrap();
            let route = solve(&case, &case.query.with_engine(engine), &mut workspace).unwrap();
            case.assert_route(route, case.answer());
        }
    });
}

#[test]
fn slices_that_are_too_short_are_refused() {
    let error = SliceWorkspace::<u8>::new(&mut [0], &mut []).unwrap_err();
    assert_eq!(error.to_string(), "a queue needs at least one entry");
    let (mut marks, mut queue) = ([0; 2], [QueueEntry::EMPTY]);
    let mut workspace = SliceWorkspace::new(&mut marks, &mut queue).unwrap();
    let error = solve(&Grid::new([[0_u8; 3]; 3]), &Query::new(), &mut workspace).unwrap_err();
    assert!(matches!(error, Error::WorkspaceTooSmall { needed: 3, available: 2, .. }));
}

/// Fails once, at the read of this number.
struct Card<'a> {
    case: &'a Case<u8>,
    reads: usize,
    fails_at: usize,
}

impl TryTerrain for Card<'_> {
    type Time = u8;
    type Error = usize;

    fn size(&self) -> Size {
        self.case.size
    }

    fn try_unlock_time(&mut self, pos: Pos) -> Result<Option<u8>, usize> {
        self.reads += 1;
        if self.reads == self.fails_at { Err(self.reads) } else { Ok(self.case.unlock_time(pos)) }
    }
}

#[test]
fn a_reader_gives_the_answer_or_its_first_error() {
    for_all(
        600,
        (cases(10, 0..9_u8), select(Engine::ALL), 1..200_usize),
        |(case, engine, fails_at)| {
            let mut card = Card { case: &case, reads: 0, fails_at };
            let mut workspace = Workspace::<u8, MARKS, 4>::new();
            match card.reading(|map| solve(map, &case.query.with_engine(engine), &mut workspace)) {
                Ok(route) => {
                    assert!(card.reads < fails_at);
                    case.assert_route(route.unwrap(), case.answer());
                }
                Err(read) => assert_eq!((read, card.reads), (fails_at, fails_at)),
            }
        },
    );
}

#[test]
fn a_search_does_not_go_on_after_a_failed_read() {
    for_all(300, (cases(10, 0..9_u8), 1..60_usize), |(case, fails_at)| {
        let mut card = Card { case: &case, reads: 0, fails_at };
        let (mut search, mut workspace) = (Search::new(case.query), Workspace::<u8, MARKS>::new());
        let mut advance =
            || card.reading(|map| search.advance(&map.with_wall(99), &mut workspace, 3));
        loop {
            match advance() {
                Ok(Ok(false)) => {}
                Ok(Ok(true)) => break,
                failure => {
                    assert_eq!(failure, Err(fails_at));
                    return assert_eq!(advance(), Ok(Err(Error::TerrainChanged)));
                }
            }
        }
        case.assert_route(search.finish(&case, &mut workspace).unwrap(), case.answer());
    });
}

/// The other search differs in one thing only, or in nothing, so that its workspace looks alike.
#[test]
fn another_searchs_workspace_gives_an_error_or_the_right_answer() {
    let inputs = (cases(7, 0..9_u8), select(Engine::ALL), 1..60_usize, 0..4, any::<[u8; 2]>());
    for_all(3000, inputs, |(case, engine, budget, difference, [place, time])| {
        let (mut other, mut other_budget) = (case.clone(), budget);
        match difference {
            0 => other.cells[usize::from(place) % case.cells.len()] = Some(time % 9),
            1 => other.query = case.query.with_start(case.goal()).with_goal(case.query.start()),
            2 => other_budget += usize::from(time % 5) + 1,
            _ => {}
        }
        let begin = |case: &Case<u8>, budget| {
            let mut search = Search::new(case.query.with_engine(engine));
            let mut workspace = Workspace::<u8, MARKS, 6>::new();
            search.advance(case, &mut workspace, budget).unwrap();
            (search, workspace)
        };
        let ((mut search, mut own), (_, mut others)) =
            (begin(&case, budget), begin(&other, other_budget));
        match search.clone().finish(&case, &mut others) {
            Ok(route) => case.assert_route(route, case.answer()),
            Err(error) => assert_eq!(error, Error::WorkspaceChanged),
        }
        case.assert_route(search.finish(&case, &mut own).unwrap(), case.answer());
    });
}

#[test]
fn a_clone_that_steps_takes_the_workspace_from_the_original() {
    let flat = Grid::new([[0_u8; 9]; 9]);
    let (mut search, mut workspace) = (Search::new(Query::new()), Workspace::<u8, MARKS>::new());
    assert_eq!(search.advance(&flat, &mut workspace, 3), Ok(false));
    let mut clone = search.clone();
    assert_eq!(clone.advance(&flat, &mut workspace, 3), Ok(false));
    assert_eq!(search.advance(&flat, &mut workspace, 3), Err(Error::WorkspaceChanged));
    assert_eq!(clone.finish(&flat, &mut workspace).unwrap().unwrap().steps(), 16);
}
