//! The terrain as the engines read it.

use crate::terrain::Topology;
use crate::time::{Key, Keyed};
use crate::{
    CellSet, Error, Event, MultiQuery, Neighbors, Objective, Pos, Query, Size, Terrain, Time, Wrap,
};

pub(crate) type KeyOf<G> = <<G as Terrain>::Time as Keyed>::SortKey;

/// A terrain as keys that rise the way the query's time runs, with someone to report to.
pub(crate) trait Reader {
    type Key: Key;

    fn topology(&self) -> Topology;
    fn objective(&self) -> Objective;
    /// Whether the terrain may be searched for this objective.
    fn check_objective(&self) -> Result<(), Error>;
    /// The key of the cell type's earliest value.
    fn first_key(&self) -> Self::Key;
    /// The key at which every cell is unlocked.
    fn last_key(&self) -> Self::Key;
    /// `None` for floats.
    fn next_whole_time(&self, key: Self::Key) -> Option<Self::Key>;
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

    #[inline(always)]
    fn report_queued(&mut self, pos: Pos, had_room: bool, waiting: usize) {
        self.report(if had_room { Event::Queued { pos, waiting } } else { Event::QueueFull });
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

/// The one [`Reader`]. Without `MAY_WRAP`, the code for crossing a joined edge is left out.
pub(crate) struct TerrainReader<'a, G: Terrain + ?Sized, O, const MAY_WRAP: bool = false> {
    terrain: &'a G,
    observer: O,
    /// All ones for maximin, which reverses the keys' order.
    flip: KeyOf<G>,
    neighbors: Neighbors,
    wrap: Wrap,
}

impl<'a, G: Terrain + ?Sized, O: Observer<G::Time>> TerrainReader<'a, G, O> {
    #[inline(always)]
    pub(crate) fn new(terrain: &'a G, query: &Query, observer: O) -> Self {
        let flip = match query.objective() {
            Objective::Minimax => Key::MIN,
            Objective::Maximin => Key::MAX,
        };
        Self { terrain, observer, flip, neighbors: query.neighbors(), wrap: Wrap::None }
    }

    #[inline(always)]
    pub(crate) fn with_wrap(self, wrap: Wrap) -> TerrainReader<'a, G, O, true> {
        let Self { terrain, observer, flip, neighbors, .. } = self;
        let Topology { wrap, .. } = Topology::new(terrain.size(), wrap, neighbors);
        TerrainReader { terrain, observer, flip, neighbors, wrap }
    }
}

impl<S: CellSet, E: CellSet> MultiQuery<S, E> {
    #[inline(always)]
    pub(crate) fn reader<'a, G: Terrain + ?Sized, O: Observer<G::Time>>(
        &self,
        terrain: &'a G,
        observer: O,
    ) -> TerrainReader<'a, G, O, true> {
        TerrainReader::new(terrain, &self.rules(), observer).with_wrap(self.wrap)
    }
}

impl<G: Terrain + ?Sized, O, const MAY_WRAP: bool> TerrainReader<'_, G, O, MAY_WRAP> {
    /// `None` for NaN.
    #[inline(always)]
    pub(crate) fn key_of(&self, time: G::Time) -> Option<KeyOf<G>> {
        time.key().map(|key| key ^ self.flip)
    }

    #[inline(always)]
    pub(crate) fn time_of(&self, key: KeyOf<G>) -> G::Time {
        G::Time::from_key(key ^ self.flip)
    }
}

impl<G: Terrain + ?Sized, O: Observer<G::Time>, const MAY_WRAP: bool> Reader
    for TerrainReader<'_, G, O, MAY_WRAP>
{
    type Key = KeyOf<G>;

    #[inline(always)]
    fn topology(&self) -> Topology {
        let wrap = if MAY_WRAP { self.wrap } else { Wrap::None };
        Topology { size: self.terrain.size(), wrap, neighbors: self.neighbors }
    }

    #[inline(always)]
    fn objective(&self) -> Objective {
        if self.flip == Key::MIN { Objective::Minimax } else { Objective::Maximin }
    }

    #[inline(always)]
    fn check_objective(&self) -> Result<(), Error> {
        match self.terrain.required_objective() {
            Some(required) if required != self.objective() => Err(Error::WrongObjective),
            _ => Ok(()),
        }
    }

    #[inline]
    fn first_key(&self) -> Self::Key {
        self.key_of(Keyed::LOWEST).min(self.key_of(Keyed::HIGHEST)).unwrap_or(Key::MIN)
    }

    #[inline]
    fn last_key(&self) -> Self::Key {
        let (lowest, highest) = (self.key_of(Keyed::LOWEST), self.key_of(Keyed::HIGHEST));
        lowest.max(highest).unwrap_or(Key::MAX)
    }

    #[inline(always)]
    fn next_whole_time(&self, key: Self::Key) -> Option<Self::Key> {
        key.after().filter(|_| G::Time::IS_INTEGER)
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
        let event = event.map(|key| self.time_of(key));
        self.observer.event(event);
    }
}
