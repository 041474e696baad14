//! `size_of_nothing`, a `Search` stepped to its end, and reading its route.

#![no_std]
#![no_main]

use core::hint::black_box;

use gridtime_nostd::{Query, Search, Step};
use measure::{GRIDS, SmallWorkspace};

board::main!(run);
measure::exit_on_panic!();

fn run() -> i32 {
    let (mut search, mut workspace) = (Search::new(Query::new()), SmallWorkspace::new());
    loop {
        match measure::step(black_box(&mut search), black_box(&GRIDS[0]), &mut workspace) {
            Ok(Step::Pending) => {}
            Ok(Step::Solved(route)) => {
                black_box((route.time(), route.bottleneck(), route.cells().last()));
                return 0;
            }
            _ => return 1,
        }
    }
}
