//! What every engine works with: the terrain read as keys, a budget and an observer.

use crate::time::{Key, Keyed};
use crate::{Error, Event, Objective, Pos, Query, Size, Terrain};

pub(crate) type KeyOf<G> = <<G as Terrain>::Time as Keyed>::SortKey;

/// Why an engine returned without a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    OutOfBudget,
    TerrainChanged,
}

impl From<Halt> for Error {
    /// For searches with no limit, which cannot run out of budget.
    fn from(_: Halt) -> Self {
        Self::TerrainChanged
    }
}

/// How much work an engine may do before it returns.
pub(crate) trait Budget {
    fn spend(&mut self) -> Result<(), Halt>;
}

/// The units of work left in this step.
impl Budget for usize {
    #[inline(always)]
    fn spend(&mut self) -> Result<(), Halt> {
        *self = self.checked_sub(1).ok_or(Halt::OutOfBudget)?;
        Ok(())
    }
}

/// Costs nothing to keep, and lets the compiler drop the code that would resume an engine.
pub(crate) struct Unlimited;

impl Budget for Unlimited {
    #[inline(always)]
    fn spend(&mut self) -> Result<(), Halt> {
        Ok(())
    }
}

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
}

/// The one [`Reader`].
pub(crate) struct Context<'a, G: Terrain + ?Sized, O> {
    terrain: &'a G,
    observer: O,
    /// All ones for maximin, which reverses the keys' order.
    flip: KeyOf<G>,
    diagonals: bool,
}

impl<'a, G: Terrain + ?Sized, O: FnMut(Event<G::Time>)> Context<'a, G, O> {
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

impl<G: Terrain + ?Sized, O: FnMut(Event<G::Time>)> Reader for Context<'_, G, O> {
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
        (self.observer)(Event::Read { pos });
        self.key_of(self.terrain.unlock_time(pos)?)
    }

    #[inline(always)]
    fn report(&mut self, event: Event<Self::Key>) {
        let event = event.map(|key| self.time_of(key));
        (self.observer)(event);
    }
}
