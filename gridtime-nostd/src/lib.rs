#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]
// Nothing here may panic, even in a build with overflow checks.
#![deny(
    clippy::arithmetic_side_effects,
    clippy::expect_used,
    clippy::indexing_slicing,
    clippy::panic,
    clippy::unreachable,
    clippy::unwrap_used
)]

#[cfg(feature = "alloc")]
extern crate alloc;

mod arrival;
mod directions;
mod engine;
mod engine_list;
mod error;
mod event;
mod geometry;
mod memory;
mod multi;
mod query;
mod reach;
mod route;
mod search;
mod solve;
mod terrain;
mod time;
#[cfg(feature = "alloc")]
mod tree;
mod walk;

pub use arrival::{ArrivalSearch, Origin, arrival_times};
pub use error::{End, Error};
pub use event::{Event, Totals};
pub use geometry::{Pos, Size};
#[cfg(feature = "alloc")]
pub use memory::VecWorkspace;
pub use memory::{
    Memory, QueueEntry, SliceWorkspace, Workspace, marks_for, queue_for, workspace_bytes,
};
#[cfg(feature = "alloc")]
pub use multi::Race;
pub use multi::{
    BottleneckSearch, CellSet, Fill, FillTile, LowestSearch, MultiQuery, MultiRoute, MultiSearch,
    Wrap, bottleneck, fill, lowest_route, solve_multi,
};
pub use query::{Engine, Neighbors, Objective, Query};
pub use reach::{Region, is_reachable, region};
pub use route::{Blocked, KeptRoute, Route, RouteCells, kept_bytes_for, waypoints};
pub use search::{Search, Step};
pub use solve::{least_time, solve};
pub use terrain::{
    FromFn, GoodEnough, Grid, GridView, Reading, Terrain, TryTerrain, WithWall, from_fn,
};
pub use time::Time;
#[cfg(feature = "alloc")]
pub use tree::{
    Axis, LakeSize, MergeTree, Minimum, OneThread, Shape, Spill, TreeError, TreeRoute, Workers,
};
pub use walk::{Walk, walk};
