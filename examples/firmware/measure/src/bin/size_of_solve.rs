//! `size_of_nothing`, a static workspace, and a call of `Grid::solve`.

#![no_std]
#![no_main]

use core::hint::black_box;

use measure::SmallWorkspace;
use static_cell::ConstStaticCell;

static WORKSPACE: ConstStaticCell<SmallWorkspace> = ConstStaticCell::new(SmallWorkspace::new());

board::main!(run);
measure::exit_on_panic!();

fn run() -> i32 {
    if let Some(workspace) = WORKSPACE.try_take() {
        black_box(measure::time_and_route(black_box(&measure::GRIDS[0]), workspace));
    }
    0
}
