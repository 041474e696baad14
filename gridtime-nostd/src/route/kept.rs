//! A route that outlives its workspace.

use core::{iter, mem};

use super::Route;
use super::clock::opening;
use super::waypoints::{any_angle_waypoints, unlocked_at};
use crate::describe::describe;
use crate::geometry::Offset;
use crate::terrain::Topology;
use crate::traversal::{Reader, Silent};
use crate::{Error, Neighbors, Objective, Pos, Query, Terrain, Time};

/// A step is kept as its index here. Those to a side come first, and so fit in two bits.
const STEPS: [(i8, i8); 8] = [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, -1), (-1, 1)];

/// The bytes that [`Route::keep`] needs for this many steps: two bits each with four neighbors, and
/// otherwise three.
///
/// ```
/// use gridtime_nostd::{Neighbors, kept_bytes_for};
///
/// assert_eq!(kept_bytes_for(1000, Neighbors::Four), 250);
/// assert_eq!(kept_bytes_for(1000, Neighbors::EightStrict), 375);
/// ```
pub const fn kept_bytes_for(steps: usize, neighbors: Neighbors) -> usize {
    let bits = bits_a_step(neighbors);
    (steps / 8).wrapping_mul(bits).wrapping_add((steps % 8).wrapping_mul(bits).div_ceil(8))
}

const fn bits_a_step(neighbors: Neighbors) -> usize {
    if matches!(neighbors, Neighbors::Four) { 2 } else { 3 }
}

impl<T: Time> Route<'_, T> {
    /// Packs the route into `bytes`, an array or a borrowed slice, and so frees the workspace.
    ///
    /// # Errors
    /// [`Error::RouteTooLong`] if they are fewer than [`kept_bytes_for`] its steps.
    pub fn keep<B: AsRef<[u8]> + AsMut<[u8]>>(
        &self,
        mut bytes: B,
    ) -> Result<KeptRoute<T, B>, Error> {
        let (start, neighbors) = (self.first.pos, self.first.neighbors);
        let grid = Topology { size: self.marks.size, wrap: self.first.wrap, neighbors };
        let (needed, available) = (kept_bytes_for(self.steps(), neighbors), bytes.as_mut().len());
        let used =
            bytes.as_mut().get_mut(..needed).ok_or(Error::RouteTooLong { needed, available })?;
        used.fill(0);
        let (mut from, mut bit) = (start, 0_usize);
        for to in self.cells().skip(1) {
            let step = grid.way(from, to);
            let code = STEPS.iter().position(|&known| known == (step.rows as i8, step.cols as i8));
            let bits = ((code.unwrap_or(0) as u16) << (bit % 8)).to_le_bytes();
            used.iter_mut().skip(bit / 8).zip(bits).for_each(|(byte, bits)| *byte |= bits);
            (from, bit) = (to, bit.wrapping_add(bits_a_step(neighbors)));
        }
        Ok(KeptRoute {
            bytes,
            time: self.time,
            objective: self.objective,
            grid,
            start,
            first_bit: 0,
            steps: self.steps(),
        })
    }
}

/// A route in the caller's bytes, from [`Route::keep`]: one to drive while the workspace does other work.
///
/// ```
/// use gridtime_nostd::{Grid, Pos, Query, Workspace};
///
/// let mut map = Grid::new([[0u8, 0, 0], [9, 9, 1]]);
/// let mut workspace = Workspace::<u8, 2>::new();
/// let mut route = map.solve(&mut workspace)?.expect("there are no walls").keep([0; 16])?;
/// assert_eq!(route.first_blocked(&map, &Query::new(), route.time()), None);
///
/// map.cells_mut()[0][1] = 9;
/// let blocked = route.first_blocked(&map, &Query::new(), route.time());
/// assert_eq!(blocked.map(|blocked| blocked.pos), Some(Pos::new(0, 1)));
///
/// route.drop_steps(2); // the robot is past that cell already
/// assert_eq!(route.first_blocked(&map, &Query::new(), route.time()), None);
/// # Ok::<(), gridtime_nostd::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct KeptRoute<T, B> {
    bytes: B,
    time: T,
    objective: Objective,
    grid: Topology,
    start: Pos,
    first_bit: usize,
    steps: usize,
}

/// Where a [`KeptRoute`] is first blocked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Blocked {
    /// How many of the route's cells can still be reached along it: 0 if its first is locked.
    pub open_cells: usize,
    /// The cell in the way. With [`EightStrict`](Neighbors::EightStrict) it may be beside a step.
    pub pos: Pos,
    /// The query or the terrain has the other objective than the route was found for. That is a mistake
    /// of the caller's, and no cell counts as open.
    pub has_wrong_objective: bool,
}

impl<T: Time, B: AsRef<[u8]>> KeptRoute<T, B> {
    /// The least time, as it was when the route was found.
    pub fn time(&self) -> T {
        self.time
    }

    /// The number of steps: one fewer than the cells.
    pub fn steps(&self) -> usize {
        self.steps
    }

    /// The cells from the start to the goal, both included.
    pub fn cells(&self) -> impl Iterator<Item = Pos> + Clone {
        let (bytes, width) = (self.bytes.as_ref(), bits_a_step(self.grid.neighbors));
        let (mut bit, mut steps_left) = (self.first_bit, self.steps);
        iter::successors(Some(self.start), move |pos| {
            steps_left = steps_left.checked_sub(1)?;
            let byte = |index: usize| bytes.get(index).copied().unwrap_or(0);
            let bits = u16::from_le_bytes([byte(bit / 8), byte((bit / 8).wrapping_add(1))]);
            let &(rows, cols) = STEPS.get(usize::from(bits >> (bit % 8)) & !(!0 << width))?;
            bit = bit.wrapping_add(width);
            Some(self.grid.moved(*pos, Offset::new(rows.into(), cols.into())))
        })
    }

    /// As [`Route::any_angle_waypoints`]. On a map that has changed, first ask whether the route
    /// [is blocked](Self::first_blocked): its own steps are not checked here.
    pub fn any_angle_waypoints<G: Terrain<Time = T> + ?Sized>(
        &self,
        terrain: &G,
    ) -> impl Iterator<Item = Pos> {
        any_angle_waypoints(self.cells(), unlocked_at(terrain, self.objective, self.time))
    }

    /// Forgets the first `steps`, or all if there are fewer: those that the robot has driven.
    pub fn drop_steps(&mut self, steps: usize) {
        let steps = steps.min(self.steps);
        let start = self.cells().nth(steps);
        self.start = start.unwrap_or(self.start);
        self.first_bit =
            self.first_bit.wrapping_add(steps.wrapping_mul(bits_a_step(self.grid.neighbors)));
        self.steps = self.steps.wrapping_sub(steps);
    }

    /// `None` if the whole route is unlocked on `terrain` at `time`, which is often its own
    /// [`time`](Self::time). It reads a cell a step, or three for a strict diagonal, so a robot can ask
    /// at every change and plan again only when it must.
    ///
    /// `query` is the `&Query` or `&MultiQuery` that the route is meant to answer. If that has another
    /// objective than the route, the route is blocked at once, with [`Blocked::has_wrong_objective`].
    pub fn first_blocked<G: Terrain<Time = T> + ?Sized>(
        &self,
        terrain: &G,
        query: impl Into<Objective>,
        time: T,
    ) -> Option<Blocked> {
        let rules = Query::new().with_objective(self.objective).with_neighbors(self.grid.neighbors);
        let reader = &mut rules.reader(terrain, Silent);
        let has_wrong_objective =
            query.into() != self.objective || reader.check_objective().is_err();
        let (latest, mut from) = (reader.key_of(time).filter(|_| !has_wrong_objective), self.start);
        self.cells().enumerate().find_map(|(open_cells, to)| {
            let pos = match opening(reader, mem::replace(&mut from, to), to) {
                Ok((key, _)) if Some(key) <= latest => return None,
                Ok((_, pos)) | Err(pos) => pos,
            };
            Some(Blocked { open_cells, pos, has_wrong_objective })
        })
    }
}

describe!([T: Time, B] KeptRoute<T, B> where T,
    |it| "KeptRoute {{ time: {}, start: {}, steps: {} }}", it.time, it.start, it.steps);
