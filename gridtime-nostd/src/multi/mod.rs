//! What goes beyond one engine between two cells of a plane: several ends, wrapping, the lowest
//! route, the real bottleneck, the fill and the race. Nothing outside this folder calls into it, so firmware that asks
//! none of them links none of it.

mod bottleneck;
mod cell_set;
mod fill;
mod frontier;
mod lowest;
mod meeting;
mod parents;
mod query;
#[cfg(feature = "alloc")]
mod race;
mod regions;
mod ripple;
mod route;
mod search;
mod shortcut;
mod topology;

pub use bottleneck::{BottleneckSearch, bottleneck};
pub use cell_set::CellSet;
pub use fill::{Fill, FillTile, fill};
pub use lowest::{LowestSearch, lowest_route};
pub use query::MultiQuery;
#[cfg(feature = "alloc")]
pub use race::Race;
pub use route::MultiRoute;
pub use search::{MultiSearch, solve_multi};
pub use topology::Wrap;

use core::task::Poll;

use crate::memory::{Lane, Mark};

/// A search from both ends keeps each end's cells in a lane, and gives them a mark, of their own.
const STARTS: Lane = Lane::First;
const GOALS: Lane = Lane::Second;

#[inline(always)]
fn mark_of(side: Lane) -> Mark {
    side.of([Mark(1), Mark(2)])
}

/// The answer of a search that is known to have one.
fn ready<R>(step: Poll<Option<R>>) -> Option<R> {
    if let Poll::Ready(route) = step { route } else { None }
}
