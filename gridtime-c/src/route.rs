//! Reading a route, and checking one that was kept.

use core::ffi::c_void;

use gridtime_nostd::{has_line_of_sight, waypoints, Neighbors, Objective, Terrain};

use crate::map::Cells;
use crate::status::*;
use crate::workspace::State;
use crate::{Answer, Map, Pos};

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
        let (route, _) = State::step(workspace, &Cells::of(map)?, 0)?;
        copy(route.cells(), cells, capacity, count)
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
        let (route, _) = State::step(workspace, &Cells::of(map)?, 0)?;
        copy(waypoints(route.cells()), cells, capacity, count)
    })
}

/// As `gridtime_route`, but only the ends of straight legs at any angle. At every point of a leg, the
/// cell centers round that point are unlocked at the route's time.
///
/// # Safety
/// As for `gridtime_step`.
#[no_mangle]
pub unsafe extern "C" fn gridtime_any_angle_waypoints(
    map: *const Map,
    workspace: *mut c_void,
    cells: *mut Pos,
    capacity: usize,
    count: *mut usize,
) -> Status {
    // SAFETY: the caller vouches for the pointers.
    status_of(|| unsafe {
        let map = Cells::of(map)?;
        let (route, _) = State::step(workspace, &map, 0)?;
        let copied = copy(route.any_angle_waypoints(&map), cells, capacity, count);
        map.check_reads().and(copied)
    })
}

/// Whether a route that you have kept is still open on a changed map, at the time and by the rules of its
/// `answer`. `cells` are its cells or its waypoints of either kind, from any of them on. It needs no
/// workspace.
///
/// Sets `reached` to how many of them can be driven to, and gives `GRIDTIME_BLOCKED` unless that is all.
///
/// # Safety
/// `answer` was written by a search on a map of the same cell type.
#[no_mangle]
pub unsafe extern "C" fn gridtime_check_route(
    map: *const Map,
    answer: *const Answer,
    cells: *const Pos,
    count: usize,
    reached: *mut usize,
) -> Status {
    status_of(|| {
        let (cells, reached) = (checked(cells.cast_mut())?, checked(reached)?);
        // SAFETY: the caller vouches for the pointers, for `count` cells and for the answer.
        let (map, Answer { time, query, .. }, cells) = unsafe {
            (Cells::of(map)?, read(answer)?, core::slice::from_raw_parts(cells.as_ptr(), count))
        };
        // SAFETY: as above.
        let (query, time) = (query.checked()?, unsafe { map.key_of(&time) });
        let is_open = |pos| match (map.unlock_time(pos).zip(time), query.objective()) {
            (None, _) => false,
            (Some((cell, time)), Objective::Minimax) => cell <= time,
            (Some((cell, time)), Objective::Maximin) => cell >= time,
        };
        let is_leg_open = |(&from, &to): &(&Pos, &Pos)| {
            let (from, to): (gridtime_nostd::Pos, _) = (from.into(), to.into());
            let is_diagonal =
                |pos: gridtime_nostd::Pos| pos.row.abs_diff(from.row) == pos.col.abs_diff(from.col);
            let cuts_corners = query.neighbors() == Neighbors::Eight && is_diagonal(to);
            has_line_of_sight(from, to, |pos| cuts_corners && !is_diagonal(pos) || is_open(pos))
        };
        // The first leg leads from the first cell to itself.
        let open =
            cells.first().into_iter().chain(cells).zip(cells).take_while(is_leg_open).count();
        map.check_reads()?;
        // SAFETY: as above.
        unsafe { reached.write(open) };
        (open == count).then_some(()).ok_or(GRIDTIME_BLOCKED)
    })
}

unsafe fn copy(
    from: impl Iterator<Item = gridtime_nostd::Pos>,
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
