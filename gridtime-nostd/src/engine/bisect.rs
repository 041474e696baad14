//! The bisect engine: reads every cell for an upper bound, then floods halfway between the bounds.

use core::ops::ControlFlow::Break;

use super::bounds::Bounds;
use super::{Budget, Ends, Flood, Halt, Outcome, Reader, TimeSearch};
use crate::memory::{Queue, Scratch};
use crate::time::Key;
use crate::{Event, Pos};

#[derive(Clone, Debug)]
pub(crate) struct Bisect<K> {
    ends: Ends,
    bounds: Bounds<K>,
    unread: Pos,
    flood: Option<Flood<K>>,
}

impl<K: Key> TimeSearch<K> for Bisect<K> {
    fn new(_: &mut impl Reader<Key = K>, ends: Ends, low: K) -> Self {
        Self { ends, bounds: Bounds::new(low, low), unread: Pos::new(0, 0), flood: None }
    }

    fn run(
        &mut self,
        reader: &mut impl Reader<Key = K>,
        scratch: &mut Scratch<'_, impl Queue<Key = K>>,
        budget: &mut impl Budget,
    ) -> Result<Outcome<K>, Halt> {
        let size = scratch.marks.size();
        while size.contains(self.unread) {
            budget.spend()?;
            self.bounds.high = self.bounds.high.max(reader.key(self.unread).unwrap_or(K::MIN));
            self.unread = size.after(self.unread);
        }
        loop {
            let (Bounds { low, high, .. }, time) = (self.bounds.clone(), self.bounds.middle());
            let flood = self.flood.get_or_insert_with(|| {
                reader.report(Event::Bounded { earliest: low, latest: Some(high) });
                Flood::probe(reader, self.ends, time)
            });
            if let Break(time) = self.bounds.narrow(flood.run(reader, scratch, budget)?)? {
                return Ok(Outcome::Finished(time));
            }
            self.flood = None;
        }
    }
}
