//! Searches that run to their end in one call.

use crate::engine::{Contour, Ends, Silent, Stage, TerrainReader, TimeSearch, Unlimited};
use crate::memory::Scratch;
use crate::{Error, Memory, Query, Route, Terrain};

/// The least time at which the goal can be reached, the bottleneck, and a route of the fewest steps
/// at that time. `None` means that walls forbid any route.
///
/// To bound the work of one call, use [`Search`](crate::Search). For the time alone,
/// [`least_time`] needs no workspace.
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
    let reader = &mut TerrainReader::new(terrain, query, Silent);
    let mut scratch = Scratch::take(terrain.size(), workspace)?;
    let (_, low) = Ends::checked(reader, query)?;
    let found = Stage::Engine(low).run(
        terrain,
        query,
        query.engine(),
        &mut Silent,
        &mut scratch,
        &mut Unlimited,
    )?;
    Ok(found.map(|found| Route::new(found, reader, scratch)))
}

/// The least time alone, by the contour engine whichever the query names. It needs no workspace,
/// and reads a small part of most grids. `None` means that walls forbid any route.
///
/// ```
/// use gridtime_nostd::{Grid, Query, least_time};
///
/// static GRID: Grid<u8, 2, 2> = Grid::new([[0, 2], [1, 3]]);
/// assert_eq!(least_time(&GRID, &Query::new()), Ok(Some(3)));
/// ```
///
/// # Errors
/// [`Error::Outside`] or [`Error::OnWall`] for an end, [`Error::BadSize`], and
/// [`Error::TerrainChanged`].
#[inline]
pub fn least_time<G: Terrain + ?Sized>(
    terrain: &G,
    query: &Query,
) -> Result<Option<G::Time>, Error> {
    let reader = &mut TerrainReader::new(terrain, query, Silent);
    let (ends, low) = Ends::checked(reader, query)?;
    let key = Contour::new(reader, ends, low).least_key(reader, &mut Unlimited)?;
    Ok(key.map(|key| reader.time_of(key)))
}
