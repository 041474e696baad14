//! 144 KiB of rolling hills, worked out by the compiler and stored in flash.

use gridtime_nostd::Grid;

const SIDE: usize = 384;

#[allow(long_running_const_eval)]
pub static BIG_MAP: Grid<u8, SIDE, SIDE> = Grid::new(hills());

const fn hills() -> [[u8; SIDE]; SIDE] {
    let mut cells = [[0; SIDE]; SIDE];
    let mut index = 0;
    while index < SIDE * SIDE {
        let (row, col) = (index / SIDE, index % SIDE);
        cells[row][col] = ridges(3 * row + col, 170) + ridges(row + 4 * (SIDE - col), 230);
        index += 1;
    }
    cells
}

/// Rises from 0 to half the period, and falls again.
const fn ridges(along: usize, period: usize) -> u8 {
    (period / 2 - (along % period).abs_diff(period / 2)) as u8
}
