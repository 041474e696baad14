//! Everything that is worked out from the document.

mod comparison;
mod solver;
mod stepper;
mod timeline;
mod trail;
mod watch;

pub(crate) use comparison::{Comparison, Cost, TIME_LIMIT};
pub(crate) use solver::{Outcome, Solved, Solver};
pub(crate) use stepper::{Mark, Phase};
pub(crate) use timeline::{Scrub, Timeline, is_unlocked};
pub(crate) use trail::Trail;
pub(crate) use watch::{Run, Watch, WatchCommand};
