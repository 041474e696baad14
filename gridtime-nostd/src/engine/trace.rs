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
    from_target: Trail,
    trail: Trail,
    source: Pos,
    /// Whether the trail runs from the goal to the start, and has to be turned round.
    is_backward: bool,
    bottleneck: Option<Pos>,
}

impl<K: Key> Trace<K> {
    #[inline(always)]
    pub(super) fn new(trail: Trail, source: Pos, is_backward: bool, time: K) -> Self {
        Self { time, from_target: trail, trail, source, is_backward, bottleneck: None }
    }

    /// Goes on past the bottleneck to the source, so that a route which a changing terrain has
    /// spoiled is never handed out.
    #[inline(always)]
    pub(crate) fn run(
        &mut self,
        reader: &mut impl Reader<Key = K>,
        marks: &mut Marks<&mut [u8]>,
        budget: &mut impl Budget,
    ) -> Result<Found<K>, Halt> {
        loop {
            budget.spend()?;
            let from = self.trail.pos;
            self.consider(reader, from);
            if !self.trail.advance(marks) {
                break;
            }
            let to = self.trail.pos;
            if self.is_backward {
                self.trail.prune(marks, from);
            } else if self.trail.neighbors == Neighbors::EightStrict
                && from.offset_to(to).is_diagonal()
            {
                self.consider(reader, Pos::new(from.row, to.col));
                self.consider(reader, Pos::new(to.row, from.col));
            }
        }
        let is_whole = self.trail.pos == self.source && self.trail.steps_left == 0;
        let bottleneck = self.bottleneck.filter(|_| is_whole).ok_or(Halt::TerrainChanged)?;
        let from_start = if self.is_backward {
            self.trail.turned(self.from_target.steps_left)
        } else {
            self.from_target
        };
        Ok(Found { time: self.time, bottleneck, from_start })
    }

    /// Keeps the cell nearest the start.
    #[inline(always)]
    fn consider(&mut self, reader: &mut impl Reader<Key = K>, pos: Pos) {
        if (self.is_backward || self.bottleneck.is_none()) && reader.key(pos) == Some(self.time) {
            self.bottleneck = Some(pos);
        }
    }
}
