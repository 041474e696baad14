//! The answer to a [`MultiQuery`](crate::MultiQuery).

use core::fmt;
use core::iter::FusedIterator;

use super::parents;
use super::topology::Topology;
use crate::directions::Directions;
use crate::engine::farther;
use crate::geometry::Offset;
use crate::memory::Marks;
use crate::{Neighbors, Pos, Time};

/// The least time, and a route at that time from one of the starts to one of the goals.
///
/// Its cells stay in the workspace, which is borrowed for as long as this lives.
/// [`bottleneck`](crate::bottleneck()) finds the cell that sets the time.
#[derive(Clone, Copy)]
pub struct MultiRoute<'w, T> {
    pub(super) time: T,
    pub(super) first: Cursor,
    pub(super) signs: Signs<'w>,
}

impl<'w, T: Time> MultiRoute<'w, T> {
    /// The least time at which unlocked cells join a start to a goal.
    pub fn time(&self) -> T {
        self.time
    }

    /// The number of steps: one fewer than the cells.
    pub fn steps(&self) -> usize {
        self.first.steps_left
    }

    /// The cells from the start to the goal, both included. Each takes constant time.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Pos> + FusedIterator + Clone + use<'w, T> {
        let (mut cursor, signs) = (self.first, self.signs);
        (0..cursor.steps_left.saturating_add(1)).map(move |_| {
            let pos = cursor.pos;
            cursor.advance(&signs);
            pos
        })
    }
}

impl<T: Time> fmt::Debug for MultiRoute<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "MultiRoute {{ time: {}, steps: {} }}", self.time, self.steps())
    }
}

#[cfg(feature = "defmt")]
impl<T: Time + defmt::Format> defmt::Format for MultiRoute<'_, T> {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "MultiRoute {{ time: {}, steps: {} }}", self.time, self.steps());
    }
}

/// What tells each cell of a route the way on.
#[derive(Clone, Copy)]
pub(super) enum Signs<'w> {
    /// Each cell's distance from the goals, modulo 3.
    Distances(Marks<&'w [u8]>),
    /// Each cell's step, in the place of its parent.
    Steps(Marks<&'w [u8]>),
}

/// A place on a route.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cursor {
    pub(super) pos: Pos,
    pub(super) steps_left: usize,
    topology: Topology,
    heading: Offset,
}

impl Cursor {
    pub(super) fn new(pos: Pos, steps_left: usize, topology: Topology) -> Self {
        Self { pos, steps_left, topology, heading: Offset::new(0, 0) }
    }

    /// Takes one step, and returns `false` at the end.
    #[inline]
    pub(super) fn advance(&mut self, signs: &Signs<'_>) -> bool {
        let step = match signs {
            Signs::Distances(marks) => self.way_down(marks),
            Signs::Steps(marks) => parents::get(marks, self.pos),
        };
        let (Some(step), Some(steps_left)) = (step, self.steps_left.checked_sub(1)) else {
            return false;
        };
        (self.pos, self.heading) = (self.topology.moved(self.pos, step), step);
        self.steps_left = steps_left;
        true
    }

    /// Straight on is tried first, for fewer turns, and a diagonal last, for a shorter line.
    #[inline]
    fn way_down(&self, marks: &Marks<&[u8]>) -> Option<Offset> {
        let here = marks.get(self.pos)?;
        let leads_on = |&step: &Offset| {
            let to = self.topology.moved(self.pos, step);
            marks.is_marked(to)
                && marks.get(to).map(farther) == Some(here)
                && self.topology.may_step(marks, self.pos, to)
        };
        let steps = Directions::around(self.topology.neighbors != Neighbors::Four);
        Some(self.heading)
            .filter(|step| !step.is_diagonal() && leads_on(step))
            .or_else(|| steps.ending_with(!Directions::SIDES).find(leads_on))
    }
}
