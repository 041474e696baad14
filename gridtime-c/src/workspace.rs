//! The caller's workspace: the state of a search, then its queue, then its marks.

use core::ffi::c_void;
use core::ptr::NonNull;
use core::slice;

use gridtime_nostd::{marks_for, Query, QueueEntry, Search, Size, SliceWorkspace, Terrain};

use crate::map::Cells;
use crate::pointers::checked;
use crate::status::code_of;
use crate::{Status, GRIDTIME_NOT_BEGUN, GRIDTIME_WORKSPACE_TOO_SMALL};

/// A search's own share of a workspace, in units of `size_t`.
pub const GRIDTIME_STATE_WORDS: usize = 80;
/// The bytes of an entry of the queue.
pub const GRIDTIME_ENTRY_BYTES: usize = 16;

const STATE_BYTES: usize = GRIDTIME_STATE_WORDS * size_of::<usize>();

const _: () = {
    assert!(size_of::<State>() <= STATE_BYTES && align_of::<State>() <= align_of::<u64>());
    assert!(size_of::<QueueEntry<u64>>() == GRIDTIME_ENTRY_BYTES);
};

#[repr(C)]
pub(crate) struct State {
    /// Made from this state's address while it holds a search. `memory` points into the same
    /// workspace, so a copy elsewhere must not be used.
    seal: usize,
    pub(crate) search: Search<u64>,
    pub(crate) memory: SliceWorkspace<'static, u64>,
}

fn seal_of(state: NonNull<State>) -> usize {
    !state.addr().get()
}

impl State {
    /// Forgets any search, so that its route cannot be taken for that of one which failed to begin.
    ///
    /// # Safety
    /// `workspace` is null or leads to `bytes` bytes.
    pub(crate) unsafe fn end(workspace: *mut c_void, bytes: usize) -> Result<(), Status> {
        let state = checked(workspace.cast::<Self>())?;
        if bytes < size_of::<usize>() {
            return Err(GRIDTIME_WORKSPACE_TOO_SMALL);
        }
        // SAFETY: the seal comes first, and there is room for it.
        unsafe { state.cast::<usize>().write(0) };
        Ok(())
    }

    /// # Safety
    /// As for `end`.
    pub(crate) unsafe fn begin(
        workspace: *mut c_void,
        bytes: usize,
        cells: &Cells,
        query: Query,
    ) -> Result<(), Status> {
        let state = checked(workspace.cast::<Self>())?;
        let Size { rows, cols } = cells.size();
        let marks = marks_for(rows, cols);
        let spare = bytes.checked_sub(STATE_BYTES + marks).ok_or(GRIDTIME_WORKSPACE_TOO_SMALL)?;
        let entries = spare / GRIDTIME_ENTRY_BYTES;
        // SAFETY: the three parts are apart, aligned and within the workspace, and any bits make a
        // mark or an entry.
        unsafe {
            let queue = state.byte_add(STATE_BYTES).cast::<QueueEntry<u64>>();
            let marks = slice::from_raw_parts_mut(queue.add(entries).cast().as_ptr(), marks);
            let queue = slice::from_raw_parts_mut(queue.as_ptr(), entries);
            let memory = SliceWorkspace::new(marks, queue).map_err(code_of)?;
            state.write(Self { seal: seal_of(state), search: Search::new(query), memory });
        }
        Ok(())
    }

    /// # Safety
    /// `workspace` is null, has been given to `end`, or begins with a zero word.
    pub(crate) unsafe fn resume<'w>(workspace: *mut c_void) -> Result<&'w mut Self, Status> {
        let mut state = checked(workspace.cast::<Self>())?;
        // SAFETY: the first word can be read, and only `begin` writes a seal there.
        unsafe {
            let is_sealed = state.cast::<usize>().read() == seal_of(state);
            if is_sealed {
                Ok(state.as_mut())
            } else {
                Err(GRIDTIME_NOT_BEGUN)
            }
        }
    }
}
