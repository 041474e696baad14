//! The turning points of a route.

use core::iter;

use crate::Pos;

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
