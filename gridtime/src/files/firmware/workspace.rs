//! The workspace that a Rust export declares.

use std::collections::HashSet;

use gridtime_nostd::{
    CellSet, Event, MultiQuery, Pos, RouteQuery, Search, Size, Step, Totals, VecWorkspace, from_fn,
    marks_for, queue_for, workspace_bytes,
};

use super::cells::{Cells, LONGEST_LIST};
use crate::error::Result;
use crate::grid::cell_type::with_type;
use crate::grid::raster::with_wide_type;
use crate::progress::{Progress, SEARCH_BUDGET, unwatched};
use crate::{CellType, CellValue, Document, Question, Raster, RouteKind};

/// The `Workspace<cell_type, marks, queue>` that a document is given in [`Rust`](crate::Format::Rust) source.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ExportedWorkspace {
    /// The type of the exported cells, or with a step time that of the arrivals.
    pub cell_type: CellType,
    /// The bytes of marks.
    pub marks: usize,
    /// The entries of the queue: [`queue_for`] the grid, or more if the lowest or a timed route needs them.
    pub queue: usize,
}

impl ExportedWorkspace {
    /// It reads every cell, and for the lowest or a timed route it also searches. Fails as the export would.
    pub fn of(document: &Document) -> Result<Self> {
        Self::for_cells(document, &Cells::of(document)?, &mut Progress::new(&mut unwatched))
    }

    /// Its RAM on a 32-bit chip.
    pub fn bytes(self) -> usize {
        with_type!(self.cell_type, T => workspace_bytes::<T>(self.marks, self.queue))
    }

    pub(super) fn for_cells(
        document: &Document,
        cells: &Cells,
        progress: &mut Progress,
    ) -> Result<Self> {
        let (Size { rows, cols }, cell_type) = (document.raster.size(), cells.time_type);
        let mut queue = queue_for(rows, cols);
        if keeps_parents(&document.query) {
            queue = queue.max(longest_frontier(document, cells, progress)?);
        }
        Ok(Self { cell_type, marks: marks_for(rows, marked_cols(document)), queue })
    }
}

/// The lowest route and a timed one take two marks for each cell, and fail if their queue fills.
fn keeps_parents(question: &Question) -> bool {
    question.route == RouteKind::Lowest || question.step_time.is_some()
}

pub(super) fn marked_cols(document: &Document) -> usize {
    document.raster.size().cols * if keeps_parents(&document.query) { 2 } else { 1 }
}

/// The search is tried here just as firmware will make it.
fn longest_frontier(document: &Document, cells: &Cells, progress: &mut Progress) -> Result<usize> {
    let [starts, goals] =
        cells.ends.each_ref().map(|ends| ExportedEnds(ends, ends.iter().collect()));
    let (question, raster) = (&document.query, &cells.raster);
    let query = MultiQuery::new(starts, goals)
        .with_neighbors(question.neighbors())
        .with_objective(question.objective())
        .with_wrap(question.wrap);
    with_wide_type!(cells.time_type, T => match question.step_time.and_then(T::from_value) {
        Some(step) => queue_peak::<T>(raster, query.timed(step), progress),
        None => queue_peak::<T>(raster, query.lowest(), progress),
    })
}

fn queue_peak<T: CellValue>(
    raster: &Raster,
    query: impl RouteQuery<T>,
    progress: &mut Progress,
) -> Result<usize> {
    let terrain = from_fn(raster.size(), |pos| raster.get(pos).and_then(T::from_value));
    let (mut search, mut workspace, mut totals) =
        (Search::new(query), VecWorkspace::new(), Totals::new());
    let mut record = |event: Event<T>| totals.record(&event);
    while let Step::Pending =
        search.step_with(&terrain, &mut workspace, SEARCH_BUDGET, &mut record)?
    {
        progress.report(0.0)?;
    }
    Ok(totals.queue_peak())
}

/// A search takes another course through ends that are listed than through those that are only tested.
struct ExportedEnds<'a>(&'a [Pos], HashSet<&'a Pos>);

impl CellSet for ExportedEnds<'_> {
    fn includes(&self, pos: Pos) -> bool {
        self.1.contains(&pos)
    }

    fn listed(&self) -> Option<&[Pos]> {
        Some(self.0).filter(|ends| ends.len() <= LONGEST_LIST)
    }
}
