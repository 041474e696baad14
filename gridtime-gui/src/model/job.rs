//! Work on another thread, with progress and cancellation.

use std::any::Any;
use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use gridtime::Document;

use super::Result;

/// Up to this many cells, results are worth a moment's wait: they then show in the same frame as
/// the edit, and nothing flickers.
pub(super) const INSTANT_CELLS: usize = 128 * 128;
const MOMENT: Duration = Duration::from_millis(10);

pub(crate) type Task = Box<dyn FnOnce() + Send>;

/// Runs tasks. Tests put their own in its place, to choose when each task runs and whether it fails.
#[derive(Clone)]
pub(crate) struct Workers(pub(crate) Rc<dyn Fn(Task) -> Option<JoinHandle<()>>>);

impl Workers {
    /// A thread a task. `wake` is called when one ends, so that nothing has to poll.
    pub(crate) fn threads(wake: impl Fn() + Clone + Send + 'static) -> Self {
        Self(Rc::new(move |task| {
            let wake = wake.clone();
            Some(thread::spawn(move || {
                task();
                wake();
            }))
        }))
    }
}

#[derive(Default)]
pub(crate) struct Progress {
    fraction_bits: AtomicU32,
    is_cancelled: AtomicBool,
}

impl Progress {
    /// Publishes how much is done, and says whether to go on.
    pub(crate) fn report(&self, fraction: f32) -> ControlFlow<()> {
        self.fraction_bits.store(fraction.to_bits(), Relaxed);
        match self.is_cancelled.load(Relaxed) {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    }

    /// [`Self::report`] for loops that leave by `?`.
    pub(crate) fn check(&self, fraction: f32) -> Result<()> {
        self.report(fraction).continue_value().ok_or_else(|| "cancelled".into())
    }
}

/// Dropping a job cancels it, and its result with it.
pub(crate) struct Job<T> {
    progress: Arc<Progress>,
    result: Receiver<Result<T>>,
    thread: Option<JoinHandle<()>>,
}

impl<T: Send + 'static> Job<T> {
    pub(crate) fn spawn(
        workers: &Workers,
        work: impl FnOnce(&Progress) -> Result<T> + Send + 'static,
    ) -> Self {
        let progress = Arc::new(Progress::default());
        let (sender, result) = mpsc::channel();
        let shared = Arc::clone(&progress);
        let thread = (workers.0)(Box::new(move || _ = sender.send(work(&shared))));
        Self { progress, result, thread }
    }

    pub(crate) fn fraction(&self) -> f32 {
        f32::from_bits(self.progress.fraction_bits.load(Relaxed))
    }

    fn is_cancelled(&self) -> bool {
        self.progress.is_cancelled.load(Relaxed)
    }

    /// The result, if it comes within `patience`. It is given once.
    fn wait(&self, patience: Duration) -> Option<Result<T>> {
        match self.result.recv_timeout(patience) {
            Ok(result) => Some(result),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => {
                Some(Err("the work stopped unexpectedly".into()))
            }
        }
    }

    pub(crate) fn poll(&self) -> Option<Result<T>> {
        self.wait(Duration::ZERO)
    }

    /// Says whether the work has ended. Only the first call waits for that.
    fn cancel(&self, patience: Duration) -> bool {
        let was_cancelled = self.progress.is_cancelled.swap(true, Relaxed);
        self.wait(if was_cancelled { Duration::ZERO } else { patience }).is_some()
    }

    /// Cancels, and waits until the thread has let go of what it holds.
    pub(crate) fn stop(mut self) {
        let thread = self.thread.take();
        drop(self);
        if let Some(thread) = thread {
            // A panic there has been printed already, and nobody wants the result.
            _ = thread.join();
        }
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.is_cancelled.store(true, Relaxed);
    }
}

/// The jobs that work things out from the document, each known by the name on its progress bar.
///
/// Whoever lacks a result asks for it in every frame, and a job that nobody asks for is cancelled.
/// Some work cannot stop at once, so a cancelled job keeps its name until it ends, and no second
/// one starts beside it.
pub(crate) struct Jobs {
    pub(crate) workers: Workers,
    running: BTreeMap<&'static str, Job<Box<dyn Any + Send>>>,
    asked_for: Vec<&'static str>,
}

impl Jobs {
    pub(super) fn new(workers: Workers) -> Self {
        Self { workers, running: BTreeMap::new(), asked_for: Vec::new() }
    }

    /// Starts the work unless it is running, and gives its result once.
    pub(super) fn poll<T: Send + 'static>(
        &mut self,
        name: &'static str,
        document: &Arc<Document>,
        work: impl FnOnce(&Document, &Progress) -> Result<T> + Send + 'static,
    ) -> Option<Result<T>> {
        self.asked_for.push(name);
        self.running.retain(|_, job| !job.is_cancelled() || job.poll().is_none());
        self.running.entry(name).or_insert_with(|| {
            let document = Arc::clone(document);
            Job::spawn(&self.workers, move |progress| Ok(Box::new(work(&document, progress)?) as _))
        });
        self.take(name, Duration::ZERO)
    }

    /// As [`Self::poll`], but waits a moment if the grid is small.
    pub(super) fn wait<T: Send + 'static>(
        &mut self,
        name: &'static str,
        document: &Arc<Document>,
        work: impl FnOnce(&Document, &Progress) -> Result<T> + Send + 'static,
    ) -> Option<Result<T>> {
        let is_instant = document.raster.size().cell_count() <= INSTANT_CELLS;
        self.poll(name, document, work).or_else(|| is_instant.then(|| self.take(name, MOMENT))?)
    }

    fn take<T: 'static>(&mut self, name: &str, patience: Duration) -> Option<Result<T>> {
        let result = self.running.get(name).filter(|job| !job.is_cancelled())?.wait(patience)?;
        self.running.remove(name);
        Some(result.map(|value| *value.downcast().expect("a name stands for one kind of work")))
    }

    pub(super) fn cancel(&mut self, name: &str) {
        self.running.retain(|&other, job| other != name || !job.cancel(Duration::ZERO));
    }

    /// Gives each thread a moment to let go of the document, so that a write need not copy it.
    pub(super) fn cancel_all(&mut self) {
        self.running.retain(|_, job| !job.cancel(MOMENT));
    }

    pub(super) fn end_frame(&mut self) {
        self.running
            .retain(|name, job| self.asked_for.contains(name) || !job.cancel(Duration::ZERO));
        self.asked_for.clear();
    }

    pub(super) fn activity(&self) -> Option<(&'static str, f32)> {
        self.running.iter().next().map(|(&name, job)| (name, job.fraction()))
    }
}
