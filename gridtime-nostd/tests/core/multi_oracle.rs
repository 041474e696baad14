//! The definition of the questions with several ends and wrapping, as plainly as it can be written.

use std::collections::{HashMap, HashSet};

use gridtime_nostd::*;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::cases::cases;
use crate::oracle::{Case, breadth_first};

/// Some cells, given to the search as a list or as a test.
#[derive(Clone, Debug)]
pub(crate) struct Cells {
    pub(crate) cells: Vec<Pos>,
    is_listed: bool,
    /// The steps to them from each cell if all were open, unless they give no such guidance.
    steps: HashMap<Pos, usize>,
}

impl CellSet for &Cells {
    fn includes(&self, pos: Pos) -> bool {
        self.cells.contains(&pos)
    }

    fn listed(&self) -> Option<&[Pos]> {
        self.is_listed.then_some(&self.cells)
    }

    fn steps_from(&self, pos: Pos) -> usize {
        self.steps.get(&pos).copied().unwrap_or(0)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct MultiCase<T> {
    pub(crate) grid: Case<T>,
    pub(crate) starts: Cells,
    pub(crate) goals: Cells,
    pub(crate) wrap: Wrap,
}

/// Up to three ends a side. A test may also name walls, which a list may not.
pub(crate) fn multi_cases<T: Time>(
    side: usize,
    time: impl Strategy<Value = T> + 'static,
) -> impl Strategy<Value = MultiCase<T>> {
    let more = || (prop::collection::vec(any::<Index>(), 0..3), prop::bool::weighted(0.7));
    (cases(side, time), more(), more(), select(Wrap::ALL)).prop_map(
        |(grid, starts, goals, wrap)| {
            let all: Vec<_> = grid.size.positions().collect();
            let is_open =
                |pos| grid.unlock_time(pos).is_some_and(|time| time.partial_cmp(&time).is_some());
            let cells = |first, (more, is_listed): (Vec<Index>, bool)| {
                let more = more.iter().map(|index| *index.get(&all));
                let cells = more.filter(|&pos| !is_listed || is_open(pos)).chain([first]).collect();
                Cells { cells, is_listed, steps: HashMap::new() }
            };
            let (starts, goals) = (cells(grid.query.start(), starts), cells(grid.goal(), goals));
            MultiCase { grid, starts, goals, wrap }
        },
    )
}

impl<T: Time> MultiCase<T> {
    pub(crate) fn query(&self) -> MultiQuery<&Cells, &Cells> {
        MultiQuery::new(&self.starts, &self.goals)
            .with_neighbors(self.grid.query.neighbors())
            .with_objective(self.grid.query.objective())
            .with_wrap(self.wrap)
    }

    /// With the tightest bounds on the steps to its ends that do not look at the cells.
    pub(crate) fn guided(mut self) -> Self {
        let corners = self.grid.query.neighbors() != Neighbors::Four;
        let steps_to = |ends: &Cells| {
            breadth_first(ends.cells.iter().copied(), |from| self.around(from, corners))
        };
        (self.starts.steps, self.goals.steps) = (steps_to(&self.starts), steps_to(&self.goals));
        self
    }

    pub(crate) fn is_strict(&self) -> bool {
        self.grid.query.neighbors() == Neighbors::EightStrict
    }

    /// The cells that share a side with `from`, and with `corners` those that share a corner.
    pub(crate) fn around(&self, from: Pos, corners: bool) -> Vec<Pos> {
        let along = |at: usize, by: isize, count: usize, wraps: bool| match at as isize + by {
            // Along a side of one or two cells, all touch without wrapping.
            to if wraps && count > 2 => Some(to.rem_euclid(count as isize) as usize),
            to => usize::try_from(to).ok().filter(|&to| to < count),
        };
        let Size { rows, cols } = self.grid.size;
        let steps = [(-1, 0), (0, -1), (0, 1), (1, 0), (-1, -1), (-1, 1), (1, -1), (1, 1)];
        let to = |&(down, right): &(isize, isize)| {
            let row = along(from.row, down, rows, matches!(self.wrap, Wrap::Rows | Wrap::Both))?;
            let col = along(from.col, right, cols, matches!(self.wrap, Wrap::Cols | Wrap::Both))?;
            Some(Pos::new(row, col))
        };
        steps[..if corners { 8 } else { 4 }].iter().filter_map(to).collect()
    }

    pub(crate) fn steps_of(&self, from: Pos, time: T) -> Vec<Pos> {
        let is_open = |row, col| self.grid.is_unlocked(Pos::new(row, col), time);
        let mut cells = self.around(from, self.grid.query.neighbors() != Neighbors::Four);
        cells.retain(|to| is_open(from.row, from.col) && is_open(to.row, to.col));
        cells.retain(|to| {
            !self.is_strict() || is_open(from.row, to.col) && is_open(to.row, from.col)
        });
        cells
    }

    pub(crate) fn distances(&self, sources: &[Pos], time: T) -> HashMap<Pos, usize> {
        let sources = sources.iter().copied().filter(|&pos| self.grid.is_unlocked(pos, time));
        breadth_first(sources, |from| self.steps_of(from, time))
    }

    /// The least time between two sets of cells, and the fewest steps at that time.
    pub(crate) fn answer_between(&self, starts: &[Pos], goals: &[Pos]) -> Option<(T, usize)> {
        self.grid.times().into_iter().find_map(|time| {
            let steps = self.distances(starts, time);
            Some((time, *goals.iter().filter_map(|goal| steps.get(goal)).min()?))
        })
    }

    pub(crate) fn answer(&self) -> Option<(T, usize)> {
        self.answer_between(&self.starts.cells, &self.goals.cells)
    }

    #[track_caller]
    pub(crate) fn assert_leads_to_a_goal(&self, route: &[Pos], time: T) {
        assert!(self.starts.cells.contains(&route[0]), "{route:?}");
        assert!(self.goals.cells.contains(&route[route.len() - 1]), "{route:?}");
        assert!(self.grid.is_unlocked(route[0], time));
        for pair in route.windows(2) {
            assert!(self.steps_of(pair[0], time).contains(&pair[1]), "{pair:?} of {route:?}");
        }
    }

    /// The cells that the contract allows as the bottleneck of `route`.
    pub(crate) fn passes(&self, route: &[Pos], time: T) -> HashSet<Pos> {
        let mut cells = vec![route[0]];
        for pair in route.windows(2) {
            let sides = [Pos::new(pair[0].row, pair[1].col), Pos::new(pair[1].row, pair[0].col)];
            if self.is_strict() && !sides.contains(&pair[0]) {
                let earlier = sides.iter().find(|&&side| self.grid.unlock_time(side) != Some(time));
                cells.push(*earlier.unwrap_or(&sides[0]));
            }
            cells.push(pair[1]);
        }
        let before = self.grid.times().into_iter().take_while(|&earlier| earlier != time).last();
        let corners = self.grid.query.neighbors() == Neighbors::Eight;
        let touching = |ends: &Cells| -> Vec<Pos> {
            let region = before.map(|time| self.distances(&ends.cells, time)).unwrap_or_default();
            let touches =
                |&pos: &Pos| self.around(pos, corners).iter().any(|pos| region.contains_key(pos));
            cells.iter().copied().filter(touches).collect()
        };
        let (leaving, coming) = (touching(&self.starts), touching(&self.goals));
        let mut passes: HashSet<_> = [leaving.last(), coming.first(), cells.first(), cells.last()]
            .into_iter()
            .flatten()
            .copied()
            .collect();
        passes.retain(|&pos| self.grid.unlock_time(pos) == Some(time));
        passes
    }

    /// Opens the lowest cell of the frontier, the earliest among equals, until that is a goal.
    pub(crate) fn lowest_route(&self) -> Option<Vec<Pos>> {
        let times = self.grid.times();
        let rank =
            |pos: &Pos| times.iter().position(|&time| Some(time) == self.grid.unlock_time(*pos));
        let mut starts = self.starts.cells.clone();
        if !self.starts.is_listed {
            starts.sort();
        }
        let (mut frontier, mut parents) = (Vec::new(), HashMap::new());
        let mut touched: Vec<_> = starts.into_iter().map(|pos| (pos, None)).collect();
        loop {
            for (pos, parent) in touched {
                if rank(&pos).is_some() && !parents.contains_key(&pos) {
                    parents.insert(pos, parent);
                    frontier.push(pos);
                }
            }
            let lowest =
                frontier.remove((0..frontier.len()).min_by_key(|&at| rank(&frontier[at]))?);
            if self.goals.cells.contains(&lowest) {
                let back: Vec<_> =
                    std::iter::successors(Some(lowest), |pos| parents[pos]).collect();
                return Some(back.into_iter().rev().collect());
            }
            let around = self.around(lowest, self.grid.query.neighbors() == Neighbors::Eight);
            touched = around.into_iter().map(|pos| (pos, Some(lowest))).collect();
        }
    }
}
