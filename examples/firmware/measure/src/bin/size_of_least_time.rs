//! `size_of_nothing`, and a call of `least_time`.

#![no_std]
#![no_main]

use core::hint::black_box;

board::main!(run);
measure::exit_on_panic!();

fn run() -> i32 {
    let query = gridtime_nostd::Query::new();
    black_box(measure::time_alone(black_box(&measure::GRIDS[0]), black_box(&query)));
    0
}
