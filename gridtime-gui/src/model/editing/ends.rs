//! Keeping the ends on the grid, and off its walls.

use gridtime::gridtime_nostd::{End, Pos, Query, Size, VecWorkspace, from_fn, region};
use gridtime::{Document, Place, Raster};

use super::{Area, Editor, SignedPos};
use crate::model::Result;
use crate::model::job::Progress;

/// A region that holds a good part of the open cells is all but sure to hold one of this many.
const SEEDS: usize = 8;

/// The starts or the goals, with the corner that an empty list stands for.
pub(crate) fn places_of(document: &Document, end: End) -> Vec<Place> {
    document.query.places(end, document.raster.size()).into()
}

impl Editor {
    /// Each end that is one cell, with its index in its list. Goals come first.
    pub(crate) fn end_cells(&self) -> Vec<(End, usize, Pos)> {
        let document = self.document();
        let cells_of = |end| {
            let places = places_of(document, end).into_iter().enumerate();
            places.filter_map(move |(index, place)| Some((end, index, place.cell(document)?)))
        };
        cells_of(End::Goal).chain(cells_of(End::Start)).collect()
    }

    pub(crate) fn move_end(&mut self, end: End, index: usize, to: Pos) {
        let mut places = places_of(self.document(), end);
        if let Some(place) = places.get_mut(index)
            && place.cell(self.document()) != Some(to)
        {
            *place = Place::Cell(to);
            self.set_ends(end, places);
        }
    }

    pub(super) fn set_ends(&mut self, end: End, places: Vec<Place>) {
        self.set_fields(|document| document.query.set_places(end, places));
    }

    /// Stops a goal that was never set from following the corner.
    pub(super) fn pin_goal(&mut self) {
        self.set_ends(End::Goal, places_of(self.document(), End::Goal));
    }

    /// Moves each end that a grid of this size would not hold to the nearest cell that it would.
    pub(super) fn keep_ends_inside(&mut self, size: Size) {
        let follows_corner = self.question().goals.is_empty();
        for (end, index, pos) in self.end_cells() {
            if !(end == End::Goal && follows_corner) {
                self.move_end(end, index, SignedPos::from(pos).nearest_in(size));
            }
        }
    }

    pub(super) fn free_ends(&mut self) -> Result<()> {
        self.claim_every_cell()?;
        let (document, ends) = (self.document(), self.end_cells());
        let surface = document.surface()?;
        let fits = |&pos: &Pos| surface.get(pos).is_some_and(|it| !document.query.is_too_tight(it));
        let free =
            |&(.., pos): &(End, usize, Pos)| nearest(self.size().positions().filter(fits), pos);
        let cells: Option<Vec<_>> = ends.iter().map(free).collect();
        for ((end, index, _), free) in ends.into_iter().zip(cells.ok_or("no cell is free")?) {
            self.move_end(end, index, free);
        }
        Ok(())
    }
}

/// For a file that names no ends and has a wall in a corner: puts both ends in the largest open
/// region, as near to their corners as they can be, and says so.
pub(crate) fn place_ends(document: &mut Document, progress: &Progress) -> Result<Option<String>> {
    let raster = &document.raster;
    let corners = [Pos::default(), Area::whole(raster.size()).max];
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
    (document.query.starts, document.query.goals) =
        (vec![Place::Cell(start)], vec![Place::Cell(goal)]);
    Ok(Some(format!("a corner is a wall, so the start is at {start} and the goal at {goal}")))
}

fn open_cells(raster: &Raster) -> impl Iterator<Item = Pos> {
    raster.size().positions().filter(|&pos| !raster.is_wall(pos))
}

fn nearest(cells: impl Iterator<Item = Pos>, to: Pos) -> Option<Pos> {
    cells.min_by_key(|pos| pos.row.abs_diff(to.row).pow(2) + pos.col.abs_diff(to.col).pow(2))
}
