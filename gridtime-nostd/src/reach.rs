//! What can be reached at a given time.

use core::fmt;

use crate::engine::{Ends, Flood, Probe, Silent, TerrainReader, Unlimited, Verdict, end_key};
use crate::memory::{Marks, Scratch};
use crate::{End, Error, Memory, Pos, Query, Terrain};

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
/// Those of [`least_time`](crate::least_time).
pub fn is_reachable<G: Terrain + ?Sized>(
    terrain: &G,
    query: &Query,
    time: G::Time,
) -> Result<bool, Error> {
    let reader = &mut TerrainReader::new(terrain, query, Silent);
    let (ends, low) = Ends::checked(reader, query)?;
    let Some(key) = reader.key_of(time).filter(|&key| key >= low) else {
        return Ok(false);
    };
    let mut probe = Probe::new(ends, key);
    let verdict = probe.run(reader, &mut Unlimited)?;
    Ok(matches!(verdict, Verdict::Joined(_)))
}

/// The cells that can be reached from the query's start at `time`: none, if the start is still
/// locked. The query's goal and engine play no part.
///
/// ```
/// use gridtime_nostd::{Grid, Pos, Query, Workspace, region};
///
/// let grid = Grid::new([[0u8, 2, 9, 1]]);
/// let mut workspace = Workspace::<u8, 1>::new();
/// let reached = region(&grid, &Query::new(), 5, &mut workspace)?;
/// assert!(reached.cells().eq([Pos::new(0, 0), Pos::new(0, 1)]));
/// # Ok::<(), gridtime_nostd::Error>(())
/// ```
///
/// # Errors
/// Those of [`solve`](crate::solve).
pub fn region<'w, G: Terrain + ?Sized>(
    terrain: &G,
    query: &Query,
    time: G::Time,
    workspace: &'w mut impl Memory<G::Time>,
) -> Result<Region<'w>, Error> {
    let reader = &mut TerrainReader::new(terrain, query, Silent);
    let mut scratch = Scratch::take(terrain.size(), workspace)?;
    end_key(reader, End::Start, query.start())?;
    let Some(key) = reader.key_of(time) else {
        return Ok(Region(Marks::none()));
    };
    let mut flood = Flood::new(query.start(), None, key);
    flood.run(reader, &mut scratch, &mut Unlimited)?;
    Ok(Region(scratch.marks.into_shared()))
}

/// The cells that [`region`] reached. They stay in the workspace, which this borrows.
#[derive(Clone, Copy)]
pub struct Region<'w>(Marks<&'w [u8]>);

impl<'w> Region<'w> {
    /// Whether `pos` was reached.
    #[inline]
    pub fn contains(&self, pos: Pos) -> bool {
        self.0.is_marked(pos)
    }

    /// The cells reached, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Pos> + Clone + use<'w> {
        let region = *self;
        self.0.size().positions().filter(move |&pos| region.contains(pos))
    }
}

impl fmt::Debug for Region<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Region {{ cells: {} }}", self.cells().count())
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Region<'_> {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "Region {{ cells: {} }}", self.cells().count());
    }
}
