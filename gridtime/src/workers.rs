//! Work on all cores. The jobs are made by the calling thread, which alone may report progress.

use std::process;
use std::sync::LazyLock;

use rayon::{ThreadPool, ThreadPoolBuilder};

/// Started on first use. Rayon's global pool would panic where the system refuses threads, and
/// hang in a forked process, which inherits none. In both cases the caller works alone.
fn pool() -> Option<&'static ThreadPool> {
    static POOL: LazyLock<(u32, Option<ThreadPool>)> =
        LazyLock::new(|| (process::id(), ThreadPoolBuilder::new().build().ok()));
    let (owner, pool) = &*POOL;
    pool.as_ref().filter(|_| *owner == process::id())
}

/// Does every job. A lone one starts no thread.
pub(crate) fn each<Job: Send>(jobs: impl ExactSizeIterator<Item = Job>, work: impl Fn(Job) + Sync) {
    let work = &work;
    match (jobs.len() > 1).then(pool).flatten() {
        Some(pool) => pool.in_place_scope_fifo(|scope| {
            jobs.for_each(|job| scope.spawn_fifo(move |_| work(job)));
        }),
        None => jobs.for_each(work),
    }
}

/// Does the jobs a batch at a time, and hands their results to `take` in order, until it fails.
pub fn in_order<Job: Send, Done: Send, E>(
    mut jobs: impl ExactSizeIterator<Item = Job>,
    work: impl Fn(Job) -> Done + Sync,
    mut take: impl FnMut(Done) -> Result<(), E>,
) -> Result<(), E> {
    const JOBS_A_THREAD: usize = 32;
    let threads = (jobs.len() > 1).then(pool).flatten().map_or(1, ThreadPool::current_num_threads);
    while jobs.len() > 0 {
        let len = jobs.len().min(JOBS_A_THREAD * threads);
        let mut results: Vec<_> = (0..len).map(|_| None).collect();
        each(results.iter_mut().zip(&mut jobs), |(result, job)| *result = Some(work(job)));
        results.into_iter().flatten().try_for_each(&mut take)?;
    }
    Ok(())
}

/// [`in_order`], for jobs that can fail to be made or done, and have no other result.
pub(crate) fn share<Job: Send, E: Send>(
    jobs: impl ExactSizeIterator<Item = Result<Job, E>>,
    work: impl Fn(Job) -> Result<(), E> + Sync,
) -> Result<(), E> {
    in_order(jobs, |job| work(job?), |outcome| outcome)
}
