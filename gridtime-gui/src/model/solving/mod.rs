//! Everything that is worked out from the document.

mod comparison;
mod layer;
mod marks;
mod minima;
mod route_drawing;
mod run;
mod solver;
mod stage;
mod stops;
mod timeline;
mod watch;
mod workspace;

pub(crate) use comparison::{Comparison, Cost, TIME_LIMIT};
pub(crate) use layer::Layer;
pub(crate) use marks::Mark;
pub(crate) use minima::{Column, Listing, MinimaCommand, MinimaTable};
pub(crate) use route_drawing::RouteDrawing;
pub(crate) use run::{Bounds, Phase, Probe, Run, StepKind};
pub(crate) use solver::{BackgroundSolver, Outcome, Solved, answer};
pub(crate) use stops::is_unlocked;
pub(crate) use timeline::{Scrub, Timeline};
pub(crate) use watch::{Watch, WatchCommand};
