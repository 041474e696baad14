//! The contour engine: binary search on the time, with probes that need no memory.

mod follower;
mod probe;

use core::ops::ControlFlow;

pub(crate) use follower::Follower;
pub(crate) use probe::Probe;

use super::TimeSearch;
use crate::Event;
use crate::time::Key;
use crate::traversal::{Bounds, Budget, Context, Halt, Pair, Reader};

/// A probe that fails in fewer steps than this was shut in a pocket round its end.
const POCKET_EDGE: usize = 64;
/// How many pockets are opened one by one before the binary search begins.
const MOST_POCKETS: u8 = 16;

#[derive(Clone, Debug)]
pub(crate) struct Contour<K> {
    bounds: Bounds<K>,
    /// Cells that are joined to the query's ends before the least time.
    ends: Pair,
    probe: Probe<K>,
    pockets_left: u8,
}

impl<K: Key> TimeSearch<K> for Contour<K> {
    /// `low` is often the answer itself, so the first probe tries it.
    #[inline(always)]
    fn new(reader: &mut impl Reader<Key = K>, &ends: &Pair, low: K) -> Self {
        reader.report(Event::Probe { time: low });
        Self {
            bounds: Bounds::new(low, reader.last_key()),
            ends,
            probe: Probe::new(ends, low),
            pockets_left: MOST_POCKETS,
        }
    }

    #[inline(always)]
    fn run(&mut self, _: &Pair, cx: &mut impl Context<Key = K>) -> Result<Option<K>, Halt> {
        let (reader, _, budget) = cx.split();
        self.resume(reader, budget)
    }
}

impl<K: Key> Contour<K> {
    /// This search, for which a route later than `high` is no route.
    pub(super) fn no_later_than(mut self, high: K) -> Self {
        self.bounds.high = high;
        self
    }

    /// Firmware has one copy of this for the race and for the engine alone. The reader and the budget are
    /// arguments of their own, so that the compiler knows that they do not overlap.
    #[inline]
    fn resume(
        &mut self,
        reader: &mut impl Reader<Key = K>,
        budget: &mut impl Budget,
    ) -> Result<Option<K>, Halt> {
        self.least_key(reader, budget)
    }

    /// The least time's key, or `None` if there is no route.
    #[inline(always)]
    pub(crate) fn least_key(
        &mut self,
        reader: &mut impl Reader<Key = K>,
        budget: &mut impl Budget,
    ) -> Result<Option<K>, Halt> {
        loop {
            let verdict = self.probe.run(reader, budget)?;
            reader.report(Event::Verdict { joined: verdict.is_joined() });
            if let ControlFlow::Break(time) = self.bounds.narrow(verdict)? {
                return Ok(time);
            }
            // A probe that failed got this far before the least time, so the cells where it stopped
            // are as good ends as those it left. The ends close in on the bottleneck.
            if !verdict.is_joined() {
                self.ends = Pair { start: self.probe.at, goal: self.probe.target };
            }
            // Going the other way finds a small pocket round either end at little cost.
            self.ends = Pair { start: self.ends.goal, goal: self.ends.start };
            let time = self.next_time();
            let Bounds { low, high, joined } = self.bounds;
            reader.report(Event::Bounded { earliest: low, latest: joined.then_some(high) });
            reader.report(Event::Probe { time });
            self.probe = Probe::new(self.ends, time);
        }
    }

    #[inline(always)]
    fn next_time(&mut self) -> K {
        if self.bounds.joined {
            self.bounds.middle()
        } else if self.probe.steps < POCKET_EDGE && self.pockets_left > 0 {
            // The way out of a pocket is often the bottleneck, and then one probe proves it.
            self.pockets_left = self.pockets_left.wrapping_sub(1);
            self.bounds.low
        } else {
            // With everything unlocked, a probe is a straight walk that gives a first upper bound.
            self.bounds.high
        }
    }
}
