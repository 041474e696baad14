//! The last pass of a search: along the route, to find the bottleneck.

use super::{Budget, Halt, Reader, Trail};
use crate::memory::Marks;
use crate::time::Key;
use crate::{Neighbors, Pos};

/// An answer, apart from the marks that hold its route.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Found<K> {
    pub(crate) time: K,
    pub(crate) bottleneck: Pos,
    pub(crate) from_start: Trail,
}

#[derive(Clone, Debug)]
pub(crate) struct Trace<K> {
    time: K,
    from_start: Trail,
    trail: Trail,
    goal: Pos,
    bottleneck: Option<Pos>,
}

impl<K: Key> Trace<K> {
    pub(crate) fn new(from_start: Trail, goal: Pos, time: K) -> Self {
        Self { time, from_start, trail: from_start, goal, bottleneck: None }
    }

    /// Goes on past the bottleneck to the goal, so that a route which a changing terrain has
    /// spoiled is never handed out.
    pub(crate) fn run(
        &mut self,
        reader: &mut impl Reader<Key = K>,
        marks: &Marks<&mut [u8]>,
        budget: &mut Budget,
    ) -> Result<Found<K>, Halt> {
        loop {
            budget.spend()?;
            let from = self.trail.pos;
            self.consider(reader, from);
            let Some(next) = self.trail.next(marks) else { break };
            let to = next.pos;
            if next.neighbors == Neighbors::EightStrict && from.offset_to(to).is_diagonal() {
                self.consider(reader, Pos::new(from.row, to.col));
                self.consider(reader, Pos::new(to.row, from.col));
            }
            self.trail = next;
        }
        match self.bottleneck {
            Some(bottleneck) if self.trail.pos == self.goal && self.trail.steps_left == 0 => {
                Ok(Found { time: self.time, bottleneck, from_start: self.from_start })
            }
            _ => Err(Halt::TerrainChanged),
        }
    }

    #[inline]
    fn consider(&mut self, reader: &mut impl Reader<Key = K>, pos: Pos) {
        if self.bottleneck.is_none() && reader.key(pos) == Some(self.time) {
            self.bottleneck = Some(pos);
        }
    }
}
