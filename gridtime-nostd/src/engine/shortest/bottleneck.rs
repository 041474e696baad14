//! The last pass of a search: along the route, to find the bottleneck.

use super::RouteCursor;
use crate::engine::{Budget, Halt, Reader};
use crate::memory::Marks;
use crate::time::Key;
use crate::{Neighbors, Pos};

/// An answer, apart from the marks that hold its route.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Found<K> {
    pub(crate) time: K,
    pub(crate) bottleneck: Pos,
    pub(crate) from_start: RouteCursor,
}

#[derive(Clone, Debug)]
pub(crate) struct BottleneckPass<K> {
    time: K,
    from_target: RouteCursor,
    cursor: RouteCursor,
    source: Pos,
    /// Whether the cursor runs from the goal to the start, and has to be turned round.
    is_backward: bool,
    /// Under `EightStrict`, the cursor first goes along the route to mark the cells beside it.
    has_corners_left: bool,
    bottleneck: Option<Pos>,
}

impl<K: Key> BottleneckPass<K> {
    #[inline(always)]
    pub(super) fn new(cursor: RouteCursor, source: Pos, is_backward: bool, time: K) -> Self {
        let has_corners_left = cursor.neighbors == Neighbors::EightStrict;
        Self {
            has_corners_left,
            time,
            from_target: cursor,
            cursor,
            source,
            is_backward,
            bottleneck: None,
        }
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
        while self.has_corners_left {
            budget.spend()?;
            let is_unlocked = |pos| reader.key(pos).is_some_and(|key| key <= self.time);
            if !self.cursor.mark_corner(marks, is_unlocked) {
                (self.cursor, self.has_corners_left) = (self.from_target, false);
            }
        }
        loop {
            budget.spend()?;
            let from = self.cursor.pos;
            self.consider(reader, from);
            if !self.cursor.advance(marks) {
                break;
            }
            let to = self.cursor.pos;
            if self.is_backward {
                self.cursor.prune(marks, from);
            } else if self.cursor.neighbors == Neighbors::EightStrict
                && from.offset_to(to).is_diagonal()
            {
                self.consider(reader, Pos::new(from.row, to.col));
                self.consider(reader, Pos::new(to.row, from.col));
            }
        }
        let is_whole = self.cursor.pos == self.source && self.cursor.steps_left == 0;
        let bottleneck = self.bottleneck.filter(|_| is_whole).ok_or(Halt::TerrainChanged)?;
        let from_start = if self.is_backward {
            self.cursor.turned(self.from_target.steps_left)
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
