//! A route as lines to draw: on the grid, and as a profile.

use gridtime_nostd::Pos;

use crate::Value;

/// A route's lines, in columns and rows from the grid's top left corner.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Course {
    /// The corners of each stretch between two crossings of the border.
    pub lines: Vec<Vec<[f32; 2]>>,
    /// Where a wrapped route crosses the border.
    pub crossings: Vec<Crossing>,
}

/// One step over the border of a wrapped grid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Crossing {
    /// The point of the border where the route leaves.
    pub leaves: [f32; 2],
    /// The point where it comes back.
    pub enters: [f32; 2],
    /// The step's direction, of length 1.
    pub heading: [f32; 2],
}

impl Course {
    /// The lines through the centers of a route's cells.
    pub fn of(route: &[Pos]) -> Self {
        let center = |pos: Pos| [pos.col as f32 + 0.5, pos.row as f32 + 0.5];
        let mut course = Self::default();
        let mut line: Vec<_> = route.first().copied().map(center).into_iter().collect();
        let mut last_step = None;
        for &[from, to] in route.array_windows() {
            let (from, to) = (center(from), center(to));
            let jump = [to[0] - from[0], to[1] - from[1]];
            // A jump across the grid is a step the other way, over the border.
            let step = jump.map(|jump| if jump.abs() > 1.0 { -jump.signum() } else { jump });
            if last_step.replace(step) == Some(step) {
                line.pop();
            }
            if step != jump {
                let leaves = [from[0] + step[0] / 2.0, from[1] + step[1] / 2.0];
                let enters = [to[0] - step[0] / 2.0, to[1] - step[1] / 2.0];
                let heading = step.map(|along| along / step[0].hypot(step[1]));
                line.push(leaves);
                course.lines.push(std::mem::replace(&mut line, vec![enters]));
                course.crossings.push(Crossing { leaves, enters, heading });
            }
            line.push(to);
        }
        course.lines.push(line);
        course
    }
}

/// Steps from the start, and the value there. A long route is cut into `parts`, and each gives its
/// lowest and its highest cell, so no peak and no dip is lost.
pub fn profile_points(profile: &[Value], parts: usize) -> Vec<[f64; 2]> {
    let length = profile.len().div_ceil(parts).max(1);
    let extremes = |(part, values): (usize, &[Value])| {
        let points = (part * length..).zip(values).map(|(at, value)| [at as f64, value.to_f64()]);
        let by_value = |a: &[f64; 2], b: &[f64; 2]| a[1].total_cmp(&b[1]);
        [points.clone().min_by(by_value), points.max_by(by_value)]
    };
    let ends =
        [0, profile.len().saturating_sub(1)].map(|at| Some([at as f64, profile.get(at)?.to_f64()]));
    let mut points: Vec<_> =
        profile.chunks(length).enumerate().flat_map(extremes).chain(ends).flatten().collect();
    points.sort_by(|a, b| a[0].total_cmp(&b[0]));
    points.dedup();
    points
}

#[cfg(test)]
mod tests {
    use super::*;

    fn course(cells: &[(usize, usize)]) -> Course {
        Course::of(&cells.iter().map(|&(row, col)| Pos::new(row, col)).collect::<Vec<_>>())
    }

    #[test]
    fn only_the_ends_and_the_turns_are_kept() {
        let course = course(&[(0, 0), (0, 1), (0, 2), (1, 2)]);
        assert_eq!(course.lines, [[[0.5, 0.5], [2.5, 0.5], [2.5, 1.5]]]);
    }

    #[test]
    fn a_wrapped_route_runs_to_the_border_and_on_from_the_other() {
        let course = course(&[(1, 1), (1, 0), (1, 9), (1, 8)]);
        assert_eq!(course.lines, [[[1.5, 1.5], [0.0, 1.5]], [[10.0, 1.5], [8.5, 1.5]]]);
        let crossing = Crossing { leaves: [0.0, 1.5], enters: [10.0, 1.5], heading: [-1.0, 0.0] };
        assert_eq!(course.crossings, [crossing]);
    }

    #[test]
    fn a_long_profile_keeps_its_ends_and_a_peak_and_a_dip_of_one_cell() {
        let mut profile = vec![Value::from(5_u8); 10_000];
        (profile[4001], profile[4002], profile[9998]) = (9_u8.into(), 1_u8.into(), 6_u8.into());
        let points = profile_points(&profile, 100);
        assert!(points.len() <= 202);
        for point in [[0.0, 5.0], [4001.0, 9.0], [4002.0, 1.0], [9999.0, 5.0]] {
            assert!(points.contains(&point), "{point:?}");
        }
    }
}
