//! The values along the route, under the map.

use super::axes::{self, Side};
use super::{Axis, Bounds, Canvas, INK, RIGHT, Symbol, TEXT, Text, Words, draw_symbol};
use crate::Answer;
use crate::picture::course::profile_points;
use crate::picture::map::BOTTLENECK;

const DASH: usize = 14;

pub(super) fn draw(canvas: &mut Canvas, plot: Bounds, answer: &Answer, time: f64, words: &Words) {
    let route = answer.route();
    let points = profile_points(answer.profile(), plot.size()[0] as usize / 2);
    let steps = Axis::counting(0.0, (route.len() - 1) as f64);
    let values = Axis::around(points.iter().map(|&[_, value]| value));
    let pixel = |[step, value]: [f64; 2]| {
        plot.at([steps.fraction(step) as f32, 1.0 - values.fraction(value) as f32])
    };

    canvas.frame(plot);
    axes::draw(canvas, plot, Side::Bottom, steps, "Steps along the route");
    axes::draw(canvas, plot, Side::Left, values, &words.quantity);
    let [_, level] = pixel([0.0, time]);
    for left in (plot.min[0] as usize..plot.max[0] as usize - DASH).step_by(2 * DASH) {
        canvas.line(&[left, left + DASH].map(|x| [x as f32, level]), 1.0, BOTTLENECK);
    }
    let label = Text::fitted(&words.time, TEXT, RIGHT - 48.0);
    label.draw(canvas, [plot.max[0] + 24.0, level], [0.0, 0.5]);

    let line: Vec<_> = points.into_iter().map(pixel).collect();
    canvas.line(&line, 1.5, INK);
    let pass = route.iter().position(|&pos| pos == answer.bottleneck());
    let markers = [
        (Symbol::Bottleneck, pass.map(|step| pixel([step as f64, time]))),
        (Symbol::Goal, line.last().copied()),
        (Symbol::Start, line.first().copied()),
    ];
    for (symbol, center) in markers {
        center.into_iter().for_each(|center| draw_symbol(canvas, symbol, center, 1.8));
    }
}
