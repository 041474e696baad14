//! What probes have shown about the least time.

use core::ops::ControlFlow::{self, Break, Continue};

use crate::time::Key;
use crate::traversal::{Halt, Verdict};

/// The least time is in `low..=high`, if there is a route by `high` at all.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bounds<K> {
    pub(super) low: K,
    pub(super) high: K,
    /// Whether a probe has joined the ends at `high`.
    pub(super) joined: bool,
}

impl<K: Key> Bounds<K> {
    pub(super) fn new(low: K, high: K) -> Self {
        let joined = false;
        Self { low, high, joined }
    }

    pub(super) fn middle(&self) -> K {
        self.low.halfway_to(self.high)
    }

    /// Takes in a probe's verdict, and breaks with the least time once that is certain.
    #[inline]
    pub(super) fn narrow(&mut self, verdict: Verdict<K>) -> Result<ControlFlow<Option<K>>, Halt> {
        match verdict {
            Verdict::Joined(highest) => (self.high, self.joined) = (highest.max(self.low), true),
            Verdict::Separated(Some(lowest)) if lowest <= self.high => self.low = lowest,
            Verdict::Separated(_) if !self.joined => return Ok(Break(None)),
            Verdict::Separated(_) => return Err(Halt::TerrainChanged),
        }
        Ok(if self.joined && self.low == self.high { Break(Some(self.low)) } else { Continue(()) })
    }
}
