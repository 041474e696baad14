use super::Terrain;
use crate::{Objective, Pos, Size};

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
