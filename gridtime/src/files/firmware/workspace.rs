//! The workspace that a Rust export declares.

use gridtime_nostd::{Size, Totals, marks_for, queue_for, workspace_bytes};

use super::cells::Cells;
use crate::error::Result;
use crate::grid::cell_type::with_type;
use crate::progress::{Progress, SEARCH_BUDGET, unwatched};
use crate::{CellType, Document, Place, RouteKind, Solver};

/// The `Workspace<cell_type, marks, queue>` that a document is given in [`Rust`](crate::Format::Rust) source.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ExportedWorkspace {
    /// The type of the exported cells.
    pub cell_type: CellType,
    /// The bytes of marks.
    pub marks: usize,
    /// The entries of the queue: [`queue_for`] the grid, or more if the lowest route needs them.
    pub queue: usize,
}

impl ExportedWorkspace {
    /// It reads every cell, and for the lowest route it also searches. Fails as the export would.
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
        let (Size { rows, cols }, cell_type) = (document.raster.size(), cells.cell_type);
        let mut queue = queue_for(rows, cols);
        if document.query.route == RouteKind::Lowest {
            queue = queue.max(longest_frontier(document, cells, progress)?);
        }
        Ok(Self { cell_type, marks: marks_for(rows, marked_cols(document)), queue })
    }
}

/// The lowest route takes two marks for each cell.
pub(super) fn marked_cols(document: &Document) -> usize {
    document.raster.size().cols * if document.query.route == RouteKind::Lowest { 2 } else { 1 }
}

/// The lowest route fails if its queue fills, so it is tried here, on the cells and ends as exported.
fn longest_frontier(document: &Document, cells: &Cells, progress: &mut Progress) -> Result<usize> {
    let mut exported = document.with_surface(document.raster.clone());
    exported.raster = cells.raster.clone().into_owned();
    [exported.query.starts, exported.query.goals] =
        cells.ends.clone().map(|ends| ends.into_iter().map(Place::Cell).collect());
    let (mut solver, mut totals) = (Solver::new(&exported, &exported.query)?, Totals::new());
    while !solver.step(&exported, SEARCH_BUDGET, |event| totals.record(&event))? {
        progress.report(0.0)?;
    }
    Ok(totals.queue_peak())
}
