//! Telling a labyrinth, on which a fill's tiles would take longer than a priority flood.

use super::{ground, higher, lower};
use crate::time::{Key, Keyed};
use crate::{Objective, Pos, Size, Terrain};

/// How often the tiles may be taken on average. Rough terrain takes three visits, and noise five.
const VISITS_A_TILE: isize = 8;
/// What it counts as if a tile's sweeps do not come to an end. In a maze that is every fifth tile,
/// and in noise one in a thousand.
const UNSETTLED: isize = 96;
/// The visits that a river may take to wind along the border of two tiles, or noise to join up.
const BENDS: usize = 32;

/// Whether a grid seems to be all corridors and walls one cell wide: along two rows, there is
/// a level that every square of four cells lies on both sides of. Other grids fail within a few cells.
pub(super) fn looks_like_a_maze<G: Terrain>(terrain: &G, objective: Objective) -> bool {
    let Size { rows, cols } = terrain.size();
    let (mut floors, mut walls) = (G::Time::LOWEST, G::Time::HIGHEST);
    let mut is_split = |row: usize| {
        let pair = |col| {
            let one = ground(terrain, objective, Pos::new(row, col));
            let other = ground(terrain, objective, Pos::new(row.wrapping_sub(1), col));
            (lower(one, other), higher(one, other))
        };
        let mut last = pair(0);
        (1..cols).map(pair).all(|next| {
            floors = higher(floors, lower(last.0, next.0));
            walls = lower(walls, higher(last.1, next.1));
            last = next;
            floors < walls
        })
    };
    rows.min(cols) > 3 && is_split(rows / 3) && is_split(rows.wrapping_sub(rows / 3))
}

/// How long the tiles may go on before they are given up.
pub(super) struct VisitBudget<K> {
    /// The visits that may yet be made.
    credit: isize,
    /// The tiles that were found in their turn.
    tiles: usize,
    last_level: K,
    /// The turns since one found a new tile or a higher level.
    idle: usize,
}

impl<K: Key> VisitBudget<K> {
    pub(super) const fn new() -> Self {
        Self { credit: 0, tiles: 0, last_level: K::MIN, idle: 0 }
    }

    pub(super) fn new_tile(&mut self) {
        self.credit = self.credit.saturating_add(VISITS_A_TILE);
    }

    /// A visit that the fill had to wait for.
    pub(super) fn turn(&mut self, level: K, is_new: bool) {
        self.credit = self.credit.saturating_sub(1);
        self.tiles = self.tiles.wrapping_add(is_new.into());
        self.idle = if is_new || level > self.last_level { 0 } else { self.idle.wrapping_add(1) };
        self.last_level = level;
    }

    pub(super) fn unsettled(&mut self) {
        self.credit = self.credit.saturating_sub(UNSETTLED);
    }

    /// A spiral has credit for many rounds of its outer tiles, but one idle round gives it away.
    pub(super) fn is_spent(&self) -> bool {
        self.credit < 0 || self.idle > self.tiles.saturating_add(BENDS)
    }
}
