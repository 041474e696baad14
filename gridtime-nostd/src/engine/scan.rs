//! The scan engine: floods at the lower bound, which each flood raises to the lowest locked cell.

use core::ops::ControlFlow::Break;

use super::bounds::Bounds;
use super::{Budget, Ends, Flood, Halt, Outcome, Reader, TimeSearch};
use crate::memory::{Queue, Scratch};
use crate::time::Key;

#[derive(Clone, Debug)]
pub(crate) struct Scan<K> {
    ends: Ends,
    bounds: Bounds<K>,
    flood: Flood<K>,
    /// Each flood unlocks a cell, unless the terrain is changing.
    floods_left: usize,
}

impl<K: Key> TimeSearch<K> for Scan<K> {
    fn new(reader: &mut impl Reader<Key = K>, ends: Ends, low: K) -> Self {
        let (bounds, floods_left) = (Bounds::new(low, K::MAX), reader.size().cell_count());
        Self { ends, bounds, flood: Flood::probe(reader, ends, low), floods_left }
    }

    fn run(
        &mut self,
        reader: &mut impl Reader<Key = K>,
        scratch: &mut Scratch<'_, impl Queue<Key = K>>,
        budget: &mut impl Budget,
    ) -> Result<Outcome<K>, Halt> {
        loop {
            if let Break(time) = self.bounds.narrow(self.flood.run(reader, scratch, budget)?)? {
                return Ok(Outcome::Finished(time));
            }
            self.floods_left = self.floods_left.checked_sub(1).ok_or(Halt::TerrainChanged)?;
            self.flood = Flood::probe(reader, self.ends, self.bounds.low);
        }
    }
}
