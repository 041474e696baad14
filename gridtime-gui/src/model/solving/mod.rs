//! Everything that is worked out from the document.

mod comparison;
mod minima;
mod route_drawing;
mod run;
mod solver;
mod timeline;
mod watch;

pub(crate) use comparison::{Comparison, Cost, TIME_LIMIT};
pub(crate) use minima::{Column, Listing, MinimaCommand, MinimaTable};
pub(crate) use route_drawing::RouteDrawing;
pub(crate) use run::{Bounds, Mark, Phase, Probe, Run, StepKind};
pub(crate) use solver::{BackgroundSolver, Layer, Outcome, Solved, answer};
pub(crate) use timeline::{Scrub, Timeline, is_unlocked};
pub(crate) use watch::{Watch, WatchCommand};
