//! A route prepared for drawing, so that a frame's cost does not grow with its length.

use gridtime::Answer;
use gridtime::drawing::{Course, Crossing, profile_points};
use gridtime::gridtime_nostd::Pos;

use crate::model::editing::Area;

const STRETCH_POINTS: usize = 128;
const PROFILE_PARTS: usize = 150;

/// In columns and rows from the grid's top left corner.
type Point = [f32; 2];

/// A piece of the line, which is skipped whole when it is out of sight.
struct Stretch {
    bounds: Area,
    points: Vec<Point>,
}

#[derive(Default)]
pub(crate) struct RouteDrawing {
    /// At level `n`, the line strays less than `2^n` cells from the route.
    levels: Vec<Vec<Stretch>>,
    pub(crate) crossings: Vec<Crossing>,
    /// Steps from the start, and the unlock time there.
    pub(crate) profile: Vec<[f64; 2]>,
    pub(crate) bottleneck_step: usize,
}

impl RouteDrawing {
    pub(super) fn of(answer: &Answer) -> Self {
        let pass = answer.route().iter().position(|&pos| pos == answer.bottleneck());
        Self {
            profile: profile_points(answer.profile(), PROFILE_PARTS),
            bottleneck_step: pass.unwrap_or(0),
            ..Self::along(answer.route())
        }
    }

    fn along(route: &[Pos]) -> Self {
        let Course { mut lines, crossings } = Course::of(route);
        let mut levels = vec![stretches(&lines)];
        while lines.iter().map(|line| line.len().saturating_sub(2)).sum::<usize>() > STRETCH_POINTS
        {
            lines.iter_mut().for_each(|line| thin(line, (levels.len() as f32).exp2()));
            levels.push(stretches(&lines));
        }
        Self { levels, crossings, ..Self::default() }
    }

    /// The lines that cross `visible`, true to within `tolerance` cells, or as near to that as
    /// `most_points` allows.
    pub(crate) fn lines(
        &self,
        visible: Area,
        tolerance: f64,
        most_points: usize,
    ) -> impl Iterator<Item = &[Point]> {
        let in_sight = move |level: usize| {
            let stretches = self.levels[level].iter();
            stretches
                .filter(move |stretch| stretch.bounds.intersection(visible).is_some())
                .map(|stretch| &stretch.points[..])
        };
        let coarsest = self.levels.len() - 1;
        let finest = tolerance.max(1.0).log2() as usize;
        let fits =
            |&level: &usize| in_sight(level).map(<[Point]>::len).sum::<usize>() <= most_points;
        in_sight((finest..coarsest).find(fits).unwrap_or(coarsest))
    }

    /// The route's cells within a small area, some of them twice.
    pub(crate) fn cells(&self, visible: Area) -> impl Iterator<Item = Pos> {
        let segments = self.lines(visible, 0.0, usize::MAX).flat_map(<[Point]>::array_windows);
        segments.flat_map(move |&[from, to]: &[Point; 2]| {
            let box_in_sight = Area::between(cell_of(from), cell_of(to)).intersection(visible);
            let is_on_the_line = move |pos: &Pos| {
                let center = [pos.col as f32 + 0.5, pos.row as f32 + 0.5];
                let [x, y] = [0, 1].map(|axis| (center[axis] - from[axis]).abs());
                let is_between =
                    |axis: usize| (center[axis] - from[axis]) * (center[axis] - to[axis]) <= 0.0;
                is_between(0) && is_between(1) && (from[0] == to[0] || from[1] == to[1] || x == y)
            };
            box_in_sight.into_iter().flat_map(Area::positions).filter(is_on_the_line)
        })
    }
}

fn cell_of([col, row]: Point) -> Pos {
    Pos::new(row as usize, col as usize)
}

fn thin(line: &mut Vec<Point>, spacing: f32) {
    let end = line.pop();
    line.dedup_by(|next, last| (next[0] - last[0]).abs().max((next[1] - last[1]).abs()) < spacing);
    line.extend(end);
}

fn stretches(lines: &[Vec<Point>]) -> Vec<Stretch> {
    let stretch = |line: &[Point], first: usize| {
        // Each stretch shares a whole segment with the next, so that the corner between is drawn.
        let points = line[first..line.len().min(first + STRETCH_POINTS + 2)].to_vec();
        let bounds = points.iter().map(|&point| Area::cell(cell_of(point))).reduce(Area::union)?;
        Some(Stretch { bounds, points })
    };
    let firsts = |line: &[Point]| (0..line.len().saturating_sub(1)).step_by(STRETCH_POINTS);
    let of_line =
        |line: &Vec<Point>| Vec::from_iter(firsts(line).filter_map(|at| stretch(line, at)));
    lines.iter().flat_map(of_line).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use gridtime::gridtime_nostd::Size;

    use super::*;

    const SIZE: Size = Size::new(1000, 1000);

    fn staircase() -> RouteDrawing {
        let route: Vec<_> =
            (0..1999).map(|step: usize| Pos::new(step / 2, step.div_ceil(2))).collect();
        RouteDrawing::along(&route)
    }

    #[test]
    fn a_long_route_is_drawn_from_end_to_end_within_the_point_budget() {
        let points =
            staircase().lines(Area::whole(SIZE), 1.0, 300).flatten().copied().collect::<Vec<_>>();
        assert!(points.len() <= 300);
        assert_eq!([points[0], points[points.len() - 1]], [[0.5; 2], [999.5; 2]]);
    }

    #[test]
    fn a_close_view_gets_every_turn_in_sight_and_little_else() {
        let visible = Area::between(Pos::new(10, 10), Pos::new(11, 11));
        let points = staircase().lines(visible, 0.1, 300).flatten().copied().collect::<Vec<_>>();
        assert!(points.windows(3).any(|turn| turn == [[10.5, 10.5], [11.5, 10.5], [11.5, 11.5]]));
        assert_eq!(points.len(), STRETCH_POINTS + 2);
    }

    #[test]
    fn the_cells_of_a_slanting_and_wrapped_route_are_found_again_from_its_lines() {
        let route =
            [(0, 7), (1, 8), (2, 9), (3, 0), (3, 1), (3, 2), (2, 3), (1, 3), (0, 3), (9, 3)]
                .map(|(row, col)| Pos::new(row, col));
        let cells: HashSet<_> = RouteDrawing::along(&route).cells(Area::whole(SIZE)).collect();
        assert_eq!(cells, HashSet::from(route));
    }
}
