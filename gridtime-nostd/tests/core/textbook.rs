//! Scan, bisect and heap do on the classic exercise what a class is taught.

use gridtime_nostd::*;

static EXERCISE: Grid<u8, 5, 5> = Grid::new([
    [0, 1, 2, 3, 4],
    [24, 23, 22, 21, 5],
    [12, 13, 14, 15, 16],
    [11, 17, 18, 19, 20],
    [10, 9, 8, 7, 6],
]);

/// What `pick` takes from the events, and their totals.
fn watch<T: Time, R>(
    terrain: &impl Terrain<Time = T>,
    engine: Engine,
    pick: impl Fn(Event<T>) -> Option<R>,
) -> (Vec<R>, Totals) {
    let (mut picked, mut totals) = (Vec::new(), Totals::new());
    let observer = |event| {
        totals.record(&event);
        picked.extend(pick(event));
    };
    let (mut search, mut workspace) =
        (Search::new(Query::new().with_engine(engine)), Workspace::<T, 7>::new());
    let step = search.step_with(terrain, &mut workspace, usize::MAX, observer);
    assert!(matches!(step, Ok(Step::Solved(_))));
    (picked, totals)
}

fn probe<T>(event: Event<T>) -> Option<T> {
    if let Event::Probe { time, .. } = event { Some(time) } else { None }
}

#[test]
fn scan_floods_at_each_whole_time_from_the_starts_own() {
    assert_eq!(watch(&EXERCISE, Engine::Scan, probe).0, Vec::from_iter(0..=16));
    assert_eq!(watch(&Grid::new([[-2_i8, 2]]), Engine::Scan, probe).0, [-2, -1, 0, 1, 2]);
}

#[test]
fn scan_skips_ahead_for_floats_and_after_a_thousand_floods() {
    assert_eq!(watch(&Grid::new([[0.5, 7.25, 3.0]]), Engine::Scan, probe).0, [0.5, 7.25]);
    let (times, _) = watch(&Grid::new([[0, u64::MAX]]), Engine::Scan, probe);
    assert_eq!(times, Vec::from_iter((0..1000).chain([u64::MAX])));
}

#[test]
fn bisect_halves_the_range_from_the_starts_time_to_the_greatest() {
    assert_eq!(watch(&EXERCISE, Engine::Bisect, probe).0, [12, 18, 15, 17, 16]);
    let verdict =
        |event| if let Event::Verdict { joined, .. } = event { Some(joined) } else { None };
    assert_eq!(watch(&EXERCISE, Engine::Bisect, verdict).0, [false, true, false, true, true]);
}

#[test]
fn heap_pops_the_lowest_cell_from_the_start_alone_until_that_is_the_goal() {
    let popped = |event| if let Event::Popped { time, .. } = event { Some(time) } else { None };
    let (times, _) = watch(&EXERCISE, Engine::Heap, popped);
    assert_eq!(times, [0, 1, 2, 3, 4, 5, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6]);
}

#[test]
fn each_method_does_less_work_than_the_one_taught_before_it() {
    let [scan, bisect, heap] = [Engine::Scan, Engine::Bisect, Engine::Heap]
        .map(|engine| watch(&EXERCISE, engine, probe).1);
    assert!(scan.cells_read() > bisect.cells_read() && bisect.cells_read() > heap.cells_read());
    assert!(scan.cells_visited() > bisect.cells_visited(), "{scan:?} {bisect:?}");
    assert_eq!((scan.probes(), bisect.probes(), heap.cells_visited()), (17, 5, 17));
}
