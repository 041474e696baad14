//! Every answer about one grid as one number. The host and the chips run this same code.

use gridtime_nostd::{Engine, Grid, Pos, Query, Workspace, least_time, marks_for, walk};

pub type SmallWorkspace = Workspace<u16, { marks_for(64, 64) }, 64>;

/// Hashes (FNV-1a) each engine's time, bottleneck and route, then `least_time` and the walk.
pub fn of(grid: &Grid<u16, 64, 64>, workspace: &mut SmallWorkspace) -> u32 {
    let mut hash = 0x811C_9DC5_u32;
    let mut add = |number: usize| hash = (hash ^ number as u32).wrapping_mul(0x0100_0193);
    let index = |pos: Pos| pos.row * 64 + pos.col;
    for &engine in Engine::ALL {
        let route = grid.solve_with(&Query::new().with_engine(engine), workspace).unwrap().unwrap();
        add(route.time().into());
        add(index(route.bottleneck()));
        route.cells().map(index).for_each(&mut add);
    }
    add(least_time(grid, &Query::new()).unwrap().unwrap().into());
    walk(grid, &Query::new()).unwrap().unwrap().map(index).for_each(add);
    hash
}
