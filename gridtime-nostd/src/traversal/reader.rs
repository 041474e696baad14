//! The terrain as the engines read it.

use crate::geometry::SIZE_BITS;
use crate::terrain::Topology;
use crate::time::{Key, Keyed};
use crate::{
    CellSet, End, Error, Event, MultiQuery, Neighbors, Objective, Pos, Query, Size, Terrain, Time,
    Wrap,
};

pub(crate) type KeyOf<G> = <<G as Terrain>::Time as Keyed>::SortKey;

/// A terrain as keys that rise the way the query's time runs, with someone to report to.
pub(crate) trait Reader {
    type Time: Time<SortKey = Self::Key>;
    type Key: Key;

    fn topology(&self) -> Topology;
    /// All ones for maximin, which reverses the keys' order.
    fn flip(&self) -> Self::Key;
    /// `None` for a wall, and outside the grid.
    fn key(&mut self, pos: Pos) -> Option<Self::Key>;
    fn report(&mut self, event: Event<Self::Key>);

    #[inline(always)]
    fn size(&self) -> Size {
        self.topology().size
    }

    /// Whether cells that share only a corner are joined.
    #[inline(always)]
    fn diagonals(&self) -> bool {
        self.topology().neighbors.joins_diagonally()
    }

    #[inline(always)]
    fn is_unlocked(&mut self, pos: Pos, time: Self::Key) -> bool {
        self.key(pos).is_some_and(|key| key <= time)
    }

    fn objective(&self) -> Objective {
        if self.flip() == Key::MIN { Objective::Minimax } else { Objective::Maximin }
    }

    /// `None` for NaN.
    #[inline(always)]
    fn key_of(&self, time: Self::Time) -> Option<Self::Key> {
        time.key().map(|key| key ^ self.flip())
    }

    #[inline(always)]
    fn time_of(&self, key: Self::Key) -> Self::Time {
        Keyed::from_key(key ^ self.flip())
    }

    /// The key of the cell type's earliest value.
    fn first_key(&self) -> Self::Key {
        self.key_of(Keyed::LOWEST).min(self.key_of(Keyed::HIGHEST)).unwrap_or(Key::MIN)
    }

    /// The key at which every cell is unlocked.
    #[inline]
    fn last_key(&self) -> Self::Key {
        self.key_of(Keyed::LOWEST).max(self.key_of(Keyed::HIGHEST)).unwrap_or(Key::MAX)
    }

    /// `None` for floats.
    fn next_whole_time(&self, key: Self::Key) -> Option<Self::Key> {
        key.after().filter(|_| Self::Time::IS_INTEGER)
    }
}

/// Told what a search does, and what it reads.
pub(crate) trait Observer<T: Time> {
    #[inline(always)]
    fn event(&mut self, _event: Event<T>) {}
    #[inline(always)]
    fn cell(&mut self, _key: Option<T::SortKey>) {}
}

/// The observer of a search that runs to its end in one call.
pub(crate) struct Silent;

impl<T: Time> Observer<T> for Silent {}

impl<T: Time, O: Observer<T>> Observer<T> for &mut O {
    #[inline(always)]
    fn event(&mut self, event: Event<T>) {
        O::event(self, event);
    }

    #[inline(always)]
    fn cell(&mut self, key: Option<T::SortKey>) {
        O::cell(self, key);
    }
}

/// Without `MAY_WRAP`, the code for crossing a joined edge is left out.
pub(crate) struct TerrainReader<'a, G: Terrain + ?Sized, O, const MAY_WRAP: bool = false> {
    terrain: &'a G,
    observer: O,
    flip: KeyOf<G>,
    neighbors: Neighbors,
    wrap: Wrap,
}

impl Query {
    #[inline(always)]
    pub(crate) fn reader<'a, G: Terrain + ?Sized, O>(
        &self,
        terrain: &'a G,
        observer: O,
    ) -> TerrainReader<'a, G, O> {
        let flip = if self.objective() == Objective::Minimax { Key::MIN } else { Key::MAX };
        TerrainReader { terrain, observer, flip, neighbors: self.neighbors(), wrap: Wrap::None }
    }
}

impl<S: CellSet, E: CellSet> MultiQuery<S, E> {
    #[inline(always)]
    pub(crate) fn reader<'a, G: Terrain + ?Sized, O>(
        &self,
        terrain: &'a G,
        observer: O,
    ) -> TerrainReader<'a, G, O, true> {
        let TerrainReader { observer, flip, neighbors, .. } =
            self.rules().reader(terrain, observer);
        TerrainReader { terrain, observer, flip, neighbors, wrap: self.wrap.on(terrain.size()) }
    }
}

impl<G: Terrain + ?Sized, O: Observer<G::Time>, const MAY_WRAP: bool>
    TerrainReader<'_, G, O, MAY_WRAP>
{
    /// Whether the terrain may be searched for this objective.
    #[inline(always)]
    pub(crate) fn check_objective(&self) -> Result<(), Error> {
        match self.terrain.required_objective() {
            Some(required) if required != self.objective() => Err(Error::WrongObjective),
            _ => Ok(()),
        }
    }

    /// The key of an end, which must be a cell of the grid and no wall.
    #[inline(always)]
    pub(crate) fn end_key(&mut self, end: End, pos: Pos) -> Result<KeyOf<G>, Error> {
        self.check_objective()?;
        let (size, sides) = (self.size(), 1..=1 << SIZE_BITS);
        if !sides.contains(&size.rows) || !sides.contains(&size.cols) {
            Err(Error::BadSize { size })
        } else if !size.contains(pos) {
            Err(Error::Outside { end, pos, size })
        } else {
            self.key(pos).ok_or(Error::OnWall { end, pos })
        }
    }

    /// The key at which both of the query's ends are unlocked.
    #[inline(always)]
    pub(crate) fn key_of_ends(&mut self, query: &Query) -> Result<KeyOf<G>, Error> {
        let start = self.end_key(End::Start, query.start())?;
        Ok(start.max(self.end_key(End::Goal, query.goal(self.size()))?))
    }
}

impl<G: Terrain + ?Sized, O: Observer<G::Time>, const MAY_WRAP: bool> Reader
    for TerrainReader<'_, G, O, MAY_WRAP>
{
    type Time = G::Time;
    type Key = KeyOf<G>;

    #[inline(always)]
    fn topology(&self) -> Topology {
        let wrap = if MAY_WRAP { self.wrap } else { Wrap::None };
        Topology { size: self.terrain.size(), wrap, neighbors: self.neighbors }
    }

    fn flip(&self) -> Self::Key {
        self.flip
    }

    #[inline(always)]
    fn key(&mut self, pos: Pos) -> Option<Self::Key> {
        if !self.size().contains(pos) {
            return None;
        }
        self.observer.event(Event::Read { pos });
        let key = self.terrain.unlock_time(pos).and_then(|time| self.key_of(time));
        self.observer.cell(key);
        key
    }

    #[inline(always)]
    fn report(&mut self, event: Event<Self::Key>) {
        self.observer.event(event.map(|key| self.time_of(key)));
    }
}
