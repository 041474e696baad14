//! Which cell of its shore a basin spills over.
//!
//! On a flat shore it is the cell that a flood from the plateau's drains comes to first, so its way
//! out is never back through the basin. The flood crosses a basin in one step, from shore to shore.

use super::banks::{Banks, Link};
use super::lakes::{Lakes, Round};
use super::patches::Outlet;
use crate::grid::raster::CellBits;
use crate::{CellValue, workers};

/// A flood keeps to one level, so the cores can share the levels in this many groups.
const GROUPS: usize = 4;
/// Fewer cells of shores are done before another thread has got going.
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
    let banks = Banks::of(&outlets, others, lakes.cell_count());
    let in_doubt: Vec<_> = outlets.iter().map(|outlet| !outlet.drains).collect();
    let mut groups = [(); GROUPS].map(|()| (Vec::new(), Vec::new()));
    for drain in drains(lakes, &banks, in_doubt) {
        groups[lakes.group(drain)].0.push(drain);
    }
    let at_once = if others.len() < FEW { GROUPS } else { 1 };
    workers::each(groups.chunks_mut(at_once), |groups| {
        for (drains, entries) in groups {
            let mut flood = Flood::new(lakes, &banks, vec![false; outlets.len()]);
            drains.retain(|&cell| flood.is_new(cell));
            flood.spread(drains, |link| entries.push((link.basin, link.cell)));
        }
    });
    for (basin, spill) in groups.into_iter().flat_map(|(_, entries)| entries) {
        let outlet = &mut outlets[basin as usize];
        outlet.cell = if outlet.drains { outlet.cell } else { spill };
    }
    outlets
}

/// Those of the plateaus that hold a basin in doubt, in the grid's order.
fn drains(lakes: &dyn Plateaus, banks: &Banks, in_doubt: Vec<bool>) -> Vec<u32> {
    let links = banks.links().iter().filter(|link| in_doubt[link.basin as usize]);
    let mut shores: Vec<_> = links.map(|link| link.cell).collect();
    let mut flood = Flood::new(lakes, banks, in_doubt);
    shores.retain(|&cell| flood.is_new(cell));
    // Each part may have to cross the same wide plateau, so there are only two.
    let mut parts: Vec<_> =
        shores.chunks(FEW.max(shores.len().div_ceil(2))).map(Vec::from).collect();
    workers::each(parts.iter_mut(), |cells| {
        let known = cells.len();
        flood.clone().spread(cells, |_| {});
        *cells = cells[known..].iter().copied().filter(|&cell| lakes.drains(cell)).collect();
    });
    let mut drains = parts.concat();
    drains.sort_unstable();
    drains
}

#[derive(Clone)]
struct Flood<'a> {
    lakes: &'a dyn Plateaus,
    banks: &'a Banks,
    seen: CellBits,
    /// For each basin.
    is_crossed: Vec<bool>,
}

impl<'a> Flood<'a> {
    fn new(lakes: &'a dyn Plateaus, banks: &'a Banks, is_crossed: Vec<bool>) -> Self {
        Self { lakes, banks, seen: CellBits::none(lakes.cell_count()), is_crossed }
    }

    #[inline(always)]
    fn is_new(&mut self, cell: u32) -> bool {
        let was_seen = self.seen.contains(cell as usize);
        self.seen.set(cell as usize, true);
        !was_seen
    }

    /// Adds the dry cells of the queue's plateaus, breadth first, and tells where it enters each basin.
    fn spread(mut self, queue: &mut Vec<u32>, mut entered: impl FnMut(&Link)) {
        let (lakes, banks) = (self.lakes, self.banks);
        for done in 0.. {
            let Some(&cell) = queue.get(done) else { break };
            let beside = lakes.flat_round(cell as usize);
            beside.filter(|&next| self.is_new(next)).for_each(|next| queue.push(next));
            for link in banks.links_at(cell) {
                if !std::mem::replace(&mut self.is_crossed[link.basin as usize], true) {
                    entered(link);
                    let across = banks.across(link);
                    across.filter(|&next| self.is_new(next)).for_each(|next| queue.push(next));
                }
            }
        }
    }
}
