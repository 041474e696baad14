//! The colors' values, beside the map.

use super::axes::{self, Side};
use super::{Bounds, Canvas, Scene, Symbol, draw_symbol};

const WIDTH: f32 = 30.0;
const GAP: f32 = 44.0;
const TALLEST: f32 = 700.0;

/// An end of the bar is pointed if the grid has values beyond it. `time` is marked on it.
pub(super) fn draw(
    canvas: &mut Canvas,
    map: Bounds,
    scene: &Scene,
    title: &str,
    time: Option<f64>,
) {
    let (axis, colors) = (scene.scale.axis, scene.scale.map);
    let height = (map.size()[1] - 2.0 * WIDTH).min(TALLEST);
    let [left, top] = [map.max[0] + GAP, (map.at([0.5; 2])[1] - height / 2.0).round()];
    let bar = Bounds { min: [left, top], max: [left + WIDTH, top + height] };

    let values = scene.surface.values().flatten().map(|value| value.to_f64());
    let (lowest, highest) =
        values.fold((axis.from, axis.to), |(low, high), value| (low.min(value), high.max(value)));
    for (is_passed, end) in [(lowest < axis.from, 0_f32), (highest > axis.to, 1.0)] {
        if is_passed {
            let color = colors.color(end.into());
            canvas.arrow(bar.at([0.5, 1.0 - end]), [0.0, 1.0 - 2.0 * end], WIDTH, color);
        }
    }
    canvas.fill(bar, |pixel| colors.color(1.0 - pixel.row as f64 / f64::from(height - 1.0)));
    canvas.frame(bar);
    axes::draw(canvas, bar, Side::Right, axis, title);

    if let Some(time) = time.filter(|time| scene.scale.range().contains(time)) {
        let center = bar.at([0.5, 1.0 - axis.fraction(time) as f32]);
        draw_symbol(canvas, Symbol::Bottleneck, center, 1.3);
    }
}
