//! `size_of_nothing`, a static workspace, a call of `solve` with the default engine, and reading its route.

#![no_std]
#![no_main]

use core::hint::black_box;

use measure::SmallWorkspace;
use static_cell::ConstStaticCell;

static WORKSPACE: ConstStaticCell<SmallWorkspace> = ConstStaticCell::new(SmallWorkspace::new());

board::main!(run);
measure::exit_on_panic!();

fn run() -> i32 {
    if let Some(workspace) = WORKSPACE.try_take()
        && let Ok(Some(route)) = measure::by_auto(black_box(&measure::GRIDS[0]), workspace)
    {
        black_box((route.time(), route.bottleneck(), route.cells().last()));
    }
    0
}
