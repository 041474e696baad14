//! The loop of a robot whose map changes: sense, check the kept route, plan again if need be, drive a leg.

use defmt::info;
use embassy_futures::{block_on, yield_now};
use gridtime_nostd::{
    Engine, Error, FreeSpace, KeptRoute, Neighbors, Pos, Query, Radius, Search, Size, Terrain,
    Workspace, free_space_words_for, from_fn, kept_bytes_for, marks_for, region,
};
use static_cell::ConstStaticCell;

const FLOOR: Size = Size::new(64, 96);
/// 0.22 m, on cells of 5 cm.
const ROBOT: Radius = Radius::new(220, 50);
/// Nearer to the walls than its radius.
const PARKED: Pos = Pos::new(61, 2);
const GOAL: Pos = Pos::new(52, 84);
const RULES: Query =
    Query::new().with_neighbors(Neighbors::EightStrict).with_engine(Engine::Contour);

/// Room for a route of 512 steps.
const KEPT_BYTES: usize = kept_bytes_for(512, RULES.neighbors());
const SPACE_WORDS: usize = free_space_words_for(FLOOR.rows, FLOOR.cols);
type FloorWorkspace = Workspace<u8, { marks_for(FLOOR.rows, FLOOR.cols) }, 64>;
type Kept = KeptRoute<u8, [u8; KEPT_BYTES]>;

static SPACE: ConstStaticCell<[u32; SPACE_WORDS]> = ConstStaticCell::new([0; SPACE_WORDS]);
static WORKSPACE: ConstStaticCell<FloorWorkspace> = ConstStaticCell::new(FloorWorkspace::new());

pub fn run() -> Result<(), Error> {
    // On real hardware, an executor runs this among its other tasks.
    block_on(drive(SPACE.take(), WORKSPACE.take()))
}

async fn drive(words: &mut [u32], workspace: &mut FloorWorkspace) -> Result<(), Error> {
    let (mut robot, mut kept) = (PARKED, None::<Kept>);
    for legs in 0.. {
        let floor = sense(legs);
        let mut space = FreeSpace::new(&floor, ROBOT, words)?;
        if space.open_way_out(&floor, robot).is_none() {
            info!("Wedged in at {},{}", robot.row, robot.col);
            break;
        }
        if let Some(blocked) =
            kept.and_then(|route| route.first_blocked(&space, &RULES, route.time()))
        {
            info!("The route is blocked at {},{}", blocked.pos.row, blocked.pos.col);
            kept = None;
        }
        if kept.is_none() {
            kept = plan(&space, robot, workspace).await?;
        }
        let Some(route) = &mut kept else { break };
        let Some(next) = route.any_angle_waypoints(&space).nth(1) else {
            info!("Arrived at {},{}", robot.row, robot.col);
            break;
        };
        info!("Driving to {},{}", next.row, next.col);
        route.drop_steps(route.cells().take_while(|&pos| pos != next).count());
        robot = next;
    }
    Ok(())
}

/// A route to the goal, or if that is taken or cut off, to the nearest cell that is not.
async fn plan(
    space: &FreeSpace<'_>,
    robot: Pos,
    workspace: &mut FloorWorkspace,
) -> Result<Option<Kept>, Error> {
    let query = RULES.with_start(robot);
    if space.is_open(GOAL)
        && let Some(route) = search(space, query.with_goal(GOAL), workspace).await?
    {
        return Ok(Some(route));
    }
    let nearest = region(space, &query, 0, workspace)?.nearest_to(GOAL).unwrap_or(robot);
    info!("The goal is out of reach; the nearest cell is {},{}", nearest.row, nearest.col);
    search(space, query.with_goal(nearest), workspace).await
}

/// `solve`, a bounded slice at a time. A control loop can call `advance` in the same way.
async fn search(
    space: &FreeSpace<'_>,
    ends: Query,
    workspace: &mut FloorWorkspace,
) -> Result<Option<Kept>, Error> {
    // Through a closure the compiler sees that the rules are constant, and links only their engine.
    let mut search = Search::new(|| RULES.with_start(ends.start()).with_goal(ends.goal(FLOOR)));
    while !search.advance(space, workspace, 64)? {
        yield_now().await; // Other tasks read the sensors and drive the motors.
    }
    // A kept route needs the workspace no longer.
    search.finish(space, workspace)?.map(|route| route.keep([0; KEPT_BYTES])).transpose()
}

/// Stands in for the sensors: two rooms with two doors. After the first leg a box is in the near door,
/// and after the fourth someone stands on the goal.
fn sense(legs: usize) -> impl Terrain<Time = u8> {
    from_fn(FLOOR, move |Pos { row, col }| {
        let is_wall = matches!((row, col), (..8 | 24..44 | 58.., 46..48));
        let is_box = legs >= 1 && matches!((row, col), (49..54, 44..49));
        let is_person = legs >= 4 && row.abs_diff(GOAL.row).max(col.abs_diff(GOAL.col)) < 3;
        (!is_wall && !is_box && !is_person).then_some(0)
    })
}
