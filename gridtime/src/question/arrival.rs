//! The arrival time of every cell.

use std::ops::ControlFlow;

use gridtime_nostd::{End, MultiQuery, Objective, Origin};

use super::ends::Ends;
use super::filling::{fill, joined_to, threads_for};
use super::problem::Problem;
use crate::error::{Error, Result};
use crate::grid::cell_type::with_type;
use crate::grid::raster::CellBits;
use crate::progress::{Progress, unwatched};
use crate::{CellValue, Document, Place, Question, Raster, memory};

/// The least time at which each cell can be reached from the question's starts or from the whole edge.
///
/// The map has the raster's cell type. Cells that are never reached are walls in it. From the edge,
/// it is the elevation grid with its depressions filled.
pub fn arrival_map(
    raster: &Raster,
    question: &(impl Into<Question> + Clone),
    origin: Origin,
) -> Result<Raster> {
    let mut question = question.clone().into();
    if origin == Origin::Edge {
        question.starts = vec![Place::Edge];
    }
    let problem = Problem::bare(raster, &question);
    // This function gives a map of walls for an edge that has no open cell.
    let starts = match problem.ends(End::Start) {
        Err(_) if origin == Origin::Edge => problem.no_ends(),
        starts => starts?,
    };
    problem.arrivals(starts, &mut Progress::new(&mut unwatched))
}

impl Document {
    /// The least time at which each cell can be reached from any start, with `progress` as for
    /// [`solve`](Self::solve). Cells that are never reached are walls in it.
    pub fn arrival_map(&self, mut progress: impl FnMut(f32) -> ControlFlow<()>) -> Result<Raster> {
        let problem = Problem::of(self, &self.query);
        problem.arrivals(problem.ends(End::Start)?, &mut Progress::new(&mut progress))
    }
}

impl Problem<'_, '_> {
    fn arrivals(&self, mut starts: Ends, progress: &mut Progress) -> Result<Raster> {
        if self.question.step_time.is_some() {
            return Err(Error::malformed("a map of the whole grid cannot honor a step time"));
        }
        let surface = &*self.open_surface()?;
        if self.question.radius().is_some() {
            let ascent = self.ascent(surface, starts.positions())?;
            let fitting = ascent.cells().filter(|&pos| !surface.is_wall(pos));
            starts = Ends::of_cells(surface.size(), fitting.collect())?;
        }
        let (query, objective) = (self.query(starts, self.no_ends()), self.question.objective());
        let threads = threads_for(surface.size());
        with_type!(surface.cell_type(), T => arrivals::<T>(surface, &query, objective, threads, progress))
    }
}

fn arrivals<T: CellValue>(
    surface: &Raster,
    query: &MultiQuery<Ends, Ends>,
    objective: Objective,
    threads: usize,
    progress: &mut Progress,
) -> Result<Raster> {
    let (size, walls) = (surface.size(), surface.walls());
    let mut times = memory::zeroed(size.cell_count())?;
    fill(&surface.terrain(), query, &mut times, threads, progress)?;
    // The fill leaves this value in the cells that it does not reach, but it is a legal time too.
    let never = if objective == Objective::Minimax { T::HIGHEST } else { T::LOWEST };
    let unreached = match walls.count() {
        0 => walls.clone(),
        _ if surface.contains(never.into()) => {
            CellBits::all(times.len())?.without(&joined_to(size, walls, false, query.clone())?)
        }
        _ => CellBits::passing(&times, |time| time == never)?,
    };
    unreached.indices().for_each(|index| times[index] = T::default());
    Ok(Raster::from_parts(size, times, unreached))
}

#[cfg(test)]
mod tests {
    use gridtime_nostd::{Query, Size, Wrap};

    use super::*;
    use crate::{GridKind, generate};

    #[test]
    fn any_number_of_threads_gives_the_same_map() {
        for kind in [GridKind::Terrain, GridKind::Permutation, GridKind::Maze, GridKind::Spiral] {
            let raster = generate(kind, Size::new(200, 261), 3)
                .unwrap()
                .converted(crate::CellType::U32)
                .unwrap();
            let question =
                Question { starts: vec![Place::Edge], wrap: Wrap::Cols, ..Query::new().into() };
            let problem = Problem::bare(&raster, &question);
            let query = problem.query(problem.ends(End::Start).unwrap(), problem.no_ends());
            let [one, two, seven] = [1, 2, 7].map(|threads| {
                let progress = &mut unwatched;
                arrivals::<u32>(
                    &raster,
                    &query,
                    Objective::Minimax,
                    threads,
                    &mut Progress::new(progress),
                )
                .unwrap()
            });
            assert!(one == two && one == seven && one.wall_count() == raster.wall_count());
        }
    }
}
