//! The terrains that change another's cells as they are read.

use core::marker::PhantomData;

use super::Terrain;
use crate::{Objective, Pos, Size, Time};

/// A terrain in which one value stands for a wall: see [`Terrain::with_wall`].
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct WithWall<G: Terrain> {
    terrain: G,
    wall: G::Time,
}

impl<G: Terrain> WithWall<G> {
    /// As [`Terrain::with_wall`], for a `const` or a `static`.
    ///
    /// ```
    /// use gridtime_nostd::{Grid, Pos, Terrain, WithWall};
    ///
    /// static MAP: WithWall<Grid<u8, 1, 2>> = WithWall::new(Grid::new([[3, 255]]), 255);
    /// assert_eq!(MAP.unlock_time(Pos::new(0, 1)), None);
    /// ```
    pub const fn new(terrain: G, wall: G::Time) -> Self {
        Self { terrain, wall }
    }
}

impl<G: Terrain> Terrain for WithWall<G> {
    type Time = G::Time;

    fn size(&self) -> Size {
        self.terrain.size()
    }

    fn unlock_time(&self, pos: Pos) -> Option<G::Time> {
        self.terrain.unlock_time(pos).filter(|time| *time != self.wall)
    }

    fn has_failed(&self) -> bool {
        self.terrain.has_failed()
    }

    fn required_objective(&self) -> Option<Objective> {
        self.terrain.required_objective()
    }
}

/// A terrain in which a cell better than some time counts as that time, so that a route takes no
/// detour for what does not matter. Better is earlier, or for maximin later.
///
/// ```
/// use gridtime_nostd::{GoodEnough, Grid, Objective, Pos, Query, Workspace, solve};
///
/// let risks = Grid::new([[1u8, 4, 1], [1, 2, 1]]);
/// let tolerable = GoodEnough::new(&risks, 5, Objective::Minimax);
/// let query = Query::new().with_goal(Pos::new(0, 2));
/// let mut workspace = Workspace::<u8, 2, 4>::new();
/// let route = solve(&tolerable, &query, &mut workspace)?.expect("there are no walls");
/// assert_eq!((route.time(), route.steps()), (5, 2));
/// # Ok::<(), gridtime_nostd::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct GoodEnough<G: Terrain> {
    terrain: G,
    time: G::Time,
    objective: Objective,
}

impl<G: Terrain> GoodEnough<G> {
    /// `objective` is that of the queries to come: any other gives
    /// [`Error::WrongObjective`](crate::Error::WrongObjective). No cell is better than NaN.
    pub const fn new(terrain: G, time: G::Time, objective: Objective) -> Self {
        Self { terrain, time, objective }
    }
}

impl<G: Terrain> Terrain for GoodEnough<G> {
    type Time = G::Time;

    fn size(&self) -> Size {
        self.terrain.size()
    }

    #[inline(always)]
    fn unlock_time(&self, pos: Pos) -> Option<G::Time> {
        let time = self.terrain.unlock_time(pos)?;
        let is_better = self.objective.level(time) < self.objective.level(self.time);
        Some(if is_better { self.time } else { time })
    }

    fn has_failed(&self) -> bool {
        self.terrain.has_failed()
    }

    fn required_objective(&self) -> Option<Objective> {
        Some(self.objective)
    }
}

/// A terrain read as the wider type `T`, for a [`TimedQuery`](crate::TimedQuery) whose arrivals
/// outgrow the cells.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Widened<G, T> {
    terrain: G,
    time: PhantomData<T>,
}

impl<G: Terrain, T: Time + From<G::Time>> Widened<G, T> {
    /// Each cell is converted as it is read.
    pub const fn new(terrain: G) -> Self {
        Self { terrain, time: PhantomData }
    }
}

impl<G: Terrain, T: Time + From<G::Time>> Terrain for Widened<G, T> {
    type Time = T;

    fn size(&self) -> Size {
        self.terrain.size()
    }

    fn unlock_time(&self, pos: Pos) -> Option<T> {
        self.terrain.unlock_time(pos).map(T::from)
    }

    fn has_failed(&self) -> bool {
        self.terrain.has_failed()
    }

    fn required_objective(&self) -> Option<Objective> {
        self.terrain.required_objective()
    }
}
