//! Which cell of its shore a basin spills over.
//!
//! On a flat shore it is the cell that a flood from the plateau's drains comes to first, so its way
//! out is never back through the basin. The flood crosses a basin in one step, from shore to shore.

use std::iter;
use std::ops::Range;

use super::lakes::{Lakes, Round};
use super::patches::{NONE, Outlet};
use crate::grid::raster::CellBits;
use crate::{CellValue, workers};

/// A flood keeps to one level, so the cores can share the levels in this many groups.
const GROUPS: usize = 4;
/// Fewer basins in doubt are done before another thread has got going.
const FEW: usize = 1024;

/// All that the floods need of a grid, so that they are compiled once.
pub(super) trait Plateaus: Sync {
    fn cell_count(&self) -> usize;
    fn drains(&self, cell: u32) -> bool;
    fn group(&self, cell: u32) -> usize;
    /// The neighbors with the same ground.
    fn flat_round(&self, cell: usize) -> Round;
}

impl<T: CellValue> Plateaus for Lakes<'_, T> {
    fn cell_count(&self) -> usize {
        self.levels.len()
    }

    fn drains(&self, cell: u32) -> bool {
        Lakes::drains(self, cell)
    }

    fn group(&self, cell: u32) -> usize {
        // Adding zero gives -0 and 0 the same bits.
        (self.levels[cell as usize].nearest_f64() + 0.0).to_bits().count_ones() as usize % GROUPS
    }

    fn flat_round(&self, cell: usize) -> Round {
        self.round(cell, |next| self.ground[next] == self.ground[cell])
    }
}

/// Moves each outlet that does not drain to the basin's spill. `others` is the rest of the shores.
pub(super) fn spills(
    lakes: &dyn Plateaus,
    mut outlets: Vec<Outlet>,
    others: &[(u32, u32)],
) -> Vec<Outlet> {
    if others.iter().all(|&(basin, _)| outlets[basin as usize].drains) {
        return outlets;
    }
    let mut counts = vec![0_u32; outlets.len()];
    others.iter().for_each(|&(basin, _)| counts[basin as usize] += 1);
    let (mut cells, mut wide, mut seeds) = (Vec::new(), Vec::new(), Vec::new());
    // Each count becomes the place for the basin's next cell.
    for ((count, outlet), basin) in counts.iter_mut().zip(&outlets).zip(0..) {
        if *count > 0 {
            let start = cells.len() as u32;
            cells.extend(iter::repeat_n(outlet.cell, *count as usize + 1));
            let in_doubt = if outlet.drains { NONE } else { basin };
            wide.push(Shore { cells: start..cells.len() as u32, in_doubt });
            seeds.extend((!outlet.drains).then_some(outlet.cell));
            *count = start + 1;
        }
    }
    for &(basin, cell) in others {
        cells[counts[basin as usize] as usize] = cell;
        counts[basin as usize] += 1;
    }
    let banks = Banks::of(wide, cells, lakes.cell_count());
    let mut groups = [(); GROUPS].map(|()| (Vec::new(), Vec::new()));
    let at_once = if seeds.len() < FEW { GROUPS } else { 1 };
    seeds.into_iter().for_each(|seed| groups[lakes.group(seed)].0.push(seed));
    workers::each(groups.chunks_mut(at_once), |groups| {
        for (seeds, found) in groups {
            let mut drains = Vec::new();
            let reached = |cell| drains.extend(lakes.drains(cell).then_some(cell));
            flood(lakes, &banks, std::mem::take(seeds), reached, |_, _| {});
            flood(lakes, &banks, drains, |_| {}, |basin, spill| found.push((basin, spill)));
        }
    });
    for (basin, spill) in groups.into_iter().flat_map(|(_, found)| found) {
        outlets[basin as usize].cell = spill;
    }
    outlets
}

/// That of a basin with several cells to spill over.
struct Shore {
    cells: Range<u32>,
    /// The basin, if none of them drains.
    in_doubt: u32,
}

impl Shore {
    fn of<'a>(&self, cells: &'a [u32]) -> &'a [u32] {
        &cells[self.cells.start as usize..self.cells.end as usize]
    }
}

/// Tells the dry cells of the seeds' plateaus, breadth first, and where it enters each basin in doubt.
fn flood(
    lakes: &dyn Plateaus,
    banks: &Banks,
    mut queue: Vec<u32>,
    mut reached: impl FnMut(u32),
    mut entered: impl FnMut(u32, u32),
) {
    let mut seen = CellBits::none(lakes.cell_count());
    let mut is_new = |&cell: &u32| {
        let was_seen = seen.contains(cell as usize);
        seen.set(cell as usize, true);
        !was_seen
    };
    let mut is_crossed = vec![false; banks.shores.len()];
    queue.retain(&mut is_new);
    for done in 0.. {
        let Some(cell) = queue.get(done).map(|&cell| cell as usize) else { break };
        reached(cell as u32);
        lakes.flat_round(cell).filter(&mut is_new).for_each(|next| queue.push(next));
        for index in banks.shores_at(cell) {
            if !std::mem::replace(&mut is_crossed[index], true) {
                let shore = &banks.shores[index];
                if shore.in_doubt != NONE {
                    entered(shore.in_doubt, cell as u32);
                }
                queue.extend(shore.of(&banks.cells).iter().copied().filter(&mut is_new));
            }
        }
    }
}

/// The shores that each cell belongs to.
struct Banks {
    shores: Vec<Shore>,
    cells: Vec<u32>,
    has_any: CellBits,
    /// How many cells of shores come before each run of 64.
    before: Vec<u32>,
    /// A shore, and the link to the cell's next. Those of the cells' first come first, in order.
    links: Vec<(u32, u32)>,
}

impl Banks {
    fn of(shores: Vec<Shore>, cells: Vec<u32>, cell_count: usize) -> Self {
        let mut has_any = CellBits::none(cell_count);
        cells.iter().for_each(|&cell| has_any.set(cell as usize, true));
        let count = |sum: &mut u32, run| {
            Some(std::mem::replace(sum, *sum + has_any.of_run(run).count_ones()))
        };
        let before = (0..cell_count.div_ceil(64)).scan(0, count).collect();
        let mut links = vec![(NONE, NONE); has_any.count()];
        let banks = Self { shores, cells, has_any, before, links: Vec::new() };
        for (shore, index) in banks.shores.iter().zip(0..) {
            for first in shore.of(&banks.cells).iter().map(|&cell| banks.first_link(cell as usize))
            {
                match links[first] {
                    (NONE, _) => links[first].0 = index,
                    (last, _) if last == index => {}
                    link => {
                        links[first] = (index, links.len() as u32);
                        links.push(link);
                    }
                }
            }
        }
        Self { links, ..banks }
    }

    #[inline]
    fn first_link(&self, cell: usize) -> usize {
        let earlier = self.has_any.of_run(cell / 64) & ((1 << (cell % 64)) - 1);
        (self.before[cell / 64] + earlier.count_ones()) as usize
    }

    #[inline]
    fn shores_at(&self, cell: usize) -> impl Iterator<Item = usize> {
        let first = self.has_any.contains(cell).then(|| &self.links[self.first_link(cell)]);
        iter::successors(first, |link| self.links.get(link.1 as usize)).map(|link| link.0 as usize)
    }
}
