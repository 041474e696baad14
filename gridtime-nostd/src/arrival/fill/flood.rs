//! Doing a fill over with the priority flood. It begins with a copy of the terrain in the result,
//! so that it has only one grid to fetch from memory.

use core::cell::Cell;
use core::ops::Range;

use super::Levels;
use crate::arrival::priority_flood::{ArrivalMap, PriorityFlood, SETTLED};
use crate::memory::{Queue, Scratch};
use crate::traversal::{Silent, TerrainReader};
use crate::{CellSet, Error, Pos, Query, Size, Step, Terrain, Time};

/// Cells in the lanes.
const FEW: usize = 4096;

pub(super) struct Flood<T: Time> {
    flood: PriorityFlood<T::SortKey>,
    rows_copied: usize,
    /// Once the flood is over, the bytes of marks that have been searched for cells it left out.
    searched: Option<usize>,
    settled: usize,
    /// How many cells the lanes may hold before those that are done with are shed.
    crowd: usize,
    /// In a maze, that would only have it pass most cells twice.
    may_climb: bool,
    held: Option<Pos>,
}

impl<T: Time> Flood<T> {
    pub(super) fn new(is_maze: bool) -> Self {
        let flood = PriorityFlood::on_marks();
        Self {
            flood,
            rows_copied: 0,
            searched: None,
            settled: 0,
            crowd: FEW,
            may_climb: !is_maze,
            held: None,
        }
    }

    pub(super) fn settled(&self) -> usize {
        self.settled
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
        let never = levels.order.rank(T::HIGHEST);
        while self.rows_copied < size.rows {
            if budget == 0 {
                return Ok(Step::Pending);
            }
            scratch.queue.clear();
            let first = self.rows_copied.wrapping_mul(size.cols);
            let row = first..first.wrapping_add(size.cols);
            let times = levels.times.get_mut(row.clone()).unwrap_or_default();
            terrain.copy_run(Pos::new(self.rows_copied, 0), never, times);
            mark_walls(row, levels, scratch.marks.bytes_mut());
            self.rows_copied = self.rows_copied.wrapping_add(1);
            budget = budget.saturating_sub(size.cols.div_ceil(16));
        }
        if self.searched.is_none() && self.spread(starts, levels, scratch, budget)?.is_pending() {
            return Ok(Step::Pending);
        }
        let (searched, marks) = (self.searched.get_or_insert(0), scratch.marks.bytes_mut());
        let fours = levels.times.chunks_mut(4).zip(&*marks);
        for (four, &byte) in fours.skip(*searched).take(budget) {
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
        &mut Levels { ref mut times, order, topology }: &mut Levels<'_, T>,
        scratch: &mut Scratch<'_, impl Queue<Key = T::SortKey>>,
        mut budget: usize,
    ) -> Result<Step<()>, Error> {
        let ground = Ground(Cell::from_mut(*times).as_slice_of_cells(), topology.size);
        let rules = Query::new().with_objective(order.0).with_neighbors(topology.neighbors);
        let [reader, keys] = [(); 2].map(|()| TerrainReader::new(&ground, &rules, Silent));
        let mut reader = reader.with_wrap(topology.wrap);
        // Copies, which can stay in registers while marks and times are written.
        let (mut flood, settled, held) = (self.flood.clone(), self.settled, self.held);
        let mut map = InPlace { ground: &ground, keys, settled, climbs: true, held };
        // Along a corridor the flood leaves a cell behind at each step, and on the wall beside it, it
        // may climb far ahead. Either would queue half of the grid.
        if scratch.stacked() > self.crowd {
            PriorityFlood::<T::SortKey>::shed(scratch, &topology);
            self.crowd = scratch.stacked().saturating_mul(4).max(FEW);
        }
        map.climbs = self.may_climb && scratch.stacked() < FEW;
        let outcome = flood.run(starts, &mut reader, scratch, &mut budget, &mut map);
        (self.flood, self.settled, self.held) = (flood, map.settled, map.held);
        Step::of(outcome.map(Some), scratch.queue.capacity())
    }
}

/// Resets a row's marks, after those of the rows before it, with its walls settled. In a maze,
/// meeting them one by one would take longer than all the rest.
fn mark_walls<T: Time>(
    row: Range<usize>,
    &mut Levels { ref mut times, order, .. }: &mut Levels<'_, T>,
    marks: &mut [u8],
) {
    // Cells that do not fill a byte wait for the next row.
    let is_last = row.end == times.len();
    let times = times.get_mut(row.start & !3..row.end).unwrap_or_default();
    times.iter_mut().for_each(|time| *time = order.rank(order.level(*time)));
    let never = order.rank(T::HIGHEST);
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

/// The result, in which a cell has its unlock time until it arrives.
struct Ground<'a, T>(&'a [Cell<T>], Size);

impl<T> Ground<'_, T> {
    #[inline(always)]
    fn cell(&self, pos: Pos) -> Option<&Cell<T>> {
        self.0.get(pos.row.wrapping_mul(self.1.cols).wrapping_add(pos.col))
    }
}

impl<T: Time> Terrain for Ground<'_, T> {
    type Time = T;

    #[inline(always)]
    fn size(&self) -> Size {
        self.1
    }

    #[inline(always)]
    fn unlock_time(&self, pos: Pos) -> Option<T> {
        self.cell(pos).map(Cell::get)
    }
}

struct InPlace<'a, T: Time> {
    ground: &'a Ground<'a, T>,
    keys: TerrainReader<'a, Ground<'a, T>, Silent>,
    settled: usize,
    climbs: bool,
    held: Option<Pos>,
}

impl<T: Time> ArrivalMap<T::SortKey> for InPlace<'_, T> {
    #[inline(always)]
    fn arrive(&mut self, pos: Pos, key: T::SortKey) {
        if let Some(time) = self.ground.cell(pos) {
            time.set(self.keys.time_of(key));
        }
        self.settled = self.settled.wrapping_add(1);
    }

    #[inline(always)]
    fn climbs(&self) -> bool {
        self.climbs
    }

    #[inline(always)]
    fn hold(&mut self, pos: Option<Pos>) -> Option<Pos> {
        core::mem::replace(&mut self.held, pos)
    }
}
