//! Which cell of its shore a basin spills over.
//!
//! On a flat shore it is the cell that a flood from the plateau's drains comes to first, so its way
//! out is never back through the basin. The flood crosses a basin in one step, from shore to shore.

use std::iter;

use super::Lakes;
use super::patches::Patches;
use crate::CellValue;
use crate::grid::raster::CellBits;

/// The spill of each patch.
pub(super) fn spills<T: CellValue>(lakes: &Lakes<T>, all: &Patches<T>) -> Vec<u32> {
    let (mut spills, mut wide, mut seeds) = (Vec::new(), Vec::new(), Vec::new());
    for (basin, patch) in all.patches.iter().enumerate() {
        let cells = &all.shores[patch.shore()];
        let mut spill = cells.first().copied().unwrap_or(patch.bottom);
        if cells.iter().any(|&cell| cell != spill) {
            wide.push(Shore { cells, in_doubt: patch.drain.is_none().then_some(basin as u32) });
            match patch.drain {
                Some(drain) => spill = drain,
                None => seeds.push(spill),
            }
        }
        spills.push(spill);
    }
    if !seeds.is_empty() {
        let banks = Banks::of(wide, lakes.levels.len());
        let mut drains = Vec::new();
        flood(
            lakes,
            &banks,
            seeds,
            |cell| drains.extend(lakes.drains(cell).then_some(cell)),
            |_, _| {},
        );
        flood(lakes, &banks, drains, |_| {}, |basin, spill| spills[basin as usize] = spill);
    }
    spills
}

/// That of a basin with several cells to spill over.
struct Shore<'a> {
    cells: &'a [u32],
    /// The basin, if none of them drains.
    in_doubt: Option<u32>,
}

/// Tells the dry cells of the seeds' plateaus, breadth first, and where it enters each basin in doubt.
fn flood<T: CellValue>(
    lakes: &Lakes<T>,
    banks: &Banks,
    mut queue: Vec<u32>,
    mut reached: impl FnMut(u32),
    mut entered: impl FnMut(u32, u32),
) {
    let mut seen = CellBits::none(lakes.levels.len());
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
        lakes.round(cell, |next| {
            if lakes.ground[next] == lakes.ground[cell] && is_new(&(next as u32)) {
                queue.push(next as u32);
            }
        });
        for index in banks.shores_at(cell) {
            if !std::mem::replace(&mut is_crossed[index], true) {
                let Shore { cells, in_doubt } = banks.shores[index];
                in_doubt.into_iter().for_each(|basin| entered(basin, cell as u32));
                queue.extend(cells.iter().copied().filter(&mut is_new));
            }
        }
    }
}

/// The shores that each cell belongs to.
struct Banks<'a> {
    shores: Vec<Shore<'a>>,
    has_any: CellBits,
    /// How many cells of shores come before each run of 64.
    before: Vec<u32>,
    /// A shore, and the link to the cell's next. Those of the cells' first come first, in order.
    links: Vec<(u32, u32)>,
}

const NONE: u32 = u32::MAX;

impl<'a> Banks<'a> {
    fn of(shores: Vec<Shore<'a>>, cell_count: usize) -> Self {
        let mut has_any = CellBits::none(cell_count);
        shores
            .iter()
            .flat_map(|shore| shore.cells)
            .for_each(|&cell| has_any.set(cell as usize, true));
        let count = |sum: &mut u32, run| {
            Some(std::mem::replace(sum, *sum + has_any.of_run(run).count_ones()))
        };
        let before = (0..cell_count.div_ceil(64)).scan(0, count).collect();
        let mut links = vec![(NONE, NONE); has_any.count()];
        let banks = Self { shores, has_any, before, links: Vec::new() };
        for (shore, index) in banks.shores.iter().zip(0..) {
            for first in shore.cells.iter().map(|&cell| banks.first_link(cell as usize)) {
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
