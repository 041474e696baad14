//! Links only if no panic can be reached, since its panic handler calls a function that does not
//! exist. It calls every public function, for every cell type, on values that the optimizer cannot
//! see. It is never run. Formatting is left out: `core::fmt` has panics of its own.

#![no_std]
#![no_main]

use core::hint::black_box as opaque;

use gridtime_nostd::*;

board::main!(run);

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    unsafe extern "C" {
        safe fn a_panic_is_reachable() -> !;
    }
    a_panic_is_reachable()
}

fn any<T: Default>() -> T {
    opaque(T::default())
}

fn run() -> i32 {
    let query = any::<Query>()
        .with_start(any())
        .with_goal(any())
        .with_neighbors(any())
        .with_objective(any())
        .with_engine(any());
    opaque((
        query.start(),
        query.goal(any()),
        query.neighbors(),
        query.objective(),
        query.engine(),
    ));
    let size = Size::new(any(), any());
    opaque((size.cell_count(), size.contains(any()), size.index_of(Pos::new(any(), any()))));
    size.positions().for_each(|pos| _ = opaque(pos));
    opaque(marks_for(any(), any()));

    let cell_types = [
        terrains::<u8>,
        terrains::<u16>,
        terrains::<u32>,
        terrains::<u64>,
        terrains::<i8>,
        terrains::<i16>,
        terrains::<i32>,
        terrains::<i64>,
        terrains::<f32>,
        terrains::<f64>,
    ];
    opaque::<[fn(); 10]>(cell_types);
    if measure::IS_SPOILED {
        opaque(opaque([1, 2, 3])[any::<usize>()]);
    }
    0
}

fn terrains<T: Time>() {
    let mut grid = opaque(Grid::new([[T::default(); 5]; 3]));
    opaque(grid.cells_mut());
    let mut workspace = opaque(Workspace::<T, 4, 3>::new());
    read(grid.solve(&mut workspace));
    read(grid.solve_with(&any(), &mut workspace));
    opaque(workspace_bytes::<T>(any(), any()));

    searches(&WithWall::new(grid.with_wall(any()), any()), &mut workspace);
    let computed: fn(Pos) -> Option<T> = opaque(|_| None);
    searches(&from_fn(any(), computed).with_wall(any()), &mut workspace);
    if let Ok(view) = GridView::new(opaque(grid.cells().as_flattened()), any()) {
        searches(&view.with_wall(any()), &mut workspace);
    }
}

/// Through `dyn`, the engines can assume nothing about the terrain.
#[inline(never)]
fn searches<T: Time>(terrain: &dyn Terrain<Time = T>, workspace: &mut impl Memory<T>) {
    let terrain = opaque(terrain);
    read(solve(terrain, &any(), workspace));
    _ = opaque(least_time(terrain, &any()));
    _ = opaque(is_reachable(terrain, &any(), any()));
    _ = opaque(arrival_times(terrain, &any(), any(), workspace, |pos, time| {
        _ = opaque((pos, time))
    }));
    if let Ok(Some(way)) = walk(terrain, &any()) {
        opaque(way.time());
        opaque(way).for_each(|pos| _ = opaque(pos));
    }
    if let Ok(reached) = region(terrain, &any(), any(), workspace) {
        opaque(reached.contains(any()));
        reached.cells().for_each(|pos| _ = opaque(pos));
    }

    let mut totals = any::<Totals>();
    _ = opaque(opaque(Search::new(any())).step(terrain, workspace, any()));
    _ = opaque(
        opaque(Search::new(any()))
            .step_with(terrain, workspace, any(), |event| totals.record(&event)),
    );
    opaque((totals.cells_read(), totals.probes(), totals.queue_peak()));
    _ = opaque(opaque(ArrivalSearch::new(any(), any())).step(
        terrain,
        workspace,
        any(),
        |pos, time| _ = opaque((pos, time)),
    ));
}

fn read<T: Time>(answer: Result<Option<Route<'_, T>>, Error>) {
    if let Ok(Some(route)) = opaque(answer) {
        opaque((route.time(), route.bottleneck(), route.steps(), route.cells().len()));
        route.cells().for_each(|pos| _ = opaque(pos));
    }
}
