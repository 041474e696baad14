//! Sharing the work with the host's threads, telling of progress, and giving up.

use alloc::collections::TryReserveError;
use alloc::vec::Vec;
use core::fmt;
use core::ops::{ControlFlow, Range};

/// Enough that the threads seldom wait for the last job of a batch.
const JOBS_A_THREAD: usize = 8;

/// What a [`MergeTree`](crate::MergeTree) needs of its host. The defaults work on one thread and
/// never cancel. No result depends on the number of threads.
pub trait Workers {
    /// How many jobs can run at once.
    fn threads(&self) -> usize {
        1
    }

    /// Does every job, in any order and on any thread.
    fn for_each<Job: Send>(&self, jobs: &mut [Job], work: impl Fn(&mut Job) + Sync) {
        jobs.iter_mut().for_each(work);
    }

    /// Hears how much is done, from 0 to 1, on the calling thread. `Break` cancels the work.
    fn progress(&mut self, _done: f32) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    /// About how many cells a job should have: few enough to stay in a core's cache.
    fn cells_a_job(&self) -> usize {
        1 << 16
    }
}

/// The [`Workers`] of a host with no threads.
#[derive(Clone, Copy, Debug, Default)]
pub struct OneThread;

impl Workers for OneThread {}

/// Why a [`MergeTree`](crate::MergeTree) could not be built or asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum TreeError {
    /// The shape has no cells, or more than 2^30.
    BadShape,
    /// The allocator refused.
    OutOfMemory,
    /// [`Workers::progress`] asked to stop.
    Cancelled,
}

impl fmt::Display for TreeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::BadShape => "a merge tree needs a grid of 1 to 2^30 cells",
            Self::OutOfMemory => "there is not enough memory for the merge tree",
            Self::Cancelled => "cancelled",
        })
    }
}

impl core::error::Error for TreeError {}

impl From<TryReserveError> for TreeError {
    fn from(_: TryReserveError) -> Self {
        Self::OutOfMemory
    }
}

pub(super) type Result<T, E = TreeError> = core::result::Result<T, E>;

/// Reports `done` of `total`, for a stage that takes this part of the whole.
pub(super) fn report(
    workers: &mut impl Workers,
    stage: &Range<f32>,
    done: usize,
    total: usize,
) -> Result<()> {
    let done = stage.start + (stage.end - stage.start) * done as f32 / total as f32;
    workers.progress(done).continue_value().ok_or(TreeError::Cancelled)
}

/// Does the jobs a batch at a time, and hands their results to `take` in order.
pub(super) fn share<Job: Send, Done: Send>(
    workers: &mut impl Workers,
    stage: Range<f32>,
    mut jobs: impl ExactSizeIterator<Item = Job>,
    work: impl Fn(&mut Job) -> Result<Done> + Sync,
    mut take: impl FnMut(Done) -> Result<()>,
) -> Result<()> {
    let (total, mut batch) = (jobs.len(), Vec::new());
    let at_once = workers.threads().saturating_mul(JOBS_A_THREAD).clamp(1, total.max(1));
    batch.try_reserve_exact(at_once)?;
    while jobs.len() > 0 {
        report(workers, &stage, total - jobs.len(), total)?;
        batch.extend(jobs.by_ref().take(at_once).map(|job| (job, Err(TreeError::Cancelled))));
        workers.for_each(&mut batch, |(job, done)| *done = work(job));
        batch.drain(..).try_for_each(|(_, done)| take(done?))?;
    }
    Ok(())
}
