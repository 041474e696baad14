//! The outlines of a grid's numbered regions, as polygons that a GIS finds valid.
//!
//! No ring may touch itself, and a polygon's inside must be in one piece. So cells that meet only at
//! a corner belong to separate polygons, and a hole that meets the shell at a corner has its own ring.

use gridtime_nostd::{Pos, Size};

use crate::error::Result;
use crate::memory;

/// The shell, clockwise as the rows go down, and then the holes. A ring lists the corners where it
/// turns, each as the cell whose top left corner it is.
pub(super) struct Polygon {
    pub(super) first_cell: Pos,
    pub(super) rings: Vec<Vec<Pos>>,
}

/// Down and right for east, south, west and north: each a right turn from the last.
const HEADINGS: [[isize; 2]; 4] = [[0, 1], [1, 0], [0, -1], [-1, 0]];
/// From a corner to the cell that lies ahead on the right, for each heading.
const AHEAD_RIGHT: [[isize; 2]; 4] = [[0, 0], [0, -1], [-1, -1], [-1, 0]];
const EAST: usize = 0;
const NORTH: usize = 3;

/// The polygons of each of `count` regions, which are numbered from 1. Two cells are in one polygon
/// only if `may_join` them.
pub(super) fn polygons(
    size: Size,
    numbers: &[u32],
    count: usize,
    may_join: impl Fn(Pos, Pos) -> bool,
) -> Result<Vec<Vec<Polygon>>> {
    let mut regions = memory::collected((0..count).map(|_| Vec::new()))?;
    // Each cell's polygon, named by its first cell's index plus 1.
    let mut pieces: Vec<u32> = memory::zeroed(numbers.len())?;
    let (mut is_top_traced, mut cells) = (memory::zeroed::<bool>(numbers.len())?, Vec::new());
    for (first, first_cell) in size.positions().enumerate() {
        let (number, piece) = (numbers[first], first as u32 + 1);
        if number == 0 || pieces[first] != 0 {
            continue;
        }
        pieces[first] = piece;
        cells.splice(.., [first_cell]);
        for done in 0.. {
            let Some(&cell) = cells.get(done) else { break };
            for next in HEADINGS.map(|heading| moved(cell, heading)) {
                let is_new = |&at: &usize| numbers[at] == number && pieces[at] == 0;
                if let Some(at) =
                    size.index_of(next).filter(is_new).filter(|_| may_join(cell, next))
                {
                    pieces[at] = piece;
                    cells.try_reserve(1)?;
                    cells.push(next);
                }
            }
        }

        // Every ring runs along the top of some cell, and the shell along that of the first.
        let is_inside = |pos| size.index_of(pos).is_some_and(|at| pieces[at] == piece);
        let (index, mut rings) = (|pos: Pos| pos.row * size.cols + pos.col, Vec::new());
        for &cell in cells.iter().filter(|&&cell| !is_inside(moved(cell, HEADINGS[NORTH]))) {
            if !is_top_traced[index(cell)] {
                rings.push(trace(cell, is_inside, |below| is_top_traced[index(below)] = true));
            }
        }
        regions[number as usize - 1].push(Polygon { first_cell, rings });
    }
    Ok(regions)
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

fn moved(pos: Pos, [down, right]: [isize; 2]) -> Pos {
    Pos::new(pos.row.wrapping_add_signed(down), pos.col.wrapping_add_signed(right))
}
