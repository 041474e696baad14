//! Whole searches: the time and then the route, in one call or in steps.

mod checkpoint;
mod multi;
mod plain;
mod search;

use plain::Stage;
pub use search::{RouteQuery, Search};

use crate::memory::Scratch;
use crate::traversal::{Silent, Unlimited};
use crate::{
    CellSet, Engine, Error, Grid, Memory, MultiQuery, Query, Route, Terrain, Time, Widened,
    Workspace, marks_for,
};

/// The least time at which the goal can be reached, the bottleneck, and a route of the fewest steps
/// at that time. `None` means that walls forbid any route.
///
/// To bound the work of one call, use [`Search`](crate::Search). For the time alone,
/// [`least_time`](crate::least_time()) needs no workspace.
///
/// ```
/// use gridtime_nostd::{Grid, Pos, Query, Workspace, marks_for, solve};
///
/// let grid = Grid::new([[1u8, 8, 1], [2, 5, 3]]);
/// let query = Query::new().with_goal(Pos::new(0, 2));
/// let mut workspace = Workspace::<u8, { marks_for(2, 3) }>::new();
/// let route = solve(&grid, &query, &mut workspace)?.expect("there are no walls");
/// assert_eq!((route.time(), route.bottleneck(), route.steps()), (5, Pos::new(1, 1), 4));
/// # Ok::<(), gridtime_nostd::Error>(())
/// ```
///
/// # Errors
/// [`Error::Outside`] or [`Error::OnWall`] for an end, [`Error::WorkspaceTooSmall`],
/// [`Error::BadSize`], and [`Error::TerrainChanged`]. A full queue is not an error.
#[inline]
pub fn solve<'w, G: Terrain + ?Sized>(
    terrain: &G,
    query: &Query,
    workspace: &'w mut impl Memory<G::Time>,
) -> Result<Option<Route<'w, G::Time>>, Error> {
    let mut scratch = Scratch::take(terrain.size(), workspace)?;
    let low = query.reader(terrain, Silent).key_of_ends(query)?;
    let trail =
        Stage::Engine(low).run(terrain, query, &mut Silent, &mut scratch, &mut Unlimited)?;
    let Some(trail) = &trail else { return Ok(None) };
    plain::hand_over(trail, scratch.marks.into_shared(), terrain, query, Silent, Some)
}

impl<T: Time, const ROWS: usize, const COLS: usize> Grid<T, ROWS, COLS> {
    /// Solves from the top left to the bottom right in the least flash and stack:
    /// [`solve_with`](Self::solve_with) on [`Query::new`], but by [`Engine::Contour`] alone.
    pub fn solve<'w, const MARKS: usize, const QUEUE: usize>(
        &self,
        workspace: &'w mut Workspace<T, MARKS, QUEUE>,
    ) -> Result<Option<Route<'w, T>>, Error> {
        self.solve_with(&const { Query::new().with_engine(Engine::Contour) }, workspace)
    }

    /// As [`solve`], but a workspace too small for the grid fails the build (`cargo check` does not
    /// look that far).
    ///
    /// ```compile_fail,E0080
    /// # use gridtime_nostd::{Grid, Query, Workspace, marks_for};
    /// let mut workspace = Workspace::<u8, { marks_for(2, 2) }>::new();
    /// let _ = Grid::new([[0; 3]; 3]).solve_with(&Query::new(), &mut workspace);
    /// ```
    pub fn solve_with<'w, const MARKS: usize, const QUEUE: usize>(
        &self,
        query: &Query,
        workspace: &'w mut Workspace<T, MARKS, QUEUE>,
    ) -> Result<Option<Route<'w, T>>, Error> {
        const {
            assert!(
                MARKS >= marks_for(ROWS, COLS),
                "the workspace is too small for this grid: set its MARKS to marks_for(ROWS, COLS)"
            );
        }
        solve(self, query, workspace)
    }
}

/// As [`solve`], between the best pair of ends and across joined edges. Any queue
/// gives the right answer. To bound the work of one call, give the query to a [`Search`].
///
/// ```
/// use gridtime_nostd::{Grid, MultiQuery, Pos, Workspace, Wrap, solve_multi};
///
/// let ring = Grid::new([[1u8, 9, 0, 7, 3]]);
/// let query = MultiQuery::new(Pos::new(0, 0), [Pos::new(0, 2), Pos::new(0, 3)]);
/// let mut workspace = Workspace::<u8, 2, 8>::new();
/// let route = solve_multi(&ring, query.with_wrap(Wrap::Cols), &mut workspace)?.expect("no walls");
/// assert_eq!(route.time(), 7);
/// assert!(route.cells().map(|pos| pos.col).eq([0, 4, 3]));
/// # Ok::<(), gridtime_nostd::Error>(())
/// ```
///
/// # Errors
/// Those of [`solve`].
pub fn solve_multi<'w, T: Terrain + ?Sized>(
    terrain: &T,
    query: MultiQuery<impl CellSet, impl CellSet>,
    workspace: &'w mut impl Memory<T::Time>,
) -> Result<Option<Route<'w, T::Time>>, Error> {
    Search::new(query).finish(terrain, workspace)
}

/// The least time, and the route of which no stretch could be replaced by one with a lower top. On
/// an energy surface it passes the minima and the saddles, where a shortest route cuts across slopes.
///
/// It takes four bits a cell, so the workspace needs `marks_for(rows, 2 * cols)`. To bound the work
/// of one call, give [`MultiQuery::lowest`] to a [`Search`].
///
/// ```
/// use gridtime_nostd::{Grid, MultiQuery, Pos, Workspace, lowest_route, marks_for};
///
/// let grid = Grid::new([[6u8, 5, 1], [1, 1, 1]]);
/// let query = MultiQuery::new(Pos::new(0, 0), Pos::new(0, 2));
/// let mut workspace = Workspace::<u8, { marks_for(2, 2 * 3) }, 6>::new();
/// let route = lowest_route(&grid, query, &mut workspace)?.expect("there are no walls");
/// assert!(route.cells().map(|pos| pos.row).eq([0, 1, 1, 1, 0]));
/// # Ok::<(), gridtime_nostd::Error>(())
/// ```
///
/// # Errors
/// Those of [`solve`], and [`Error::QueueFull`], which a `QUEUE` of one entry a cell
/// never gives.
pub fn lowest_route<'w, T: Terrain + ?Sized>(
    terrain: &T,
    query: MultiQuery<impl CellSet, impl CellSet>,
    workspace: &'w mut impl Memory<T::Time>,
) -> Result<Option<Route<'w, T::Time>>, Error> {
    Search::new(query.lowest()).finish(terrain, workspace)
}

/// The route that arrives first if each step, diagonal or not, takes `step_time`, and the route may
/// wait. The start is reached when it unlocks, and each next cell a step after the one before, or when
/// it unlocks if that is later. A strict diagonal also waits for the two cells beside it.
///
/// Times have the type of `step_time`, which may be wider than the cells'. The workspace is as for
/// [`lowest_route`]. For the arrival at each cell, or to bound the work of one call, use
/// [`MultiQuery::timed`].
///
/// ```
/// use gridtime_nostd::{Error, Grid, MultiQuery, Pos, Workspace, marks_for, timed_route};
///
/// let grid = Grid::new([[250u8, 0, 0, 0]]);
/// let query = MultiQuery::new(Pos::new(0, 0), Pos::new(0, 3));
/// let mut workspace = Workspace::<u32, { marks_for(1, 2 * 4) }>::new();
/// let route = timed_route(&grid, query, 3_u32, &mut workspace)?.expect("there are no walls");
/// assert_eq!(route.time(), 259);
///
/// let mut narrow = Workspace::<u8, { marks_for(1, 2 * 4) }>::new();
/// assert_eq!(timed_route(&grid, query, 3_u8, &mut narrow).err(), Some(Error::TimeOverflow));
/// # Ok::<(), gridtime_nostd::Error>(())
/// ```
///
/// # Errors
/// Those of [`lowest_route`], [`Error::BadStepTime`] and [`Error::TimeOverflow`].
pub fn timed_route<'w, G: Terrain + ?Sized, T: Time + From<G::Time>>(
    terrain: &G,
    query: MultiQuery<impl CellSet, impl CellSet>,
    step_time: T,
    workspace: &'w mut impl Memory<T>,
) -> Result<Option<Route<'w, T>>, Error> {
    Search::new(query.timed(step_time)).finish(&Widened::new(terrain), workspace)
}
