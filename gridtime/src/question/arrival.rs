//! The arrival time of every cell.

use std::ops::ControlFlow;

use gridtime_nostd::{ArrivalSearch, Origin, Query, Terrain, VecWorkspace};

use crate::error::Result;
use crate::grid::raster::Walls;
use crate::progress::{Progress, SEARCH_BUDGET, unwatched};
use crate::{CellValue, Raster, TerrainVisitor};

/// The least time at which each cell can be reached from the query's start or from the whole edge.
///
/// The map has the raster's cell type. Cells that are never reached are walls in it. From the edge,
/// it is the elevation grid with its depressions filled.
pub fn arrival_map(raster: &Raster, query: &Query, origin: Origin) -> Result<Raster> {
    arrival_map_with(raster, query, origin, unwatched)
}

/// [`arrival_map`] with a callback that hears the progress, from 0 to 1, and can cancel.
pub fn arrival_map_with(
    raster: &Raster,
    query: &Query,
    origin: Origin,
    mut progress: impl FnMut(f32) -> ControlFlow<()>,
) -> Result<Raster> {
    Mapper { query, origin, progress: Progress::new(&mut progress) }.map(raster)
}

struct Mapper<'a> {
    query: &'a Query,
    origin: Origin,
    progress: Progress<'a>,
}

impl Mapper<'_> {
    /// Not generic, so that the search is compiled here once and not again for each caller.
    fn map(self, raster: &Raster) -> Result<Raster> {
        raster.visit(self)
    }
}

impl TerrainVisitor for Mapper<'_> {
    type Output = Result<Raster>;

    fn visit<G: Terrain<Time: CellValue>>(mut self, terrain: G) -> Self::Output {
        let size = terrain.size();
        let mut times = vec![G::Time::default(); size.cell_count()];
        let mut walls = Walls::all(times.len());
        let mut workspace = VecWorkspace::new();
        let mut search = ArrivalSearch::new(*self.query, self.origin);
        loop {
            self.progress.report_count(times.len() - walls.count(), times.len())?;
            let is_finished =
                search.step(&terrain, &mut workspace, SEARCH_BUDGET, |pos, time| {
                    let index = pos.row * size.cols + pos.col;
                    times[index] = time;
                    walls.set(index, false);
                })?;
            if is_finished {
                return Ok(Raster::from_parts(size, times, walls));
            }
        }
    }
}
