//! Each cell's exact distance to the nearest point of a wall or of the border, in linear time.
//!
//! The distance to the nearest wall in the cell's own column comes first. Along a row, each line
//! between two columns then offers a parabola of squared distances, and the answer is their lower
//! envelope, as in Felzenszwalb and Huttenlocher's distance transform.

use std::iter;

use gridtime_nostd::{Size, Wrap};

use crate::error::Result;
use crate::{Raster, memory};

/// A clearance that is this much short of a radius is that radius, rounded another way.
const ROUNDING: f64 = 1e-9;

/// No cell gets more than `enough`. On a torus without any wall, every cell is infinitely clear.
/// `cell_size` gives the width and the height by which a row's cells measure their distances.
pub(super) fn clearance(
    raster: &Raster,
    cell_size: impl Fn(usize) -> Result<[f64; 2]>,
    wrap: Wrap,
    enough: f64,
) -> Result<Raster> {
    let size = raster.size();
    let (mut cells, mut envelope) = (memory::zeroed(size.cell_count())?, Envelope::default());
    rows_to_a_wall(raster, wrap, &mut cells);
    for (index, row) in cells.chunks_mut(size.cols).enumerate() {
        let [width, height] = cell_size(index)?;
        // In cell widths, square cells have exact squared distances, and one root to round.
        let squared = |rows: f64| ((rows - 0.5).max(0.0) * (height / width)).powi(2);
        row.iter_mut().for_each(|cell| *cell = squared(*cell));
        envelope.lower(row, wrap.cols());
        for cell in row {
            let room = cell.sqrt() * width;
            *cell = if room * (1.0 + ROUNDING) >= enough { enough } else { room };
        }
    }
    Ok(raster.with_cells(cells))
}

/// How many rows each cell is from the nearest wall in its column, or from beyond the border.
fn rows_to_a_wall(raster: &Raster, wrap: Wrap, cells: &mut [f64]) {
    let Size { rows, cols } = raster.size();
    cells.fill(f64::INFINITY);
    if !wrap.rows() {
        cells[..cols].fill(1.0);
        cells[(rows - 1) * cols..].fill(1.0);
    }
    raster.walls().indices().for_each(|index| cells[index] = 0.0);

    // Going round twice carries a distance over the seam to every row.
    let laps = if wrap.rows() { 2 * rows } else { rows };
    let down = (1..laps).map(|row| (row - 1, row));
    for (from, to) in down.clone().chain(down.rev().map(|(above, row)| (row, above))) {
        let (from, to) = (from % rows * cols, to % rows * cols);
        for col in 0..cols {
            cells[to + col] = cells[to + col].min(cells[from + col] + 1.0);
        }
    }
}

/// The parabolas that are lowest somewhere, from left to right.
#[derive(Default)]
struct Envelope(Vec<Parabola>);

struct Parabola {
    col: f64,
    floor: f64,
    lowest_from: f64,
}

impl Envelope {
    /// Lowers each squared distance within a column to the least that any column offers.
    fn lower(&mut self, row: &mut [f64], wraps: bool) {
        let cols = row.len() as f64;
        let (copies, beyond): (&[f64], _) =
            if wraps { (&[-cols, 0.0, cols], f64::INFINITY) } else { (&[0.0], 0.0) };
        self.0.clear();
        let lines = copies.iter().flat_map(|_| row.iter().copied()).chain(iter::once(beyond));
        let (mut line, mut left) = (copies[0] - 0.5, beyond);
        for right in lines {
            if left.min(right).is_finite() {
                self.add(line, left.min(right));
            }
            (line, left) = (line + 1.0, right);
        }

        let mut parabolas = self.0.iter().peekable();
        let Some(mut lowest) = parabolas.next() else { return };
        for (col, cell) in row.iter_mut().enumerate() {
            while let Some(next) = parabolas.next_if(|next| next.lowest_from < col as f64) {
                lowest = next;
            }
            *cell = cell.min((col as f64 - lowest.col).powi(2) + lowest.floor);
        }
    }

    fn add(&mut self, col: f64, floor: f64) {
        let mut lowest_from = f64::NEG_INFINITY;
        while let Some(last) = self.0.last() {
            lowest_from = (floor - last.floor) / (2.0 * (col - last.col)) + (col + last.col) / 2.0;
            if lowest_from > last.lowest_from {
                break;
            }
            self.0.pop();
        }
        self.0.push(Parabola { col, floor, lowest_from });
    }
}
