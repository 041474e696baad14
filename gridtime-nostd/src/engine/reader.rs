//! The terrain as the engines read it.

use crate::time::{Key, Keyed};
use crate::{Event, Objective, Pos, Query, Size, Terrain, Time};

pub(crate) type KeyOf<G> = <<G as Terrain>::Time as Keyed>::SortKey;

/// A terrain as keys that rise the way the query's time runs, with someone to report to.
pub(crate) trait Reader {
    type Key: Key;

    fn size(&self) -> Size;
    /// Whether cells that share only a corner are joined.
    fn diagonals(&self) -> bool;
    /// The key at which every cell is unlocked.
    fn last_key(&self) -> Self::Key;
    /// `None` for a wall, and outside the grid.
    fn key(&mut self, pos: Pos) -> Option<Self::Key>;
    fn report(&mut self, event: Event<Self::Key>);

    #[inline(always)]
    fn report_push(&mut self, pos: Pos, had_room: bool, waiting: usize) {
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

/// The one [`Reader`].
pub(crate) struct TerrainReader<'a, G: Terrain + ?Sized, O> {
    terrain: &'a G,
    observer: O,
    /// All ones for maximin, which reverses the keys' order.
    flip: KeyOf<G>,
    diagonals: bool,
}

impl<'a, G: Terrain + ?Sized, O: Observer<G::Time>> TerrainReader<'a, G, O> {
    #[inline(always)]
    pub(crate) fn new(terrain: &'a G, query: &Query, observer: O) -> Self {
        Self {
            terrain,
            observer,
            flip: match query.objective() {
                Objective::Minimax => Key::MIN,
                Objective::Maximin => Key::MAX,
            },
            diagonals: query.neighbors().joins_diagonally(),
        }
    }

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

impl<G: Terrain + ?Sized, O: Observer<G::Time>> Reader for TerrainReader<'_, G, O> {
    type Key = KeyOf<G>;

    #[inline(always)]
    fn size(&self) -> Size {
        self.terrain.size()
    }

    #[inline(always)]
    fn diagonals(&self) -> bool {
        self.diagonals
    }

    #[inline]
    fn last_key(&self) -> Self::Key {
        let (lowest, highest) = (self.key_of(Keyed::LOWEST), self.key_of(Keyed::HIGHEST));
        lowest.max(highest).unwrap_or(Key::MAX)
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
