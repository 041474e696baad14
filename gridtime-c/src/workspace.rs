//! The caller's workspace: the state of a search, then its queue, then its marks.

use core::ffi::c_void;
use core::ptr::NonNull;
use core::slice;

use gridtime_nostd::{marks_for, QueueEntry, Route, Search, Size, SliceWorkspace, Step, Terrain};

use crate::map::{Cells, Key};
use crate::status::*;
use crate::Query;

/// A search's own share of a workspace, in units of `size_t`.
pub const GRIDTIME_STATE_WORDS: usize = 96;
/// The most bytes that an entry of the queue takes.
pub const GRIDTIME_ENTRY_BYTES: usize = 16;

const STATE_BYTES: usize = GRIDTIME_STATE_WORDS * size_of::<usize>();

const _: () = {
    assert!(size_of::<State>() <= STATE_BYTES && align_of::<State>() <= align_of::<u64>());
    assert!(size_of::<QueueEntry<Key>>() <= GRIDTIME_ENTRY_BYTES);
};

#[repr(C)]
pub(crate) struct State {
    /// Made from this state's address while it holds a search. `memory` points into the same
    /// workspace, so a copy elsewhere must not be used.
    seal: usize,
    pub(crate) query: Query,
    pub(crate) search: Search<Key>,
    pub(crate) memory: SliceWorkspace<'static, Key>,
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
        let (search, Size { rows, cols }) = (Search::new(query.checked()?), cells.size());
        let marks = marks_for(rows, cols);
        let spare = bytes.checked_sub(STATE_BYTES + marks).ok_or(GRIDTIME_WORKSPACE_TOO_SMALL)?;
        let entries = spare / size_of::<QueueEntry<Key>>();
        // SAFETY: the three parts are apart, aligned and within the workspace, and any bits make a
        // mark or an entry.
        unsafe {
            let queue = state.byte_add(STATE_BYTES).cast::<QueueEntry<Key>>();
            let marks = slice::from_raw_parts_mut(queue.add(entries).cast().as_ptr(), marks);
            let queue = slice::from_raw_parts_mut(queue.as_ptr(), entries);
            let memory = SliceWorkspace::new(marks, queue).map_err(code_of)?;
            state.write(Self { seal: seal_of(state), query, search, memory });
        }
        Ok(())
    }

    /// Works on, and gives the route with the query that it answers.
    ///
    /// # Safety
    /// `workspace` is null, has been given to `end`, or begins with a zero word.
    #[inline(never)]
    pub(crate) unsafe fn step<'w>(
        workspace: *mut c_void,
        cells: &Cells,
        budget: usize,
    ) -> Result<(Route<'w, Key>, &'w Query), Status> {
        let mut state = checked(workspace.cast::<Self>())?;
        // SAFETY: the caller vouches that the first word can be read.
        if unsafe { state.cast::<usize>().read() } != seal_of(state) {
            return Err(GRIDTIME_NOT_BEGUN);
        }
        // SAFETY: only `begin` writes a seal there.
        let Self { seal, query, search, memory } = unsafe { state.as_mut() };
        let step = search.step_by_contour(cells, memory, budget);
        // The search has taken the cell that could not be read for a wall.
        cells.check_reads().inspect_err(|_| *seal = 0)?;
        match step.map_err(code_of)? {
            Step::Pending => Err(GRIDTIME_PENDING),
            Step::NoRoute => Err(GRIDTIME_NO_ROUTE),
            Step::Solved(route) => Ok((route, query)),
        }
    }
}
