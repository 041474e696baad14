use super::Terrain;
use crate::{Objective, Pos, Size};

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
        let is_better = match self.objective {
            Objective::Minimax => time < self.time,
            Objective::Maximin => time > self.time,
        };
        Some(if is_better { self.time } else { time })
    }

    fn has_failed(&self) -> bool {
        self.terrain.has_failed()
    }

    fn required_objective(&self) -> Option<Objective> {
        Some(self.objective)
    }
}
