//! Floods of the whole grid: what is reached at one time, and the arrival time of every cell.

mod fill;
mod priority_flood;
mod region;

pub use fill::{Fill, FillTile, fill};
use priority_flood::PriorityFlood;
pub use region::{Region, region};

use crate::event::ignore;
use crate::memory::Heap;
use crate::traversal::{Reader, Silent, WorkspaceGuard};
use crate::{CellSet, End, Error, Memory, Pos, Query, Step, Terrain, Time};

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
    flood: PriorityFlood<T::SortKey>,
}

impl<T: Time> ArrivalSearch<T> {
    /// A search that has not begun.
    pub const fn new(query: Query, origin: Origin) -> Self {
        Self { query, origin, guard: WorkspaceGuard::New, flood: PriorityFlood::new() }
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
        let Self { query, origin, guard, flood } = self;
        let (times, size) = (&mut query.reader(terrain, Silent), terrain.size());
        let is_outer = |at: usize, count: usize| at == 0 || at.wrapping_add(1) == count;
        let edge = |pos: Pos| is_outer(pos.row, size.rows) || is_outer(pos.col, size.cols);
        let sources: &dyn CellSet = if *origin == Origin::Edge { &edge } else { &query.start() };
        times.check_objective()?;
        if let (Origin::Start, WorkspaceGuard::New) = (*origin, *guard) {
            times.end_key(End::Start, query.start())?;
        }
        let (arrive, identity) = (|pos, key| arrive(pos, times.time_of(key)), (*query, *origin));
        guard.step(terrain, identity, 1, workspace, budget, ignore, |mut scratch, left, watcher| {
            let cx = &mut (&mut query.reader(terrain, watcher), &mut scratch, left);
            Step::of(flood.run(sources, cx, arrive).map(Some), scratch.queue.capacity())
        })
    }
}
