//! The contour engine: binary search on the time, with probes that need no memory.

mod follower;
mod probe;

use core::ops::ControlFlow;

pub(crate) use follower::Follower;
pub(crate) use probe::Probe;

use super::bounds::{Bounds, Verdict};
use super::{Budget, Ends, Halt, Reader};
use crate::time::Key;
use crate::{Event, Pos};

/// A probe that fails in fewer steps than this was shut in a pocket round its end.
const POCKET_EDGE: usize = 64;
/// How many pockets are opened one by one before the binary search begins.
const MOST_POCKETS: u8 = 16;

#[derive(Clone, Debug)]
pub(crate) struct Contour<K> {
    bounds: Bounds<K>,
    /// Where the probe set out from.
    origin: Pos,
    probe: Probe<K>,
    pockets_left: u8,
}

impl<K: Key> Contour<K> {
    /// `low` is a key that the answer is known not to be below. It is often the answer itself, so
    /// the first probe tries it.
    #[inline(always)]
    pub(crate) fn new(reader: &mut impl Reader<Key = K>, ends: Ends, low: K) -> Self {
        reader.report(Event::Probe { time: low });
        Self {
            bounds: Bounds::new(low, reader.last_key()),
            origin: ends.start,
            probe: Probe::new(ends, low),
            pockets_left: MOST_POCKETS,
        }
    }

    /// The least time's key, or `None` if there is no route.
    #[inline(always)]
    pub(crate) fn run(
        &mut self,
        reader: &mut impl Reader<Key = K>,
        budget: &mut impl Budget,
    ) -> Result<Option<K>, Halt> {
        loop {
            let verdict = self.probe.run(reader, budget)?;
            if let ControlFlow::Break(time) = self.bounds.narrow(verdict)? {
                return Ok(time);
            }
            // A probe that failed got this far before the least time, so the cell where it stopped
            // is as good an end as the one it left. The ends close in on the bottleneck.
            if let Verdict::Parted(_) = verdict {
                self.origin = self.probe.at();
            }
            // Going the other way finds a small pocket round either end at little cost.
            let ends = Ends { start: self.probe.target(), goal: self.origin };
            let time = self.next_time();
            reader.report(Event::Probe { time });
            (self.origin, self.probe) = (ends.start, Probe::new(ends, time));
        }
    }

    #[inline(always)]
    fn next_time(&mut self) -> K {
        if self.bounds.joined {
            self.bounds.middle()
        } else if self.probe.steps() < POCKET_EDGE && self.pockets_left > 0 {
            // The way out of a pocket is often the bottleneck, and then one probe proves it.
            self.pockets_left = self.pockets_left.wrapping_sub(1);
            self.bounds.low
        } else {
            // With everything unlocked, a probe is a straight walk that gives a first upper bound.
            self.bounds.high
        }
    }
}
