//! The arrival time of every cell, worked out in the memory that holds the result.
//!
//! Every cell begins at the last time there is, and is only ever lowered to what some route attains:
//! the later of its own unlock time and a neighbor's level. When no cell can be lowered, all are
//! right, whatever the order was. The order is chosen for the cache: one tile at a time, the one that
//! is offered the lowest level first. On a labyrinth that would take sweep after sweep, so there the
//! tiles are soon given up for a priority flood.

mod flood;
mod labyrinth;
mod rows;
mod tile;

use flood::InPlaceFlood;
use labyrinth::{VisitBudget, looks_like_a_maze};
use rows::SIDE;
pub use tile::FillTile;

use crate::describe::describe;
use crate::memory::{FifoHeap, Mark, Queue, Scratch};
use crate::terrain::Topology;
use crate::time::Keyed;
use crate::traversal::{Reader, STARTS, Seeds, Silent, Unlimited};
use crate::{CellSet, Error, Memory, MultiQuery, Objective, Pos, Step, Terrain, Time};

/// The tile is waiting in the heap.
const PENDING: Mark = Mark(1);
/// Since its last visit, only its rim has changed.
const VISITED: Mark = Mark(2);
/// On a maze of more cells, a try with the tiles costs next to nothing, and now and then it succeeds.
const FEW_CELLS: usize = 1 << 20;

/// Writes the arrival time of every cell from the query's starts into `times`, row by row. From the
/// border of an elevation grid, that fills its depressions. The query's goals play no part.
///
/// It is several times as fast as [`arrival_times`](crate::arrival_times), which needs no such slice.
/// Walls and cells that are never reached get the type's greatest value, or for maximin its least.
/// It keeps a [`FillTile`] on the stack; [`Fill`] lets you keep that elsewhere, and use many threads.
///
/// ```
/// use gridtime_nostd::{Grid, MultiQuery, Pos, Workspace, fill};
///
/// let valley = Grid::new([[2u8, 7, 1, 4, 3]]);
/// let from_both_ends = MultiQuery::new([Pos::new(0, 0), Pos::new(0, 4)], []);
/// let mut times = [0; 5];
/// fill(&valley, &from_both_ends, &mut times, &mut Workspace::<u8, 2, 5>::new())?;
/// assert_eq!(times, [2, 7, 4, 4, 3]);
/// # Ok::<(), gridtime_nostd::Error>(())
/// ```
///
/// # Errors
/// Those of [`arrival_times`](crate::arrival_times), and [`Error::WrongLength`] for `times`.
pub fn fill<G: Terrain>(
    terrain: &G,
    query: &MultiQuery<impl CellSet, impl CellSet>,
    times: &mut [G::Time],
    workspace: &mut impl Memory<G::Time>,
) -> Result<(), Error> {
    let (mut fill, mut tile) = (Fill::new(terrain, query, times, workspace)?, FillTile::new());
    while fill.take(&mut tile) {
        tile.sweep(terrain);
        fill.put_back(&tile);
    }
    while fill.finish(terrain, query, 1 << 14)?.is_pending() {}
    Ok(())
}

/// [`fill`] in parts. [`take`](Self::take) a tile, [`sweep`](FillTile::sweep) it and
/// [`put_back`](Self::put_back), until there is none to take and none is out; then
/// [`finish`](Self::finish). Any number of tiles may be out at once, so threads can share a fill
/// behind a lock and sweep without it.
pub struct Fill<'a, T: Time, M: Memory<T>> {
    levels: Levels<'a, T>,
    scratch: Scratch<'a, M::Queue>,
    /// Among equal levels the tile that has waited longest goes first, so no two keep the rest waiting.
    waiting: FifoHeap,
    tiles_across: usize,
    tiles_visited: usize,
    /// The tile that is out and was taken in its turn, with its key. Those that other threads take
    /// at later keys cost no time that could be better used, so they do not count.
    leader: Option<(usize, T::SortKey)>,
    visits: VisitBudget<T::SortKey>,
    /// Once the tiles have been given up, the flood does all the work.
    is_flooding: bool,
    flood: InPlaceFlood<T>,
}

impl<'a, T: Time, M: Memory<T>> Fill<'a, T, M> {
    /// Begins a fill of `times`. Every later call must be given the same terrain and query.
    ///
    /// # Errors
    /// Those of [`fill`].
    pub fn new(
        terrain: &impl Terrain<Time = T>,
        query: &MultiQuery<impl CellSet, impl CellSet>,
        times: &'a mut [T],
        workspace: &'a mut M,
    ) -> Result<Self, Error> {
        let size = terrain.size();
        let scratch = Scratch::take(size, workspace)?;
        if times.len() != size.cell_count() {
            return Err(Error::WrongLength { size, cells: times.len() });
        }
        query.check_side(terrain, STARTS)?;
        let objective = Objective::from(query);
        let is_maze = looks_like_a_maze(terrain, objective);
        let tiles_across = size.cols.div_ceil(SIDE);
        let tiles = tiles_across.wrapping_mul(size.rows.div_ceil(SIDE));
        scratch.marks.bytes.iter_mut().take(tiles.div_ceil(4)).for_each(|byte| *byte = 0);
        scratch.queue.clear();

        let levels =
            Levels { times, objective, topology: query.reader(terrain, Silent).topology() };
        let mut fill = Self {
            levels,
            scratch,
            waiting: FifoHeap::default(),
            tiles_across,
            tiles_visited: 0,
            leader: None,
            visits: VisitBudget::new(),
            is_flooding: is_maze && size.cell_count() <= FEW_CELLS,
            flood: InPlaceFlood::new(is_maze),
        };
        if fill.is_flooding {
            return Ok(fill);
        }
        fill.levels.times.fill(objective.level(T::HIGHEST));
        let (mut seeds, mut last_offer) = (Seeds::new(), None);
        while let Some(pos) = seeds.next(&query.starts, size, &mut Unlimited)? {
            let (level, tile) = (ground(terrain, objective, pos), fill.tile_of(pos));
            fill.levels.set(pos, level);
            if last_offer.is_none_or(|(last, lowest)| last != tile || level < lowest) {
                last_offer = Some((tile, level));
                fill.offer(tile, level);
            }
        }
        Ok(fill)
    }

    /// Whether a tile may be waiting. If none is at first, there is no work for other threads.
    pub fn has_tiles(&self) -> bool {
        !self.is_flooding && self.waiting.len > 0
    }

    /// Copies the most promising tile into `tile`, or returns `false` if none is waiting.
    pub fn take(&mut self, tile: &mut FillTile<T>) -> bool {
        while !self.is_flooding
            && let Some((key, cell, _)) = self.waiting.pop(self.scratch.queue)
        {
            let index = cell as usize;
            let was = self.scratch.marks.at(index);
            let Some(row) = index.checked_div(self.tiles_across).filter(|_| was != Some(VISITED))
            else {
                continue;
            };
            self.scratch.marks.set_at(index, VISITED);
            let is_new = was == Some(PENDING);
            if is_new {
                self.tiles_visited = self.tiles_visited.wrapping_add(1);
                self.visits.new_tile();
            }
            if self.leader.is_none_or(|(_, lowest)| key <= lowest) {
                self.leader = Some((index, key));
                self.visits.turn(key, is_new);
            }
            let col = index.wrapping_sub(row.wrapping_mul(self.tiles_across));
            let corner = Pos::new(row.wrapping_mul(SIDE), col.wrapping_mul(SIDE));
            tile.load(&self.levels, corner, !is_new);
            return true;
        }
        false
    }

    /// Takes in what sweeping a tile of this fill has found.
    pub fn put_back(&mut self, tile: &FillTile<T>) {
        tile.store(&mut self.levels);
        for (pos, level) in tile.offers() {
            self.offer(self.tile_of(pos), level);
        }
        let index = self.tile_of(tile.corner);
        self.leader.take_if(|&mut (leader, _)| leader == index);
        if !tile.is_finished() {
            self.scratch.marks.set_at(index, Mark::UNSEEN);
            self.offer(index, T::LOWEST);
            self.tiles_visited = self.tiles_visited.saturating_sub(1);
            self.visits.unsettled();
        }
        self.is_flooding |= self.visits.is_spent();
    }

    /// Does about `budget` units of what the tiles have left, and is solved when all is done. A call
    /// may also go along one row, or through the queue once.
    ///
    /// # Errors
    /// [`Error::QueueFull`], which a `QUEUE` of one entry a cell never gives.
    pub fn finish(
        &mut self,
        terrain: &impl Terrain<Time = T>,
        query: &MultiQuery<impl CellSet, impl CellSet>,
        budget: usize,
    ) -> Result<Step<()>, Error> {
        if !self.is_flooding && self.waiting.len == 0 {
            return Ok(Step::Solved(()));
        }
        self.is_flooding = true;
        self.flood.run(terrain, &query.starts, &mut self.levels, &mut self.scratch, budget)
    }

    /// About how many cells have been given a time so far.
    pub fn cells_reached(&self) -> usize {
        let swept = self.tiles_visited.saturating_mul(SIDE * SIDE);
        swept.max(self.flood.settled).min(self.levels.times.len())
    }

    fn tile_of(&self, pos: Pos) -> usize {
        (pos.row / SIDE).wrapping_mul(self.tiles_across).wrapping_add(pos.col / SIDE)
    }

    /// A tile may be in the heap more than once. Its lowest entry counts, and clears `PENDING`.
    fn offer(&mut self, tile: usize, level: T) {
        let (Some(key), Some(was)) = (level.key(), self.scratch.marks.at(tile)) else { return };
        self.scratch.marks.set_at(tile, Mark(was.0 | PENDING.0));
        self.is_flooding |= !self.waiting.push(self.scratch.queue, key, tile as u32, 0);
    }
}

describe!([T: Time, M: Memory<T>] Fill<'_, T, M>,
    |it| "Fill {{ cells_reached: {} }}", it.cells_reached());

/// A cell's own level. That of a wall is the highest, so it is never lowered.
fn ground<G: Terrain>(terrain: &G, objective: Objective, pos: Pos) -> G::Time {
    terrain.unlock_time(pos).map_or(Keyed::HIGHEST, |time| own_level(objective, time))
}

/// The level of a time that may be NaN.
fn own_level<T: Time>(objective: Objective, time: T) -> T {
    lower(objective.level(time), T::HIGHEST)
}

/// The caller's slice, read and written as levels.
struct Levels<'a, T> {
    times: &'a mut [T],
    objective: Objective,
    topology: Topology,
}

impl<T: Time> Levels<'_, T> {
    /// `None` outside the grid.
    fn get(&self, pos: Pos) -> Option<T> {
        Some(self.objective.level(*self.times.get(self.topology.size.index_of(pos)?)?))
    }

    #[inline(always)]
    fn set(&mut self, pos: Pos, level: T) {
        if let Some(time) = self.topology.size.index_of(pos).and_then(|at| self.times.get_mut(at)) {
            *time = self.objective.level(level);
        }
    }
}

/// Written as the processor's own minimum is defined, so that floats need one instruction.
fn lower<T: PartialOrd>(a: T, b: T) -> T {
    if a < b { a } else { b }
}

fn higher<T: PartialOrd>(a: T, b: T) -> T {
    if a > b { a } else { b }
}
