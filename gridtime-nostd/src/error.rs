//! Why a search could not be made.

use core::fmt;

use crate::geometry::SIZE_BITS;
use crate::{Pos, Size};

/// One of a route's two ends. Displays as `start` or `goal`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum End {
    /// Where the route begins.
    Start,
    /// Where the route ends.
    Goal,
}

impl fmt::Display for End {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Start => "start",
            Self::Goal => "goal",
        })
    }
}

/// Why a search could not be made. "No route" is an answer, not an error.
///
/// The workspace stays usable after every error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Error {
    /// The grid has no cells, or too many: more than 2^30 in all for a search with a workspace,
    /// more than 2^30 a side for one without. On a 16-bit chip both limits are 2^14.
    #[non_exhaustive]
    BadSize {
        /// The grid's size.
        size: Size,
    },
    /// A slice does not hold one value for each cell.
    #[non_exhaustive]
    WrongLength {
        /// The size that was claimed.
        size: Size,
        /// The slice's length.
        cells: usize,
    },
    /// An end is outside the grid.
    #[non_exhaustive]
    Outside {
        /// Which end.
        end: End,
        /// Where it is.
        pos: Pos,
        /// The grid's size.
        size: Size,
    },
    /// An end is on a wall.
    #[non_exhaustive]
    OnWall {
        /// Which end.
        end: End,
        /// Where it is.
        pos: Pos,
    },
    /// The workspace has too few bytes of marks for the grid: see [`marks_for`](crate::marks_for).
    #[non_exhaustive]
    WorkspaceTooSmall {
        /// The bytes that the grid needs.
        needed: usize,
        /// The workspace's `MARKS`.
        available: usize,
    },
    /// The queue filled while finding arrival times, a lowest route or a timed one; or a
    /// [`SliceWorkspace`](crate::SliceWorkspace) was given one of no entries.
    #[non_exhaustive]
    QueueFull {
        /// The workspace's `QUEUE`.
        capacity: usize,
    },
    /// [`FreeSpace::new`](crate::FreeSpace::new) was given too few words.
    #[non_exhaustive]
    BufferTooSmall {
        /// The words that the grid needs.
        needed: usize,
        /// The words that were given.
        available: usize,
    },
    /// The terrain contradicted what it had said earlier in the search.
    TerrainChanged,
    /// The workspace was swapped, or used by another search, between two steps.
    WorkspaceChanged,
    /// [`Route::keep`](crate::Route::keep) was given too few bytes.
    #[non_exhaustive]
    RouteTooLong {
        /// The bytes that the route needs.
        needed: usize,
        /// The bytes that were given.
        available: usize,
    },
    /// The terrain was made for the other objective, as a [`GoodEnough`](crate::GoodEnough) can be.
    WrongObjective,
    /// A step time is negative, infinite or NaN, or the query is maximin.
    BadStepTime,
    /// The earliest arrival is later than the time's type can hold.
    TimeOverflow,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::BadSize { size } if size.cell_count() == 0 => {
                write!(f, "a grid of {size} has no cells")
            }
            Self::BadSize { size } => {
                write!(f, "a grid of {size} is over the limit of 2^{SIZE_BITS} cells")
            }
            Self::WrongLength { size, cells } => write!(
                f,
                "a grid of {size} needs {} cells, but {cells} were given",
                size.cell_count()
            ),
            Self::Outside { end, pos, size } => write!(
                f,
                "the {end} {pos} is outside the grid of {} rows and {} columns (both count from 0)",
                size.rows, size.cols
            ),
            Self::OnWall { end, pos } => write!(f, "the {end} {pos} is on a wall"),
            Self::WorkspaceTooSmall { needed, available } => write!(
                f,
                "the grid needs {needed} bytes of marks, but the workspace has {available}"
            ),
            Self::QueueFull { capacity: 0 } => f.write_str("a queue needs at least one entry"),
            Self::QueueFull { capacity } => {
                write!(f, "a queue of {capacity} entries is too small for this search")
            }
            Self::RouteTooLong { needed, available } => {
                write!(f, "the route needs {needed} bytes, but {available} were given")
            }
            Self::WrongObjective => f.write_str("the terrain was made for the other objective"),
            Self::BadStepTime => {
                f.write_str("a step time must be finite and not negative, and cannot be maximin")
            }
            Self::TimeOverflow => f.write_str("the arrival time is too large for its type"),
            Self::BufferTooSmall { needed, available } => {
                write!(f, "the free space needs {needed} words, but {available} were given")
            }
            Self::TerrainChanged => f.write_str("the terrain changed during the search"),
            Self::WorkspaceChanged => {
                f.write_str("the workspace was swapped or reused during the search")
            }
        }
    }
}

impl core::error::Error for Error {}
