//! Which cell of its shore a basin spills over.
//!
//! On a flat shore it is the cell that a flood from the plateau's drains comes to first, so its way
//! out is never back through the basin. The flood crosses a basin in one step, from shore to shore.

use std::ops::Range;

use gridtime_nostd::CellSet;

use super::Lakes;
use crate::CellValue;
use crate::grid::raster::CellBits;
use crate::question::around;
use crate::question::ends::Ends;

/// A basin that has several cells to spill over.
struct Shore {
    basin: usize,
    cells: Range<usize>,
    /// Whether none of them drains.
    is_in_doubt: bool,
}

pub(super) struct Outlets<'a> {
    starts: &'a Ends,
    shores: Vec<Shore>,
    /// Each shore's cells, one shore after another.
    cells: Vec<u32>,
}

impl<'a> Outlets<'a> {
    pub(super) fn new(starts: &'a Ends) -> Self {
        Self { starts, shores: Vec::new(), cells: Vec::new() }
    }

    /// The spill, if the shore alone shows it. Otherwise [`settle`](Self::settle) gives it.
    pub(super) fn spill<T: CellValue>(
        &mut self,
        lakes: &Lakes<T>,
        basin: usize,
        shore: &[usize],
    ) -> Option<usize> {
        let &first = shore.first()?;
        if shore.iter().all(|&cell| cell == first) {
            return Some(first);
        }
        let drain = shore.iter().copied().find(|&cell| self.drains(lakes, cell));
        let cells = self.cells.len()..self.cells.len() + shore.len();
        self.cells.extend(shore.iter().map(|&cell| cell as u32));
        self.shores.push(Shore { basin, cells, is_in_doubt: drain.is_none() });
        drain
    }

    /// Gives each basin that was in doubt, with its spill.
    pub(super) fn settle<T: CellValue>(
        &self,
        lakes: &Lakes<T>,
        found: &mut dyn FnMut(usize, usize),
    ) {
        let in_doubt = self.shores.iter().filter(|shore| shore.is_in_doubt);
        let seeds: Vec<u32> = in_doubt.map(|shore| self.cells[shore.cells.start]).collect();
        if seeds.is_empty() {
            return;
        }
        let banks = Banks::of(self, lakes.levels.len());
        let mut drains = self.flood(lakes, &banks, seeds, &mut |_, _| {});
        drains.retain(|&cell| self.drains(lakes, cell as usize));
        self.flood(lakes, &banks, drains, found);
    }

    /// Whether water leaves its level at this cell, which is not raised.
    #[inline(always)]
    fn drains<T: CellValue>(&self, lakes: &Lakes<T>, cell: usize) -> bool {
        self.starts.includes(lakes.pos(cell))
            || reached_round(lakes, cell)
                .any(|next| lakes.is_earlier(lakes.levels[next], lakes.levels[cell]))
    }

    /// The dry cells of the seeds' plateaus, breadth first. Tells where it enters each basin in doubt.
    fn flood<T: CellValue>(
        &self,
        lakes: &Lakes<T>,
        banks: &Banks,
        mut queue: Vec<u32>,
        entered: &mut dyn FnMut(usize, usize),
    ) -> Vec<u32> {
        let mut seen = CellBits::none(lakes.levels.len());
        let mut is_new = |&cell: &u32| {
            let was_seen = seen.contains(cell as usize);
            seen.set(cell as usize, true);
            !was_seen
        };
        let mut is_crossed = vec![false; self.shores.len()];
        queue.retain(&mut is_new);
        for done in 0.. {
            let Some(cell) = queue.get(done).map(|&cell| cell as usize) else { break };
            let flat =
                reached_round(lakes, cell).filter(|&next| lakes.ground[next] == lakes.ground[cell]);
            queue.extend(flat.map(|next| next as u32).filter(&mut is_new));
            for index in banks.shores_at(cell) {
                if !std::mem::replace(&mut is_crossed[index], true) {
                    let shore = &self.shores[index];
                    if shore.is_in_doubt {
                        entered(shore.basin, cell);
                    }
                    queue.extend(
                        self.cells[shore.cells.clone()].iter().copied().filter(&mut is_new),
                    );
                }
            }
        }
        queue
    }
}

/// The shores that each cell belongs to.
struct Banks {
    has_any: CellBits,
    /// A cell and the index of a shore, in order.
    pairs: Vec<(u32, u32)>,
}

impl Banks {
    fn of(outlets: &Outlets, cell_count: usize) -> Self {
        let (mut has_any, mut pairs) = (CellBits::none(cell_count), Vec::new());
        for (shore, index) in outlets.shores.iter().zip(0..) {
            for &cell in &outlets.cells[shore.cells.clone()] {
                has_any.set(cell as usize, true);
                pairs.push((cell, index));
            }
        }
        pairs.sort_unstable();
        Self { has_any, pairs }
    }

    fn shores_at(&self, cell: usize) -> impl Iterator<Item = usize> {
        let pairs = if self.has_any.contains(cell) { &self.pairs[..] } else { &[] };
        let from_cell = &pairs[pairs.partition_point(|&(at, _)| (at as usize) < cell)..];
        from_cell
            .iter()
            .take_while(move |&&(at, _)| at as usize == cell)
            .map(|&(_, index)| index as usize)
    }
}

#[inline(always)]
fn reached_round<T: CellValue>(lakes: &Lakes<T>, cell: usize) -> impl Iterator<Item = usize> {
    around(lakes.size, lakes.question.wrap, lakes.question.neighbors, lakes.pos(cell))
        .filter(|&next| !lakes.unreached.contains(next))
}
