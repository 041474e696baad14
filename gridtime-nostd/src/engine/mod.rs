//! The searches themselves. Each is a state machine whose `run` works until it has its result or
//! its budget is spent, and can then be called again.

mod bisect;
mod bounds;
mod budget;
mod contour;
mod ends;
mod flood;
mod frontier;
mod heap;
mod lease;
mod order;
mod pace;
mod priority_flood;
mod reader;
mod scan;
mod shortest;
mod wipe;

pub(crate) use bisect::Bisect;
pub(crate) use bounds::{Bounds, Tally, Verdict};
pub(crate) use budget::{Budget, Halt, Unlimited};
pub(crate) use contour::{Contour, Follower, Probe};
pub(crate) use ends::{Ends, end_key};
pub(crate) use flood::Flood;
pub(crate) use frontier::{Frontier, LostCells};
pub(crate) use heap::Heap;
pub(crate) use lease::Lease;
pub(crate) use order::Stage;
pub(crate) use pace::{Paused, Stepwise};
pub(crate) use priority_flood::{ArrivalMap, PriorityFlood, SETTLED};
pub(crate) use reader::{KeyOf, Observer, Reader, Silent, TerrainReader};
pub(crate) use scan::Scan;
pub(crate) use shortest::{
    AT_SOURCE, BottleneckPass, Found, RouteCursor, Shortest, farther, nearer,
};
pub(crate) use wipe::Wipe;

use crate::memory::{Queue, Scratch};

/// An engine: it finds the key of the least time.
pub(crate) trait TimeSearch<K> {
    /// `low` is a key that the answer is known not to be below.
    fn new(reader: &mut impl Reader<Key = K>, ends: Ends, low: K) -> Self;

    fn run(
        &mut self,
        reader: &mut impl Reader<Key = K>,
        scratch: &mut Scratch<'_, impl Queue<Key = K>>,
        budget: &mut impl Budget,
    ) -> Result<Outcome<K>, Halt>;
}

pub(crate) enum Outcome<K> {
    /// The least time's key, or `None` if there is no route.
    Finished(Option<K>),
    /// The least time is this or later. The contour engine, which needs no memory, goes on.
    QueueFull(K),
}
