//! The outlines of a grid's numbered regions, as polygons that a GIS finds valid.
//!
//! No ring may touch itself, and a polygon's inside must be in one piece. So cells that meet only at
//! a corner belong to separate polygons, and a hole that meets the shell at a corner has its own ring.

use std::ops::Range;

use gridtime_nostd::{Pos, Size};

use crate::error::Result;
use crate::grid::steps::moved;
use crate::memory;

/// The shell, clockwise as the rows go down, and then the holes. A ring lists the corners where it
/// turns, each as the cell whose top left corner it is.
type Polygon = Vec<Vec<Pos>>;

/// East, south, west and north: each a right turn from the last.
const HEADINGS: [[isize; 2]; 4] = [[0, 1], [1, 0], [0, -1], [-1, 0]];
/// From a corner to the cell that lies ahead on the right, for each heading.
const AHEAD_RIGHT: [[isize; 2]; 4] = [[0, 0], [0, -1], [-1, -1], [-1, 0]];
const EAST: usize = 0;
const NORTH: usize = 3;

/// The regions of a grid, cut into the pieces that become polygons.
pub(super) struct Pieces {
    size: Size,
    /// For each cell, where its piece begins in `cells`, plus 1. It is 0 outside the regions.
    ids: Vec<u32>,
    /// Piece by piece.
    cells: Vec<Pos>,
    /// Each piece's region, and its range of `cells`.
    all: Vec<(u32, Range<usize>)>,
}

impl Pieces {
    /// Regions are numbered from 1.
    pub(super) fn new(size: Size, numbers: &[u32]) -> Result<Self> {
        let (mut ids, mut all) = (memory::zeroed(numbers.len())?, Vec::new());
        let mut cells = memory::with_capacity(numbers.iter().filter(|&&it| it != 0).count())?;
        for (first, seed) in size.positions().enumerate() {
            let (number, start) = (numbers[first], cells.len());
            if number == 0 || ids[first] != 0 {
                continue;
            }
            ids[first] = start as u32 + 1;
            cells.push(seed);
            for done in start.. {
                let Some(&cell) = cells.get(done) else { break };
                for next in HEADINGS.map(|heading| moved(cell, heading)) {
                    let is_new = |&at: &usize| numbers[at] == number && ids[at] == 0;
                    if let Some(at) = size.index_of(next).filter(is_new) {
                        ids[at] = ids[first];
                        cells.push(next);
                    }
                }
            }
            all.try_reserve(1)?;
            all.push((number, start..cells.len()));
        }
        all.sort_unstable_by_key(|(number, cells)| (*number, cells.start));
        Ok(Self { size, ids, cells, all })
    }

    /// The number and the polygons of each region that has any cells, in order.
    pub(super) fn outlines(&self) -> Result<impl Iterator<Item = (u32, Vec<Polygon>)>> {
        let mut is_top_traced = memory::zeroed(self.ids.len())?;
        Ok(self.all.chunk_by(|a, b| a.0 == b.0).map(move |region| {
            let polygons = region.iter().map(|(_, cells)| self.polygon(cells, &mut is_top_traced));
            (region[0].0, polygons.collect())
        }))
    }

    /// Every ring runs along the top of some cell, and the shell along that of the first.
    fn polygon(&self, piece: &Range<usize>, is_top_traced: &mut [bool]) -> Polygon {
        let (id, mut rings) = (piece.start as u32 + 1, Vec::new());
        let is_inside = |pos| self.size.index_of(pos).is_some_and(|at| self.ids[at] == id);
        let index = |pos: Pos| pos.row * self.size.cols + pos.col;
        for &cell in &self.cells[piece.clone()] {
            if !is_top_traced[index(cell)] && !is_inside(moved(cell, HEADINGS[NORTH])) {
                rings.push(trace(cell, is_inside, |below| is_top_traced[index(below)] = true));
            }
        }
        rings
    }
}

/// Follows the boundary from the top of a cell, with the inside on the right. It turns left
/// wherever it can, so it keeps to one piece of the outside.
fn trace(
    start: Pos,
    is_inside: impl Fn(Pos) -> bool,
    mut passed_over: impl FnMut(Pos),
) -> Vec<Pos> {
    let (mut corner, mut heading, mut ring) = (start, EAST, Vec::new());
    loop {
        if heading == EAST {
            passed_over(corner);
        }
        corner = moved(corner, HEADINGS[heading]);
        let [left, right] = [3, 1].map(|turn| (heading + turn) % 4);
        let is_open = |&heading: &usize| is_inside(moved(corner, AHEAD_RIGHT[heading]));
        let next = [left, heading].into_iter().find(is_open).unwrap_or(right);
        ring.extend((next != heading).then_some(corner));
        heading = next;
        if (corner, heading) == (start, EAST) {
            return ring;
        }
    }
}
