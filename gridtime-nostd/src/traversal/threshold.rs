//! Trying one time, and what such probes have shown about the least.

use core::ops::ControlFlow::{self, Break, Continue};

use super::Halt;
use crate::time::Key;

/// What one probe found.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Verdict<K> {
    /// The ends are joined by cells no later than this.
    Joined(K),
    /// The ends are separated until this key at least, or by walls alone if `None`.
    Separated(Option<K>),
}

impl<K> Verdict<K> {
    pub(crate) fn is_joined(&self) -> bool {
        matches!(self, Self::Joined(_))
    }
}

/// Sorts the cells that a probe reads into unlocked and locked, and keeps the key of each kind
/// nearest the probe's own. A bound moves straight to that key, so wide cell types cost no more
/// probes than the values that they hold call for.
#[derive(Clone, Debug)]
pub(crate) struct Threshold<K> {
    pub(crate) time: K,
    highest_unlocked: K,
    lowest_locked: Option<K>,
}

impl<K: Key> Threshold<K> {
    pub(crate) fn new(time: K) -> Self {
        Self { time, highest_unlocked: K::MIN, lowest_locked: None }
    }

    #[inline(always)]
    pub(crate) fn is_unlocked(&mut self, cell: Option<K>) -> bool {
        let Some(key) = cell else { return false };
        if key <= self.time {
            self.highest_unlocked = self.highest_unlocked.max(key);
            true
        } else {
            self.lowest_locked = Some(self.lowest_locked.unwrap_or(K::MAX).min(key));
            false
        }
    }

    /// Forgets the locked cells seen so far, as they have proved to be no barrier.
    pub(crate) fn forget_locked(&mut self) {
        self.lowest_locked = None;
    }

    pub(crate) fn joined(&self) -> Verdict<K> {
        Verdict::Joined(self.highest_unlocked)
    }

    pub(crate) fn separated(&self) -> Verdict<K> {
        Verdict::Separated(self.lowest_locked)
    }
}

/// The least time is in `low..=high`, if there is a route by `high` at all.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds<K> {
    pub(crate) low: K,
    pub(crate) high: K,
    /// Whether a probe has joined the ends at `high`.
    pub(crate) joined: bool,
}

impl<K: Key> Bounds<K> {
    pub(crate) fn new(low: K, high: K) -> Self {
        Self { low, high, joined: false }
    }

    pub(crate) fn middle(&self) -> K {
        self.low.halfway_to(self.high)
    }

    /// Takes in a probe's verdict, and breaks with the least time once that is certain.
    #[inline]
    pub(crate) fn narrow(&mut self, verdict: Verdict<K>) -> Result<ControlFlow<Option<K>>, Halt> {
        match verdict {
            Verdict::Joined(highest) => (self.high, self.joined) = (highest.max(self.low), true),
            Verdict::Separated(Some(lowest)) if lowest <= self.high => self.low = lowest,
            Verdict::Separated(_) if !self.joined => return Ok(Break(None)),
            Verdict::Separated(_) => return Err(Halt::TerrainChanged),
        }
        Ok(if self.joined && self.low == self.high { Break(Some(self.low)) } else { Continue(()) })
    }
}
