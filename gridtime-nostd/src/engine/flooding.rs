//! The scan and bisect engines, which differ only in the time that they flood next.

use core::ops::ControlFlow;

use super::bounds::Bounds;
use super::{Budget, Ends, Flood, Halt, Reader};
use crate::memory::{Queue, Scratch};
use crate::time::Key;
use crate::{Event, Pos};

#[derive(Clone, Debug)]
pub(crate) struct Flooding<K> {
    ends: Ends,
    bounds: Bounds<K>,
    strategy: Strategy,
    flood: Option<Flood<K>>,
}

#[derive(Clone, Debug)]
enum Strategy {
    /// Floods at the lower bound. Each flood unlocks a cell, unless the terrain is changing.
    Scan { floods_left: usize },
    /// Reads every cell for an upper bound, then floods halfway between the bounds.
    Bisect { unread: Pos },
}

impl<K: Key> Flooding<K> {
    pub(crate) fn scan(reader: &impl Reader<Key = K>, ends: Ends, low: K) -> Self {
        let floods_left = reader.size().cell_count();
        Self::new(ends, Bounds::new(low, K::MAX), Strategy::Scan { floods_left })
    }

    pub(crate) fn bisect(ends: Ends, low: K) -> Self {
        let unread = Pos::new(0, 0);
        Self::new(ends, Bounds::new(low, low), Strategy::Bisect { unread })
    }

    fn new(ends: Ends, bounds: Bounds<K>, strategy: Strategy) -> Self {
        Self { ends, bounds, strategy, flood: None }
    }

    /// The least time's key, or `None` if there is no route.
    pub(crate) fn run(
        &mut self,
        reader: &mut impl Reader<Key = K>,
        scratch: &mut Scratch<'_, impl Queue>,
        budget: &mut impl Budget,
    ) -> Result<Option<K>, Halt> {
        loop {
            if let Some(flood) = &mut self.flood {
                let verdict = flood.run(reader, scratch, budget)?;
                if let ControlFlow::Break(time) = self.bounds.narrow(verdict)? {
                    return Ok(time);
                }
            }
            let time = match &mut self.strategy {
                Strategy::Scan { floods_left } => {
                    *floods_left = floods_left.checked_sub(1).ok_or(Halt::TerrainChanged)?;
                    self.bounds.low
                }
                Strategy::Bisect { unread } => {
                    let size = scratch.marks.size();
                    while size.contains(*unread) {
                        budget.spend()?;
                        let key = reader.key(*unread).unwrap_or(K::MIN);
                        self.bounds.high = self.bounds.high.max(key);
                        *unread = size.after(*unread);
                    }
                    self.bounds.middle()
                }
            };
            reader.report(Event::Probe { time });
            self.flood = Some(Flood::new(self.ends.start, Some(self.ends.goal), time));
        }
    }
}
