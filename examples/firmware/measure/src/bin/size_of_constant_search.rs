//! `size_of_nothing`, a `Search` of a constant query in slices, and reading its route.

#![no_std]
#![no_main]

use core::hint::black_box;

use gridtime_nostd::{Engine, Query, Search};
use measure::{GRIDS, SmallWorkspace};

const QUERY: Query = Query::new().with_engine(Engine::Contour);

board::main!(run);
measure::exit_on_panic!();

fn run() -> i32 {
    let (mut search, mut workspace) = (Search::new(|| QUERY), SmallWorkspace::new());
    let grid = black_box(&GRIDS[0]);
    measure::spoil(grid);
    while black_box(&mut search).advance(grid, &mut workspace, 64) == Ok(false) {}
    if let Ok(Some(route)) = search.finish(grid, &mut workspace) {
        black_box((route.time(), route.bottleneck(), route.cells().last()));
    }
    0
}
