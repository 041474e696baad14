//! The engines, which find the least time. Each file opens with the reason that its method is right.

mod bidirectional;
mod bisect;
mod contour;
mod heap;
mod multi;
mod race;
mod scan;

pub(crate) use bisect::Bisect;
pub(crate) use contour::{Contour, Follower, Probe};
pub(crate) use heap::Heap;
pub(crate) use multi::MultiTime;
pub(crate) use race::Auto;
pub(crate) use scan::Scan;

use crate::traversal::{Context, Halt, Pair, Reader, Silent, Unlimited};
use crate::{Error, Query, Terrain};

/// A search for the least time between the ends `E`.
pub(crate) trait TimeSearch<K, E = Pair> {
    /// Both ends are unlocked at `low`, or for several ends, no route is earlier.
    fn new(reader: &mut impl Reader<Key = K>, ends: &E, low: K) -> Self;

    /// The least time's key, or `None` if there is no route.
    fn run(&mut self, ends: &E, cx: &mut impl Context<Key = K>) -> Result<Option<K>, Halt>;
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
    let reader = &mut query.reader(terrain, Silent);
    let (ends, low) = (Pair::of(query, terrain.size()), reader.key_of_ends(query)?);
    let key = Contour::new(reader, &ends, low).least_key(reader, &mut Unlimited)?;
    Ok(key.map(|key| reader.time_of(key)))
}

/// Whether the cells unlocked at `time` join the start to the goal. It needs no workspace. Nothing
/// is unlocked at NaN.
///
/// ```
/// use gridtime_nostd::{Grid, Query, is_reachable};
///
/// let grid = Grid::new([[0u8, 4], [5, 1]]);
/// assert_eq!(is_reachable(&grid, &Query::new(), 3), Ok(false));
/// assert_eq!(is_reachable(&grid, &Query::new(), 4), Ok(true));
/// ```
///
/// # Errors
/// Those of [`least_time`].
pub fn is_reachable<G: Terrain + ?Sized>(
    terrain: &G,
    query: &Query,
    time: G::Time,
) -> Result<bool, Error> {
    let reader = &mut query.reader(terrain, Silent);
    let (ends, low) = (Pair::of(query, terrain.size()), reader.key_of_ends(query)?);
    let Some(key) = reader.key_of(time).filter(|&key| key >= low) else {
        return Ok(false);
    };
    Ok(Probe::new(ends, key).run(reader, &mut Unlimited)?.is_joined())
}
