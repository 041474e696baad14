//! Searches that run to their end in one call.

use crate::engine::{
    Context, Contour, Ends, Flooding, Found, Halt, Heap, HeapOutcome, KeyOf, Reader, Shortest,
    Unlimited,
};
use crate::event::ignore;
use crate::memory::{Lease, Queue, Scratch};
use crate::{Engine, Error, Memory, Neighbors, Query, Route, Terrain};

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
    // Not a `Search` with no limit: in straight-line code, a constant query links only its engine.
    let reader = &mut Context::new(terrain, query, ignore);
    let mut scratch = Lease::new().borrow(terrain.size(), workspace)?;
    let (ends, low) = Ends::checked(reader, query)?;
    let Some(time) = run_engine(reader, &mut scratch, query.engine(), ends, low)? else {
        return Ok(None);
    };
    let found = match query.neighbors() {
        // The usual case gets a copy with the diagonals folded away: smaller and quicker.
        Neighbors::Four => route(terrain, query, &mut scratch, || Neighbors::Four, time),
        other => route(terrain, query, &mut scratch, || other, time),
    }?;
    Ok(Some(Route::new(found, reader, scratch)))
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
    let reader = &mut Context::new(terrain, query, ignore);
    let (ends, low) = Ends::checked(reader, query)?;
    Ok(contour(reader, ends, low)?.map(|key| reader.time_of(key)))
}

#[inline(always)]
fn contour<R: Reader>(reader: &mut R, ends: Ends, low: R::Key) -> Result<Option<R::Key>, Error> {
    let mut contour = Contour::new(reader, ends, low);
    Ok(contour.run(reader, &mut Unlimited)?)
}

#[inline(always)]
fn run_engine<R: Reader>(
    reader: &mut R,
    scratch: &mut Scratch<'_, impl Queue<Key = R::Key>>,
    engine: Engine,
    ends: Ends,
    low: R::Key,
) -> Result<Option<R::Key>, Error> {
    let low = match engine {
        Engine::Bisect | Engine::Scan => {
            return in_own_frame(|| {
                let mut flooding = match engine {
                    Engine::Scan => Flooding::scan(reader, ends, low),
                    _ => Flooding::bisect(ends, low),
                };
                Ok(flooding.run(reader, scratch, &mut Unlimited)?)
            });
        }
        Engine::Heap => {
            let heap = || Heap::new(reader, ends, low).run(reader, scratch, &mut Unlimited);
            match in_own_frame(heap)? {
                HeapOutcome::Finished(time) => return Ok(time),
                HeapOutcome::QueueFull(low) => low,
            }
        }
        Engine::Contour => low,
    };
    in_own_frame(|| contour(reader, ends, low))
}

/// The terrain is an argument, not a capture, so that the compiler knows that writing a mark leaves
/// it alone. `neighbors` is a closure so that each caller gets a copy of its own.
#[inline(never)]
fn route<G: Terrain + ?Sized>(
    terrain: &G,
    query: &Query,
    scratch: &mut Scratch<'_, impl Queue>,
    neighbors: impl Fn() -> Neighbors,
    time: KeyOf<G>,
) -> Result<Found<KeyOf<G>>, Halt> {
    let reader = &mut Context::new(terrain, query, ignore);
    let (ends, neighbors) = (Ends::of(query, terrain.size()), neighbors());
    let mut trace =
        Shortest::new(reader, ends, neighbors, time).run(reader, scratch, &mut Unlimited)?;
    trace.run(reader, &mut scratch.marks, &mut Unlimited)
}

/// The phases then take turns on the stack, instead of each adding to one frame.
#[inline(never)]
fn in_own_frame<R>(phase: impl FnOnce() -> R) -> R {
    phase()
}
