//! Running the core's fill on every core of the machine.

use std::sync::{Condvar, Mutex, PoisonError};
use std::thread;

use gridtime_nostd::{CellSet, Fill, FillTile, MultiQuery, Objective, Size, Terrain, VecWorkspace};

use crate::error::{Error, Result};
use crate::grid::raster::CellBits;
use crate::progress::{Progress, SEARCH_BUDGET, unwatched};
use crate::{CellValue, memory};

/// Fewer cells than this are filled before another thread has got going.
const CELLS_A_THREAD: usize = 1 << 15;
/// Tiles are copied in and out under one lock, which more threads would only wait for.
const MOST_THREADS: usize = 8;

pub(super) fn threads_for(size: Size) -> usize {
    match size.cell_count() / CELLS_A_THREAD {
        ..2 => 1,
        wanted => {
            thread::available_parallelism().map_or(1, usize::from).min(wanted).min(MOST_THREADS)
        }
    }
}

/// The cells that are joined to the query's starts, through those whose bit is `through`.
pub(super) fn joined_to<E: CellSet>(
    size: Size,
    bits: &CellBits,
    through: bool,
    query: MultiQuery<E, E>,
) -> Result<CellBits> {
    let is_open = |index| bits.contains(index) == through;
    let terrain = gridtime_nostd::from_fn(size, |pos| is_open(size.index_of(pos)?).then_some(0_u8));
    let query = query.with_objective(Objective::Minimax);
    let mut times = memory::zeroed(size.cell_count())?;
    fill(&terrain, &query, &mut times, threads_for(size), &mut Progress::new(&mut unwatched))?;
    CellBits::passing(&times, |time| time == 0)
}

pub(super) fn fill<T: CellValue, E: CellSet>(
    terrain: &(impl Terrain<Time = T> + Sync),
    query: &MultiQuery<E, E>,
    times: &mut [T],
    threads: usize,
    progress: &mut Progress,
) -> Result<()> {
    let (cells, mut workspace) = (times.len(), VecWorkspace::new());
    let mut fill =
        Fill::new(terrain, query, times, &mut workspace).map_err(Error::in_growing_workspace)?;
    if fill.has_tiles() {
        let sweep_tile = |tile: &mut FillTile<T>| tile.sweep(terrain);
        let shared = Shared { fill: &mut fill, tiles_out: 0, waiting: 0, is_stopped: false };
        let sweep = TileSweep { shared: Mutex::new(shared), changed: Condvar::new() };
        thread::scope(|scope| {
            for _ in 1..threads {
                // Without this thread, the others do its share.
                let work = || sweep.work(&sweep_tile, &mut |_| true);
                let _ = thread::Builder::new().spawn_scoped(scope, work);
            }
            sweep.work(&sweep_tile, &mut |done| progress.report_count(done, cells).is_ok());
        });
    }
    loop {
        progress.report_count(fill.cells_reached(), cells)?;
        if !fill
            .finish(terrain, query, SEARCH_BUDGET)
            .map_err(Error::in_growing_workspace)?
            .is_pending()
        {
            return Ok(());
        }
    }
}

/// Hands a fill's tiles to the threads that sweep them.
struct TileSweep<'a, 'f, T: CellValue> {
    shared: Mutex<Shared<'a, 'f, T>>,
    changed: Condvar,
}

struct Shared<'a, 'f, T: CellValue> {
    fill: &'a mut Fill<'f, T, VecWorkspace<T>>,
    tiles_out: usize,
    waiting: usize,
    is_stopped: bool,
}

impl<T: CellValue> TileSweep<'_, '_, T> {
    /// Sweeps tiles until there are none, or until `go_on` says no to any thread.
    fn work(&self, sweep: &dyn Fn(&mut FillTile<T>), go_on: &mut dyn FnMut(usize) -> bool) {
        let lock = || self.shared.lock().unwrap_or_else(PoisonError::into_inner);
        let (mut tile, mut shared) = (Box::new(FillTile::new()), lock());
        while !shared.is_stopped {
            if shared.fill.take(&mut tile) {
                let done = shared.fill.cells_reached();
                shared.tiles_out += 1;
                if shared.waiting > 0 {
                    self.changed.notify_one();
                }
                drop(shared);
                sweep(&mut tile);
                shared = lock();
                shared.fill.put_back(&tile);
                shared.tiles_out -= 1;
                shared.is_stopped |= !go_on(done);
            } else if shared.tiles_out == 0 {
                break;
            } else {
                shared.waiting += 1;
                shared = self.changed.wait(shared).unwrap_or_else(PoisonError::into_inner);
                shared.waiting -= 1;
            }
        }
        self.changed.notify_all();
    }
}
