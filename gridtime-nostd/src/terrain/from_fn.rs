use super::{Terrain, WithWall, unless_nan};
use crate::describe::describe;
use crate::{Pos, Size, Time};

/// A terrain whose cells are computed when asked for, and stored nowhere. `None` is a wall.
///
/// ```
/// use gridtime_nostd::{Query, Size, from_fn, least_time};
///
/// // Four billion cells, crossed by a ridge that is lowest in row 40,000.
/// let ridge = from_fn(Size::new(65_000, 65_000), |pos| match pos.col {
///     30_000 => Some(7 + pos.row.abs_diff(40_000) as u32),
///     _ => Some(0),
/// });
/// assert_eq!(least_time(&ridge, &Query::new()), Ok(Some(7)));
/// ```
pub const fn from_fn<T: Time, F: Fn(Pos) -> Option<T>>(size: Size, unlock_time: F) -> FromFn<F> {
    FromFn { size, unlock_time }
}

/// The terrain that [`from_fn`] makes.
#[derive(Clone, Copy)]
pub struct FromFn<F> {
    size: Size,
    unlock_time: F,
}

impl<T: Time, F: Fn(Pos) -> Option<T>> FromFn<F> {
    /// As [`Terrain::with_wall`], but keeps the terrain rather than borrowing it.
    pub const fn with_wall(self, wall: T) -> WithWall<Self> {
        WithWall::new(self, wall)
    }
}

impl<T: Time, F: Fn(Pos) -> Option<T>> Terrain for FromFn<F> {
    type Time = T;

    fn size(&self) -> Size {
        self.size
    }

    #[inline(always)]
    fn unlock_time(&self, pos: Pos) -> Option<T> {
        if !self.size.contains(pos) {
            return None;
        }
        unless_nan((self.unlock_time)(pos)?)
    }
}

describe!([F] FromFn<F>, |it| "FromFn {{ size: {}, .. }}", it.size);
