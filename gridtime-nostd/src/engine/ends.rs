//! A query's start and goal, checked against the terrain.

use super::Reader;
use crate::geometry::SIZE_BITS;
use crate::{End, Error, Pos, Query, Size};

/// The two cells to be joined.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ends {
    pub(crate) start: Pos,
    pub(crate) goal: Pos,
}

impl Ends {
    #[inline(always)]
    pub(crate) fn of(query: &Query, size: Size) -> Self {
        let (start, goal) = (query.start(), query.goal(size));
        Self { start, goal }
    }

    /// The query's ends, and the key at which both are unlocked.
    #[inline(always)]
    pub(crate) fn checked<R: Reader>(
        reader: &mut R,
        query: &Query,
    ) -> Result<(Self, R::Key), Error> {
        let ends = Self::of(query, reader.size());
        let start_key = end_key(reader, End::Start, ends.start)?;
        let goal_key = end_key(reader, End::Goal, ends.goal)?;
        Ok((ends, start_key.max(goal_key)))
    }
}

/// The key of an end, which must be a cell of the grid and no wall.
#[inline(always)]
pub(crate) fn end_key<R: Reader>(reader: &mut R, end: End, pos: Pos) -> Result<R::Key, Error> {
    let size = reader.size();
    let sides = 1..=1 << SIZE_BITS;
    if !sides.contains(&size.rows) || !sides.contains(&size.cols) {
        Err(Error::BadSize { size })
    } else if !size.contains(pos) {
        Err(Error::Outside { end, pos, size })
    } else {
        reader.key(pos).ok_or(Error::OnWall { end, pos })
    }
}
