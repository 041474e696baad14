//! Work on another thread, with progress and cancellation.

use std::ops::ControlFlow;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::Result;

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
        if self.is_cancelled.load(Relaxed) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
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

    /// The result, if it comes within `patience`. It is given once.
    pub(crate) fn wait(&self, patience: Duration) -> Option<Result<T>> {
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

    /// Cancels, and gives the thread this long to let go of what it holds.
    pub(crate) fn cancel(self, patience: Duration) {
        self.progress.is_cancelled.store(true, Relaxed);
        self.wait(patience);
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
