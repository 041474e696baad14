//! Work on all cores, for jobs that only the calling thread can make.

use std::convert::Infallible;
use std::sync::{Mutex, PoisonError, mpsc};
use std::thread;

/// Does every job, and stops at a failure. Jobs are made only a little ahead of the work. The
/// calling thread does a job itself whenever the others are busy, so none of them needs to start.
pub(crate) fn share<Job: Send, E: Send>(
    mut jobs: impl ExactSizeIterator<Item = Result<Job, E>>,
    work: impl Fn(Job) -> Result<(), E> + Sync,
) -> Result<(), E> {
    if jobs.len() < 2 {
        return jobs.try_for_each(|job| work(job?));
    }
    let work = &work;
    share_tasks(&mut jobs.map(|job| job.map(|job| Box::new(move || work(job)) as Task<E>)))
}

type Task<'a, E> = Box<dyn FnOnce() -> Result<(), E> + Send + 'a>;

/// Knows nothing of the jobs, so that the threads' code is not compiled for each cell type.
fn share_tasks<'a, E: Send>(
    mut jobs: &mut dyn ExactSizeIterator<Item = Result<Task<'a, E>, E>>,
) -> Result<(), E> {
    let work = |task: Task<E>| task();
    let wanted = thread::available_parallelism().map_or(1, usize::from).min(jobs.len()) - 1;
    let (sender, receiver) = mpsc::sync_channel(2 * wanted);
    let receiver = Mutex::new(receiver);
    let serve = || std::iter::from_fn(|| receiver.lock().ok()?.recv().ok()).try_for_each(work);
    thread::scope(|scope| {
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, serve).ok();
        let others: Vec<_> = (0..wanted).map_while(spawn).collect();
        let own = (&mut jobs).try_for_each(move_or_do(sender, work)).and_then(|()| serve());
        let join = |other: thread::ScopedJoinHandle<_>| {
            other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        };
        others.into_iter().map(join).fold(own, Result::and)
    })
}

/// [`share`], for work that cannot fail.
pub(crate) fn each<Job: Send>(jobs: impl ExactSizeIterator<Item = Job>, work: impl Fn(Job) + Sync) {
    let Ok(()) = share(jobs.map(Ok::<_, Infallible>), |job| {
        work(job);
        Ok(())
    });
}

/// [`share`], where the calling thread takes each result in the order of the jobs, as soon as it can.
pub(crate) fn in_order<Job: Send, Done: Send, E: Send>(
    jobs: impl ExactSizeIterator<Item = Job>,
    work: impl Fn(Job) -> Done + Sync,
    mut take: impl FnMut(Done) -> Result<(), E>,
) -> Result<(), E> {
    let slots: Vec<_> = (0..jobs.len()).map(|_| Mutex::new(None)).collect();
    let mut taken = 0;
    let mut take_ready = || {
        while let Some(done) = slots.get(taken).and_then(|slot| slot.lock().ok()?.take()) {
            taken += 1;
            take(done)?;
        }
        Ok(())
    };
    share(jobs.zip(&slots).map(|job| take_ready().map(|()| job)), |(job, slot)| {
        let done = work(job);
        *slot.lock().unwrap_or_else(PoisonError::into_inner) = Some(done);
        Ok(())
    })?;
    take_ready()
}

/// Owns the sender, so that the queue closes when the last job has been handed out.
fn move_or_do<Job, E>(
    sender: mpsc::SyncSender<Job>,
    work: impl Fn(Job) -> Result<(), E>,
) -> impl FnMut(Result<Job, E>) -> Result<(), E> {
    move |job| match sender.try_send(job?) {
        Ok(()) => Ok(()),
        Err(mpsc::TrySendError::Full(job) | mpsc::TrySendError::Disconnected(job)) => work(job),
    }
}
