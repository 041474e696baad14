//! Doing a fill over with the priority flood, which writes every cell that it reaches anew.

use super::Levels;
use crate::directions::Directions;
use crate::engine::{ArrivalMap, KeyOf, PriorityFlood, Silent, TerrainReader, Unlimited};
use crate::geometry::Offset;
use crate::memory::{Mark, Marks, Queue, Scratch};
use crate::multi::cell_set::Seeds;
use crate::multi::topology::Topology;
use crate::{CellSet, Error, Pos, Query, Terrain, Time};

/// Cells in the lanes.
const FEW: usize = 4096;

pub(super) struct Flood<T: Time> {
    flood: PriorityFlood<T::SortKey>,
    seeds: Seeds,
    settled: usize,
    /// How many cells the lanes may hold before those that are done with are shed.
    crowd: usize,
}

impl<T: Time> Flood<T> {
    pub(super) fn new() -> Self {
        Self { flood: PriorityFlood::new(), seeds: Seeds::new(), settled: 0, crowd: FEW }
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
