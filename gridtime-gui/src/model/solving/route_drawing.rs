//! A route prepared for drawing, so that a frame's cost does not grow with its length.

use gridtime::Answer;
use gridtime::drawing::{Area, Crossing, Pos2, Profile, RouteLines, center_of};
use gridtime::gridtime_nostd::Pos;

const STRETCH_POINTS: usize = 128;
const PROFILE_PARTS: usize = 150;

/// A piece of the line, which is skipped whole when it is out of sight.
struct Stretch {
    bounds: Area,
    points: Vec<Pos2>,
}

#[derive(Default)]
pub(crate) struct RouteDrawing {
    /// At level `n`, the line strays less than `2^n` cells from the route.
    levels: Vec<Vec<Stretch>>,
    pub(crate) crossings: Vec<Crossing>,
    pub(crate) profile: Profile,
}

impl RouteDrawing {
    pub(super) fn of(answer: &Answer) -> Self {
        Self { profile: Profile::of(answer, PROFILE_PARTS), ..Self::along(answer.route()) }
    }

    fn along(route: &[Pos]) -> Self {
        let RouteLines { mut lines, crossings } = RouteLines::of(route);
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
    ) -> impl Iterator<Item = &[Pos2]> {
        let in_sight = move |level: usize| {
            let stretches = self.levels[level].iter();
            stretches
                .filter(move |stretch| stretch.bounds.intersection(visible).is_some())
                .map(|stretch| &stretch.points[..])
        };
        let coarsest = self.levels.len() - 1;
        let finest = tolerance.max(1.0).log2() as usize;
        let fits =
            |&level: &usize| in_sight(level).map(<[Pos2]>::len).sum::<usize>() <= most_points;
        in_sight((finest..coarsest).find(fits).unwrap_or(coarsest))
    }

    /// The route's cells within a small area, some of them twice.
    pub(crate) fn cells(&self, visible: Area) -> impl Iterator<Item = Pos> {
        let segments = self.lines(visible, 0.0, usize::MAX).flat_map(<[Pos2]>::array_windows);
        segments.flat_map(move |&[from, to]: &[Pos2; 2]| {
            let box_in_sight = Area::between(cell_of(from), cell_of(to)).intersection(visible);
            let is_on_the_line = move |pos: &Pos| {
                let (behind, ahead) = (center_of(*pos) - from, to - center_of(*pos));
                let is_straight = from.x == to.x || from.y == to.y;
                (behind * ahead).min_elem() >= 0.0
                    && (is_straight || behind.x.abs() == behind.y.abs())
            };
            box_in_sight.into_iter().flat_map(Area::positions).filter(is_on_the_line)
        })
    }
}

fn cell_of(point: Pos2) -> Pos {
    Pos::new(point.y as usize, point.x as usize)
}

fn thin(line: &mut Vec<Pos2>, spacing: f32) {
    let end = line.pop();
    line.dedup_by(|next, last| (*next - *last).abs().max_elem() < spacing);
    line.extend(end);
}

fn stretches(lines: &[Vec<Pos2>]) -> Vec<Stretch> {
    let stretch = |line: &[Pos2], first: usize| {
        // Each stretch shares a whole segment with the next, so that the corner between is drawn.
        let points = line[first..line.len().min(first + STRETCH_POINTS + 2)].to_vec();
        let bounds = points.iter().map(|&point| Area::cell(cell_of(point))).reduce(Area::union)?;
        Some(Stretch { bounds, points })
    };
    let firsts = |line: &[Pos2]| (0..line.len().saturating_sub(1)).step_by(STRETCH_POINTS);
    let of_line =
        |line: &Vec<Pos2>| Vec::from_iter(firsts(line).filter_map(|at| stretch(line, at)));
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
        assert_eq!([points[0], points[points.len() - 1]], [0.5, 999.5].map(|at| Pos2::new(at, at)));
    }

    #[test]
    fn a_close_view_gets_every_turn_in_sight_and_little_else() {
        let visible = Area::between(Pos::new(10, 10), Pos::new(11, 11));
        let points = staircase().lines(visible, 0.1, 300).flatten().copied().collect::<Vec<_>>();
        let turn = [[10.5, 10.5], [11.5, 10.5], [11.5, 11.5]].map(Pos2::from);
        assert!(points.windows(3).any(|three| three == turn));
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
