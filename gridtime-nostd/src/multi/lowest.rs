//! The route that keeps to the valley floor.
//!
//! A flood always opens the lowest cell of its frontier, and a cell's parent is the one that first
//! touched it. Had there been a lower way between two cells of the route, the flood would have gone
//! along it before it opened the top of the stretch between them.

use core::task::Poll;

use super::cell_set::Seeds;
use super::frontier::Frontier;
use super::parents::{self, STAY, TwoMarksEach};
use super::route::{Cursor, Signs};
use super::topology::Topology;
use super::{CellSet, GOALS, MultiQuery, MultiRoute, STARTS};
use crate::directions::Directions;
use crate::engine::{Budget, Halt, Lease, Reader, TerrainReader, Wipe};
use crate::event::ignore;
use crate::geometry::Offset;
use crate::memory::{Marks, Queue, Scratch};
use crate::time::Key;
use crate::{Error, Event, Memory, Neighbors, Pos, Terrain, Time};

/// The least time, and the route of which no stretch could be replaced by one with a lower top. On
/// an energy surface it passes the minima and the saddles, where a shortest route cuts across slopes.
///
/// It takes four bits a cell, so the workspace needs `marks_for(rows, 2 * cols)`. To bound the work
/// of one call, use [`LowestSearch`].
///
/// ```
/// use gridtime_nostd::{Grid, MultiQuery, Pos, Workspace, lowest_route, marks_for};
///
/// let grid = Grid::new([[6u8, 5, 1], [1, 1, 1]]);
/// let query = MultiQuery::new(Pos::new(0, 0), Pos::new(0, 2));
/// let mut workspace = Workspace::<u8, { marks_for(2, 2 * 3) }, 6>::new();
/// let route = lowest_route(&grid, query, &mut workspace)?.expect("there are no walls");
/// assert!(route.cells().map(|pos| pos.row).eq([0, 1, 1, 1, 0]));
/// # Ok::<(), gridtime_nostd::Error>(())
/// ```
///
/// # Errors
/// Those of [`solve`](crate::solve), and [`Error::QueueFull`], which a `QUEUE` of one entry a cell
/// never gives.
pub fn lowest_route<'w, T: Terrain + ?Sized>(
    terrain: &T,
    query: MultiQuery<impl CellSet, impl CellSet>,
    workspace: &'w mut impl Memory<T::Time>,
) -> Result<Option<MultiRoute<'w, T::Time>>, Error> {
    let mut search = LowestSearch::new(query);
    while search.step(terrain, workspace, usize::MAX)?.is_pending() {}
    search.step(terrain, workspace, 0).map(super::ready)
}

/// [`lowest_route`], a bounded amount of work at a time.
#[derive(Clone, Debug)]
pub struct LowestSearch<T: Time, S, G> {
    query: MultiQuery<S, G>,
    lease: Lease,
    /// `None` until the ends have been checked.
    flood: Option<Flood<T::SortKey>>,
}

impl<T: Time, S: CellSet, G: CellSet> LowestSearch<T, S, G> {
    /// A search that has not begun.
    pub const fn new(query: MultiQuery<S, G>) -> Self {
        Self { query, lease: Lease::New, flood: None }
    }

    /// As [`MultiSearch::step`](crate::MultiSearch::step).
    ///
    /// # Errors
    /// Those of [`lowest_route`], and [`Error::WorkspaceChanged`].
    pub fn step<'w>(
        &mut self,
        terrain: &(impl Terrain<Time = T> + ?Sized),
        workspace: &'w mut impl Memory<T>,
        budget: usize,
    ) -> Result<Poll<Option<MultiRoute<'w, T>>>, Error> {
        self.step_with(terrain, workspace, budget, ignore)
    }

    /// As [`step`](Self::step), and tells `observer` of each [`Event`].
    pub fn step_with<'w>(
        &mut self,
        terrain: &(impl Terrain<Time = T> + ?Sized),
        workspace: &'w mut impl Memory<T>,
        budget: usize,
        observer: impl FnMut(Event<T>),
    ) -> Result<Poll<Option<MultiRoute<'w, T>>>, Error> {
        let Self { query, lease, flood } = self;
        if flood.is_none() {
            query.check(terrain)?;
        }
        let (flood, wide) = (flood.get_or_insert_with(Flood::new), &TwoMarksEach(terrain));
        lease.step(
            wide,
            query.identity(2),
            workspace,
            budget,
            observer,
            |mut scratch, budget, witness| {
                let reader = &mut TerrainReader::new(terrain, &query.rules(), witness);
                match flood.run(query, reader, &mut scratch, budget) {
                    Ok(Task::Finished(found)) => {
                        Ok(Poll::Ready(found.map(|(start, steps)| MultiRoute {
                            time: reader.time_of(flood.time),
                            first: Cursor::new(start, steps, query.topology(terrain.size())),
                            signs: Signs::Steps(scratch.marks.into_shared()),
                        })))
                    }
                    Ok(_) => Err(Error::QueueFull { capacity: scratch.queue.capacity() }),
                    Err(_) => Ok(Poll::Pending),
                }
            },
        )
    }
}

#[derive(Clone, Debug)]
struct Flood<K> {
    wipe: Wipe,
    seeds: Seeds,
    frontier: Frontier,
    time: K,
    next: Task,
}

#[derive(Clone, Copy, Debug)]
enum Task {
    Seed,
    Open,
    /// Going back from the goal, each cell is given the step `onward` in place of its parent.
    Reverse {
        pos: Pos,
        onward: Offset,
        steps: usize,
    },
    /// With the start and the number of steps.
    Finished(Option<(Pos, usize)>),
    QueueFull,
}

impl<K: Key> Flood<K> {
    fn new() -> Self {
        let (wipe, seeds, frontier) = (Wipe::new(), Seeds::new(), Frontier::new());
        Self { wipe, seeds, frontier, time: K::MIN, next: Task::Seed }
    }

    /// Runs until the task is one of the last two.
    fn run(
        &mut self,
        query: &MultiQuery<impl CellSet, impl CellSet>,
        reader: &mut impl Reader<Key = K>,
        scratch: &mut Scratch<'_, impl Queue<Key = K>>,
        budget: &mut impl Budget,
    ) -> Result<Task, Halt> {
        let topology = query.topology(reader.size());
        self.wipe.finishes(scratch, budget)?;
        loop {
            self.next = match self.next {
                Task::Seed => match self.seeds.next(query.cells(STARTS), topology.size, budget)? {
                    Some(pos) if self.touch(reader, scratch, pos, STAY) => Task::Seed,
                    Some(_) => Task::QueueFull,
                    None => Task::Open,
                },
                Task::Open => {
                    budget.spend()?;
                    self.open_lowest(query, &topology, reader, scratch)
                }
                Task::Reverse { pos, onward, steps } => {
                    budget.spend()?;
                    reverse(&topology, reader, &mut scratch.marks, pos, onward, steps)
                }
                Task::Finished(_) | Task::QueueFull => return Ok(self.next),
            };
        }
    }

    #[inline(always)]
    fn open_lowest(
        &mut self,
        query: &MultiQuery<impl CellSet, impl CellSet>,
        topology: &Topology,
        reader: &mut impl Reader<Key = K>,
        scratch: &mut Scratch<'_, impl Queue<Key = K>>,
    ) -> Task {
        let Some((time, cell)) = self.frontier.pop(scratch.queue) else {
            return Task::Finished(None);
        };
        let pos = scratch.unpack(cell);
        if time > self.time {
            self.time = time;
            reader.report(Event::Raised { time });
        }
        reader.report(Event::Reached { pos });
        if query.contains(GOALS, pos) {
            return Task::Reverse { pos, onward: STAY, steps: 0 };
        }
        let mut steps = topology.joining_steps().ending_with(!Directions::SIDES);
        let had_room = steps
            .all(|step| self.touch(reader, scratch, topology.moved(pos, step), step.reversed()));
        if had_room { Task::Open } else { Task::QueueFull }
    }

    /// Adds `pos` to the frontier if it is new, and returns `false` if there is no room.
    #[inline(always)]
    fn touch(
        &mut self,
        reader: &mut impl Reader<Key = K>,
        scratch: &mut Scratch<'_, impl Queue<Key = K>>,
        pos: Pos,
        to_parent: Offset,
    ) -> bool {
        if parents::get(&scratch.marks.shared(), pos).is_some() {
            return true;
        }
        let Some(key) = reader.key(pos) else { return true };
        parents::set(&mut scratch.marks, pos, to_parent);
        let cell = scratch.pack(pos);
        let had_room = self.frontier.push(scratch.queue, key, cell).is_some();
        reader.report_push(pos, had_room, self.frontier.len());
        had_room
    }
}

/// `EightStrict` floods by side steps, and here cuts each corner where that raises no stretch.
fn reverse(
    topology: &Topology,
    reader: &mut impl Reader,
    marks: &mut Marks<&mut [u8]>,
    pos: Pos,
    onward: Offset,
    steps: usize,
) -> Task {
    let back = parents::get(&marks.shared(), pos).unwrap_or(STAY);
    parents::set(marks, pos, onward);
    if back == STAY {
        return Task::Finished(Some((pos, steps)));
    }
    let (before, after) = (topology.moved(pos, back), topology.moved(pos, onward));
    let across =
        Offset::new(onward.rows.wrapping_sub(back.rows), onward.cols.wrapping_sub(back.cols));
    if topology.neighbors == Neighbors::EightStrict && !onward.is_diagonal() && across.is_diagonal()
    {
        let top = reader.key(before).max(reader.key(pos)).max(reader.key(after));
        let inner = reader.key(topology.moved(before, onward));
        if inner.is_some() && inner <= top {
            return Task::Reverse { pos: before, onward: across, steps };
        }
    }
    Task::Reverse { pos: before, onward: back.reversed(), steps: steps.wrapping_add(1) }
}
