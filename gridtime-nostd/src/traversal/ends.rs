//! Where a search begins and ends.

use super::{Budget, Halt, Silent};
use crate::memory::Lane;
use crate::{CellSet, End, Error, MultiQuery, Pos, Query, Size, Terrain};

/// The two sides of a search are named by the lanes in which a search from both keeps their cells.
pub(crate) const STARTS: Lane = Lane::First;
pub(crate) const GOALS: Lane = Lane::Second;

/// The cells to be joined: a [`Pair`], or those of a [`MultiQuery`].
pub(crate) trait Ends {
    fn side(&self, side: Lane) -> impl CellSet + Copy;

    /// Whether a search sets out from this side. One that is only a test may hold most of the grid,
    /// so it waits to be found, unless both are.
    fn grows(&self, side: Lane) -> bool {
        let is_listed = |side| self.side(side).listed().is_some();
        is_listed(side) || side == STARTS && !is_listed(GOALS)
    }

    /// A side that [`grows`](Self::grows).
    fn first_side(&self) -> Lane {
        if self.grows(STARTS) { STARTS } else { GOALS }
    }
}

/// One start and one goal.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pair {
    pub(crate) start: Pos,
    pub(crate) goal: Pos,
}

impl Pair {
    #[inline(always)]
    pub(crate) fn of(query: &Query, size: Size) -> Self {
        Self { start: query.start(), goal: query.goal(size) }
    }
}

impl Ends for Pair {
    fn side(&self, side: Lane) -> impl CellSet + Copy {
        side.of([self.start, self.goal])
    }
}

impl<S: CellSet, G: CellSet> Ends for MultiQuery<S, G> {
    fn side(&self, side: Lane) -> impl CellSet + Copy {
        Side(self, side)
    }
}

#[derive(Clone, Copy)]
struct Side<Q>(Q, Lane);

impl<S: CellSet, G: CellSet> CellSet for Side<&MultiQuery<S, G>> {
    fn includes(&self, pos: Pos) -> bool {
        if self.1 == STARTS { self.0.starts.includes(pos) } else { self.0.goals.includes(pos) }
    }

    fn listed(&self) -> Option<&[Pos]> {
        if self.1 == STARTS { self.0.starts.listed() } else { self.0.goals.listed() }
    }

    fn steps_from(&self, pos: Pos) -> usize {
        if self.1 == STARTS { self.0.starts.steps_from(pos) } else { self.0.goals.steps_from(pos) }
    }
}

impl<S: CellSet, G: CellSet> MultiQuery<S, G> {
    /// Checks each listed end, as every search does when it begins.
    ///
    /// # Errors
    /// [`Error::Outside`], [`Error::OnWall`], [`Error::BadSize`] and [`Error::WrongObjective`].
    pub fn check<T: Terrain + ?Sized>(&self, terrain: &T) -> Result<(), Error> {
        self.check_side(terrain, STARTS).and(self.check_side(terrain, GOALS))
    }

    pub(crate) fn check_side(
        &self,
        terrain: &(impl Terrain + ?Sized),
        side: Lane,
    ) -> Result<(), Error> {
        let (reader, cells) = (&mut self.reader(terrain, Silent), self.side(side));
        reader.check_objective()?;
        let end = side.of([End::Start, End::Goal]);
        let mut listed = cells.listed().unwrap_or_default().iter();
        listed.try_for_each(|&pos| reader.end_key(end, pos).map(drop))
    }
}

/// A place among the cells of a set: the next cell to test, or in `row` an index into its list.
#[derive(Clone, Debug)]
pub(crate) struct Seeds(Pos);

impl Seeds {
    pub(crate) const fn new() -> Self {
        Self(Pos::new(0, 0))
    }

    /// Costs a unit for each cell that it gives or tests, and nothing at the end.
    #[inline(always)]
    pub(crate) fn next(
        &mut self,
        set: &(impl CellSet + ?Sized),
        size: Size,
        budget: &mut impl Budget,
    ) -> Result<Option<Pos>, Halt> {
        if let Some(cells) = set.listed() {
            let Some(&pos) = cells.get(self.0.row) else { return Ok(None) };
            budget.spend()?;
            self.0.row = self.0.row.wrapping_add(1);
            return Ok(Some(pos));
        }
        while size.contains(self.0) {
            budget.spend()?;
            let pos = self.0;
            self.0 = size.after(pos);
            if set.includes(pos) {
                return Ok(Some(pos));
            }
        }
        Ok(None)
    }
}
