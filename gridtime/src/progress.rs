//! Telling the caller how far long work has come, and stopping it on request.

use std::ops::ControlFlow;

use crate::error::{Error, Result};

/// The caller's progress callback, which hears a fraction from 0 to 1 that never falls.
pub(crate) struct Progress<'a> {
    callback: &'a mut dyn FnMut(f32) -> ControlFlow<()>,
    reached: f32,
    is_cancelled: bool,
}

impl<'a> Progress<'a> {
    pub(crate) fn new(callback: &'a mut dyn FnMut(f32) -> ControlFlow<()>) -> Self {
        Self { callback, reached: 0.0, is_cancelled: false }
    }

    /// Fails from the moment that the callback asks to stop.
    pub(crate) fn report(&mut self, fraction: f32) -> Result<()> {
        self.reached = self.reached.max(fraction.min(1.0));
        self.is_cancelled = self.is_cancelled || (self.callback)(self.reached).is_break();
        self.check()
    }

    pub(crate) fn report_count(&mut self, done: usize, total: usize) -> Result<()> {
        self.report(done as f32 / total as f32)
    }

    pub(crate) fn check(&self) -> Result<()> {
        if self.is_cancelled { Err(Error::cancelled()) } else { Ok(()) }
    }
}

/// The callback of the functions that take none.
pub(crate) fn unwatched(_: f32) -> ControlFlow<()> {
    ControlFlow::Continue(())
}

/// How much a search does between two reports: a few milliseconds.
pub(crate) const SEARCH_BUDGET: usize = 1 << 16;
