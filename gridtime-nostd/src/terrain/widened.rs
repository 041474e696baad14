use core::marker::PhantomData;

use super::Terrain;
use crate::{Objective, Pos, Size, Time};

/// A terrain read as the wider type `T`, for a [`TimedQuery`](crate::TimedQuery) whose arrivals
/// outgrow the cells.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Widened<G, T> {
    terrain: G,
    time: PhantomData<T>,
}

impl<G: Terrain, T: Time + From<G::Time>> Widened<G, T> {
    /// Each cell is converted as it is read.
    pub const fn new(terrain: G) -> Self {
        Self { terrain, time: PhantomData }
    }
}

impl<G: Terrain, T: Time + From<G::Time>> Terrain for Widened<G, T> {
    type Time = T;

    fn size(&self) -> Size {
        self.terrain.size()
    }

    fn unlock_time(&self, pos: Pos) -> Option<T> {
        self.terrain.unlock_time(pos).map(T::from)
    }

    fn has_failed(&self) -> bool {
        self.terrain.has_failed()
    }

    fn required_objective(&self) -> Option<Objective> {
        self.terrain.required_objective()
    }
}
