//! What a search reports as it works.

use crate::{Engine, Pos};

/// One thing that a search did, as [`Search::step_with`](crate::Search::step_with) reports it.
///
/// The order of events shows today's engines at work, and may change when they improve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Event<T> {
    /// The terrain was asked for a cell.
    #[non_exhaustive]
    Read {
        /// The cell.
        pos: Pos,
    },
    /// A cell joined the queue of a flood, or of the search for a shortest route.
    #[non_exhaustive]
    Queued {
        /// The cell.
        pos: Pos,
        /// How many of the workspace's `QUEUE` entries are in use now.
        waiting: usize,
    },
    /// A cell left that queue and its neighbors are being looked at, or the contour engine stepped
    /// on it.
    #[non_exhaustive]
    Reached {
        /// The cell.
        pos: Pos,
    },
    /// A cell joined the heap.
    #[non_exhaustive]
    Pushed {
        /// The cell.
        pos: Pos,
        /// What the heap orders it by: its unlock time, or on a timed route its arrival.
        time: T,
        /// How many of the workspace's `QUEUE` entries are in use now.
        waiting: usize,
    },
    /// The lowest cell left the heap. Among equals, the heap engine pops the first in the grid.
    #[non_exhaustive]
    Popped {
        /// The cell.
        pos: Pos,
        /// The time that it was pushed with.
        time: T,
    },
    /// The cell just popped is later than all before it. What has been reached stays reached.
    #[non_exhaustive]
    Raised {
        /// The time now.
        time: T,
    },
    /// The scan, bisect or contour engine began to try a time. What earlier probes reached no
    /// longer counts. A probe at the cell type's last value asks for any route at all.
    #[non_exhaustive]
    Probe {
        /// The time being tried.
        time: T,
    },
    /// That probe is over.
    #[non_exhaustive]
    Verdict {
        /// Whether it joined the start to the goal.
        joined: bool,
    },
    /// [`Engine::Auto`] handed the work to the contour engine or to the heap. Each goes on from
    /// where it was, and the contour engine has the first turn.
    #[non_exhaustive]
    Turn {
        /// The one that works now.
        engine: Engine,
    },
    /// The queue had no room. The search goes on, by slower means.
    QueueFull,
    /// The least time is known. Later events belong to the search for a shortest route.
    #[non_exhaustive]
    Routing {
        /// The least time.
        time: T,
    },
    /// What the bisect or contour engine knows of the least time, as it chooses its next probe.
    /// For a maximin query, earlier times are the greater ones.
    #[non_exhaustive]
    Bounded {
        /// No route opens before this.
        earliest: T,
        /// If there is a route, it is open by then. `None` until such a time is known.
        latest: Option<T>,
    },
    /// The contour engine tries one step straight toward its target. [`Reached`](Self::Reached)
    /// follows unless the way is locked.
    #[non_exhaustive]
    Heading {
        /// Where it stands.
        from: Pos,
        /// An end, or a cell that an earlier probe reached from it.
        target: Pos,
    },
    /// One of the contour engine's two followers moved on along the edge of locked ground.
    #[non_exhaustive]
    Followed {
        /// Where that follower is now.
        moved: Pos,
        /// Where the other one is, which went the opposite way.
        waiting: Pos,
    },
}

impl<T> Event<T> {
    /// The same event, with each time in it converted.
    #[inline(always)]
    pub fn map<U>(self, convert: impl Fn(T) -> U) -> Event<U> {
        match self {
            Self::Read { pos } => Event::Read { pos },
            Self::Queued { pos, waiting } => Event::Queued { pos, waiting },
            Self::Reached { pos } => Event::Reached { pos },
            Self::Pushed { pos, time, waiting } => {
                Event::Pushed { pos, time: convert(time), waiting }
            }
            Self::Popped { pos, time } => Event::Popped { pos, time: convert(time) },
            Self::Verdict { joined } => Event::Verdict { joined },
            Self::Turn { engine } => Event::Turn { engine },
            Self::QueueFull => Event::QueueFull,
            Self::Probe { time } => Event::Probe { time: convert(time) },
            Self::Raised { time } => Event::Raised { time: convert(time) },
            Self::Routing { time } => Event::Routing { time: convert(time) },
            Self::Bounded { earliest, latest } => {
                Event::Bounded { earliest: convert(earliest), latest: latest.map(convert) }
            }
            Self::Heading { from, target } => Event::Heading { from, target },
            Self::Followed { moved, waiting } => Event::Followed { moved, waiting },
        }
    }
}

/// Adds up a search's [`Event`]s.
///
/// ```
/// use gridtime_nostd::{Grid, Query, Search, Totals, Workspace};
///
/// let grid = Grid::new([[0u8, 2], [1, 3]]);
/// let mut workspace = Workspace::<u8, 1, 4>::new();
/// let mut totals = Totals::new();
/// Search::new(Query::new()).step_with(&grid, &mut workspace, 100, |event| totals.record(&event))?;
/// assert!(totals.cells_read() >= 3 && totals.queue_peak() <= 4);
/// # Ok::<(), gridtime_nostd::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Totals {
    cells_read: u64,
    cells_visited: u64,
    probes: u64,
    queue_peak: usize,
    is_routing: bool,
}

impl Totals {
    /// All zero.
    pub const fn new() -> Self {
        Self { cells_read: 0, cells_visited: 0, probes: 0, queue_peak: 0, is_routing: false }
    }

    /// Counts `event`.
    #[inline]
    pub fn record<T>(&mut self, event: &Event<T>) {
        match *event {
            Event::Read { .. } => self.cells_read = self.cells_read.wrapping_add(1),
            Event::Probe { .. } => self.probes = self.probes.wrapping_add(1),
            Event::Reached { .. } | Event::Popped { .. } if !self.is_routing => {
                self.cells_visited = self.cells_visited.wrapping_add(1);
            }
            Event::Queued { waiting, .. } | Event::Pushed { waiting, .. } => {
                self.queue_peak = self.queue_peak.max(waiting);
            }
            Event::Routing { .. } => self.is_routing = true,
            _ => {}
        }
    }

    /// How often the terrain was asked for a cell, repeats included.
    pub const fn cells_read(&self) -> u64 {
        self.cells_read
    }

    /// The cells reached or popped to find the time, repeats included. The search for a shortest
    /// route, which is the same for every engine, does not count.
    pub const fn cells_visited(&self) -> u64 {
        self.cells_visited
    }

    /// How many times were tried. For the scan and bisect engines, each is a flood.
    pub const fn probes(&self) -> u64 {
        self.probes
    }

    /// The most queue entries in use at once. If the queue never filled, a workspace with this
    /// `QUEUE` runs the same search at full speed.
    pub const fn queue_peak(&self) -> usize {
        self.queue_peak
    }
}

/// The observer of a stepped search that nobody watches. One function, so that all such searches share code.
pub(crate) fn ignore<T>(_: Event<T>) {}
