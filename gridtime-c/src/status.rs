//! The codes that every call returns, and what can be checked of a pointer from C.

use core::ptr::NonNull;

use gridtime_nostd::Error;

/// What a call came to. Errors are below zero, and later versions may add more.
pub type Status = i32;

/// The answer has been written.
pub const GRIDTIME_OK: Status = 0;
/// Walls separate the start from the goal.
pub const GRIDTIME_NO_ROUTE: Status = 1;
/// The search has more to do: call `gridtime_step`.
pub const GRIDTIME_PENDING: Status = 2;
/// A kept route is no longer open.
pub const GRIDTIME_BLOCKED: Status = 3;
/// A pointer is null.
pub const GRIDTIME_NULL_POINTER: Status = -1;
/// A pointer is not aligned for its type, or the workspace not as a `uint64_t` is.
pub const GRIDTIME_MISALIGNED: Status = -2;
/// The cell type, the neighborhood or the objective is none of the constants here, or the library was
/// built without that cell type.
pub const GRIDTIME_UNKNOWN_VALUE: Status = -3;
/// The map has no cells, or more than 2^30.
pub const GRIDTIME_BAD_SIZE: Status = -4;
/// The start or the goal is outside the map.
pub const GRIDTIME_OUTSIDE: Status = -5;
/// The start or the goal is on a wall.
pub const GRIDTIME_ON_WALL: Status = -6;
/// The workspace has fewer bytes than `GRIDTIME_WORKSPACE_BYTES(rows, cols, 1)`.
pub const GRIDTIME_WORKSPACE_TOO_SMALL: Status = -7;
/// The route has more cells than the buffer holds, or the memory for a free space is too small.
pub const GRIDTIME_BUFFER_TOO_SMALL: Status = -8;
/// The map contradicted what it had said earlier in the search.
pub const GRIDTIME_MAP_CHANGED: Status = -9;
/// The workspace holds no search: none was begun there, or it has been moved.
pub const GRIDTIME_NOT_BEGUN: Status = -10;
/// A map's reader failed. A search that met this must be begun again.
pub const GRIDTIME_READ_FAILED: Status = -11;

pub(crate) fn code_of(error: Error) -> Status {
    match error {
        Error::BadSize { .. } => GRIDTIME_BAD_SIZE,
        Error::Outside { .. } => GRIDTIME_OUTSIDE,
        Error::OnWall { .. } => GRIDTIME_ON_WALL,
        Error::WorkspaceTooSmall { .. } | Error::QueueFull { .. } => GRIDTIME_WORKSPACE_TOO_SMALL,
        Error::BufferTooSmall { .. } => GRIDTIME_BUFFER_TOO_SMALL,
        Error::TerrainChanged => GRIDTIME_MAP_CHANGED,
        _ => GRIDTIME_NOT_BEGUN,
    }
}

/// Lets `call` leave by `?` with any status but `GRIDTIME_OK`.
pub(crate) fn status_of(call: impl FnOnce() -> Result<(), Status>) -> Status {
    call().err().unwrap_or(GRIDTIME_OK)
}

pub(crate) fn checked<T>(pointer: *mut T) -> Result<NonNull<T>, Status> {
    let pointer = NonNull::new(pointer).ok_or(GRIDTIME_NULL_POINTER)?;
    pointer.is_aligned().then_some(pointer).ok_or(GRIDTIME_MISALIGNED)
}

/// # Safety
/// If `pointer` is aligned and not null, it leads to a `T`.
pub(crate) unsafe fn read<T: Copy>(pointer: *const T) -> Result<T, Status> {
    // SAFETY: checked, and vouched for by the caller.
    checked(pointer.cast_mut()).map(|pointer| unsafe { pointer.read() })
}
