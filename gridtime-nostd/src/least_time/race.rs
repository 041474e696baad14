//! The contour engine and a heap search, which get work in turns. The first to know the time wins.
//!
//! A probe may cross the whole grid where a heap would pop a few cells. The contour engine gets work
//! in step with what the heap's pops cost, so no grid makes the race more than a few times as slow as
//! the heap alone. The contour engine needs no memory, so the heap has the whole workspace; if it fills
//! the queue, it drops out.

use super::{Contour, Heap, TimeSearch};
use crate::memory::{Heap as _, Queue, Scratch};
use crate::time::Key;
use crate::traversal::{Budget, Context, Ends, GOALS, Halt, Reader, STARTS};
use crate::{CellSet, Engine, Event};

/// The heap's pops in its first turn, and in its longest.
const FIRST_TURN: usize = 16;
const LONGEST_TURN: usize = 1024;
/// The units that the contour engine gets in advance, for each step between the ends.
const ADVANCE_A_STEP: usize = 8;

pub(crate) type Auto<K> = Race<Contour<K>, Heap<K, true>, 2>;

/// For each of the heap search's units, the contour engine gets one, and `UNITS_A_LEVEL` more for each
/// level of the heap.
#[derive(Clone, Debug)]
pub(crate) struct Race<C, H, const UNITS_A_LEVEL: usize> {
    contour: C,
    heap: H,
    is_heaps_turn: bool,
    /// What is left of this turn.
    units: usize,
    /// The length of the heap's turn, or 0 once it has dropped out.
    pops: usize,
    /// The part of the contour engine's advance that the heap's work has not yet matched.
    advance: usize,
}

impl<K: Key, E: Ends, C: TimeSearch<K, E>, H: TimeSearch<K, E>, const UNITS_A_LEVEL: usize>
    TimeSearch<K, E> for Race<C, H, UNITS_A_LEVEL>
{
    #[inline(always)]
    fn new(reader: &mut impl Reader<Key = K>, ends: &E, low: K) -> Self {
        // The heap cannot be done before it has cleared its marks and gone from end to end.
        let (grid, [starts, goals]) = (reader.topology(), [STARTS, GOALS].map(|it| ends.side(it)));
        let mut steps = usize::MAX;
        for &start in starts.listed().unwrap_or_default() {
            for &goal in goals.listed().unwrap_or_default() {
                steps = steps.min(grid.length(start.offset_to(goal)));
            }
        }
        let advance = steps.saturating_mul(ADVANCE_A_STEP);
        Self {
            contour: C::new(reader, ends, low),
            heap: H::new(reader, ends, low),
            is_heaps_turn: false,
            units: advance.saturating_add(grid.size.cell_count() / 256),
            pops: FIRST_TURN,
            advance,
        }
    }

    #[inline(always)]
    fn run(&mut self, ends: &E, cx: &mut impl Context<Key = K>) -> Result<Option<K>, Halt> {
        loop {
            let (reader, scratch, budget) = cx.split();
            let result = budget.lend(&mut self.units, |units| match self.is_heaps_turn {
                true => take_turn(&mut self.heap, ends, reader, scratch, units),
                false => take_turn(&mut self.contour, ends, reader, scratch, units),
            });
            match result {
                Err(Halt::QueueFull) => self.pops = 0,
                Err(Halt::OutOfBudget) if self.units == 0 => {}
                _ => return result,
            }
            let was_heaps_turn = self.is_heaps_turn;
            self.next_turn(cx.queue().heap_len());
            if self.is_heaps_turn != was_heaps_turn {
                let engine = if self.is_heaps_turn { Engine::Heap } else { Engine::Contour };
                cx.report(Event::Turn { engine });
            }
        }
    }
}

impl<C, H, const UNITS_A_LEVEL: usize> Race<C, H, UNITS_A_LEVEL> {
    /// Turns grow, so that changing over costs next to nothing.
    #[inline(always)]
    fn next_turn(&mut self, heap_len: usize) {
        if self.pops == 0 {
            (self.is_heaps_turn, self.units) = (false, usize::MAX);
            return;
        }
        let mut earned = 0;
        if self.is_heaps_turn {
            let levels = heap_len.checked_ilog2().unwrap_or(0) as usize;
            let due = self.pops.wrapping_mul(levels.wrapping_mul(UNITS_A_LEVEL).wrapping_add(1));
            (earned, self.advance) =
                (due.saturating_sub(self.advance), self.advance.saturating_sub(due));
            self.pops = self.pops.wrapping_add(self.pops / 8).min(LONGEST_TURN);
        }
        self.is_heaps_turn = earned == 0;
        self.units = if self.is_heaps_turn { self.pops } else { earned };
    }
}

/// Never inlined, so that each of the two loops has the registers to itself.
#[inline(never)]
fn take_turn<K, E>(
    search: &mut impl TimeSearch<K, E>,
    ends: &E,
    reader: &mut impl Reader<Key = K>,
    mut scratch: Scratch<'_, impl Queue<Key = K>>,
    units: &mut usize,
) -> Result<Option<K>, Halt> {
    search.run(ends, &mut (reader, &mut scratch, units))
}
