//! Each cell's exact distance to the nearest wall, in linear time.
//!
//! The distance to the nearest wall in the cell's own column comes first. Along a row, each column
//! then offers a parabola of squared distances, and the answer is their lower envelope.

use gridtime_nostd::{Size, Wrap};

use crate::Raster;

/// Without any wall, every cell is infinitely clear.
pub(super) fn clearance(raster: &Raster, [width, height]: [f64; 2], wrap: Wrap) -> Raster {
    let size @ Size { rows, cols } = raster.size();
    let is_wall = |index| raster.walls().contains(index);
    let mut cells: Vec<f64> = (0..size.cell_count())
        .map(|index| if is_wall(index) { 0.0 } else { f64::INFINITY })
        .collect();

    // Going round twice carries a distance over the seam to every row.
    let laps = if wrap.rows() { 2 * rows } else { rows };
    let down = (1..laps).map(|row| (row - 1, row));
    for (from, to) in down.clone().chain(down.rev().map(|(above, row)| (row, above))) {
        let (from, to) = (from % rows * cols, to % rows * cols);
        for col in 0..cols {
            cells[to + col] = cells[to + col].min(cells[from + col] + 1.0);
        }
    }

    // In cell widths, square cells have whole squared distances, and one root to round.
    let mut envelope = Envelope::default();
    for row in cells.chunks_mut(cols) {
        let copies: &[f64] = if wrap.cols() { &[-1.0, 0.0, 1.0] } else { &[0.0] };
        envelope.0.clear();
        for copy in copies {
            for (col, rows_away) in row.iter().enumerate().filter(|(_, away)| away.is_finite()) {
                envelope
                    .add(col as f64 + copy * cols as f64, (rows_away * (height / width)).powi(2));
            }
        }
        let mut parabolas = envelope.0.iter().peekable();
        let Some(mut lowest) = parabolas.next() else { continue };
        for (col, cell) in row.iter_mut().enumerate() {
            while let Some(next) = parabolas.next_if(|next| next.lowest_from < col as f64) {
                lowest = next;
            }
            *cell = ((col as f64 - lowest.col).powi(2) + lowest.floor).sqrt() * width;
        }
    }
    Raster::from_parts(size, cells, raster.walls().clone())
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
