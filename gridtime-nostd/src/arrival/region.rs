//! What can be reached at a given time.

use crate::describe::describe;
use crate::memory::{Marks, Scratch};
use crate::traversal::{Flood, Reader, Silent, Unlimited};
use crate::{End, Error, Memory, Pos, Query, Terrain};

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
    let reader = &mut query.reader(terrain, Silent);
    let mut scratch = Scratch::take(terrain.size(), workspace)?;
    reader.end_key(End::Start, query.start())?;
    let Some(key) = reader.key_of(time) else {
        return Ok(Region(Marks::none()));
    };
    Flood::new(key).run(&query.start(), &[], &mut (reader, &mut scratch, &mut Unlimited))?;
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
        self.0.size.positions().filter(move |&pos| region.contains(pos))
    }

    /// The reached cell nearest to `goal` in a straight line, and among equals the first in the grid:
    /// where to go if the goal is a wall, cut off, or outside the grid. `None` if none was reached.
    ///
    /// ```
    /// use gridtime_nostd::{Grid, Pos, Query, Terrain, Workspace, region, solve};
    ///
    /// let grid = Grid::new([[0u8, 0, 9, 0], [0, 0, 9, 0]]);
    /// let (map, query) = (grid.with_wall(9), Query::new());
    /// let mut workspace = Workspace::<u8, 2>::new();
    /// let nearest = region(&map, &query, u8::MAX, &mut workspace)?.nearest_to(Pos::new(1, 3));
    /// assert_eq!(nearest, Some(Pos::new(1, 1)));
    /// assert!(solve(&map, &query.with_goal(Pos::new(1, 1)), &mut workspace)?.is_some());
    /// # Ok::<(), gridtime_nostd::Error>(())
    /// ```
    pub fn nearest_to(&self, goal: Pos) -> Option<Pos> {
        let square = |from: usize, to: usize| (from.abs_diff(to) as u64).saturating_pow(2);
        self.cells()
            .min_by_key(|pos| square(pos.row, goal.row).saturating_add(square(pos.col, goal.col)))
    }
}

describe!([] Region<'_>, |it| "Region {{ cells: {} }}", it.cells().count());
