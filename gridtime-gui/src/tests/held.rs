//! Background work that waits until a test lets it run.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use crate::model::job::{Task, Workers};

#[derive(Clone, Default)]
pub(crate) struct Held {
    is_holding: Rc<Cell<bool>>,
    tasks: Rc<RefCell<Vec<Task>>>,
}

impl Held {
    /// Unless told to hold them, these run each task at once, so that no test depends on timing.
    pub(crate) fn workers(&self) -> Workers {
        let held = self.clone();
        Workers(Rc::new(move |task| {
            if held.is_holding() {
                held.tasks.borrow_mut().push(task);
            } else {
                task();
            }
            None
        }))
    }

    pub(crate) fn hold(&self, is_holding: bool) {
        self.is_holding.set(is_holding);
    }

    pub(crate) fn is_holding(&self) -> bool {
        self.is_holding.get()
    }

    pub(crate) fn count(&self) -> usize {
        self.tasks.borrow().len()
    }

    /// Dropping the task makes its job fail.
    pub(crate) fn take(&self, index: usize) -> Option<Task> {
        (index < self.count()).then(|| self.tasks.borrow_mut().remove(index))
    }

    /// Says whether there was such a task.
    pub(crate) fn run(&self, index: usize) -> bool {
        self.take(index).map(|task| task()).is_some()
    }
}
