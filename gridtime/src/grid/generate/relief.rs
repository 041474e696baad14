//! Fractal relief: layers of gradient noise, each half as wide and half as high as the last.

use gridtime_nostd::{Pos, Size};

use super::Random;
use crate::error::Result;
use crate::{Raster, memory};

/// 1 in fixed point.
const ONE: i64 = 1 << 16;
const MIDDLE_HEIGHT: i64 = 5000;

pub(super) fn relief(size: Size, mut random: Random) -> Result<Raster> {
    let widest = (size.rows.max(size.cols) / 3).max(4);
    let spacings =
        std::iter::successors(Some(widest), |spacing| Some(spacing / 2).filter(|&half| half >= 2));
    let layers: Vec<_> = spacings.map(|spacing| Layer::new(spacing, &mut random)).collect();
    let mut cells = memory::with_capacity(size.cell_count())?;
    let mut heights = vec![0; size.cols];
    for row in 0..size.rows {
        heights.fill(0);
        for (depth, layer) in layers.iter().enumerate() {
            layer.add_to_row(row, &mut heights, depth);
        }
        let time = |height: &i64| {
            (MIDDLE_HEIGHT + height * MIDDLE_HEIGHT / ONE).clamp(0, 2 * MIDDLE_HEIGHT - 1)
        };
        cells.extend(heights.iter().map(|height| time(height) as u16));
    }
    Raster::from_cells(size, cells)
}

/// A lattice with a random slope at each point.
struct Layer {
    seed: u64,
    /// Shifts the lattice, so that the layers' points do not line up.
    offset: Pos,
    /// For each cell between two points: how far along it is, and that eased.
    weights: Vec<(i64, i64)>,
}

impl Layer {
    fn new(spacing: usize, random: &mut Random) -> Self {
        let weight = |cell: usize| {
            let along = cell as i64 * ONE / spacing as i64;
            (along, along * along / ONE * (3 * ONE - 2 * along) / ONE)
        };
        Self {
            seed: random.next(),
            offset: Pos::new(random.below(spacing), random.below(spacing)),
            weights: (0..spacing).map(weight).collect(),
        }
    }

    /// The rise downward and rightward at a lattice point, each from -1 to 1.
    fn slope(&self, row: usize, col: usize) -> [i64; 2] {
        let bits = Random::new(self.seed ^ ((row as u64) << 32 | col as u64)).next();
        [bits, bits >> 32].map(|bits| (bits % (2 * ONE as u64)) as i64 - ONE)
    }

    fn add_to_row(&self, row: usize, heights: &mut [i64], depth: usize) {
        let spacing = self.weights.len();
        let row = row + self.offset.row;
        let (top, (down, eased_down)) = (row / spacing, self.weights[row % spacing]);
        let blend = |from: i64, to: i64, weight: i64| from + (to - from) * weight / ONE;
        // Along this row, a column of the lattice gives a height and a rightward slope.
        let post = |col: usize| {
            let (above, below) = (self.slope(top, col), self.slope(top + 1, col));
            let height = blend(above[0] * down / ONE, below[0] * (down - ONE) / ONE, eased_down);
            (height, blend(above[1], below[1], eased_down))
        };
        let mut heights = heights.iter_mut().peekable();
        let mut weights = &self.weights[self.offset.col..];
        let (mut col, mut left) = (0, post(0));
        while heights.peek().is_some() {
            let right = post(col + 1);
            for (&(across, eased), height) in weights.iter().zip(&mut heights) {
                let from_left = left.0 + left.1 * across / ONE;
                let from_right = right.0 + right.1 * (across - ONE) / ONE;
                *height += blend(from_left, from_right, eased) >> depth;
            }
            (col, left, weights) = (col + 1, right, &self.weights);
        }
    }
}
