//! Where a robot fits, and its way there from a start that is too tight.

use gridtime_nostd::{End, Neighbors, Pos};

use super::ends::Ends;
use super::filling::joined_to;
use super::problem::Problem;
use crate::error::Result;
use crate::grid::raster::CellBits;
use crate::grid::steps::STEPS;
use crate::{Question, Raster, Value};

/// What is left of a question with a radius, once the cells that are too tight are walls.
pub(crate) struct FreeSpace {
    /// The surface with those walls. A cell's clearance is still beneath its wall.
    pub(crate) raster: Raster,
    /// The starts on which the robot fits, or else the cell that its way out leads to.
    pub(crate) starts: Vec<Pos>,
    /// The goals on which it fits.
    pub(crate) goals: Vec<Pos>,
    /// The tight cells from a start on. It is empty unless only such a start has a route.
    pub(crate) way_out: Vec<Pos>,
}

/// The cells that a robot reaches from tight starts by steps that each gain room, until it fits.
pub(super) struct Ascent {
    /// Breadth first, each with the index of the one before it.
    steps: Vec<(Pos, Option<usize>)>,
}

impl Ascent {
    pub(super) fn cells(&self) -> impl Iterator<Item = Pos> {
        self.steps.iter().map(|&(pos, _)| pos)
    }

    /// The fewest steps to a cell that passes the test, both ends included.
    fn way_to(&self, is_end: impl Fn(Pos) -> bool) -> Vec<Pos> {
        let last = self.cells().position(is_end);
        let back = std::iter::successors(last, |&index| self.steps[index].1);
        let mut way: Vec<_> = back.map(|index| self.steps[index].0).collect();
        way.reverse();
        way
    }
}

impl Question {
    /// The robot's radius: the good-enough value, if the question asks for clearance.
    pub fn radius(&self) -> Option<Value> {
        self.good_enough.filter(|radius| self.clearance && !radius.is_nan())
    }

    /// Whether the robot does not fit on a cell that has this value in the
    /// [`surface`](crate::Document::surface).
    pub fn is_too_tight(&self, clearance: Value) -> bool {
        self.radius().is_some_and(|radius| clearance.to_f64() < radius.to_f64())
    }

    /// Makes a wall of each cell of a surface that is too tight.
    pub(super) fn wall_off_tight_cells(&self, mut surface: Raster) -> Raster {
        if let Some(radius) = self.radius().map(Value::to_f64) {
            surface.wall_where(|clearance: f64| clearance < radius);
        }
        surface
    }
}

impl Problem<'_, '_> {
    /// For a question with a radius. Fails as [`ends`](Self::ends) does.
    pub(super) fn free_space(&self) -> Result<FreeSpace> {
        let (starts, goals) = (self.ends(End::Start)?, self.ends(End::Goal)?);
        let raster = self.open_surface()?.into_owned();
        let fitting = |mut cells: Vec<Pos>| {
            cells.retain(|&pos| !raster.is_wall(pos));
            cells
        };
        let (all_starts, goals) = (starts.positions(), fitting(goals.positions()));
        let (mut starts, mut way_out) = (fitting(all_starts.clone()), Vec::new());
        if starts.len() < all_starts.len() && !goals.is_empty() {
            let size = raster.size();
            let from_goals = self.query(Ends::of_cells(size, goals.clone())?, self.no_ends());
            let joined = joined_to(size, raster.walls(), false, from_goals)?;
            let has_route = |pos| size.index_of(pos).is_some_and(|index| joined.contains(index));
            way_out = self.ascent(&raster, all_starts)?.way_to(has_route);
            if self.question.neighbors == Neighbors::Four {
                way_out = without_diagonals(&way_out);
            }
            if let Some(exit) = way_out.pop().filter(|_| !way_out.is_empty()) {
                starts = vec![exit];
            }
        }
        Ok(FreeSpace { raster, starts, goals, way_out })
    }

    /// The starts are included. A diagonal step may not pass a cell with less room than it leaves. It is
    /// taken with four neighbors too, since no other step gains room in a corner.
    pub(super) fn ascent(&self, surface: &Raster, starts: Vec<Pos>) -> Result<Ascent> {
        let size = surface.size();
        let room = |pos| surface.beneath(pos).map_or(0.0, Value::to_f64);

        let mut seen = CellBits::none(size.cell_count())?;
        let mut is_new = |pos: Pos| {
            let index = size.index_of(pos).filter(|&index| !seen.contains(index));
            index.inspect(|&index| seen.set(index, true)).is_some()
        };
        let mut steps: Vec<_> =
            starts.into_iter().filter(|&pos| is_new(pos)).map(|pos| (pos, None)).collect();
        let mut next = 0;
        while let Some(&(from, _)) = steps.get(next) {
            // No cell has more room than the radius, so the steps end where the robot fits.
            let here = room(from);
            for [down, right] in STEPS {
                let to = self.moved(from, [down, right]);
                let sides = [[down, 0], [0, right]].map(|side| self.moved(from, side));
                if room(to) > here && sides.iter().all(|&side| room(side) >= here) && is_new(to) {
                    steps.push((to, Some(next)));
                }
            }
            next += 1;
        }
        Ok(Ascent { steps })
    }
}

/// Each diagonal step as two.
fn without_diagonals(way: &[Pos]) -> Vec<Pos> {
    let befores = way.first().into_iter().chain(way);
    let mut cells: Vec<_> =
        befores.zip(way).flat_map(|(from, &to)| [Pos::new(from.row, to.col), to]).collect();
    cells.dedup();
    cells
}
