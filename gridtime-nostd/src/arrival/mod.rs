//! Floods of the whole grid: what is reached at one time, and the arrival time of every cell.

mod fill;
mod priority_flood;
mod region;

pub use fill::{Fill, FillTile, fill};
use priority_flood::{ArrivalMap, PriorityFlood};
pub use region::{Region, region};

use crate::event::ignore;
use crate::memory::Queue;
use crate::traversal::{Reader, Silent, TerrainReader, WorkspaceGuard, end_key};
use crate::{End, Error, Memory, Pos, Query, Size, Step, Terrain, Time};

/// Where arrival times are counted from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Origin {
    /// The query's start.
    #[default]
    Start,
    /// Every cell of the first and last rows and columns. On an elevation grid, the arrival times
    /// are then the surface with its depressions filled.
    Edge,
}

/// Calls `arrive` once for each cell that can ever be reached from `origin`, with the least time at
/// which it can. The order is not specified. The query's goal and engine play no part.
///
/// To bound the work of one call, use [`ArrivalSearch`].
///
/// ```
/// use gridtime_nostd::{Grid, Origin, Query, Workspace, arrival_times};
///
/// let crater = Grid::new([[9u8, 9, 9], [9, 1, 6], [9, 9, 9]]);
/// let mut filled = [[0; 3]; 3];
/// let mut workspace = Workspace::<u8, 3, 9>::new();
/// arrival_times(&crater, &Query::new(), Origin::Edge, &mut workspace, |pos, time| {
///     filled[pos.row][pos.col] = time;
/// })?;
/// assert_eq!(filled[1], [9, 6, 6]);
/// # Ok::<(), gridtime_nostd::Error>(())
/// ```
///
/// # Errors
/// Those of [`solve`](crate::solve), and [`Error::QueueFull`], which a `QUEUE` of one entry a cell
/// never gives. The times given out before an error are right.
pub fn arrival_times<G: Terrain + ?Sized>(
    terrain: &G,
    query: &Query,
    origin: Origin,
    workspace: &mut impl Memory<G::Time>,
    mut arrive: impl FnMut(Pos, G::Time),
) -> Result<(), Error> {
    let mut search = ArrivalSearch::new(*query, origin);
    while search.step(terrain, workspace, usize::MAX, &mut arrive)?.is_pending() {}
    Ok(())
}

/// [`arrival_times`], a bounded amount of work at a time, as [`Search`](crate::Search) is to
/// [`solve`](crate::solve).
#[derive(Clone, Debug)]
pub struct ArrivalSearch<T: Time> {
    query: Query,
    origin: Origin,
    guard: WorkspaceGuard,
    /// The start, until it has been checked.
    unchecked: Option<Pos>,
    /// The next cell to flood from.
    source: Option<Pos>,
    flood: PriorityFlood<T::SortKey>,
}

impl<T: Time> ArrivalSearch<T> {
    /// A search that has not begun.
    pub const fn new(query: Query, origin: Origin) -> Self {
        let start = match origin {
            Origin::Start => Some(query.start()),
            Origin::Edge => None,
        };
        Self {
            query,
            origin,
            guard: WorkspaceGuard::New,
            unchecked: start,
            source: if start.is_some() { start } else { Some(Pos::new(0, 0)) },
            flood: PriorityFlood::new(),
        }
    }

    /// Does at most `budget` units of work, and is solved when every time has been given out.
    ///
    /// # Errors
    /// Those of [`arrival_times`], and [`Error::WorkspaceChanged`].
    pub fn step<G: Terrain<Time = T> + ?Sized>(
        &mut self,
        terrain: &G,
        workspace: &mut impl Memory<T>,
        budget: usize,
        mut arrive: impl FnMut(Pos, T),
    ) -> Result<Step<()>, Error> {
        let question = (self.query, self.origin);
        self.guard.step(
            terrain,
            question,
            1,
            workspace,
            budget,
            ignore,
            |mut scratch, budget, watcher| {
                let reader = &mut TerrainReader::new(terrain, &self.query, watcher);
                reader.check_objective()?;
                if let Some(start) = self.unchecked {
                    end_key(reader, End::Start, start)?;
                    self.unchecked = None;
                }
                let times = TerrainReader::new(terrain, &self.query, Silent);
                let stream = &mut Stream {
                    source: &mut self.source,
                    edge_of: (self.origin == Origin::Edge).then(|| terrain.size()),
                    arrive: |pos, key| arrive(pos, times.time_of(key)),
                };
                let result = self.flood.run(reader, &mut scratch, budget, stream);
                Step::of(result.map(Some), scratch.queue.capacity())
            },
        )
    }
}

/// An arrival map on a plane that is handed out cell by cell, and kept nowhere.
struct Stream<'a, F> {
    source: &'a mut Option<Pos>,
    /// The grid's size, if its whole edge is flooded from.
    edge_of: Option<Size>,
    arrive: F,
}

impl<K, F: FnMut(Pos, K)> ArrivalMap<K> for Stream<'_, F> {
    fn next_source(&mut self) -> Option<Pos> {
        let pos = (*self.source)?;
        *self.source = self.edge_of.and_then(|size| next_on_edge(size, pos));
        Some(pos)
    }

    #[inline(always)]
    fn arrive(&mut self, pos: Pos, time: K) {
        (self.arrive)(pos, time);
    }
}

/// The edge cell after `pos`, row by row.
fn next_on_edge(size: Size, pos: Pos) -> Option<Pos> {
    let is_inner_row = pos.row > 0 && pos.row.wrapping_add(1) < size.rows;
    let next = match size.after(pos) {
        next if is_inner_row && next.row == pos.row => Pos::new(pos.row, size.cols.wrapping_sub(1)),
        next => next,
    };
    size.contains(next).then_some(next)
}
