//! gridtime with no allocator. To use your own map: `gridtime convert FILE -o src/map.rs`.

#![no_std]
#![no_main]

mod big_map;
mod map;

use defmt::{error, info};
use defmt_semihosting as _; // On real hardware, defmt-rtt.
use embassy_futures::{block_on, yield_now};
use gridtime_nostd::{
    Error, Memory, Query, Route, Search, Terrain, from_fn, kept_bytes_for, solve, walk, waypoints,
};
use static_cell::ConstStaticCell;

use big_map::BIG_MAP;
use map::{MAP, MapWorkspace, QUERY};

/// All zero, so it takes RAM and no flash.
static WORKSPACE: ConstStaticCell<MapWorkspace> = ConstStaticCell::new(MapWorkspace::new());

/// Room for a route of 2048 steps.
const KEPT_BYTES: usize = kept_bytes_for(2048, QUERY.neighbors());

board::main!(run);

fn run() -> i32 {
    match plan(WORKSPACE.take()).and_then(|()| cross_the_big_map()) {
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
        info!("Walls part the start from the goal");
        return Ok(());
    };
    info!("Time {}, set by {}", route.time(), route.bottleneck());
    info!("Route {}", route.cells());

    // A kept route needs the workspace no longer.
    let route = route.keep([0; KEPT_BYTES])?;
    for waypoint in waypoints(route.cells()) {
        info!("Waypoint {},{}", waypoint.row, waypoint.col);
    }

    // A sensor finds a cell of the route taken. The map stays in flash; the change lies over it.
    let obstacle = route.cells().take(route.steps()).skip(1).nth(route.steps() / 2);
    let changed = from_fn(MAP.size(), |pos| MAP.unlock_time(pos).filter(|_| Some(pos) != obstacle));
    if let Some(blocked) = route.first_blocked(&changed, &QUERY, route.time()) {
        // On real hardware, an executor runs this among its other tasks.
        let detour = block_on(plan_in_slices(&changed, workspace))?;
        info!("With {} blocked: {}", blocked.pos, detour);
    }
    Ok(())
}

/// `solve`, a bounded slice at a time. A control loop can call `advance` in the same way.
async fn plan_in_slices<'w, G: Terrain>(
    map: &G,
    workspace: &'w mut impl Memory<G::Time>,
) -> Result<Option<Route<'w, G::Time>>, Error> {
    let mut search = Search::new(|| QUERY); // The closure lets the other engines go unlinked.
    while !search.advance(map, workspace, 64)? {
        yield_now().await; // Other tasks read the sensors and drive the motors.
    }
    search.finish(map, workspace)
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
