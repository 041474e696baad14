//! The merge tree: every local minimum of a grid, and the time at which it joins a lower one.
//!
//! The cells are never sorted. [`catchments`] labels each with the minimum that it runs down to,
//! [`passes`] finds the lowest pass between catchments that touch, and [`merge`] joins them in the
//! order of those few passes. Cells are ordered by key, and equal ones by index. So a flat, or the
//! border of a band, may have minima that spill at their own value: nodes, but not listed.

#![allow(
    clippy::arithmetic_side_effects,
    clippy::indexing_slicing,
    reason = "the tree indexes only its own tables, with numbers that it made or has checked"
)]

mod catchments;
mod lakes;
mod memory;
mod merge;
mod nodes;
mod outlets;
mod passes;
mod routes;
mod shape;
mod workers;

use alloc::vec::Vec;
use core::fmt;

pub use lakes::{LakeSize, Lakes};
pub use shape::{Axis, Shape};
pub use workers::{OneThread, TreeError, Workers};

use crate::{Objective, Time};
use catchments::Catchments;
use nodes::{Nodes, OUTSIDE, WALL};

/// Every local minimum of a grid of any number of axes, and where each spills into a lower one.
/// For maximin they are the peaks.
///
/// A cell is named by its row-major index. A minimum is named by a number below
/// [`id_limit`](Self::id_limit); they rise with the minima's cells, with gaps. The tree keeps its
/// own copy of the times. Nothing in it aborts if memory runs out.
///
/// ```
/// use gridtime_nostd::{Axis, MergeTree, Objective, OneThread, Shape};
///
/// let cells = [1_u8, 5, 2, 9, 0];
/// let shape = Shape::new(&[Axis { len: 5, wraps: false }], false)?;
/// let time_of = |cell: usize| Some(cells[cell]);
/// let tree = MergeTree::new(shape, Objective::Minimax, time_of, &[], &mut OneThread)?;
/// let spills = tree.minima().map(|minimum| minimum.spill.map(|spill| spill.time));
/// assert!(spills.eq([Some(9), Some(5), None]));
/// assert_eq!(tree.time(0, 2), Some(5));
/// # Ok::<(), gridtime_nostd::TreeError>(())
/// ```
pub struct MergeTree<T: Time> {
    nodes: Nodes<T::SortKey>,
    objective: Objective,
}

/// A local minimum of a [`MergeTree`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Minimum<T> {
    /// Its number in the tree.
    pub id: usize,
    /// Its cell. On a flat bottom it is the first.
    pub cell: usize,
    /// That cell's time.
    pub value: T,
    /// `None` if it never joins an earlier cell or a drain.
    pub spill: Option<Spill<T>>,
}

/// When and where a [`Minimum`] joins an earlier cell or a drain.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Spill<T> {
    /// The least time at which it does.
    pub time: T,
    /// The cell on the shore of its lake that it spills over, which unlocks at that time.
    pub pass: usize,
    /// The lowest minimum that it is then joined to, or `None` if it is then joined to a drain.
    pub parent: Option<usize>,
}

/// A shortest route at the least time, from [`MergeTree::route`].
#[derive(Clone, Debug, PartialEq)]
pub struct TreeRoute<T> {
    /// The least time.
    pub time: T,
    /// An end that sets the time, or else the route's last cell beside what the start reaches earlier.
    pub bottleneck: usize,
    /// From the start to the goal, both included.
    pub cells: Vec<usize>,
}

impl<T: Time> MergeTree<T> {
    /// Builds the tree. `time_of` is asked once for each cell, and gives `None` or NaN for a wall.
    ///
    /// All `drains` are joined to each other, and count as earlier than any cell. One that is no
    /// open cell is left out.
    ///
    /// # Errors
    /// [`TreeError::OutOfMemory`] and [`TreeError::Cancelled`].
    pub fn new(
        shape: Shape,
        objective: Objective,
        time_of: impl Fn(usize) -> Option<T> + Sync,
        drains: &[usize],
        workers: &mut impl Workers,
    ) -> Result<Self, TreeError> {
        let key_of = |cell| objective.level(time_of(cell)?).key();
        let read =
            |first, keys: &mut _, labels: &mut _| catchments::read(key_of, first, keys, labels);
        let catchments = Catchments::new(shape, &read, workers)?;
        let passes = passes::find(&catchments, drains, workers)?;
        let mut nodes = merge::join(catchments, passes, workers)?;
        outlets::move_to_nearest(&mut nodes, drains)?;
        Ok(Self { nodes, objective })
    }

    /// A cell's own time, or `None` for a wall or an index outside the grid.
    pub fn value(&self, cell: usize) -> Option<T> {
        self.nodes.key(cell).map(|key| self.time_of(key))
    }

    /// Every minimum's number is below this.
    pub fn id_limit(&self) -> usize {
        self.nodes.all.len()
    }

    /// The minimum with this number, if there is one.
    #[inline]
    pub fn minimum(&self, id: usize) -> Option<Minimum<T>> {
        let node = self.nodes.all.get(id).filter(|_| self.nodes.is_minimum(id as u32))?;
        let spill = (node.parent as usize != id).then(|| Spill {
            time: self.time_of(node.spill),
            pass: node.pass as usize,
            parent: (node.parent != OUTSIDE).then_some(node.parent as usize),
        });
        let cell = node.bottom as usize;
        Some(Minimum { id, cell, value: self.time_of(node.floor), spill })
    }

    /// Every minimum, in the order of their cells.
    pub fn minima(&self) -> impl Iterator<Item = Minimum<T>> {
        (0..self.id_limit()).filter_map(|id| self.minimum(id))
    }

    /// The minimum that a cell drains to, by its lowest neighbor at each step and across flats.
    /// `None` for a wall, and where the way down ends at a drain.
    pub fn minimum_below(&self, cell: usize) -> Option<Minimum<T>> {
        self.minimum(self.nodes.descend(cell)? as usize)
    }

    /// The least time that joins two cells. `None` if walls separate them, or one is no open cell.
    pub fn time(&self, start: usize, goal: usize) -> Option<T> {
        self.nodes.joining_key(start, goal).map(|key| self.time_of(key))
    }

    /// A route with the fewest steps at that [`time`](Self::time). `None` if there is no such time,
    /// or if only the drains join the two cells then.
    ///
    /// # Errors
    /// As [`new`](Self::new).
    pub fn route(
        &self,
        start: usize,
        goal: usize,
        workers: &mut impl Workers,
    ) -> Result<Option<TreeRoute<T>>, TreeError> {
        let Some(key) = self.nodes.joining_key(start, goal) else { return Ok(None) };
        Ok(routes::shortest(&self.nodes, start, goal, key, workers)?.map(|cells| TreeRoute {
            time: self.time_of(key),
            bottleneck: routes::bottleneck(&self.nodes, &cells, key),
            cells,
        }))
    }

    /// Edges `(cell, cell, time)` that form a forest over `cells`, earliest first. The latest edge
    /// between any two of them has their [`time`](Self::time). Walls are left out.
    ///
    /// # Errors
    /// [`TreeError::OutOfMemory`].
    pub fn spanning_forest(&self, cells: &[usize]) -> Result<Vec<(usize, usize, T)>, TreeError> {
        let edges = routes::spanning_forest(&self.nodes, cells)?;
        memory::collected(edges.into_iter().map(|(a, b, key)| (a, b, self.time_of(key))))
    }

    /// Whether a cell is in a minimum's lake: joined to it just before it spills. One that never
    /// spills has none. It takes time logarithmic in the depth of the tree.
    pub fn is_in_lake(&self, id: usize, cell: usize) -> bool {
        let spills = self.minimum(id).is_some_and(|minimum| minimum.spill.is_some());
        spills && self.nodes.is_joined_before(id as u32, cell, self.nodes.all[id].spill)
    }

    /// The size of each minimum's [lake](Self::is_in_lake), at the index of its number.
    ///
    /// `cell_area` gives the area of a cell by its row, which is a line along the last axis, and its column.
    /// `distance` says how far apart two times are.
    ///
    /// # Errors
    /// As [`new`](Self::new).
    pub fn lake_sizes(
        &self,
        lakes: Lakes,
        cell_area: impl Fn(usize, usize) -> f64 + Sync,
        distance: impl Fn(T, T) -> f64 + Sync,
        workers: &mut impl Workers,
    ) -> Result<Vec<LakeSize>, TreeError> {
        let depth = |level, ground| distance(self.time_of(level), self.time_of(ground));
        lakes::sizes(&self.nodes, lakes, cell_area, depth, workers)
    }

    /// For each cell, the minimum whose lake covers it and spills to the drains, if any does.
    ///
    /// # Errors
    /// [`TreeError::OutOfMemory`].
    pub fn basin_of_each_cell(
        &self,
    ) -> Result<impl ExactSizeIterator<Item = Option<usize>>, TreeError> {
        let (nodes, tops) = (&self.nodes, self.nodes.tops()?);
        Ok(nodes.labels.iter().zip(&nodes.keys).map(move |(&label, &key)| {
            let top = if label == WALL { OUTSIDE } else { tops[label as usize] };
            (top != OUTSIDE && key < nodes.all[top as usize].spill).then_some(top as usize)
        }))
    }

    #[inline]
    fn time_of(&self, key: T::SortKey) -> T {
        // Reversing a zero gives `-0.0`, which the way through its key makes `0.0` again.
        let time = self.objective.level(T::from_key(key));
        time.key().map_or(time, T::from_key)
    }
}

impl<T: Time> fmt::Debug for MergeTree<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MergeTree").field("shape", &self.nodes.shape).finish_non_exhaustive()
    }
}
