//! `gridtime-nostd` for C. The comments on public items are those of `include/gridtime.h`.

#![no_std]

// A build that unwinds, as a host's does by default, needs the standard library for that.
#[cfg(panic = "unwind")]
extern crate std;

mod map;
mod pointers;
mod question;
mod status;
mod workspace;

use core::ffi::c_void;

use gridtime_nostd::{least_time, waypoints, Route, Step};

use map::Cells;
pub use map::*;
use pointers::{checked, read};
pub use question::*;
use status::status_of;
pub use status::*;
use workspace::State;
pub use workspace::{GRIDTIME_ENTRY_BYTES, GRIDTIME_STATE_WORDS};

/// The least time alone. It needs no workspace.
///
/// # Safety
/// Here and below, a pointer is null or leads to as much memory as is claimed, and nothing else uses
/// that memory during the call. Null and misaligned pointers give error codes.
#[no_mangle]
pub unsafe extern "C" fn gridtime_least_time(
    map: *const Map,
    query: *const Query,
    time: *mut Value,
) -> Status {
    status_of(|| {
        // SAFETY: the caller vouches for the pointers.
        let (cells, query) = unsafe { (Cells::of(map)?, read(query)?.checked()?) };
        let time = checked(time)?;
        let key = least_time(&cells, &query).map_err(code_of)?.ok_or(GRIDTIME_NO_ROUTE)?;
        // SAFETY: as above.
        unsafe { time.write(cells.value_of(key)) };
        Ok(())
    })
}

/// The least time, the bottleneck and a shortest route, which stays in the workspace for
/// `gridtime_route`. It is `gridtime_begin`, and steps until there is an answer.
///
/// # Safety
/// As for `gridtime_begin`.
#[no_mangle]
pub unsafe extern "C" fn gridtime_solve(
    map: *const Map,
    query: *const Query,
    workspace: *mut c_void,
    workspace_bytes: usize,
    answer: *mut Answer,
) -> Status {
    // SAFETY: the caller vouches for the pointers.
    unsafe {
        let mut status = gridtime_begin(map, query, workspace, workspace_bytes);
        while status == GRIDTIME_PENDING {
            status = gridtime_step(map, workspace, usize::MAX, answer);
        }
        status
    }
}

/// Sets up a search in the workspace, in constant time, and gives `GRIDTIME_PENDING`. Whatever the
/// map's marks leave of the workspace becomes the queue.
///
/// # Safety
/// The workspace is aligned as a `uint64_t` is. Leave it where it is, and unchanged, for as long as the
/// search or its route is wanted.
#[no_mangle]
pub unsafe extern "C" fn gridtime_begin(
    map: *const Map,
    query: *const Query,
    workspace: *mut c_void,
    workspace_bytes: usize,
) -> Status {
    status_of(|| {
        // SAFETY: the caller vouches for the pointers.
        unsafe {
            State::end(workspace, workspace_bytes)?;
            State::begin(workspace, workspace_bytes, &Cells::of(map)?, read(query)?.checked()?)?;
        }
        Err(GRIDTIME_PENDING)
    })
}

/// Does at most `budget` units of work, each about one cell's, and gives `GRIDTIME_PENDING` if there
/// is more to do. Give every step the same map, and begin again when that changes.
///
/// # Safety
/// The workspace has been given to `gridtime_begin`, or is all zero.
#[no_mangle]
pub unsafe extern "C" fn gridtime_step(
    map: *const Map,
    workspace: *mut c_void,
    budget: usize,
    answer: *mut Answer,
) -> Status {
    status_of(|| {
        let answer = checked(answer)?;
        // SAFETY: the caller vouches for the pointers.
        unsafe {
            let cells = Cells::of(map)?;
            let route = step(&cells, workspace, budget)?;
            let (time, bottleneck) = (cells.value_of(route.time()), route.bottleneck().into());
            answer.write(Answer { time, bottleneck, steps: route.steps() });
        }
        Ok(())
    })
}

/// Copies a finished search's route, from the start to the goal, into `cells`, and sets `count`. If
/// that is over `capacity`, the first cells are copied and the status is `GRIDTIME_BUFFER_TOO_SMALL`.
///
/// # Safety
/// As for `gridtime_step`.
#[no_mangle]
pub unsafe extern "C" fn gridtime_route(
    map: *const Map,
    workspace: *mut c_void,
    cells: *mut Pos,
    capacity: usize,
    count: *mut usize,
) -> Status {
    // SAFETY: the caller vouches for the pointers.
    status_of(|| unsafe {
        copy(&mut step(&Cells::of(map)?, workspace, 0)?.cells(), cells, capacity, count)
    })
}

/// As `gridtime_route`, but only the start, the cells at which the route turns, and the goal.
///
/// # Safety
/// As for `gridtime_step`.
#[no_mangle]
pub unsafe extern "C" fn gridtime_waypoints(
    map: *const Map,
    workspace: *mut c_void,
    cells: *mut Pos,
    capacity: usize,
    count: *mut usize,
) -> Status {
    // SAFETY: the caller vouches for the pointers.
    status_of(|| unsafe {
        let all: Positions = &mut step(&Cells::of(map)?, workspace, 0)?.cells();
        let mut turns = waypoints(all);
        copy(&mut turns, cells, capacity, count)
    })
}

/// Through `dyn`, the code that reads a route is in flash once.
type Positions<'a> = &'a mut dyn Iterator<Item = gridtime_nostd::Pos>;

#[inline(never)]
unsafe fn step<'w>(
    cells: &Cells,
    workspace: *mut c_void,
    budget: usize,
) -> Result<Route<'w, u64>, Status> {
    // SAFETY: the caller vouches for the workspace.
    let State { search, memory, .. } = unsafe { State::resume(workspace)? };
    match search.step_by_contour(cells, memory, budget).map_err(code_of)? {
        Step::Pending => Err(GRIDTIME_PENDING),
        Step::NoRoute => Err(GRIDTIME_NO_ROUTE),
        Step::Solved(route) => Ok(route),
    }
}

unsafe fn copy(
    from: Positions,
    cells: *mut Pos,
    capacity: usize,
    count: *mut usize,
) -> Result<(), Status> {
    let (cells, count, mut total) = (checked(cells)?, checked(count)?, 0);
    for pos in from {
        if total < capacity {
            // SAFETY: the caller vouches for `capacity` cells.
            unsafe { cells.add(total).write(pos.into()) };
        }
        total += 1;
    }
    // SAFETY: the caller vouches for the pointer.
    unsafe { count.write(total) };
    (total <= capacity).then_some(()).ok_or(GRIDTIME_BUFFER_TOO_SMALL)
}

/// A static library must have one, though nothing reaches it.
#[cfg(panic = "abort")]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    #[cfg(feature = "prove-no-panic")]
    {
        extern "C" {
            fn a_panic_is_reachable();
        }
        // SAFETY: there is no such function, so a program that could get here does not link.
        unsafe { a_panic_is_reachable() };
    }
    loop {
        core::hint::spin_loop();
    }
}
