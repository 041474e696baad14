//! The values along a route, as a plot.

use emath::{Align2, Rect, Vec2, pos2, vec2};

use super::drawing::{Axis, BOTTLENECK, Backend, ROUTE, Side, Symbol, draw_label, label_size};
use crate::{Answer, Value};

/// A route's values, thinned so that the cost of drawing them does not grow with its length.
#[derive(Debug, Default)]
pub struct Profile {
    /// Steps from the start, and the value there.
    points: Vec<[f64; 2]>,
    bottleneck: [f64; 2],
}

impl Profile {
    /// A long route is cut into `parts`.
    pub fn of(answer: &Answer, parts: usize) -> Self {
        let step = bottleneck_step(answer);
        let bottleneck = [step as f64, answer.profile()[step].to_f64()];
        Self { points: profile_points(answer.profile(), parts), bottleneck }
    }

    /// The steps, and the values.
    pub fn axes(&self) -> [Axis; 2] {
        let steps = Axis::counting(0.0, self.points.last().map_or(0.0, |&[step, _]| step));
        [steps, Axis::around(self.points.iter().map(|&[_, value]| value))]
    }

    /// Draws the line and its axes, with `label` at the bottleneck.
    pub fn draw(&self, backend: &mut impl Backend, plot: Rect, label: &str) {
        let (style, [steps, values]) = (backend.style(), self.axes());
        let (em, hairline) = (style.em, vec2(0.0, style.em / 26.0));
        let point = |[step, value]: [f64; 2]| {
            plot.lerp_inside([steps.fraction(step) as f32, 1.0 - values.fraction(value) as f32])
        };
        for tick in values.ticks(backend, plot, Side::Left) {
            let [left, right] = [Side::Left, Side::Right].map(|side| side.point(plot, tick.along));
            let rule = Rect::from_two_pos(left, right).expand2(hairline);
            backend.rect(rule, 0.0, style.ink.gamma_multiply(0.15));
        }
        steps.draw(backend, plot, Side::Bottom);
        values.draw(backend, plot, Side::Left);

        let pass = point(self.bottleneck);
        for dash in 0..(plot.width() / em) as u16 {
            let left = pos2(plot.left() + f32::from(dash) * em, pass.y);
            let dash = Rect::from_min_size(left, Vec2::RIGHT * 0.6 * em);
            backend.rect(dash.expand2(hairline), 0.0, BOTTLENECK);
        }
        let line: Vec<_> = self.points.iter().copied().map(point).collect();
        backend.line(&line, em / 8.0, style.ink);
        Symbol::Bottleneck.draw(backend, pass, 0.45 * em);
        for (symbol, end) in [(Symbol::Goal, line[line.len() - 1]), (Symbol::Start, line[0])] {
            symbol.draw(backend, end, 0.45 * em);
        }

        // The label sits on the dashed line, beside the diamond, on the side that has more room.
        let size = label_size(backend, label, plot.width() / 2.0);
        let (anchor, aside) = match pass.x < plot.center().x {
            true => (Align2::LEFT_BOTTOM, em),
            false => (Align2::RIGHT_BOTTOM, -em),
        };
        let drop = if pass.y < plot.center().y { -1.0 } else { size.y / 2.0 };
        draw_label(backend, label, anchor.anchor_size(pass + vec2(aside, drop), size), ROUTE);
    }
}

/// How many steps from the start the bottleneck is.
pub(super) fn bottleneck_step(answer: &Answer) -> usize {
    answer.route().iter().position(|&pos| pos == answer.bottleneck()).unwrap_or(0)
}

/// Each part gives its lowest and its highest cell, so no peak and no dip is lost.
fn profile_points(profile: &[Value], parts: usize) -> Vec<[f64; 2]> {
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
