//! Everything that is worked out from the document.

mod comparison;
mod route_drawing;
mod run;
mod solver;
mod stepper;
mod stops;
mod timeline;
mod watch;

pub(crate) use comparison::{Comparison, Cost, TIME_LIMIT};
pub(crate) use route_drawing::RouteDrawing;
pub(crate) use run::Run;
pub(crate) use solver::{BackgroundSolver, Outcome, Solved};
pub(crate) use stepper::{Mark, Phase};
pub(crate) use stops::is_unlocked;
pub(crate) use timeline::{Scrub, Timeline};
pub(crate) use watch::{Watch, WatchCommand};
