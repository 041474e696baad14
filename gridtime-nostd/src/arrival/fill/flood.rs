//! Doing a fill over with the priority flood. It begins with a copy of the terrain in the result,
//! so that it has only one grid to fetch from memory.

use core::cell::Cell;
use core::ops::Range;

use super::{Levels, own_level};
use crate::arrival::priority_flood::{PriorityFlood, SETTLED, compact_lanes};
use crate::memory::{Queue, Scratch};
use crate::traversal::{Reader, Silent};
use crate::{CellSet, Error, MultiQuery, Pos, Step, Terrain, Time, from_fn};

/// Cells in the lanes.
const FEW: usize = 4096;

pub(super) struct InPlaceFlood<T: Time> {
    flood: PriorityFlood<T::SortKey>,
    rows_copied: usize,
    /// Once the flood is over, the bytes of marks that have been searched for cells it left out.
    searched: Option<usize>,
    pub(super) settled: usize,
    /// How many cells the lanes may hold before they are compacted.
    lane_limit: usize,
    /// In a maze, climbing would only have it pass most cells twice.
    is_maze: bool,
}

impl<T: Time> InPlaceFlood<T> {
    pub(super) fn new(is_maze: bool) -> Self {
        let mut flood = PriorityFlood::new();
        flood.cleared = None;
        Self { flood, rows_copied: 0, searched: None, settled: 0, lane_limit: FEW, is_maze }
    }

    pub(super) fn run(
        &mut self,
        terrain: &impl Terrain<Time = T>,
        starts: &dyn CellSet,
        levels: &mut Levels<'_, T>,
        scratch: &mut Scratch<'_, impl Queue<Key = T::SortKey>>,
        mut budget: usize,
    ) -> Result<Step<()>, Error> {
        let size = levels.topology.size;
        if terrain.size() != size {
            return Err(Error::TerrainChanged);
        }
        let never = levels.objective.level(T::HIGHEST);
        while self.rows_copied < size.rows {
            if budget == 0 {
                return Ok(Step::Pending);
            }
            scratch.queue.clear();
            let first = self.rows_copied.wrapping_mul(size.cols);
            let row = first..first.wrapping_add(size.cols);
            let times = levels.times.get_mut(row.clone()).unwrap_or_default();
            terrain.copy_run(Pos::new(self.rows_copied, 0), never, times);
            mark_walls(row, levels, scratch.marks.bytes);
            self.rows_copied = self.rows_copied.wrapping_add(1);
            budget = budget.saturating_sub(size.cols.div_ceil(16));
        }
        if self.searched.is_none() && self.spread(starts, levels, scratch, budget)?.is_pending() {
            return Ok(Step::Pending);
        }
        let (searched, marks) = (self.searched.get_or_insert(0), &*scratch.marks.bytes);
        for (four, &byte) in levels.times.chunks_mut(4).zip(marks).skip(*searched).take(budget) {
            if byte != SETTLED.0 * 0b0101_0101 {
                let cells = four.iter_mut().zip([0, 2, 4, 6]);
                cells.filter(|(_, at)| byte >> at & 3 == 0).for_each(|(time, _)| *time = never);
            }
        }
        *searched = searched.saturating_add(budget);
        Ok(if *searched < marks.len() { Step::Pending } else { Step::Solved(()) })
    }

    #[inline(never)]
    fn spread(
        &mut self,
        starts: &dyn CellSet,
        &mut Levels { ref mut times, objective, topology }: &mut Levels<'_, T>,
        scratch: &mut Scratch<'_, impl Queue<Key = T::SortKey>>,
        mut budget: usize,
    ) -> Result<Step<()>, Error> {
        // Along a corridor the flood leaves a cell behind at each step, and on the wall beside it, it
        // may climb far ahead. Either would queue half of the grid.
        if scratch.stacked() > self.lane_limit {
            compact_lanes(scratch, &topology);
            self.lane_limit = scratch.stacked().saturating_mul(4).max(FEW);
        }
        self.flood.climbs = !self.is_maze && scratch.stacked() < FEW;

        // In the result, a cell has its unlock time until it arrives.
        let (times, size) = (Cell::from_mut(*times).as_slice_of_cells(), topology.size);
        let cell = move |pos: Pos| times.get(pos.row.wrapping_mul(size.cols).wrapping_add(pos.col));
        let ground = from_fn(size, move |pos| cell(pos).map(Cell::get));
        let rules = MultiQuery::new([], []).with_objective(objective).with_wrap(topology.wrap);
        let rules = rules.with_neighbors(topology.neighbors);
        let (mut reader, keys) = (rules.reader(&ground, Silent), rules.reader(&ground, Silent));
        // Copies, which can stay in registers while marks and times are written.
        let (mut flood, mut settled) = (self.flood.clone(), self.settled);
        let outcome =
            flood.run(starts, &mut (&mut reader, &mut *scratch, &mut budget), |pos, key| {
                cell(pos).inspect(|time| time.set(keys.time_of(key)));
                settled = settled.wrapping_add(1);
            });
        (self.flood, self.settled) = (flood, settled);
        Step::of(outcome.map(Some), scratch.queue.capacity())
    }
}

/// Resets a row's marks, after those of the rows before it, with its walls settled. In a maze,
/// meeting them one by one would take longer than all the rest.
fn mark_walls<T: Time>(
    row: Range<usize>,
    &mut Levels { ref mut times, objective, .. }: &mut Levels<'_, T>,
    marks: &mut [u8],
) {
    // Cells that do not fill a byte wait for the next row.
    let is_last = row.end == times.len();
    let times = times.get_mut(row.start & !3..row.end).unwrap_or_default();
    times.iter_mut().for_each(|time| *time = objective.level(own_level(objective, *time)));
    let never = objective.level(T::HIGHEST);
    let byte_of = |four: &[T]| {
        four.iter()
            .rev()
            .fold(0, |bits, &time| bits << 2 | if time == never { SETTLED.0 } else { 0 })
    };
    let (fours, rest) = times.as_chunks::<4>();
    let mut bytes = marks.get_mut(row.start / 4..).unwrap_or_default().iter_mut();
    fours.iter().zip(&mut bytes).for_each(|(four, byte)| *byte = byte_of(four));
    if is_last {
        bytes.for_each(|byte| *byte = byte_of(rest));
    }
}
