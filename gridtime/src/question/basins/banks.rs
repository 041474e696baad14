//! The shores of several cells, laid out so that crossing a basin takes one fetch from memory.

use std::iter;

use super::patches::{NONE, Outlet};
use crate::grid::raster::CellBits;

/// One cell of one basin's shore.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub(super) cell: u32,
    pub(super) basin: u32,
    /// The links of a basin form a ring.
    next: u32,
}

pub(super) struct Banks {
    /// In the order of their cells.
    links: Vec<Link>,
    has_any: CellBits,
    /// How many cells of shores come before each run of 64.
    before: Vec<u32>,
    /// For each of those cells, its first link.
    firsts: Vec<u32>,
}

impl Banks {
    /// `others` is the rest of the outlets' shores, each cell after its basin.
    pub(super) fn of(outlets: &[Outlet], others: &[(u32, u32)], cell_count: usize) -> Self {
        let mut heads = vec![NONE; outlets.len()];
        others.iter().for_each(|&(basin, _)| heads[basin as usize] = 0);
        let wide = outlets.iter().zip(0..).filter(|&(_, basin)| heads[basin as usize] != NONE);
        let own: Vec<_> = wide.map(|(outlet, basin)| (basin, outlet.cell)).collect();
        let cells = || own.iter().chain(others).map(|&(_, cell)| cell as usize);

        let mut has_any = CellBits::none(cell_count);
        cells().for_each(|cell| has_any.set(cell, true));
        let count = |sum: &mut u32, run| {
            Some(std::mem::replace(sum, *sum + has_any.of_run(run).count_ones()))
        };
        let before = (0..cell_count.div_ceil(64)).scan(0, count).collect();
        let firsts = vec![0; has_any.count()];
        let links = vec![Link { cell: NONE, basin: NONE, next: NONE }; own.len() + others.len()];
        let mut banks = Self { links, has_any, before, firsts };

        // Each begins at the end of its cell's links, and moves down as they are placed.
        cells().for_each(|cell| *banks.first_mut(cell) += 1);
        banks.firsts.iter_mut().fold(0, |sum, first| {
            *first += sum;
            *first
        });
        for &(basin, cell) in &own {
            heads[basin as usize] = banks.place(basin, cell);
        }
        for &(basin, cell) in others {
            let (head, at) = (heads[basin as usize], banks.place(basin, cell));
            banks.links[at as usize].next =
                std::mem::replace(&mut banks.links[head as usize].next, at);
        }
        banks
    }

    /// Returns the number of a new link, which is a ring of its own.
    #[inline]
    fn place(&mut self, basin: u32, cell: u32) -> u32 {
        let first = self.first_mut(cell as usize);
        *first -= 1;
        let next = *first;
        self.links[next as usize] = Link { cell, basin, next };
        next
    }

    #[inline]
    fn first_mut(&mut self, cell: usize) -> &mut u32 {
        let rank = self.rank(cell);
        &mut self.firsts[rank]
    }

    #[inline]
    fn rank(&self, cell: usize) -> usize {
        let earlier = self.has_any.of_run(cell / 64) & ((1 << (cell % 64)) - 1);
        (self.before[cell / 64] + earlier.count_ones()) as usize
    }

    pub(super) fn links(&self) -> &[Link] {
        &self.links
    }

    #[inline]
    pub(super) fn links_at(&self, cell: u32) -> impl Iterator<Item = &Link> {
        let links = match self.has_any.contains(cell as usize) {
            true => &self.links[self.firsts[self.rank(cell as usize)] as usize..],
            false => &[],
        };
        links.iter().take_while(move |link| link.cell == cell)
    }

    /// The rest of the shore that a link belongs to.
    #[inline]
    pub(super) fn across<'a>(&'a self, from: &'a Link) -> impl Iterator<Item = u32> {
        let mut link = from;
        iter::from_fn(move || {
            link = &self.links[link.next as usize];
            (!std::ptr::eq(link, from)).then_some(link.cell)
        })
    }
}
