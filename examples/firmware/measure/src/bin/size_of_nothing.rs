//! A program that holds the grids and solves nothing. The other sizes are counted from its own.

#![no_std]
#![no_main]

use core::hint::black_box;

board::main!(run);
measure::exit_on_panic!();

fn run() -> i32 {
    black_box(&measure::GRIDS[0]);
    0
}
