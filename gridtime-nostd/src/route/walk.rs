//! A way to the goal that needs no workspace.

use core::iter::FusedIterator;

use crate::describe::describe;
use crate::least_time::{Follower, Probe};
use crate::traversal::{KeyOf, Pair, Reader, Silent, Unlimited};
use crate::{Error, Pos, Query, Terrain, least_time};

/// How many moves along an edge a walk looks ahead, for each cell that it gives.
const SIGHT: usize = 256;

/// A walk from the start to the goal at the least time, with no workspace. `None` means that walls
/// forbid any route.
///
/// It goes the contour engine's way: straight for the goal, and along the edge of whatever is
/// locked, leaving out short dead ends. So it **may be much longer than the shortest route**, and may
/// visit a cell more than once. On the benchmark's floors of 384x384 it is 1 to 3 times as long on
/// average and 9 times at worst, but there is no bound. With a workspace, [`solve`](crate::solve) gives
/// the shortest.
///
/// ```
/// use gridtime_nostd::{Grid, Pos, Query, walk};
///
/// static MAP: Grid<u8, 2, 3> = Grid::new([[0, 9, 0], [1, 2, 1]]);
/// let way = walk(&MAP, &Query::new().with_goal(Pos::new(0, 2)))?.expect("there are no walls");
/// assert_eq!(way.time(), 2);
/// assert_eq!(way.last(), Some(Pos::new(0, 2)));
/// # Ok::<(), gridtime_nostd::Error>(())
/// ```
///
/// # Errors
/// Those of [`least_time`].
pub fn walk<'a, G: Terrain + ?Sized>(
    terrain: &'a G,
    query: &Query,
) -> Result<Option<Walk<'a, G>>, Error> {
    let reader = query.reader(terrain, Silent);
    let Some(key) = least_time(terrain, query)?.and_then(|time| reader.key_of(time)) else {
        return Ok(None);
    };
    let ends = Pair::of(query, terrain.size());
    let (mut probe, pos) = (Probe::new(ends, key), ends.start);
    probe.may_turn_round = false;
    let (first, query) = (Some(pos), *query);
    Ok(Some(Walk { terrain, query, key, probe, pos, first, detour: None, is_over: false }))
}

/// The cells of a [`walk`], from the start to the goal, both included. Each is unlocked at
/// [`time`](Self::time) and is a neighbor of the one before.
///
/// Finding the next cell may take a look round a whole obstacle. If the terrain changes on the way,
/// the walk may end short of the goal.
pub struct Walk<'a, G: Terrain + ?Sized> {
    terrain: &'a G,
    query: Query,
    key: KeyOf<G>,
    /// Runs one straight step or one detour ahead of `pos`.
    probe: Probe<KeyOf<G>>,
    pos: Pos,
    /// The start, until it has been given out.
    first: Option<Pos>,
    /// Takes the probe's last detour again, for this many more moves.
    detour: Option<(Follower, usize)>,
    is_over: bool,
}

impl<G: Terrain + ?Sized> Walk<'_, G> {
    /// The least time at which unlocked cells join the start to the goal.
    pub fn time(&self) -> G::Time {
        self.query.reader(self.terrain, Silent).time_of(self.key)
    }

    fn advance(&mut self) -> Option<Pos> {
        let reader = &mut self.query.reader(self.terrain, Silent);
        loop {
            let from = self.pos;
            if from == self.probe.at {
                self.probe.move_nearer(reader, &mut Unlimited).ok()?.then_some(())?;
                if from.offset_to(self.probe.at).manhattan() == 1 {
                    return Some(self.probe.at);
                }
                self.detour = Some(self.shorter_way_round()?);
            }
            let (mut follower, moves) = self.detour?;
            if let Some((scout, moves)) = self.shortcut(follower, moves) {
                self.detour = Some((scout, moves));
                if scout.pos == from {
                    continue;
                }
                return Some(scout.pos);
            }
            // The second half of a turn round a corner.
            if follower.pos != from {
                return Some(follower.pos);
            }
            let ahead = from.moved(follower.heading);
            self.follow(&mut follower);
            self.detour = Some((follower, moves.checked_sub(1)?));
            if from.offset_to(follower.pos).is_diagonal() && !reader.diagonals() {
                return Some(ahead);
            }
            if follower.pos != from {
                return Some(follower.pos);
            }
        }
    }

    /// The last place, within sight along the edge, that is this cell or one step from it. Going
    /// straight there leaves out a dead end.
    fn shortcut(&self, mut scout: Follower, moves: usize) -> Option<(Follower, usize)> {
        let (mut last, diagonals) = (None, self.query.neighbors().joins_diagonally());
        for moves_left in (0..moves).rev().take(SIGHT) {
            self.follow(&mut scout);
            let way = self.pos.offset_to(scout.pos);
            if (if diagonals { way.chebyshev() } else { way.manhattan() }) <= 1 {
                last = Some((scout, moves_left));
            }
        }
        last
    }

    /// Of the two followers that set out from here, the one that gets to the probe first.
    fn shorter_way_round(&self) -> Option<(Follower, usize)> {
        let ways = Follower::both_ways(self.pos, self.pos.offset_to(self.probe.target));
        let mut scouts = ways;
        // An edge has at most four sides for each cell.
        for moves in 1..=self.terrain.size().cell_count().saturating_mul(4) {
            for (scout, way) in scouts.iter_mut().zip(ways) {
                self.follow(scout);
                if scout.pos == self.probe.at {
                    return Some((way, moves));
                }
            }
        }
        None
    }

    fn follow(&self, follower: &mut Follower) {
        let mut reader = self.query.reader(self.terrain, Silent);
        follower.advance(reader.diagonals(), |pos| reader.is_unlocked(pos, self.key));
    }
}

impl<G: Terrain + ?Sized> Iterator for Walk<'_, G> {
    type Item = Pos;

    fn next(&mut self) -> Option<Pos> {
        if self.is_over {
            return None;
        }
        let next = self.first.take().or_else(|| self.advance());
        self.pos = next.unwrap_or(self.pos);
        self.is_over = next.is_none_or(|pos| pos == self.probe.target);
        next
    }
}

impl<G: Terrain + ?Sized> FusedIterator for Walk<'_, G> {}

impl<G: Terrain + ?Sized> Clone for Walk<'_, G> {
    fn clone(&self) -> Self {
        Self { probe: self.probe.clone(), ..*self }
    }
}

describe!([G: Terrain + ?Sized] Walk<'_, G> where G::Time,
    |it| "Walk {{ time: {}, at: {} }}", it.time(), it.pos);
