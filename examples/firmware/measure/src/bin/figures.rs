//! Prints what can be measured at run time, one `name value` a line.

#![no_std]
#![no_main]

use core::hint::black_box;

use defmt::println;
use defmt_semihosting as _;
use gridtime_nostd::{Query, workspace_bytes};
use measure::instruments::{instructions, stack};
use measure::{
    GRIDS, HOST_ANSWERS, IS_SPOILED, SmallWorkspace, by_auto, fingerprint, textbook, time_alone,
    time_and_route,
};

board::main!(run);
measure::exit_on_panic!();

const _: () = {
    assert!(workspace_bytes::<u16>(1024, 64) == size_of::<SmallWorkspace>());
    assert!(workspace_bytes::<f64>(7, 3) == size_of::<gridtime_nostd::Workspace<f64, 7, 3>>());
};

fn run() -> i32 {
    without_a_workspace();
    with_a_workspace();
    #[cfg(target_abi = "eabihf")]
    {
        use gridtime_nostd::marks_for;
        println!("longest_step_64 {}", longest_step::<64, { marks_for(64, 64) }>(&GRIDS));
        println!(
            "longest_step_256 {}",
            longest_step::<256, { marks_for(256, 256) }>(&measure::LARGE_GRIDS)
        );
    }
    0
}

#[inline(never)]
fn without_a_workspace() {
    let query = black_box(&const { Query::new() });
    let (mut ours, mut theirs, mut deepest) = (0, 0, 0);
    for grid in black_box(&GRIDS) {
        let (mut time, mut expected) = (None, None);
        ours += instructions(|| time = time_alone(grid, query));
        theirs += instructions(|| expected = textbook::least_time(grid));
        assert!(time.is_some() && time == expected);
        deepest = deepest.max(stack(|| _ = black_box(time_alone(grid, query))));
    }
    println!("least_time_instructions {}", ours / GRIDS.len() as u32);
    println!("textbook_instructions {}", theirs / GRIDS.len() as u32);
    println!("least_time_stack {}", deepest);
}

#[inline(never)]
fn with_a_workspace() {
    let workspace = &mut const { SmallWorkspace::new() };
    let (mut total, mut deepest, mut wrong) = (0, 0, 0);
    let (mut auto_total, mut auto_deepest) = (0, 0);
    for (grid, host_answer) in black_box(&GRIDS).iter().zip(HOST_ANSWERS) {
        total += instructions(|| _ = black_box(time_and_route(grid, workspace)));
        deepest = deepest.max(stack(|| _ = black_box(time_and_route(grid, workspace))));
        auto_total += instructions(|| _ = black_box(by_auto(grid, workspace)));
        auto_deepest = auto_deepest.max(stack(|| _ = black_box(by_auto(grid, workspace))));
        let solved = if IS_SPOILED { &GRIDS[0] } else { grid };
        wrong += u32::from(fingerprint::of(solved, workspace) != host_answer);
    }
    println!("solve_instructions {}", total / GRIDS.len() as u32);
    println!("solve_stack {}", deepest);
    println!("auto_instructions {}", auto_total / GRIDS.len() as u32);
    println!("auto_stack {}", auto_deepest);
    println!("wrong_answers {}", wrong);
}

/// The most instructions in one `advance` of 64 units, by any engine but the two that flood.
#[cfg(target_abi = "eabihf")]
#[inline(never)]
fn longest_step<const SIDE: usize, const MARKS: usize>(
    grids: &[gridtime_nostd::Grid<u16, SIDE, SIDE>],
) -> u32 {
    use gridtime_nostd::{Engine, Search, Workspace};

    let mut workspace = Workspace::<u16, MARKS, 64>::new();
    let budget = if IS_SPOILED { SIDE } else { 64 };
    let mut longest = 0;
    for grid in grids {
        for engine in [Engine::Auto, Engine::Heap, Engine::Contour] {
            let mut search = black_box(Search::new(Query::new().with_engine(engine)));
            let mut is_pending = true;
            while is_pending {
                let step = || is_pending = !search.advance(grid, &mut workspace, budget).unwrap();
                longest = longest.max(instructions(step));
            }
        }
    }
    longest
}
