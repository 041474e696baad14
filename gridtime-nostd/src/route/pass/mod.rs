//! The pass: a bottleneck that cannot be walked round.
//!
//! Just before the least time, the starts reach one region and the goals another. The route leaves
//! the first for the last time, and comes to the second, at cells that unlock at that very time.
//! Either is a pass. Probes nearly always tell where the regions are; otherwise one is flooded.

mod probing;

use probing::probed_pass;

use crate::event::ignore;
use crate::memory::{Lane, Scratch};
use crate::time::Key;
use crate::traversal::{
    Context, Ends, Flood, GOALS, Reader, STARTS, Silent, Watcher, WorkspaceGuard,
};
use crate::{CellSet, Error, Memory, MultiQuery, Pos, Step, Terrain, Time, Wrap};

/// The pass of a route whose least time is `time`: its last cell that touches what the starts reach
/// before that time, or its first that touches what the goals do, or an end that sets the time.
///
/// A pass is a bottleneck, but among equal cells [`Route::bottleneck`](crate::Route::bottleneck) may be
/// one that could be walked round. At worst this costs one flood. It overwrites the workspace, so the
/// route must have been copied out. With [`EightStrict`](crate::Neighbors::EightStrict) the pass may be
/// a cell beside a diagonal step.
///
/// ```
/// use gridtime_nostd::{Grid, MultiQuery, Pos, Workspace, find_pass};
///
/// let grid = Grid::new([[0u8, 5, 0, 5, 0], [0, 0, 0, 9, 9]]);
/// let route = (0..5).map(|col| Pos::new(0, col));
/// let query = MultiQuery::new(Pos::new(0, 0), Pos::new(0, 4));
/// let pass = find_pass(&grid, query, 5, route, &mut Workspace::<u8, 3, 4>::new())?;
/// assert_eq!(pass, Pos::new(0, 3));
/// # Ok::<(), gridtime_nostd::Error>(())
/// ```
///
/// # Errors
/// Those of [`solve`](crate::solve). [`Error::TerrainChanged`] if no cell of the route has the time.
pub fn find_pass<T: Terrain + ?Sized>(
    terrain: &T,
    query: MultiQuery<impl CellSet, impl CellSet>,
    time: T::Time,
    route: impl Iterator<Item = Pos> + Clone,
    workspace: &mut impl Memory<T::Time>,
) -> Result<Pos, Error> {
    let mut search = PassSearch::new(query, time);
    loop {
        if let Step::Solved(pos) = search.step(terrain, route.clone(), workspace, usize::MAX)? {
            return Ok(pos);
        }
    }
}

/// [`find_pass`], with its flood done a bounded amount at a time.
#[derive(Clone, Debug)]
pub struct PassSearch<T: Time, S, G> {
    query: MultiQuery<S, G>,
    time: T,
    guard: WorkspaceGuard,
    flood: Option<Flood<T::SortKey>>,
    found: Option<Pos>,
}

impl<T: Time, S: CellSet, G: CellSet> PassSearch<T, S, G> {
    /// A search that has not begun.
    pub const fn new(query: MultiQuery<S, G>, time: T) -> Self {
        Self { query, time, guard: WorkspaceGuard::New, flood: None, found: None }
    }

    /// Floods at most `budget` cells. The first and the last step also do work in proportion to the
    /// route's length. It never gives [`Step::NoRoute`].
    ///
    /// # Errors
    /// Those of [`find_pass`], and [`Error::WorkspaceChanged`].
    pub fn step(
        &mut self,
        terrain: &(impl Terrain<Time = T> + ?Sized),
        route: impl Iterator<Item = Pos> + Clone,
        workspace: &mut impl Memory<T>,
        budget: usize,
    ) -> Result<Step<Pos>, Error> {
        let Self { query, guard, flood, found, .. } = self;
        let reader = &mut query.reader(terrain, Silent);
        let time = reader.key_of(self.time).ok_or(Error::TerrainChanged)?;
        // A strict diagonal counts as two side steps, by way of the earlier cell beside it.
        let grid = reader.topology();
        let corner = |from, to| {
            let corners = grid.corners(from, to)?.into_iter();
            corners.min_by_key(|&pos| query.reader(terrain, Silent).key(pos))
        };
        let route = route
            .scan(None, |last, pos| {
                Some([last.replace(pos).and_then(|it| corner(it, pos)), Some(pos)])
            })
            .flatten()
            .flatten();
        if found.is_none() && flood.is_none() {
            query.check(terrain)?;
            *found = without_flood(query, reader, route.clone(), time)?;
        }
        let (None, Some(before)) = (*found, time.before()) else {
            return Ok(found.map_or(Step::Pending, Step::Solved));
        };
        let (flood, side) = (flood.get_or_insert_with(|| Flood::new(before)), query.first_side());
        let work = |mut scratch: Scratch<'_, _>, budget: &mut _, watcher: &mut Watcher<_>| {
            let cx = &mut (&mut query.reader(terrain, watcher), &mut scratch, budget);
            if flood.run(&query.side(side), &[], cx).is_err() {
                return Ok(None);
            }
            touching(cx, side, route, time).map(Some).ok_or(Error::TerrainChanged)
        };
        let identity = (query.identity(), time.folded());
        *found = guard.step(terrain, identity, 1, workspace, budget, ignore, work)?;
        Ok(found.map_or(Step::Pending, Step::Solved))
    }
}

/// Of the route's cells with the time that touch `side`'s region, the one farthest from that side.
/// A region that the route never touches leaves the end itself, which then has the time.
fn touching<K: Key>(
    cx: &mut impl Context<Key = K>,
    side: Lane,
    route: impl Iterator<Item = Pos>,
    time: K,
) -> Option<Pos> {
    let (reader, Scratch { marks: region, .. }, _) = cx.split();
    let (grid, mut end, mut pass) = (reader.topology(), None, None);
    for pos in route.filter(|&pos| reader.key(pos) == Some(time)) {
        if side == GOALS || end.is_none() {
            end = Some(pos);
        }
        if (side == STARTS || pass.is_none())
            && grid.joining_steps().any(|step| region.is_marked(grid.moved(pos, step)))
        {
            pass = Some(pos);
        }
    }
    pass.or(end)
}

fn without_flood<R: Reader>(
    ends: &impl Ends,
    reader: &mut R,
    route: impl Iterator<Item = Pos> + Clone,
    time: R::Key,
) -> Result<Option<Pos>, Error> {
    for side in [STARTS, GOALS] {
        if let Some(&[end]) = ends.side(side).listed()
            && reader.key(end) == Some(time)
        {
            return Ok(Some(end));
        }
    }
    let has_one_start = matches!(ends.side(STARTS).listed(), Some([_]));
    let mut tied = route.clone().filter(|&pos| reader.key(pos) == Some(time));
    let first = tied.next().ok_or(Error::TerrainChanged)?;
    // Nothing is unlocked before the very first key, so the route's start has the time.
    if tied.all(|pos| pos == first) || time.before().is_none() {
        return Ok(Some(first));
    }
    drop(tied);
    let is_plane = reader.topology().wrap == Wrap::None;
    Ok(if is_plane { probed_pass(reader, route, time, has_one_start) } else { None })
}
