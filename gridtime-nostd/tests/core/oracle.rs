//! The definition of the problem, written as plainly as it can be. It shares no code with the engines.

use std::collections::{HashMap, VecDeque};

use gridtime_nostd::{Neighbors, Objective, Pos, Query, Route, Size, Terrain, Time};

/// The fewest steps to each cell that `next` leads to from any of `sources`.
pub(crate) fn breadth_first(
    sources: impl Iterator<Item = Pos>,
    next: impl Fn(Pos) -> Vec<Pos>,
) -> HashMap<Pos, usize> {
    let mut queue: VecDeque<_> = sources.collect();
    let mut steps: HashMap<_, _> = queue.iter().map(|&pos| (pos, 0)).collect();
    while let Some(from) = queue.pop_front() {
        for to in next(from) {
            if !steps.contains_key(&to) {
                steps.insert(to, steps[&from] + 1);
                queue.push_back(to);
            }
        }
    }
    steps
}

#[derive(Clone, Debug)]
pub(crate) struct Case<T> {
    pub(crate) size: Size,
    pub(crate) cells: Vec<Option<T>>,
    pub(crate) query: Query,
}

impl<T: Time> Terrain for Case<T> {
    type Time = T;

    fn size(&self) -> Size {
        self.size
    }

    fn unlock_time(&self, pos: Pos) -> Option<T> {
        assert!(self.size.contains(pos), "asked for {pos}, outside the grid");
        self.cells[pos.row * self.size.cols + pos.col]
    }
}

impl<T: Time> Case<T> {
    pub(crate) fn goal(&self) -> Pos {
        self.query.goal(self.size)
    }

    pub(crate) fn is_unlocked(&self, pos: Pos, time: T) -> bool {
        let is_due = |cell: T| match self.query.objective() {
            Objective::Minimax => cell <= time,
            Objective::Maximin => cell >= time,
        };
        self.size.contains(pos) && self.unlock_time(pos).is_some_and(is_due)
    }

    pub(crate) fn may_step(&self, from: Pos, to: Pos, time: T) -> bool {
        let is_open = |row, col| self.is_unlocked(Pos::new(row, col), time);
        let apart = (from.row.abs_diff(to.row), from.col.abs_diff(to.col));
        is_open(from.row, from.col)
            && is_open(to.row, to.col)
            && match (apart, self.query.neighbors()) {
                ((0, 1) | (1, 0), _) | ((1, 1), Neighbors::Eight) => true,
                ((1, 1), Neighbors::EightStrict) => {
                    is_open(from.row, to.col) && is_open(to.row, from.col)
                }
                _ => false,
            }
    }

    /// The fewest steps to each cell that can be reached from any of `sources` at `time`.
    pub(crate) fn steps_from(&self, sources: &[Pos], time: T) -> HashMap<Pos, usize> {
        let near = |at: usize| at.saturating_sub(1)..at + 2;
        breadth_first(sources.iter().copied().filter(|&pos| self.is_unlocked(pos, time)), |from| {
            near(from.row)
                .flat_map(|row| near(from.col).map(move |col| Pos::new(row, col)))
                .filter(|&to| self.may_step(from, to, time))
                .collect()
        })
    }

    /// The cells' times, in the order in which they come.
    pub(crate) fn times(&self) -> Vec<T> {
        let mut times: Vec<T> = self
            .cells
            .iter()
            .flatten()
            .copied()
            .filter(|time| time.partial_cmp(time).is_some())
            .collect();
        times.sort_by(|a, b| a.partial_cmp(b).unwrap());
        times.dedup();
        if self.query.objective() == Objective::Maximin {
            times.reverse();
        }
        times
    }

    /// The least time, and the fewest steps at that time.
    pub(crate) fn answer(&self) -> Option<(T, usize)> {
        let steps = |time| self.steps_from(&[self.query.start()], time).get(&self.goal()).copied();
        self.times().into_iter().find_map(|time| Some((time, steps(time)?)))
    }

    #[track_caller]
    pub(crate) fn assert_leads_to_goal(&self, cells: &[Pos], time: T) {
        assert_eq!(cells.first(), Some(&self.query.start()), "{self:?}");
        assert_eq!(cells.last(), Some(&self.goal()), "{self:?}");
        for pair in cells.windows(2) {
            assert!(self.may_step(pair[0], pair[1], time), "{pair:?} in {self:?}");
        }
    }

    #[track_caller]
    pub(crate) fn assert_route(&self, route: Option<Route<'_, T>>, expected: Option<(T, usize)>) {
        assert_eq!(route.map(|route| (route.time(), route.steps())), expected, "{self:?}");
        let Some(route) = route else { return };
        let cells: Vec<_> = route.cells().collect();
        assert_eq!((cells.len(), route.cells().len()), (route.steps() + 1, cells.len()));
        self.assert_leads_to_goal(&cells, route.time());

        let bottleneck = route.bottleneck();
        assert_eq!(self.unlock_time(bottleneck), Some(route.time()), "{self:?}");
        let is_beside = |pair: &[Pos]| {
            self.query.neighbors() == Neighbors::EightStrict
                && [Pos::new(pair[0].row, pair[1].col), Pos::new(pair[1].row, pair[0].col)]
                    .contains(&bottleneck)
        };
        assert!(cells.contains(&bottleneck) || cells.windows(2).any(is_beside), "{self:?}");
    }
}
