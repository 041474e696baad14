//! Solving a raster.

use std::ops::ControlFlow;

use gridtime_nostd::{Pos, Query, Search, Step, Terrain, VecWorkspace};

use crate::error::Result;
use crate::progress::{Progress, SEARCH_BUDGET, unwatched};
use crate::{CellValue, Raster, TerrainVisitor, Value};

/// The least time at which the goal can be reached, and how.
#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    time: Value,
    bottleneck: Pos,
    route: Vec<Pos>,
}

impl Answer {
    /// The least time, or for a maximin query the greatest.
    pub fn time(&self) -> Value {
        self.time
    }

    /// The cell whose unlock time that is.
    pub fn bottleneck(&self) -> Pos {
        self.bottleneck
    }

    /// A route of the fewest steps at that time, from the start to the goal, both included.
    pub fn route(&self) -> &[Pos] {
        &self.route
    }
}

/// Answers a query with the engine that it names. `None` means that walls forbid any route.
///
/// Fails if an end is outside the raster or on a wall.
pub fn solve(raster: &Raster, query: &Query) -> Result<Option<Answer>> {
    solve_with(raster, query, unwatched)
}

/// [`solve`] with a callback that hears an estimate of the progress, from 0 to 1, and can cancel.
pub fn solve_with(
    raster: &Raster,
    query: &Query,
    mut progress: impl FnMut(f32) -> ControlFlow<()>,
) -> Result<Option<Answer>> {
    solve_raster(raster, query, &mut Progress::new(&mut progress))
}

/// Not generic, so that the solver is compiled here once and not again for each caller.
fn solve_raster(raster: &Raster, query: &Query, progress: &mut Progress) -> Result<Option<Answer>> {
    raster.visit(Solver { query, progress })
}

struct Solver<'a, 'p> {
    query: &'a Query,
    progress: &'a mut Progress<'p>,
}

impl TerrainVisitor for Solver<'_, '_> {
    type Output = Result<Option<Answer>>;

    fn visit<G: Terrain<Time: CellValue>>(self, terrain: G) -> Self::Output {
        let mut workspace = VecWorkspace::new();
        let mut search = Search::new(*self.query);
        let mut work = 0.0;
        loop {
            // No engine knows how much is left, so this nears 1 and never gets there.
            self.progress.report(work / (work + terrain.size().cell_count() as f32))?;
            match search.step(&terrain, &mut workspace, SEARCH_BUDGET)? {
                Step::Pending => work += SEARCH_BUDGET as f32,
                Step::NoRoute => return Ok(None),
                Step::Solved(route) => {
                    return Ok(Some(Answer {
                        time: route.time().into(),
                        bottleneck: route.bottleneck(),
                        route: route.cells().collect(),
                    }));
                }
            }
        }
    }
}
