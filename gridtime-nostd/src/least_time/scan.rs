//! The scan engine: tries each time in turn, so the first at which the flood gets through is the least.

use super::TimeSearch;
use crate::Event;
use crate::time::Key;
use crate::traversal::{Context, Flood, Halt, Pair, Reader, Verdict};

/// After this many floods it skips the times at which the flood would be the same.
const PLAIN_FLOODS: usize = 1000;

#[derive(Clone, Debug)]
pub(crate) struct Scan<K> {
    flood: Flood<K>,
    floods: usize,
}

impl<K: Key> TimeSearch<K> for Scan<K> {
    fn new(reader: &mut impl Reader<Key = K>, ends: &Pair, low: K) -> Self {
        let time = reader.key(ends.start).unwrap_or(low);
        reader.report(Event::Probe { time });
        Self { flood: Flood::new(time), floods: 1 }
    }

    fn run(&mut self, ends: &Pair, cx: &mut impl Context<Key = K>) -> Result<Option<K>, Halt> {
        loop {
            let verdict = self.flood.run(&ends.start, &ends.goal, cx)?;
            cx.report(Event::Verdict { joined: verdict.is_joined() });
            let time = match verdict {
                Verdict::Joined(_) => return Ok(Some(self.flood.time())),
                Verdict::Separated(None) => return Ok(None),
                Verdict::Separated(Some(next_to_unlock)) => {
                    let next_time = cx.next_whole_time(self.flood.time());
                    next_time.filter(|_| self.floods < PLAIN_FLOODS).unwrap_or(next_to_unlock)
                }
            };
            // Each flood that skips unlocks a cell, unless the terrain is changing.
            if self.floods.saturating_sub(PLAIN_FLOODS) > cx.size().cell_count() {
                return Err(Halt::TerrainChanged);
            }
            cx.report(Event::Probe { time });
            *self = Self { flood: Flood::new(time), floods: self.floods.wrapping_add(1) };
        }
    }
}
