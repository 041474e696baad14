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

// Each module imports only those above it.
mod describe;
mod geometry;

mod error;
mod time;

mod terrain;

mod query;

mod event;
mod memory;

mod traversal;

mod arrival;
mod least_time;

mod route;

mod solve;
#[cfg(feature = "alloc")]
mod tree;

pub use arrival::{ArrivalSearch, Fill, FillTile, Origin, Region, arrival_times, fill, region};
pub use error::{End, Error};
pub use event::{Event, Totals};
pub use geometry::{Pos, Size};
pub use least_time::{is_reachable, least_time};
#[cfg(feature = "alloc")]
pub use memory::VecWorkspace;
pub use memory::{
    Memory, QueueEntry, SliceWorkspace, Workspace, marks_for, queue_for, workspace_bytes,
};
pub use query::{Engine, LowestQuery, MultiQuery, Query, TimedQuery};
pub use route::{
    Blocked, KeptRoute, PassSearch, Route, RouteCells, Walk, any_angle_waypoints, find_pass,
    has_line_of_sight, kept_bytes_for, walk, waypoints,
};
pub use solve::{RouteQuery, Search, lowest_route, solve, solve_multi, timed_route};
pub use terrain::{
    CellSet, FreeSpace, FromFn, GoodEnough, Grid, GridView, Neighbors, Radius, Reading, Terrain,
    TryTerrain, Widened, WithWall, Wrap, free_space_words_for, from_fn,
};
pub use time::{Objective, Time};
pub use traversal::Step;
#[cfg(feature = "alloc")]
pub use tree::{
    Axis, LakeSize, Lakes, MergeTree, Minimum, OneThread, Shape, Spill, TreeError, TreeRoute,
    Workers,
};
