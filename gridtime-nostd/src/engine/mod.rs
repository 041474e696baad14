//! The searches themselves. Each is a state machine whose `run` works until it has its result or
//! its budget is spent, and can then be called again.

mod bounds;
mod context;
mod contour;
mod ends;
mod flood;
mod flooding;
mod heap;
mod priority_flood;
mod shortest;
mod trace;
mod trail;

pub(crate) use bounds::Verdict;
pub(crate) use context::{Budget, Context, Halt, KeyOf, Reader, Unlimited};
pub(crate) use contour::{Contour, Follower, Probe};
pub(crate) use ends::{Ends, end_key};
pub(crate) use flood::Flood;
pub(crate) use flooding::Flooding;
pub(crate) use heap::{Heap, HeapOutcome};
pub(crate) use priority_flood::PriorityFlood;
pub(crate) use shortest::Shortest;
pub(crate) use trace::{Found, Trace};
pub(crate) use trail::Trail;
