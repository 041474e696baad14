//! The cell of a route that is the real pass.
//!
//! Just before the least time, the starts reach one region and the goals another. The route leaves
//! the first for the last time, and comes to the second, at cells that unlock at that very time.
//! Either will do, so the regions are flooded in turns and the one that is complete first decides.

use core::task::Poll;

use super::regions::Regions;
use super::shortcut::probed_pass;
use super::topology::Topology;
use super::{CellSet, GOALS, MultiQuery, STARTS, mark_of};
use crate::engine::{Lease, Reader, Silent, TerrainReader};
use crate::event::ignore;
use crate::memory::{Lane, Marks};
use crate::time::Key;
use crate::{Error, Memory, Neighbors, Pos, Terrain, Time, Wrap};

/// The real pass of a route, whose least time is `time`: its last cell that touches what the starts
/// reach before that time, or its first that touches what the goals do, or an end that sets the time.
///
/// Among equal cells, [`Route::bottleneck`](crate::Route::bottleneck) may be one that could be walked
/// round. At worst this costs two floods, each as large as the smaller region. It
/// overwrites the workspace, so the route must have been copied out. With
/// [`EightStrict`](Neighbors::EightStrict) the pass may be a cell beside a diagonal step.
///
/// ```
/// use gridtime_nostd::{Grid, MultiQuery, Pos, Workspace, bottleneck};
///
/// let grid = Grid::new([[0u8, 5, 0, 5, 0], [0, 0, 0, 9, 9]]);
/// let route = (0..5).map(|col| Pos::new(0, col));
/// let query = MultiQuery::new(Pos::new(0, 0), Pos::new(0, 4));
/// let pass = bottleneck(&grid, query, 5, route, &mut Workspace::<u8, 3, 4>::new())?;
/// assert_eq!(pass, Pos::new(0, 3));
/// # Ok::<(), gridtime_nostd::Error>(())
/// ```
///
/// # Errors
/// Those of [`solve`](crate::solve). [`Error::TerrainChanged`] if no cell of the route has the time.
pub fn bottleneck<T: Terrain + ?Sized>(
    terrain: &T,
    query: MultiQuery<impl CellSet, impl CellSet>,
    time: T::Time,
    route: impl Iterator<Item = Pos> + Clone,
    workspace: &mut impl Memory<T::Time>,
) -> Result<Pos, Error> {
    let mut search = BottleneckSearch::new(query, time);
    loop {
        if let Poll::Ready(pos) = search.step(terrain, route.clone(), workspace, usize::MAX)? {
            return Ok(pos);
        }
    }
}

/// [`bottleneck`], with its floods done a bounded amount at a time.
#[derive(Clone, Debug)]
pub struct BottleneckSearch<T: Time, S, G> {
    query: MultiQuery<S, G>,
    time: T,
    lease: Lease,
    regions: Option<Regions<T::SortKey>>,
    found: Option<Pos>,
}

impl<T: Time, S: CellSet, G: CellSet> BottleneckSearch<T, S, G> {
    /// A search that has not begun.
    pub const fn new(query: MultiQuery<S, G>, time: T) -> Self {
        Self { query, time, lease: Lease::New, regions: None, found: None }
    }

    /// Floods about `budget` cells, and at most 32 more. The first and the last step also do work in
    /// proportion to the route's length.
    ///
    /// # Errors
    /// Those of [`bottleneck`], and [`Error::WorkspaceChanged`].
    pub fn step(
        &mut self,
        terrain: &(impl Terrain<Time = T> + ?Sized),
        route: impl Iterator<Item = Pos> + Clone,
        workspace: &mut impl Memory<T>,
        budget: usize,
    ) -> Result<Poll<Pos>, Error> {
        let Self { query, lease, regions, found, .. } = self;
        let reader = &mut TerrainReader::new(terrain, &query.rules(), Silent);
        let time = reader.key_of(self.time).ok_or(Error::TerrainChanged)?;
        if found.is_none() && regions.is_none() {
            query.check(terrain)?;
            *found = without_flood(query, reader, route.clone(), time)?;
        }
        if found.is_none() {
            let regions = regions.get_or_insert_with(|| Regions::new(query.first_side(), time));
            let identity = (query.identity(1), time.folded());
            *found = lease.step(
                terrain,
                identity,
                workspace,
                budget,
                ignore,
                |mut scratch, budget, witness| {
                    let reader = &mut TerrainReader::new(terrain, &query.rules(), witness);
                    let Ok(side) = regions.run(query, reader, &mut scratch, budget) else {
                        return Ok(None);
                    };
                    let topology = query.topology(terrain.size());
                    let pass =
                        touching(&topology, reader, &scratch.marks.shared(), side, route, time);
                    pass.map(Some).ok_or(Error::TerrainChanged)
                },
            )?;
        }
        Ok(found.map_or(Poll::Pending, Poll::Ready))
    }
}

/// Of the route's cells with the time that touch `side`'s region, the one farthest from that side.
/// A region that the route never touches leaves the end itself, which then has the time.
fn touching<R: Reader>(
    topology: &Topology,
    reader: &mut R,
    marks: &Marks<&[u8]>,
    side: Lane,
    route: impl Iterator<Item = Pos>,
    time: R::Key,
) -> Option<Pos> {
    let is_flooded = |pos| marks.get(pos) == Some(mark_of(side));
    let (mut end, mut pass) = (None, None);
    each_with_time(reader, topology.neighbors, route, time, |pos| {
        if side == GOALS || end.is_none() {
            end = Some(pos);
        }
        if (side == STARTS || pass.is_none())
            && topology.joining_steps().any(|step| is_flooded(topology.moved(pos, step)))
        {
            pass = Some(pos);
        }
    });
    pass.or(end)
}

fn without_flood<R: Reader>(
    query: &MultiQuery<impl CellSet, impl CellSet>,
    reader: &mut R,
    route: impl Iterator<Item = Pos> + Clone,
    time: R::Key,
) -> Result<Option<Pos>, Error> {
    let Topology { wrap, neighbors, .. } = query.topology(reader.size());
    let mut is_plain = wrap == Wrap::None && neighbors != Neighbors::EightStrict;
    for side in [STARTS, GOALS] {
        match query.cells(side).listed() {
            Some(&[end]) if reader.key(end) == Some(time) => return Ok(Some(end)),
            Some([_]) => {}
            _ => is_plain = false,
        }
    }
    let (mut first, mut is_alone) = (None, true);
    each_with_time(reader, neighbors, route.clone(), time, |pos| {
        is_alone &= *first.get_or_insert(pos) == pos;
    });
    Ok(match first.ok_or(Error::TerrainChanged)? {
        pos if is_alone => Some(pos),
        _ if is_plain => probed_pass(reader, route, time),
        _ => None,
    })
}

/// A strict diagonal step counts as two side steps, by way of the earlier cell beside it.
#[inline(always)]
fn each_with_time<R: Reader>(
    reader: &mut R,
    neighbors: Neighbors,
    route: impl Iterator<Item = Pos>,
    time: R::Key,
    mut visit: impl FnMut(Pos),
) {
    let mut before: Option<Pos> = None;
    for pos in route {
        if neighbors == Neighbors::EightStrict
            && let Some(from) = before.replace(pos)
            && from.row != pos.row
            && from.col != pos.col
        {
            let side = Pos::new(from.row, pos.col);
            if reader.key(side).min(reader.key(Pos::new(pos.row, from.col))) == Some(time) {
                visit(side);
            }
        }
        if reader.key(pos) == Some(time) {
            visit(pos);
        }
    }
}
