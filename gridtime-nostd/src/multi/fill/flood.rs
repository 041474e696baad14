//! Doing a fill over with the priority flood, which writes every cell that it reaches anew.

use super::Levels;
use crate::directions::Directions;
use crate::engine::{ArrivalMap, KeyOf, PriorityFlood, SETTLED, Silent, TerrainReader, Unlimited};
use crate::geometry::Offset;
use crate::memory::{Mark, Marks, Queue, Scratch};
use crate::multi::cell_set::Seeds;
use crate::multi::topology::Topology;
use crate::{CellSet, Error, Pos, Query, Terrain, Time};

/// Cells in the lanes.
const FEW: usize = 4096;

pub(super) struct Flood<T: Time> {
    flood: PriorityFlood<T::SortKey>,
    rows_marked: usize,
    seeds: Seeds,
    settled: usize,
    /// How many cells the lanes may hold before those that are done with are shed.
    crowd: usize,
}

impl<T: Time> Flood<T> {
    pub(super) fn new() -> Self {
        let flood = PriorityFlood::on_marks();
        Self { flood, rows_marked: 0, seeds: Seeds::new(), settled: 0, crowd: FEW }
    }

    pub(super) fn settled(&self) -> usize {
        self.settled
    }

    #[inline(never)]
    pub(super) fn run(
        &mut self,
        terrain: &impl Terrain<Time = T>,
        starts: &dyn CellSet,
        levels: &mut Levels<'_, T>,
        scratch: &mut Scratch<'_, impl Queue<Key = T::SortKey>>,
        mut budget: usize,
    ) -> Result<bool, Error> {
        if terrain.size() != levels.topology.size {
            return Err(Error::TerrainChanged);
        }
        while self.rows_marked < terrain.size().rows {
            if budget == 0 {
                return Ok(false);
            }
            scratch.queue.clear();
            mark_walls(terrain, self.rows_marked, levels, scratch.marks.bytes_mut());
            self.rows_marked = self.rows_marked.wrapping_add(1);
            budget = budget.saturating_sub(terrain.size().cols.div_ceil(16));
        }
        let &mut Levels { ref mut times, order, topology } = levels;
        let rules = Query::new().with_objective(order.0).with_neighbors(topology.neighbors);
        let [mut reader, keys] = [(); 2].map(|()| TerrainReader::new(terrain, &rules, Silent));
        // Copies, which can stay in registers while marks and times are written.
        let (mut flood, seeds, settled) = (self.flood.clone(), &mut self.seeds, self.settled);
        // Along a corridor the flood leaves a cell behind at each step, and on the wall beside it, it
        // may climb far ahead. Either would queue half of the grid.
        let climbs = scratch.stacked() < FEW;
        let mut map = InPlace { terrain, times, topology, keys, starts, seeds, settled, climbs };
        if scratch.stacked() > self.crowd {
            PriorityFlood::shed(scratch, &map, topology.neighbors.joins_diagonally());
            self.crowd = scratch.stacked().saturating_mul(4).max(FEW);
        }
        let outcome = flood.run(&mut reader, scratch, &mut budget, &mut map);
        (self.flood, self.settled) = (flood, map.settled);
        match outcome {
            Ok(true) => Ok(true),
            Ok(false) => Err(Error::QueueFull { capacity: scratch.queue.capacity() }),
            Err(_) => Ok(false),
        }
    }
}

/// Resets a row's times and marks, after those of the rows before it, with its walls settled. In a
/// maze, meeting them one by one would take longer than all the rest.
fn mark_walls<T: Time>(
    terrain: &impl Terrain<Time = T>,
    row: usize,
    &mut Levels { ref mut times, order, topology }: &mut Levels<'_, T>,
    marks: &mut [u8],
) {
    let (first, never) = (row.wrapping_mul(topology.size.cols), order.rank(T::HIGHEST));
    let end = first.wrapping_add(topology.size.cols);
    terrain.copy_run(Pos::new(row, 0), never, times.get_mut(first..end).unwrap_or_default());
    // Cells that do not fill a byte wait for the next row.
    let is_last = end == times.len();
    let (fours, rest) = times.get_mut(first & !3..end).unwrap_or_default().as_chunks_mut::<4>();
    let mut bytes = marks.get_mut(first / 4..).unwrap_or_default().iter_mut();
    for (four, byte) in fours.iter_mut().zip(&mut bytes) {
        let mark = |time| if order.level(time) == T::HIGHEST { SETTLED.0 } else { 0 };
        *byte = four.iter().rev().fold(0, |bits, &time| bits << 2 | mark(time));
        *four = [never; 4];
    }
    if is_last {
        rest.fill(never);
        bytes.for_each(|byte| *byte = 0);
    }
}

struct InPlace<'a, G: Terrain> {
    terrain: &'a G,
    times: &'a mut [G::Time],
    topology: Topology,
    keys: TerrainReader<'a, G, Silent>,
    starts: &'a dyn CellSet,
    seeds: &'a mut Seeds,
    settled: usize,
    climbs: bool,
}

impl<G: Terrain> ArrivalMap<KeyOf<G>> for InPlace<'_, G> {
    #[inline(always)]
    fn next_source(&mut self) -> Option<Pos> {
        self.seeds.next(self.starts, self.topology.size, &mut Unlimited).ok()?
    }

    #[inline(always)]
    fn arrive(&mut self, pos: Pos, key: KeyOf<G>) {
        let index = pos.row.wrapping_mul(self.terrain.size().cols).wrapping_add(pos.col);
        if let Some(time) = self.times.get_mut(index) {
            *time = self.keys.time_of(key);
        }
        self.settled = self.settled.wrapping_add(1);
    }

    #[inline(always)]
    fn climbs(&self) -> bool {
        self.climbs
    }

    #[inline(always)]
    fn steps_to_unseen(&self, marks: &Marks<&mut [u8]>, pos: Pos, diagonals: bool) -> Directions {
        match self.topology.is_at_seam(pos) {
            true => steps_over_seam(self.topology, marks.shared(), pos),
            false => marks.around(pos, diagonals).with(Mark::UNSEEN),
        }
    }

    #[inline(always)]
    fn moved(&self, pos: Pos, step: Offset) -> Pos {
        self.topology.wrap.fold(self.terrain.size(), pos.moved(step))
    }
}

/// One step to each unseen neighbor, though on a side of one or two cells several lead there.
#[cold]
fn steps_over_seam(topology: Topology, marks: Marks<&[u8]>, pos: Pos) -> Directions {
    topology.joining_steps().fold(Directions::NONE, |chosen, step| {
        let next = topology.moved(pos, step);
        let is_new = marks.get(next) == Some(Mark::UNSEEN)
            && chosen.map(|other| topology.moved(pos, other)).all(|other| other != next);
        if is_new { Directions(chosen.0 | Directions::only(step).0) } else { chosen }
    })
}
