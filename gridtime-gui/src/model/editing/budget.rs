//! How much work an edit may do before it has to leave the window's thread.

use std::fmt::{self, Display};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// The edit stopped short, and can be asked for again with no limit.
#[derive(Debug)]
pub(crate) struct OverBudget;

impl Display for OverBudget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the edit is too long for one frame")
    }
}

impl std::error::Error for OverBudget {}

/// Counted in cells. The default has no limit.
#[derive(Clone, Default)]
pub(crate) struct EditBudget {
    left: Option<usize>,
    /// Shared between clones, so that another thread can show progress.
    done: Arc<AtomicUsize>,
}

impl EditBudget {
    pub(crate) fn at_most(cells: usize) -> Self {
        Self { left: Some(cells), ..Self::default() }
    }

    /// Comes before the work.
    pub(crate) fn claim(&mut self, cells: usize) -> Result<(), OverBudget> {
        if let Some(left) = &mut self.left {
            *left = left.checked_sub(cells).ok_or(OverBudget)?;
        }
        Ok(())
    }

    pub(super) fn record(&self, cells: usize) {
        self.done.fetch_add(cells, Relaxed);
    }

    pub(crate) fn done(&self) -> usize {
        self.done.load(Relaxed)
    }
}
