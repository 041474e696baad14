//! What the measuring binaries share: the grids, the calls under test and the instruments.

#![no_std]

pub mod fingerprint;
pub mod instruments;
pub mod textbook;

use core::hint::black_box;
use core::sync::atomic::{AtomicU32, Ordering};

use gridtime_nostd::{Error, Grid, Query, Route, Search, Step};

pub use fingerprint::SmallWorkspace;

include!(concat!(env!("OUT_DIR"), "/grids.rs"));

pub const IS_SPOILED: bool = cfg!(feature = "planted-faults");

/// `least_time`, with a query that is not known until run time.
#[inline(never)]
pub fn time_alone(grid: &Grid<u16, 64, 64>, query: &Query) -> Option<u16> {
    spoil(grid);
    gridtime_nostd::least_time(grid, query).ok()?
}

/// `Grid::solve`.
#[inline(never)]
pub fn time_and_route<'w>(
    grid: &Grid<u16, 64, 64>,
    workspace: &'w mut SmallWorkspace,
) -> Result<Option<Route<'w, u16>>, Error> {
    spoil(grid);
    grid.solve(workspace)
}

/// `solve` with the default engine.
#[inline(never)]
pub fn by_auto<'w>(
    grid: &Grid<u16, 64, 64>,
    workspace: &'w mut SmallWorkspace,
) -> Result<Option<Route<'w, u16>>, Error> {
    spoil(grid);
    gridtime_nostd::solve(grid, &const { Query::new() }, workspace)
}

/// `Search::step`. It holds every engine and neighborhood, since its query is in RAM.
#[inline(never)]
pub fn step<'w>(
    search: &mut Search<u16>,
    grid: &Grid<u16, 64, 64>,
    workspace: &'w mut SmallWorkspace,
) -> Result<Step<Route<'w, u16>>, Error> {
    spoil(grid);
    search.step(grid, workspace, 64)
}

/// With planted faults: spends static RAM, stack, flash and instructions.
#[inline(always)]
pub fn spoil(grid: &Grid<u16, 64, 64>) {
    static RAM: [AtomicU32; 128] = [const { AtomicU32::new(0) }; 128];
    static FLASH: [u8; 6144] = [1; 6144];
    if IS_SPOILED {
        black_box(&RAM)[0].store(black_box(&FLASH)[0].into(), Ordering::Relaxed);
        black_box(textbook::least_time(grid));
    }
}

/// Defines the panic handler of a binary that may panic.
#[macro_export]
macro_rules! exit_on_panic {
    () => {
        #[panic_handler]
        fn panic(_: &core::panic::PanicInfo) -> ! {
            board::exit(101)
        }
    };
}
