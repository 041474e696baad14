//! gridtime with no allocator. To use your own map: `gridtime convert FILE -o src/map.rs`.

#![no_std]
#![no_main]

mod big_map;
mod drive;
mod map;

use defmt::{error, info};
use defmt_semihosting as _; // On real hardware, defmt-rtt.
use gridtime_nostd::{Error, Query, Terrain, solve, walk};
use static_cell::ConstStaticCell;

use big_map::BIG_MAP;
use map::{MAP, MapWorkspace, QUERY};

/// All zero, so it takes RAM and no flash.
static WORKSPACE: ConstStaticCell<MapWorkspace> = ConstStaticCell::new(MapWorkspace::new());

board::main!(run);

fn run() -> i32 {
    match plan(WORKSPACE.take()).and_then(|()| drive::run()).and_then(|()| cross_the_big_map()) {
        Ok(()) => 0,
        Err(cause) => {
            error!("{}", cause);
            1
        }
    }
}

fn plan(workspace: &mut MapWorkspace) -> Result<(), Error> {
    info!(
        "A map of {} in flash, and a workspace of {} bytes",
        MAP.size(),
        size_of::<MapWorkspace>()
    );
    let Some(route) = solve(&MAP, &QUERY, workspace)? else {
        info!("Walls separate the start from the goal");
        return Ok(());
    };
    info!("Time {}, set by {}", route.time(), route.bottleneck());
    info!("A route of {} steps", route.steps());
    for waypoint in route.any_angle_waypoints(&MAP) {
        info!("Waypoint {},{}", waypoint.row, waypoint.col);
    }
    Ok(())
}

/// The marks of this map alone would not fit a micro:bit's RAM, so it is walked with no workspace.
fn cross_the_big_map() -> Result<(), Error> {
    if let Some(way) = walk(&BIG_MAP, &Query::new())? {
        let time = way.time();
        let (cells, last) = way.fold((0, None), |(cells, _), pos| (cells + 1, Some(pos)));
        info!(
            "A map of {} opens at time {}: walked {} cells to {}",
            BIG_MAP.size(),
            time,
            cells,
            last
        );
    }
    Ok(())
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    error!("panic");
    board::exit(101)
}
