//! Keeping the ends on the grid, and off its walls.

use gridtime::gridtime_nostd::{Pos, Query, VecWorkspace, from_fn, region};
use gridtime::{Document, Raster};

use super::{Editor, Spot};
use crate::model::Failure;
use crate::model::job::Progress;

/// A region that holds a good part of the open cells is all but sure to hold one of this many.
const SEEDS: usize = 8;

impl Editor {
    /// Stops a goal that was never set from following the corner.
    pub(super) fn pin_goal(&mut self) {
        self.set_query(self.query().with_goal(self.query().goal(self.size())));
    }

    pub(super) fn keep_ends_inside(&mut self) {
        let size = self.size();
        let inside = |pos| Spot::from(pos).nearest_in(size);
        let mut query = self.query().with_start(inside(self.query().start()));
        if !size.contains(query.goal(size)) {
            query = query.with_goal(inside(query.goal(size)));
        }
        self.set_query(query);
    }

    pub(super) fn free_ends(&mut self) -> Result<(), Failure> {
        self.claim_every_cell()?;
        let (raster, query) = (self.raster(), self.query());
        let free = |end| nearest(open_cells(raster), end).ok_or("every cell is a wall");
        let (start, goal) = (free(query.start())?, free(query.goal(raster.size()))?);
        self.set_query(query.with_start(start).with_goal(goal));
        Ok(())
    }
}

/// For a file that names no ends and has a wall in a corner: puts both ends in the largest open
/// region, as near to their corners as they can be, and says so.
pub(crate) fn place_ends(
    document: &mut Document,
    progress: &Progress,
) -> Result<Option<String>, Failure> {
    let (raster, query) = (&document.raster, document.query);
    let corners = [query.start(), query.goal(raster.size())];
    if !corners.iter().any(|&corner| raster.is_wall(corner)) {
        return Ok(None);
    }
    let open = raster.size().cell_count() - raster.wall_count();
    let floor = from_fn(raster.size(), |pos| (!raster.is_wall(pos)).then_some(0_u8));
    let (mut workspace, mut largest, mut ends) = (VecWorkspace::new(), 0, [None; 2]);
    let seeds = open_cells(raster).skip(open / SEEDS / 2).step_by(open.div_ceil(SEEDS).max(1));
    for seed in seeds {
        progress.check(1.0)?;
        let from_seed = Query::new().with_start(seed).with_goal(seed);
        let cells = region(&floor, &from_seed, 0, &mut workspace)?.cells();
        let count = cells.clone().count();
        if count > largest {
            (largest, ends) = (count, corners.map(|corner| nearest(cells.clone(), corner)));
        }
        if largest > open / 2 {
            break;
        }
    }
    let [Some(start), Some(goal)] = ends else { return Ok(None) };
    document.query = query.with_start(start).with_goal(goal);
    Ok(Some(format!("a corner is a wall, so the start is at {start} and the goal at {goal}")))
}

fn open_cells(raster: &Raster) -> impl Iterator<Item = Pos> {
    raster.size().positions().filter(|&pos| !raster.is_wall(pos))
}

fn nearest(cells: impl Iterator<Item = Pos>, to: Pos) -> Option<Pos> {
    cells.min_by_key(|pos| pos.row.abs_diff(to.row).pow(2) + pos.col.abs_diff(to.col).pow(2))
}
