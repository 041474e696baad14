use core::cell::RefCell;

use super::{Terrain, unless_nan};
use crate::describe::describe;
use crate::{Pos, Size, Time};

/// A grid whose reads need `&mut self` and can fail: a map in SPI flash or on a card.
/// [`reading`](Self::reading) lends it to any search.
///
/// ```
/// use gridtime_nostd::{Pos, Query, Size, TryTerrain, least_time};
///
/// struct Card {
///     reads_left: u32,
/// }
///
/// impl TryTerrain for Card {
///     type Time = u8;
///     type Error = &'static str;
///
///     fn size(&self) -> Size {
///         Size::new(1, 10)
///     }
///
///     fn try_unlock_time(&mut self, pos: Pos) -> Result<Option<u8>, Self::Error> {
///         self.reads_left = self.reads_left.checked_sub(1).ok_or("the card was pulled out")?;
///         Ok(Some(pos.col as u8))
///     }
/// }
///
/// let mut card = Card { reads_left: 15 };
/// assert_eq!(card.reading(|map| least_time(map, &Query::new())), Ok(Ok(Some(9))));
/// assert_eq!(card.reading(|map| least_time(map, &Query::new())), Err("the card was pulled out"));
/// ```
pub trait TryTerrain {
    /// The cell type.
    type Time: Time;
    /// Why a read failed.
    type Error;

    /// The rows and columns.
    fn size(&self) -> Size;

    /// As [`Terrain::unlock_time`]. Most reads are near the one before, so a small cache pays.
    fn try_unlock_time(&mut self, pos: Pos) -> Result<Option<Self::Time>, Self::Error>;

    /// Gives `search` this grid as a [`Terrain`], and returns its result.
    ///
    /// # Errors
    /// That of the first read that fails. No further read is made: every cell then seems a wall, which
    /// soon ends the search, and its result is dropped. Begin a [`Search`](crate::Search) anew after
    /// this, since its later steps give [`Error::TerrainChanged`](crate::Error::TerrainChanged).
    fn reading<R>(
        &mut self,
        search: impl FnOnce(&Reading<'_, Self>) -> R,
    ) -> Result<R, Self::Error> {
        let reading = Reading { size: self.size(), source: RefCell::new(Ok(self)) };
        let result = search(&reading);
        reading.source.into_inner().map(|_| result)
    }
}

/// The terrain that [`TryTerrain::reading`] lends.
pub struct Reading<'a, G: TryTerrain + ?Sized> {
    size: Size,
    source: RefCell<Result<&'a mut G, G::Error>>,
}

impl<G: TryTerrain + ?Sized> Terrain for Reading<'_, G> {
    type Time = G::Time;

    fn size(&self) -> Size {
        self.size
    }

    fn unlock_time(&self, pos: Pos) -> Option<G::Time> {
        let mut source = self.source.try_borrow_mut().ok().filter(|_| self.size.contains(pos))?;
        let read = source.as_mut().ok()?.try_unlock_time(pos);
        unless_nan(read.map_err(|error| *source = Err(error)).ok()??)
    }

    fn has_failed(&self) -> bool {
        self.source.try_borrow_mut().is_ok_and(|source| source.is_err())
    }
}

describe!([G: TryTerrain + ?Sized] Reading<'_, G>, |it| "Reading {{ size: {}, .. }}", it.size);
