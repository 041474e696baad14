//! Where a robot fits, and its way there from a start that is too tight.

use gridtime_nostd::{End, Neighbors, Pos, VecWorkspace, solve_multi};

use super::ends::Ends;
use super::filling::joined_to;
use super::problem::Problem;
use crate::error::{Error, Result};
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

    /// Each way with the fewest steps to a cell that passes the test, both ends included.
    fn shortest_ways(&self, is_end: impl Fn(Pos) -> bool) -> Vec<Vec<Pos>> {
        let ends = self.cells().enumerate().filter(|&(_, pos)| is_end(pos));
        let mut ways = ends.map(|(last, _)| {
            let back = std::iter::successors(Some(last), |&index| self.steps[index].1);
            let mut way = Vec::from_iter(back.map(|index| self.steps[index].0));
            way.reverse();
            way
        });
        let Some(first) = ways.next() else { return Vec::new() };
        let len = first.len();
        std::iter::once(first).chain(ways.take_while(|way| way.len() == len)).collect()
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
        if self.radius().is_some() {
            surface.wall_where(|clearance: f64| self.is_too_tight(clearance.into()));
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
            let mut ways = self.ascent(&raster, all_starts)?.shortest_ways(has_route);
            if self.question.neighbors == Neighbors::Four {
                ways = ways.iter().map(|way| without_diagonals(way)).collect();
            }
            way_out = self.best_way(ways, &goals, &raster)?;
            if let Some(exit) = way_out.pop().filter(|_| !way_out.is_empty()) {
                starts = vec![exit];
            }
        }
        Ok(FreeSpace { raster, starts, goals, way_out })
    }

    /// The first of the ways that make the whole route shortest.
    fn best_way(
        &self,
        mut ways: Vec<Vec<Pos>>,
        goals: &[Pos],
        raster: &Raster,
    ) -> Result<Vec<Pos>> {
        let least = ways.iter().map(Vec::len).min();
        ways.retain(|way| Some(way.len()) == least);
        let exits = Vec::from_iter(ways.iter().filter_map(|way| way.last().copied()));
        let route_from = |exits: &[Pos]| -> Result<Vec<Pos>> {
            let [starts, goals] = [exits, goals].map(|it| Ends::of_cells(raster.size(), it.into()));
            let (terrain, mut workspace) = (raster.terrain::<f64>(), VecWorkspace::new());
            let route = solve_multi(&terrain, self.query(starts?, goals?), &mut workspace);
            let route = route.map_err(Error::in_growing_workspace)?;
            Ok(route.map(|route| route.cells().collect()).unwrap_or_default())
        };
        if exits.len() > 1 {
            let shortest = route_from(&exits)?;
            if shortest.len() < route_from(&exits[..1])?.len() {
                ways.retain(|way| way.last() == shortest.first());
            }
        }
        Ok(ways.into_iter().next().unwrap_or_default())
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
