//! What every search is made of: its context, the flood, the best-first search, and pausing.
//!
//! A search is a state machine whose `run` works until it has its result or its budget is spent, and
//! can then be called again.

mod best_first;
mod budget;
mod context;
mod ends;
mod flood;
mod frontier;
mod guard;
mod reader;
mod threshold;

pub(crate) use best_first::{BestFirst, Move, OpenList};
pub use budget::Step;
pub(crate) use budget::{Budget, Halt, Unlimited};
pub(crate) use context::Context;
pub(crate) use ends::{Ends, GOALS, Pair, STARTS, Seeds};
pub(crate) use flood::Flood;
pub(crate) use frontier::Frontier;
pub(crate) use guard::{Watcher, WorkspaceGuard};
pub(crate) use reader::{KeyOf, Observer, Reader, Silent};
pub(crate) use threshold::{Bounds, Threshold, Verdict};
