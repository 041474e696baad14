//! What the cells are, and which cells touch.

mod adapters;
mod cell_set;
mod directions;
mod fallible;
mod free_space;
mod grids;
mod topology;

pub use adapters::{GoodEnough, Widened, WithWall};
pub use cell_set::CellSet;
pub(crate) use directions::Directions;
pub use fallible::{Reading, TryTerrain};
pub use free_space::{FreeSpace, Radius, free_space_words_for};
pub use grids::{FromFn, Grid, GridView, from_fn};
pub(crate) use topology::Topology;
pub use topology::{Neighbors, Wrap};

use crate::{Objective, Pos, Size, Time};

/// A grid of unlock times, stored or computed.
///
/// ```
/// use gridtime_nostd::{Pos, Query, Size, Terrain, least_time};
///
/// /// An occupancy map of one bit a cell.
/// struct Occupancy([u8; 3]);
///
/// impl Terrain for Occupancy {
///     type Time = u8;
///
///     fn size(&self) -> Size {
///         Size::new(3, 8)
///     }
///
///     fn unlock_time(&self, pos: Pos) -> Option<u8> {
///         (self.0.get(pos.row)? >> pos.col & 1 == 0).then_some(0)
///     }
/// }
///
/// assert_eq!(least_time(&Occupancy([0, 0b1110_1111, 0]), &Query::new()), Ok(Some(0)));
/// assert_eq!(least_time(&Occupancy([0, 0b1111_1111, 0]), &Query::new()), Ok(None));
/// ```
pub trait Terrain {
    /// The cell type.
    type Time: Time;

    /// The rows and columns. Searches call this often, so it should be cheap.
    fn size(&self) -> Size;

    /// When the cell at `pos` unlocks; `None` or NaN for a wall.
    ///
    /// Searches ask only for cells within [`size`](Self::size), and may ask for one many times. If
    /// the answers differ, a search gives an outdated result or
    /// [`Error::TerrainChanged`](crate::Error::TerrainChanged); it never hangs or panics.
    fn unlock_time(&self, pos: Pos) -> Option<Self::Time>;

    /// Copies the cells from `first` on in its row, with `wall` or NaN for each wall. A terrain that
    /// can do that quicker than cell by cell speeds up [`fill`](crate::fill()).
    #[inline(always)]
    fn copy_run(&self, first: Pos, wall: Self::Time, times: &mut [Self::Time])
    where
        Self: Sized,
    {
        for (time, col) in times.iter_mut().zip(first.col..self.size().cols) {
            *time = self.unlock_time(Pos::new(first.row, col)).unwrap_or(wall);
        }
    }

    /// Whether a read has failed, so that a `None` may have been no wall. A stepped search then goes
    /// no further. Only a [`Reading`] fails; a terrain that wraps another should pass this on.
    fn has_failed(&self) -> bool {
        false
    }

    /// The only objective that these times make sense for, if there is one: a search for the other is
    /// refused. Only a [`GoodEnough`] has one; a terrain that wraps another should pass this on.
    fn required_objective(&self) -> Option<Objective> {
        None
    }

    /// This terrain, with every cell that equals `wall` a wall.
    ///
    /// ```
    /// use gridtime_nostd::{Grid, Query, Terrain, least_time};
    ///
    /// static MAP: Grid<u8, 2, 2> = Grid::new([[0, 255], [255, 0]]);
    /// assert_eq!(least_time(&MAP, &Query::new()), Ok(Some(255)));
    /// assert_eq!(least_time(&MAP.with_wall(255), &Query::new()), Ok(None));
    /// ```
    fn with_wall(&self, wall: Self::Time) -> WithWall<&Self>
    where
        Self: Sized,
    {
        WithWall::new(self, wall)
    }
}

impl<G: Terrain + ?Sized> Terrain for &G {
    type Time = G::Time;

    fn size(&self) -> Size {
        G::size(self)
    }

    fn unlock_time(&self, pos: Pos) -> Option<G::Time> {
        G::unlock_time(self, pos)
    }

    fn has_failed(&self) -> bool {
        G::has_failed(self)
    }

    fn required_objective(&self) -> Option<Objective> {
        G::required_objective(self)
    }
}

/// `time`, unless it is NaN.
fn unless_nan<T: Time>(time: T) -> Option<T> {
    time.key().map(|_| time)
}
