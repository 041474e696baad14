//! Finds the barrier between two minima of an energy surface that is computed, never stored.

use gridtime_nostd::{Error, Pos, Query, Size, from_fn, least_time};

/// Sixteen million cells, over -2..=2 on both axes.
const SIZE: Size = Size::new(4001, 4001);

/// A bent double well: minima of 0 at x = -1 and x = 1, with a saddle of 1 between them.
fn energy(pos: Pos) -> f64 {
    let [x, y] = [pos.col, pos.row].map(|index| index as f64 / 1000.0 - 2.0);
    (x * x - 1.0).powi(2) + 3.0 * (y + x * x - 1.0).powi(2)
}

fn main() -> Result<(), Error> {
    let surface = from_fn(SIZE, |pos| Some(energy(pos)));
    let query = Query::new().with_start(Pos::new(2000, 1000)).with_goal(Pos::new(2000, 3000));
    if let Some(barrier) = least_time(&surface, &query)? {
        println!("The barrier between the wells is {barrier:.6}.");
    }
    Ok(())
}
