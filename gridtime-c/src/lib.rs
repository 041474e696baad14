//! `gridtime-nostd` for C. The comments on public items are those of `include/gridtime.h`.

#![no_std]

// A build that unwinds, as a host's does by default, needs the standard library for that.
#[cfg(panic = "unwind")]
extern crate std;

mod free_space;
mod map;
mod question;
mod route;
mod status;
mod workspace;

use core::ffi::c_void;

use gridtime_nostd::least_time;

pub use free_space::*;
pub use map::*;
pub use question::*;
pub use route::*;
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
        let key = least_time(&cells, &query);
        cells.check_reads()?;
        let key = key.map_err(code_of)?.ok_or(GRIDTIME_NO_ROUTE)?;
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
            State::begin(workspace, workspace_bytes, &Cells::of(map)?, read(query)?)?;
        }
        Err(GRIDTIME_PENDING)
    })
}

/// Does at most `budget` units of work, each about one cell's, and gives `GRIDTIME_PENDING` if there
/// is more to do. The step that gives the answer also reads each cell of the route.
/// Give every step the same map, and begin again when that changes.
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
            let (route, &query) = State::step(workspace, &cells, budget)?;
            let (time, bottleneck) = (cells.value_of(route.time()), route.bottleneck().into());
            answer.write(Answer { time, bottleneck, steps: route.steps(), query });
        }
        Ok(())
    })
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
