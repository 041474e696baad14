//! A route prepared for drawing, so that a frame's cost does not grow with its length.

use gridtime::Raster;
use gridtime::gridtime_nostd::{Objective, Pos};

use super::is_unlocked;
use crate::model::editing::Area;

const STRETCH_POINTS: usize = 128;
const PROFILE_POINTS: usize = 300;

/// A piece of the line, which is skipped whole when it is out of sight.
struct Stretch {
    bounds: Area,
    points: Vec<Pos>,
}

pub(crate) struct RouteDrawing {
    /// At level `n`, the line strays less than `2^n` cells from the route.
    levels: Vec<Vec<Stretch>>,
    profile: Vec<[f64; 2]>,
}

impl RouteDrawing {
    pub(super) fn of(route: &[Pos], raster: &Raster, objective: Objective) -> Self {
        let mut points = corners(route);
        let mut levels = vec![stretches(&points)];
        while points.len() > STRETCH_POINTS {
            points = thinned(&points, 1 << levels.len());
            levels.push(stretches(&points));
        }
        Self { levels, profile: profile(route, raster, objective) }
    }

    /// The lines that cross `visible`, true to within `tolerance` cells, or as near to that as
    /// `most_points` allows.
    pub(crate) fn lines(
        &self,
        visible: Area,
        tolerance: f64,
        most_points: usize,
    ) -> impl Iterator<Item = &[Pos]> {
        let in_sight = move |level: usize| {
            let stretches = self.levels[level].iter();
            stretches
                .filter(move |stretch| stretch.bounds.intersection(visible).is_some())
                .map(|stretch| &stretch.points[..])
        };
        let coarsest = self.levels.len() - 1;
        let finest = tolerance.max(1.0).log2() as usize;
        let fits = |&level: &usize| in_sight(level).map(<[Pos]>::len).sum::<usize>() <= most_points;
        in_sight((finest..coarsest).find(fits).unwrap_or(coarsest))
    }

    /// Steps from the start, and the unlock time there.
    pub(crate) fn profile(&self) -> &[[f64; 2]] {
        &self.profile
    }
}

/// The ends, and the cells at which the route turns.
fn corners(route: &[Pos]) -> Vec<Pos> {
    let step = |a: Pos, b: Pos| (b.row.wrapping_sub(a.row), b.col.wrapping_sub(a.col));
    let turns = route
        .array_windows()
        .filter(|&&[a, b, c]| step(a, b) != step(b, c))
        .map(|[_, turn, _]| turn);
    route.first().into_iter().chain(turns).chain(route.last()).copied().collect()
}

fn thinned(points: &[Pos], spacing: usize) -> Vec<Pos> {
    let mut kept = points.to_vec();
    kept.dedup_by(|next, last| {
        next.row.abs_diff(last.row).max(next.col.abs_diff(last.col)) < spacing
    });
    kept.extend(points.last().filter(|&end| kept.last() != Some(end)));
    kept.shrink_to_fit();
    kept
}

fn stretches(points: &[Pos]) -> Vec<Stretch> {
    let stretch = |first: usize| {
        // One point more than the stride, so that each stretch meets the next.
        let points = points[first..points.len().min(first + STRETCH_POINTS + 1)].to_vec();
        let bounds = points.iter().copied().map(Area::cell).reduce(Area::union)?;
        Some(Stretch { bounds, points })
    };
    (0..points.len() - 1).step_by(STRETCH_POINTS).filter_map(stretch).collect()
}

/// Each point is the latest cell of its part of the route, so no peak is lost.
fn profile(route: &[Pos], raster: &Raster, objective: Objective) -> Vec<[f64; 2]> {
    let part = route.len().div_ceil(PROFILE_POINTS);
    let latest = |(index, cells): (usize, &[Pos])| {
        let times =
            (index * part..).zip(cells).filter_map(|(step, &pos)| Some((step, raster.get(pos)?)));
        let (step, time) =
            times.reduce(|a, b| if is_unlocked(objective, b.1, a.1) { a } else { b })?;
        Some([step as f64, time.to_f64()])
    };
    route.chunks(part).enumerate().filter_map(latest).filter(|[_, time]| time.is_finite()).collect()
}

#[cfg(test)]
mod tests {
    use gridtime::gridtime_nostd::Size;

    use super::*;

    const SIZE: Size = Size::new(1000, 1000);

    fn staircase() -> RouteDrawing {
        let route: Vec<_> =
            (0..1999).map(|step: usize| Pos::new(step / 2, step.div_ceil(2))).collect();
        let mut cells = vec![1u8; SIZE.cell_count()];
        cells[501 * 1000 + 501] = 9;
        RouteDrawing::of(&route, &Raster::from_cells(SIZE, cells).unwrap(), Objective::Minimax)
    }

    #[test]
    fn a_long_route_is_drawn_from_end_to_end_within_the_point_budget() {
        let points =
            staircase().lines(Area::whole(SIZE), 1.0, 300).flatten().copied().collect::<Vec<_>>();
        assert!(points.len() <= 300);
        assert_eq!([points[0], points[points.len() - 1]], [Pos::new(0, 0), Pos::new(999, 999)]);
    }

    #[test]
    fn a_close_view_gets_every_turn_in_sight_and_little_else() {
        let visible = Area::between(Pos::new(10, 10), Pos::new(11, 11));
        let points = staircase().lines(visible, 0.1, 300).flatten().copied().collect::<Vec<_>>();
        assert!(
            points
                .windows(3)
                .any(|turn| turn == [Pos::new(10, 10), Pos::new(10, 11), Pos::new(11, 11)])
        );
        assert_eq!(points.len(), STRETCH_POINTS + 1);
    }

    #[test]
    fn the_plot_of_a_long_route_keeps_a_peak_of_one_cell() {
        assert!(staircase().profile().contains(&[1002.0, 9.0]));
    }
}
