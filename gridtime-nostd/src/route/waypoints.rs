//! A route's turning points, and straight legs at any angle in place of its staircase.

use core::iter;

use crate::{Objective, Pos, Terrain};

/// The first of these cells, each at which they turn, and the last. Between two waypoints, a route
/// runs straight along a row, a column or a diagonal.
///
/// ```
/// use gridtime_nostd::{Grid, Pos, Workspace, waypoints};
///
/// let mut workspace = Workspace::<u8, 3>::new();
/// let route = Grid::new([[0, 0, 0], [9, 9, 0], [9, 9, 0]]).solve(&mut workspace)?.unwrap();
/// assert!(waypoints(route.cells()).eq([Pos::new(0, 0), Pos::new(0, 2), Pos::new(2, 2)]));
/// # Ok::<(), gridtime_nostd::Error>(())
/// ```
pub fn waypoints(cells: impl IntoIterator<Item = Pos>) -> impl Iterator<Item = Pos> {
    let (mut cells, mut heading) = (cells.into_iter().peekable(), None);
    iter::from_fn(move || {
        loop {
            let pos = cells.next()?;
            let onward = cells.peek().map(|&next| pos.offset_to(next));
            if onward.is_none() || onward != heading {
                heading = onward;
                return Some(pos);
            }
        }
    })
}

/// Whether the straight leg between two cells' centers is open: at every point of it, the cell centers
/// round that point, of which there are up to four, are.
///
/// So a round robot that fits on every open cell fits all along the leg. The cells that the line
/// crosses would not be enough for that. It asks about at most six cells for each of the leg's length.
///
/// ```
/// use gridtime_nostd::{Pos, has_line_of_sight};
///
/// let is_open = |pos| pos != Pos::new(1, 0);
/// assert!(has_line_of_sight(Pos::new(0, 0), Pos::new(0, 9), is_open));
/// assert!(!has_line_of_sight(Pos::new(0, 0), Pos::new(1, 9), is_open));
/// ```
pub fn has_line_of_sight(from: Pos, to: Pos, mut is_open: impl FnMut(Pos) -> bool) -> bool {
    let leg = from.offset_to(to);
    let [ahead, aside] = leg.unit_steps();
    let (length, drift) = (leg.chebyshev(), leg.rows.unsigned_abs().min(leg.cols.unsigned_abs()));
    // Is each of `count` cells open, from `first` on to the side?
    let mut are_open = |first: Pos, count: usize| {
        iter::successors(Some(first), |pos| Some(pos.moved(aside))).take(count).all(&mut is_open)
    };
    // Bresenham's walk: the line is `past / length` of a cell to the side of `pos`.
    let (mut pos, mut past) = (from, 0_usize);
    for _ in 0..length {
        past = past.wrapping_add(drift);
        // On its way one cell ahead, the line lies among this many centers on each side of that step.
        let count = 1_usize.wrapping_add((past > 0).into()).wrapping_add((past > length).into());
        if !are_open(pos, count) || !are_open(pos.moved(ahead), count) {
            return false;
        }
        pos = pos.moved(ahead);
        if past >= length {
            (pos, past) = (pos.moved(aside), past.wrapping_sub(length));
        }
    }
    length > 0 || are_open(from, 1)
}

/// The first of a route's cells, the last, and so few between that each has a
/// [line of sight](has_line_of_sight) to the next.
///
/// A step of the route that has none is kept as a leg of its own: one between two locked corners, which
/// only [`Eight`](crate::Neighbors::Eight) takes, or one across a joined edge.
///
/// ```
/// use gridtime_nostd::{Pos, any_angle_waypoints};
///
/// let stairs = [(0, 0), (0, 1), (1, 1), (1, 2), (1, 3), (2, 3)].map(|(row, col)| Pos::new(row, col));
/// assert!(any_angle_waypoints(stairs, |_| true).eq([Pos::new(0, 0), Pos::new(2, 3)]));
/// ```
pub fn any_angle_waypoints(
    cells: impl IntoIterator<Item = Pos, IntoIter: Clone>,
    mut is_open: impl FnMut(Pos) -> bool,
) -> impl Iterator<Item = Pos> {
    let (mut cells, mut last) = (cells.into_iter(), None);
    iter::from_fn(move || {
        let mut to = cells.next()?;
        if let Some(from) = last {
            // Galloping tries a few legs for each doubling of the length, and not one for each cell.
            let mut stride = 1_usize;
            while stride > 0 {
                let mut rest = cells.clone();
                match rest.by_ref().take(stride).last() {
                    Some(farther) if has_line_of_sight(from, farther, &mut is_open) => {
                        (to, cells, stride) = (farther, rest, stride.saturating_mul(2));
                    }
                    _ => stride /= 2,
                }
            }
        }
        last = Some(to);
        last
    })
}

/// The test of whether a cell is unlocked at `time`.
pub(super) fn unlocked_at<G: Terrain + ?Sized>(
    terrain: &G,
    objective: Objective,
    time: G::Time,
) -> impl Fn(Pos) -> bool {
    let is_unlocked =
        move |cell| if objective == Objective::Minimax { cell <= time } else { cell >= time };
    move |pos| terrain.size().contains(pos) && terrain.unlock_time(pos).is_some_and(is_unlocked)
}
