//! What gridtime is measured against.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::ops::Add;

use gridtime::gridtime_nostd::{Pos, Size};
use pathfinding::num_traits::Zero;

/// A cell type, with the integer that a heap can order it by.
pub(crate) trait Cell: gridtime::CellValue {
    type Key: Copy + Ord + Default;

    /// Good for the workloads' times, none of which is negative.
    fn order(self) -> Self::Key;
}

macro_rules! cells {
    ($($cell:ty => $key:ty, $order:expr;)*) => {$(
        impl Cell for $cell {
            type Key = $key;

            fn order(self) -> $key {
                $order(self)
            }
        }
    )*};
}

cells! {
    u32 => u32, u32::from;
    f32 => u32, f32::to_bits;
}

/// Cells by flat index.
#[derive(Clone, Copy)]
pub(crate) struct Problem<'a, T> {
    pub(crate) cells: &'a [T],
    pub(crate) size: Size,
    pub(crate) diagonals: bool,
    pub(crate) start: u32,
    pub(crate) goal: u32,
}

impl<T: Cell> Problem<'_, T> {
    #[inline(always)]
    fn key(&self, index: u32) -> T::Key {
        self.cells[index as usize].order()
    }

    #[inline(always)]
    fn each_neighbor(&self, index: u32, mut visit: impl FnMut(u32)) {
        let (rows, cols) = (self.size.rows as u32, self.size.cols as u32);
        let (row, col) = (index / cols, index % cols);
        let (up, down, left, right) = (row > 0, row + 1 < rows, col > 0, col + 1 < cols);
        let (above, below) = (index.wrapping_sub(cols), index + cols);
        let mut visit_if = |is_inside: bool, next: u32| {
            if is_inside {
                visit(next);
            }
        };
        visit_if(up, above);
        visit_if(left, index.wrapping_sub(1));
        visit_if(right, index + 1);
        visit_if(down, below);
        if self.diagonals {
            visit_if(up && left, above.wrapping_sub(1));
            visit_if(up && right, above.wrapping_add(1));
            visit_if(down && left, below - 1);
            visit_if(down && right, below + 1);
        }
    }

    /// On a torus, only the four that share a side.
    #[inline(always)]
    fn each_joined<const TORUS: bool>(&self, index: u32, visit: impl FnMut(u32)) {
        if !TORUS {
            return self.each_neighbor(index, visit);
        }
        let (count, cols) = (self.cells.len() as u32, self.size.cols as u32);
        let col = index % cols;
        let around = [
            if index < cols { index + count } else { index } - cols,
            if col == 0 { index + cols } else { index } - 1,
            index + 1 - if col + 1 == cols { cols } else { 0 },
            index + cols - if index + cols >= count { count } else { 0 },
        ];
        around.into_iter().for_each(visit);
    }

    /// The `pathfinding` crate's Dijkstra, with costs that add up to their maximum.
    pub(crate) fn time_by_pathfinding(&self) -> Option<T::Key> {
        let successors = |&index: &u32| {
            let (mut found, mut count) = ([(0, Latest::zero()); 8], 0);
            self.each_neighbor(index, |next| {
                found[count] = (next, Latest(self.key(next)));
                count += 1;
            });
            found.into_iter().take(count)
        };
        let (_, Latest(time)) =
            pathfinding::directed::dijkstra::dijkstra(&self.start, successors, |&index| {
                index == self.goal
            })?;
        Some(time.max(self.key(self.start)))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Latest<K>(K);

impl<K: Ord> Add for Latest<K> {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.max(other)
    }
}

impl<K: Ord + Default> Zero for Latest<K> {
    fn zero() -> Self {
        Self(K::default())
    }

    fn is_zero(&self) -> bool {
        self.0 == K::default()
    }
}

/// The textbook heap, then a breadth-first search. Like a workspace, it keeps its buffers.
#[derive(Default)]
pub(crate) struct Textbook<K: Ord> {
    heap: BinaryHeap<Reverse<(K, u32)>>,
    is_marked: Vec<bool>,
    queue: VecDeque<u32>,
    came_from: Vec<u32>,
    is_goal: Vec<bool>,
}

impl<K: Copy + Ord + Default> Textbook<K> {
    fn unmark<T>(&mut self, problem: &Problem<T>, first: u32) {
        self.is_marked.clear();
        self.is_marked.resize(problem.cells.len(), false);
        self.is_marked[first as usize] = true;
    }

    pub(crate) fn time<T: Cell<Key = K>>(&mut self, problem: &Problem<T>) -> Option<K> {
        self.unmark(problem, problem.start);
        self.heap.clear();
        self.heap.push(Reverse((problem.key(problem.start), problem.start)));
        let mut time = problem.key(problem.start).max(problem.key(problem.goal));
        while !self.is_marked[problem.goal as usize] {
            let Reverse((key, index)) = self.heap.pop()?;
            time = time.max(key);
            problem.each_neighbor(index, |next| {
                if !std::mem::replace(&mut self.is_marked[next as usize], true) {
                    self.heap.push(Reverse((problem.key(next), next)));
                }
            });
        }
        Some(time)
    }

    /// The time, and the cells of a shortest route.
    pub(crate) fn time_and_route<T: Cell<Key = K>>(
        &mut self,
        problem: &Problem<T>,
    ) -> Option<(K, usize)> {
        let time = self.time(problem)?;
        self.unmark(problem, problem.goal);
        self.came_from.resize(problem.cells.len(), 0);
        self.queue.clear();
        self.queue.push_back(problem.goal);
        while !self.is_marked[problem.start as usize] {
            let index = self.queue.pop_front()?;
            problem.each_neighbor(index, |next| {
                if !self.is_marked[next as usize] && problem.key(next) <= time {
                    (self.is_marked[next as usize], self.came_from[next as usize]) = (true, index);
                    self.queue.push_back(next);
                }
            });
        }
        let next = |&index: &u32| (index != problem.goal).then(|| self.came_from[index as usize]);
        Some((time, std::iter::successors(Some(problem.start), next).count()))
    }

    /// How many cells the last search has read.
    pub(crate) fn cells_marked(&self) -> usize {
        self.is_marked.iter().filter(|&&is_marked| is_marked).count()
    }

    /// As `time_and_route`, from any of the starts to any of the goals.
    pub(crate) fn between<T: Cell<Key = K>, const TORUS: bool>(
        &mut self,
        problem: &Problem<T>,
        starts: &[Pos],
        goals: &[Pos],
    ) -> Option<(K, usize)> {
        let index = |pos: &Pos| (pos.row * problem.size.cols + pos.col) as u32;
        self.is_goal.clear();
        self.is_goal.resize(problem.cells.len(), false);
        goals.iter().for_each(|goal| self.is_goal[index(goal) as usize] = true);

        self.unmark(problem, index(&starts[0]));
        self.heap.clear();
        for start in starts.iter().map(index) {
            self.is_marked[start as usize] = true;
            self.heap.push(Reverse((problem.key(start), start)));
        }
        let mut time = self.heap.peek()?.0.0;
        loop {
            let Reverse((key, index)) = self.heap.pop()?;
            time = time.max(key);
            if self.is_goal[index as usize] {
                break;
            }
            problem.each_joined::<TORUS>(index, |next| {
                if !std::mem::replace(&mut self.is_marked[next as usize], true) {
                    // The goal is taken as soon as nothing earlier can come of waiting.
                    let is_there = self.is_goal[next as usize] && problem.key(next) <= time;
                    self.heap.push(Reverse((
                        if is_there { K::default() } else { problem.key(next) },
                        next,
                    )));
                }
            });
        }

        self.queue.clear();
        self.queue.extend(starts.iter().map(index).filter(|&start| problem.key(start) <= time));
        self.unmark(problem, self.queue[0]);
        self.came_from.resize(problem.cells.len(), 0);
        for &start in &self.queue {
            (self.is_marked[start as usize], self.came_from[start as usize]) = (true, start);
        }
        loop {
            let index = self.queue.pop_front()?;
            if self.is_goal[index as usize] {
                let back = |&at: &u32| Some(self.came_from[at as usize]).filter(|&from| from != at);
                return Some((time, std::iter::successors(Some(index), back).count()));
            }
            problem.each_joined::<TORUS>(index, |next| {
                if !self.is_marked[next as usize] && problem.key(next) <= time {
                    (self.is_marked[next as usize], self.came_from[next as usize]) = (true, index);
                    self.queue.push_back(next);
                }
            });
        }
    }
}
