//! What gridtime is measured against.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::ops::Add;

use gridtime::gridtime_nostd::Size;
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
    f64 => u64, f64::to_bits;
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
}

impl<K: Copy + Ord> Textbook<K> {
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
}
