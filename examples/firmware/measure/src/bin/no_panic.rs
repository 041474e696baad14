//! Links only if no panic can be reached, since its panic handler calls a function that does not
//! exist. It calls every public function on values that the optimizer cannot see. It is never run.
//! Formatting is left out: `core::fmt` has panics of its own.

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
    if measure::IS_SPOILED {
        return opaque([1, 2, 3])[any::<usize>()];
    }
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
    opaque((marks_for(any(), any()), queue_for(any(), any()), kept_bytes_for(any(), any())));
    opaque((free_space_words_for(any(), any()), has_line_of_sight(any(), any(), |_| any())));
    let wrap = opaque(Wrap::new(any(), any()));
    opaque((wrap.rows(), wrap.cols(), wrap.fold(any(), any()), any::<Engine>().summary()));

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
    // The ten differ only in their keys, which are all proved above. These have each kind of key.
    opaque::<[fn(); 3]>([lent::<u8>, lent::<i64>, lent::<f32>]);
    0
}

fn terrains<T: Time>() {
    let mut grid = opaque(Grid::new([[T::default(); 5]; 3]));
    opaque(grid.cells_mut());
    grid.copy_run(any(), any(), opaque(&mut [T::default(); 5][..]));
    let mut workspace = opaque(Workspace::<T, 4, 3>::new());
    read(grid.solve(&mut workspace));
    read(grid.solve_with(&any(), &mut workspace));
    opaque(workspace_bytes::<T>(any(), any()));

    searches(&GoodEnough::new(&grid, any(), any()), &mut workspace);
    searches(&WithWall::new(grid.with_wall(any()), any()), &mut workspace);
    let computed: fn(Pos) -> Option<T> = opaque(|_| None);
    searches(&from_fn(any(), computed).with_wall(any()), &mut workspace);
    if let Ok(view) = GridView::new(opaque(grid.cells().as_flattened()), any()) {
        view.copy_run(any(), any(), opaque(&mut [T::default(); 5][..]));
        searches(&view.with_wall(any()), &mut workspace);
    }
}

/// Through `dyn`, the engines can assume nothing about the terrain.
#[inline(never)]
fn searches<T: Time>(terrain: &dyn Terrain<Time = T>, workspace: &mut impl Memory<T>) {
    let terrain = opaque(terrain);
    read(solve(terrain, &any(), workspace));
    if let Ok(mut space) = opaque(FreeSpace::new(terrain, Radius::new(any(), any()), any())) {
        opaque((space.open_way_out(terrain, any()), space.is_open(any())));
        opaque::<&dyn Terrain<Time = u8>>(&space);
    }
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
        opaque((reached.contains(any()), reached.nearest_to(any())));
        reached.cells().for_each(|pos| _ = opaque(pos));
    }

    let mut totals = any::<Totals>();
    _ = opaque(opaque(Search::new(any::<Query>())).step(terrain, workspace, any()));
    _ = opaque(
        opaque(Search::new(any::<Query>()))
            .step_with(terrain, workspace, any(), |event| totals.record(&event)),
    );
    _ = opaque(opaque(Search::new(any::<Query>())).advance(terrain, workspace, any()));
    read(opaque(Search::new(any::<Query>())).finish(terrain, workspace));
    opaque(opaque(Event::<T>::QueueFull).map(|time| time));
    opaque((totals.cells_read(), totals.cells_visited(), totals.probes(), totals.queue_peak()));
    _ = opaque(opaque(ArrivalSearch::new(any(), any())).step(
        terrain,
        workspace,
        any(),
        |pos, time| _ = opaque((pos, time)),
    ));
}

fn unknown_terrain<T: Time>() -> &'static dyn Terrain<Time = T> {
    opaque(const { &from_fn(Size::new(0, 0), |_| None) })
}

struct Card<T>(T);

impl<T: Time> TryTerrain for Card<T> {
    type Time = T;
    type Error = u8;

    fn size(&self) -> Size {
        any()
    }

    fn try_unlock_time(&mut self, _: Pos) -> Result<Option<T>, u8> {
        opaque(Ok(Some(self.0)))
    }
}

/// A workspace over slices, a reader that can fail, and the questions beyond one pair of ends.
fn lent<T: Time>() {
    let Ok(mut workspace) = SliceWorkspace::<T>::new(any(), any()) else { return };
    _ = opaque(opaque(Search::new(any::<Query>())).step_by_contour(
        unknown_terrain(),
        &mut workspace,
        any(),
    ));
    let mut search = opaque(Search::new(any::<Query>));
    read(search.finish(unknown_terrain(), &mut workspace));
    opaque((search.time(), opaque(Step::Solved(0)).map(opaque).is_pending()));
    _ = opaque(Card(any()).reading(|map| searches(map, opaque(&mut workspace))));
    multi(unknown_terrain(), &mut workspace);
    multi(unknown_terrain(), &mut opaque(Workspace::<T, 4, 3>::new()));
    let is_end: fn(Pos) -> bool = opaque(|_| false);
    let sets: [&dyn CellSet; 5] =
        [&any::<Pos>(), &any::<&[Pos]>(), &any::<[Pos; 2]>(), &&any::<[Pos; 2]>(), &is_end];
    opaque(sets);
}

/// A list or a test, as it likes.
#[derive(Clone, Copy)]
struct AnyCells;

impl CellSet for AnyCells {
    fn includes(&self, _: Pos) -> bool {
        any()
    }

    fn listed(&self) -> Option<&[Pos]> {
        any()
    }

    fn steps_from(&self, _: Pos) -> usize {
        any()
    }
}

/// Copies runs of any cells, which `dyn Terrain` cannot.
struct AnyRuns<'a, T>(&'a dyn Terrain<Time = T>);

impl<T: Time> Terrain for AnyRuns<'_, T> {
    type Time = T;

    fn size(&self) -> Size {
        self.0.size()
    }

    fn unlock_time(&self, pos: Pos) -> Option<T> {
        self.0.unlock_time(pos)
    }

    fn copy_run(&self, _: Pos, _: T, times: &mut [T]) {
        opaque(times);
    }
}

#[inline(never)]
fn multi<T: Time>(terrain: &dyn Terrain<Time = T>, workspace: &mut impl Memory<T>) {
    let query = MultiQuery::new(AnyCells, AnyCells).with_neighbors(any()).with_objective(any());
    let query = query.with_wrap(any());
    _ = opaque(query.check(terrain));

    let observer = |event| _ = opaque(event);
    read(solve_multi(terrain, query, workspace));
    read(lowest_route(terrain, query, workspace));
    read(timed_route(terrain, query, any::<T>(), workspace));
    _ = opaque(opaque(Search::new(query)).step_with(terrain, workspace, any(), observer));
    _ = opaque(opaque(Search::new(query.lowest())).step_with(terrain, workspace, any(), observer));
    _ = opaque(opaque(Search::new(query.timed(any()))).step_with(
        terrain,
        workspace,
        any(),
        observer,
    ));

    let route = any::<&[Pos]>().iter().copied();
    query.timed(any()).arrivals(terrain, route.clone()).for_each(|time| _ = opaque(time));
    _ = opaque(find_pass(terrain, query, any(), route.clone(), workspace));
    _ = opaque(opaque(PassSearch::new(query, any())).step(terrain, route, workspace, any()));

    let terrain = &AnyRuns(terrain);
    _ = opaque(fill(terrain, &query, any(), workspace));
    if let Ok(mut fill) = opaque(Fill::new(terrain, &query, any(), workspace)) {
        let tile = &mut FillTile::new();
        opaque(opaque(&mut fill).take(opaque(tile)));
        opaque(&mut *tile).sweep(terrain);
        opaque(&mut fill).put_back(opaque(tile));
        _ = opaque((opaque(&mut fill).finish(terrain, &query, any()), fill.cells_reached()));
        opaque(fill.has_tiles());
    }
}

fn read<T: Time>(answer: Result<Option<Route<'_, T>>, Error>) {
    if let Ok(Some(route)) = opaque(answer) {
        opaque((route.time(), route.bottleneck(), route.steps(), route.cells().len()));
        route.cells().for_each(|pos| _ = opaque(pos));
        waypoints(route.cells()).for_each(|pos| _ = opaque(pos));
        route.any_angle_waypoints(unknown_terrain()).for_each(|pos| _ = opaque(pos));
        if let Ok(mut kept) = opaque(route.keep(any::<&mut [u8]>())) {
            kept.drop_steps(any());
            opaque((kept.time(), kept.steps()));
            kept.cells().for_each(|pos| _ = opaque(pos));
            kept.any_angle_waypoints(unknown_terrain()).for_each(|pos| _ = opaque(pos));
            opaque(kept.first_blocked(unknown_terrain(), &any::<Query>(), any()));
        }
    }
}
