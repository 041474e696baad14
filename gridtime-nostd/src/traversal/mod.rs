//! What every search is made of: reading the terrain, the flood, the best-first search, and pausing.
//!
//! A search is a state machine whose `run` works until it has its result or its budget is spent, and
//! can then be called again.

mod best_first;
mod budget;
mod ends;
mod flood;
mod frontier;
mod guard;
mod reader;
mod threshold;
mod wipe;

pub(crate) use best_first::{BestFirst, OpenList};
pub use budget::Step;
pub(crate) use budget::{Budget, Halt, Unlimited};
pub(crate) use ends::{Ends, GOALS, Pair, STARTS, Seeds, end_key};
pub(crate) use flood::Flood;
pub(crate) use frontier::Frontier;
pub(crate) use guard::{Watcher, WorkspaceGuard};
pub(crate) use reader::{KeyOf, Observer, Reader, Silent, TerrainReader};
pub(crate) use threshold::{Threshold, Verdict};
pub(crate) use wipe::Wipe;
