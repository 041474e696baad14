//! A route as lines on the grid, and as a shape in a picture or on the screen.

use emath::{Pos2, Rect, Vec2, pos2, vec2};
use gridtime_nostd::Pos;

use super::drawing::{Backend, OUTLINE, ROUTE};

/// A route's lines, in columns and rows from the grid's top left corner.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RouteLines {
    /// The corners of each stretch between two crossings of the border.
    pub lines: Vec<Vec<Pos2>>,
    /// Where a wrapped route crosses the border.
    pub crossings: Vec<Crossing>,
}

/// One step over the border of a wrapped grid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Crossing {
    /// The point of the border where the route leaves.
    leaves: Pos2,
    /// The point where it comes back.
    enters: Pos2,
    /// The step's direction, of length 1.
    heading: Vec2,
}

/// A cell's center, in columns and rows.
pub fn center_of(pos: Pos) -> Pos2 {
    pos2(pos.col as f32 + 0.5, pos.row as f32 + 0.5)
}

impl RouteLines {
    /// The lines through the centers of a route's cells.
    pub fn of(route: &[Pos]) -> Self {
        let (mut all, mut last_step) = (Self::default(), None);
        let mut line = Vec::from_iter(route.first().copied().map(center_of));
        for [from, to] in route.array_windows().map(|cells| cells.map(center_of)) {
            // A jump across the grid is a step the other way, over the border.
            let shortened = |jump: f32| if jump.abs() > 1.0 { -jump.signum() } else { jump };
            let step = vec2(shortened(to.x - from.x), shortened(to.y - from.y));
            if last_step.replace(step) == Some(step) {
                line.pop();
            }
            if step != to - from {
                let (leaves, enters) = (from + step / 2.0, to - step / 2.0);
                line.push(leaves);
                all.lines.push(std::mem::replace(&mut line, vec![enters]));
                all.crossings.push(Crossing { leaves, enters, heading: step.normalized() });
            }
            line.push(to);
        }
        all.lines.push(line);
        all
    }
}

/// A route in a backend's own coordinates.
#[derive(Default)]
pub struct RouteShape {
    pub(super) lines: Vec<Vec<Pos2>>,
    pub(super) width: f32,
    /// Where it leaves the grid or comes back: each arrow's base, and the way to its tip.
    pub arrows: Vec<(Pos2, Vec2)>,
    /// Where the line swells to carry a cell's number.
    pub beads: Vec<Rect>,
}

impl RouteShape {
    /// `project` takes a point from the grid to the backend.
    pub fn new(
        lines: impl IntoIterator<Item: AsRef<[Pos2]>>,
        crossings: &[Crossing],
        width: f32,
        project: impl Fn(Pos2) -> Pos2,
    ) -> Self {
        let lines = lines.into_iter().map(|it| it.as_ref().iter().copied().map(&project).collect());
        let arrows = crossings.iter().flat_map(|crossing| {
            let way = crossing.heading * (8.0 + 1.5 * width);
            [(project(crossing.leaves), way), (project(crossing.enters) - way, way)]
        });
        Self { lines: lines.collect(), width, arrows: arrows.collect(), beads: Vec::new() }
    }

    /// A straight piece, for a key.
    pub fn across(swatch: Rect, width: f32) -> Self {
        Self::new([[swatch.left_center(), swatch.right_center()]], &[], width, |point| point)
    }

    /// All outlines go first, so that the pieces join without a seam.
    pub fn draw(&self, backend: &mut impl Backend, opacity: f32) {
        for (border, color) in [((self.width / 4.0).max(1.25), OUTLINE), (0.0, ROUTE)] {
            let color = color.gamma_multiply(opacity);
            for line in &self.lines {
                backend.line(line, self.width + 2.0 * border, color);
            }
            for bead in &self.beads {
                backend.rect(bead.expand(border), 9.0, color);
            }
            for &(base, way) in &self.arrows {
                backend.polygon(&arrowhead(base, way), border, color);
            }
        }
    }
}

pub(super) fn arrowhead(base: Pos2, way: Vec2) -> [Pos2; 3] {
    [base + way.rot90() * 0.6, base + way, base - way.rot90() * 0.6]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn through(cells: &[(usize, usize)]) -> RouteLines {
        RouteLines::of(&cells.iter().map(|&(row, col)| Pos::new(row, col)).collect::<Vec<_>>())
    }

    #[test]
    fn only_the_ends_and_the_turns_are_kept() {
        let route = through(&[(0, 0), (0, 1), (0, 2), (1, 2)]);
        assert_eq!(route.lines, [[pos2(0.5, 0.5), pos2(2.5, 0.5), pos2(2.5, 1.5)]]);
    }

    #[test]
    fn a_wrapped_route_runs_to_the_border_and_on_from_the_other() {
        let route = through(&[(1, 1), (1, 0), (1, 9), (1, 8)]);
        let (leaves, enters) = (pos2(0.0, 1.5), pos2(10.0, 1.5));
        assert_eq!(route.lines, [[pos2(1.5, 1.5), leaves], [enters, pos2(8.5, 1.5)]]);
        assert_eq!(route.crossings, [Crossing { leaves, enters, heading: Vec2::LEFT }]);
    }
}
