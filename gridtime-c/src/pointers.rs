//! What can be checked of a pointer from C.

use core::ptr::NonNull;

use crate::{Status, GRIDTIME_MISALIGNED, GRIDTIME_NULL_POINTER};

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
