//! From the places that a question names to cells. Every end is checked here.

use std::sync::Arc;

use gridtime_nostd::{CellSet, End, MultiQuery, Neighbors, Pos, Size, Wrap, from_fn};

use super::filling::joined_to;
use super::problem::Problem;
use crate::error::{Error, Result, counted};
use crate::grid::cell_type::with_type;
use crate::grid::raster::CellBits;
use crate::grid::steps::STEPS;
use crate::{CellValue, Document, MapPoint, Place, Question, Raster};

/// A list up to this long is quicker to go through than a bit is to look up.
const FEW: usize = 4;
const CROWD: usize = 8;

/// The starts, or the goals.
#[derive(Clone, Debug)]
pub(super) struct Ends {
    size: Size,
    /// Unless they are so many that testing each cell is as cheap.
    list: Option<Arc<[Pos]>>,
    /// Unless they are few.
    bits: Option<Arc<CellBits>>,
    /// No cell of them is farther than this from the grid's edge.
    margin: usize,
}

impl Ends {
    pub(super) fn of_cells(size: Size, cells: Vec<Pos>) -> Result<Self> {
        if cells.len() <= FEW {
            return Ok(Self::of_few(size, &cells));
        }
        let mut bits = CellBits::none(size.cell_count())?;
        cells.iter().filter_map(|&pos| size.index_of(pos)).for_each(|index| bits.set(index, true));
        Ok(Self { bits: Some(bits.into()), ..Self::of_few(size, &cells) })
    }

    fn of_few(size: Size, cells: &[Pos]) -> Self {
        Self { size, list: Some(cells.into()), bits: None, margin: usize::MAX }
    }

    fn of_bits(size: Size, bits: CellBits) -> Self {
        let is_sparse = bits.count() <= 2 * (size.rows + size.cols) + size.cell_count() / 64;
        if !is_sparse {
            return Self { size, list: None, bits: Some(bits.into()), margin: usize::MAX };
        }
        let (mut list, mut margin) = (Vec::with_capacity(bits.count()), 0);
        bits.positions(size).for_each(|pos| {
            list.push(pos);
            margin = margin.max(to_edge(size, pos));
        });
        Self { size, list: Some(list.into()), bits: Some(bits.into()), margin }
    }

    /// These as a test alone, if they are so many more than the other side that a search does best
    /// to set out from that side only.
    pub(super) fn facing(&self, other: &Self) -> Self {
        let count = |ends: &Self| ends.listed().map_or(usize::MAX, <[Pos]>::len);
        let is_crowd = count(self) / CROWD > count(other);
        Self { list: self.list.clone().filter(|_| !is_crowd), ..self.clone() }
    }

    pub(super) fn positions(&self) -> Vec<Pos> {
        match &self.bits {
            Some(bits) => bits.positions(self.size).collect(),
            None => self.listed().unwrap_or_default().to_vec(),
        }
    }
}

impl CellSet for Ends {
    #[inline(always)]
    fn includes(&self, pos: Pos) -> bool {
        match &self.bits {
            Some(bits) => bits.contains(pos.row * self.size.cols + pos.col),
            None => self.listed().is_some_and(|cells| cells.contains(&pos)),
        }
    }

    #[inline(always)]
    fn listed(&self) -> Option<&[Pos]> {
        self.list.as_deref()
    }

    #[inline(always)]
    fn steps_from(&self, pos: Pos) -> usize {
        to_edge(self.size, pos).saturating_sub(self.margin)
    }
}

/// Cells that touch across a seam are both on the edge, so it changes by at most 1 there too.
#[inline(always)]
fn to_edge(size: Size, Pos { row, col }: Pos) -> usize {
    row.min(col).min(size.rows - 1 - row).min(size.cols - 1 - col)
}

impl Document {
    /// Every start, or every goal. Fails, with the cause, for an end that is outside the grid, is
    /// on a wall or names no cell.
    pub fn cells_of(&self, end: End) -> Result<Vec<Pos>> {
        Ok(Problem::of(self, &self.query).ends(end)?.positions())
    }

    /// Fails as [`cells_of`](Self::cells_of) does, for either end.
    pub fn check_ends(&self) -> Result<()> {
        let problem = Problem::of(self, &self.query);
        problem.ends(End::Start).and_then(|_| problem.ends(End::Goal)).map(drop)
    }

    /// How the starts or the goals were taken, where that may surprise. Show it to the user.
    pub fn note_on(&self, end: End) -> Option<String> {
        Problem::of(self, &self.query).note_on(end)
    }
}

impl Problem<'_, '_> {
    /// The question for the core, between these ends.
    pub(super) fn query(&self, starts: Ends, goals: Ends) -> MultiQuery<Ends, Ends> {
        MultiQuery::new(starts, goals)
            .with_neighbors(self.question.neighbors())
            .with_objective(self.question.objective())
            .with_wrap(self.question.wrap)
    }

    pub(super) fn no_ends(&self) -> Ends {
        Ends::of_few(self.raster.size(), &[])
    }

    pub(super) fn ends(&self, end: End) -> Result<Ends> {
        let size = self.raster.size();
        let (mut cells, mut named, mut causes) = (Vec::new(), None, Vec::new());
        for &place in self.question.places(end, size).iter() {
            match place {
                Place::Cell(pos) => cells.push(pos),
                Place::Point(point) => {
                    cells.push(
                        self.cell_at(point)
                            .map_err(|error| error.at(format_args!("the {end} {place}")))?,
                    );
                }
                _ => {
                    let (mut bits, why_none) = self.named(end, place)?;
                    named
                        .iter()
                        .flat_map(CellBits::indices)
                        .for_each(|index| bits.set(index, true));
                    named = Some(bits);
                    causes.push(format!("the {end} {place} names no cell: {why_none}"));
                }
            }
        }
        let open = from_fn(size, |pos| (!self.raster.is_wall(pos)).then_some(0_u8));
        let (starts, goals) = cells.split_at(if end == End::Start { cells.len() } else { 0 });
        MultiQuery::new(starts, goals).check(&open)?;
        let Some(mut bits) = named else { return Ends::of_cells(size, cells) };
        cells.iter().filter_map(|&pos| size.index_of(pos)).for_each(|index| bits.set(index, true));
        if bits.count() == 0 {
            return Err(Error::malformed(causes.join("; ")));
        }
        Ok(Ends::of_bits(size, bits))
    }

    pub(super) fn cell_at(&self, point: MapPoint) -> Result<Pos> {
        let size = self.raster.size();
        let place = self.georeference.ok_or_else(|| {
            Error::malformed(
                "this grid has no map coordinates; name the cell by its row and column",
            )
        })?;
        place.cell_at(point, size, self.question.wrap, self.map.turn())
    }

    /// The cells of a named end, and the cause in case there are none.
    fn named(&self, end: End, place: Place) -> Result<(CellBits, &'static str)> {
        let (size, walls) = (self.raster.size(), self.raster.walls());
        let mut bits = CellBits::none(size.cell_count())?;
        let mut border_walls = Vec::new();
        if matches!(place, Place::Edge | Place::Outside) {
            self.border().for_each(|pos| match pos.row * size.cols + pos.col {
                index if walls.contains(index) => border_walls.push(pos),
                index => bits.set(index, true),
            });
        }
        let why = match place {
            Place::Edge | Place::Outside if self.question.wrap == Wrap::Both => {
                "a grid that wraps both ways has no border"
            }
            Place::Edge => "the border is all walls; outside takes the cells beside them",
            Place::Outside => {
                if !border_walls.is_empty() {
                    let query = self.query(Ends::of_cells(size, border_walls)?, self.no_ends());
                    self.add_beside(&joined_to(size, walls, true, query)?, &mut bits);
                }
                "every cell is a wall"
            }
            Place::Walls => {
                self.add_beside(walls, &mut bits);
                "no open cell is beside a wall"
            }
            _ if end == End::Start => {
                return Err(Error::malformed(format_args!(
                    "{place} compares with the start, so it can only be a goal"
                )));
            }
            _ => {
                // Cells that are good enough are still lower or higher than one another.
                let question = &Question { good_enough: None, ..self.question.clone() };
                let surface = Problem { question, ..*self }.surface()?;
                let starts = self.ends(End::Start)?.positions();
                bits = with_type!(surface.cell_type(), T => beyond::<T>(&surface, &starts, place == Place::Lower))?;
                if place == Place::Lower {
                    "none is below the start"
                } else {
                    "none is above the start"
                }
            }
        };
        Ok((bits, why))
    }

    pub(super) fn note_on(&self, end: End) -> Option<String> {
        let places = self.question.places(end, self.raster.size());
        if !places.contains(&Place::Edge)
            || places.contains(&Place::Outside)
            || places.contains(&Place::Walls)
        {
            return None;
        }
        let walls = self.border().filter(|&pos| self.raster.is_wall(pos)).count();
        (walls > 0).then(|| {
            format!(
                "the border has {}, and edge takes no-data for a dam; to let it drain there, use outside",
                counted(walls, "wall")
            )
        })
    }

    /// Each cell of the edges that are not joined, once.
    fn border(&self) -> impl Iterator<Item = Pos> {
        let (Size { rows, cols }, wrap) = (self.raster.size(), self.question.wrap);
        (0..rows).flat_map(move |row| {
            let is_whole = !wrap.rows() && (row == 0 || row == rows - 1);
            let stride = if is_whole { 1 } else { (cols - 1).max(1) };
            let count = if is_whole || !wrap.cols() { cols } else { 0 };
            (0..count).step_by(stride).map(move |col| Pos::new(row, col))
        })
    }

    /// Adds the open cells beside these walls.
    fn add_beside(&self, chosen: &CellBits, bits: &mut CellBits) {
        let (size, walls) = (self.raster.size(), self.raster.walls());
        // A strict diagonal joins nothing new.
        let joining = if self.question.neighbors() == Neighbors::Eight { 8 } else { 4 };
        for pos in chosen.positions(size) {
            let open = |count: usize| {
                let around = STEPS[..count].iter().map(move |&step| self.moved(pos, step));
                around.filter_map(|next| size.index_of(next)).filter(|&next| !walls.contains(next))
            };
            // A wall with walls on all four sides leaves its corners to those.
            if open(4).next().is_some() {
                open(joining).for_each(|index| bits.set(index, true));
            }
        }
    }
}

/// The open cells that are below every start, or above.
fn beyond<T: CellValue>(surface: &Raster, starts: &[Pos], is_below: bool) -> Result<CellBits> {
    let (cells, size) = (surface.as_slice::<T>().unwrap_or_default(), surface.size());
    let is_beyond = |a: T, b: T| if is_below { a < b } else { a > b };
    let times = starts.iter().map(|pos| cells[pos.row * size.cols + pos.col]);
    let last = times.reduce(|a, b| if is_beyond(a, b) { a } else { b }).unwrap_or_default();
    Ok(CellBits::passing(cells, |time| is_beyond(time, last))?.without(surface.walls()))
}
