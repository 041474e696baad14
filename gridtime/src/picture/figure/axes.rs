//! Ticks, numbers and a title along one side of a plot.

use super::{Axis, Bounds, Canvas, INK, TEXT, Text};

const TICK: f32 = 10.0;
const GAP: f32 = 8.0;
/// Longer numbers are made smaller, to stay on the sheet.
const WIDEST_NUMBER: f32 = 150.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Side {
    Left,
    Right,
    Bottom,
}

/// `axis` runs from left to right, or from bottom to top.
pub(super) fn draw(canvas: &mut Canvas, plot: Bounds, side: Side, axis: Axis, title: &str) {
    let (outward, anchor) = match side {
        Side::Left => ([-1.0, 0.0], [1.0, 0.5]),
        Side::Right => ([1.0, 0.0], [0.0, 0.5]),
        Side::Bottom => ([0.0, 1.0], [0.5, 0.0]),
    };
    let point = |along: f32, out: f32| {
        let [x, y] = plot.at(match side {
            Side::Left => [0.0, 1.0 - along],
            Side::Right => [1.0, 1.0 - along],
            Side::Bottom => [along, 1.0],
        });
        [(x + outward[0] * out).round(), (y + outward[1] * out).round()]
    };
    let lengthwise = usize::from(side != Side::Bottom);
    let length = plot.size()[lengthwise];
    let mut depth = 0_f32;
    for (along, number) in numbers(axis, length, lengthwise) {
        canvas.line(&[point(along, 1.0), point(along, TICK)], 1.0, INK);
        number.draw(canvas, point(along, TICK + GAP), anchor);
        depth = depth.max(number.size[1 - lengthwise]);
    }
    let title = Text::fitted(title, TEXT, length + 3.0 * TEXT);
    let center = point(0.5, TICK + depth + 2.5 * GAP + TEXT / 2.0);
    match side {
        Side::Bottom => title.draw(canvas, center, [0.5; 2]),
        Side::Left | Side::Right => title.draw_upright(canvas, center),
    }
}

/// As many as leave room between them, each with its fraction of the way along.
fn numbers(axis: Axis, length: f32, lengthwise: usize) -> Vec<(f32, Text)> {
    let up_to = |most| -> Vec<_> {
        let number = |label: &str| Text::fitted(&label.replace('-', "−"), TEXT, WIDEST_NUMBER);
        let ticks = axis.ticks(most).into_iter();
        ticks.map(|tick| (axis.fraction(tick.value) as f32, number(&tick.label))).collect()
    };
    let has_room = |numbers: &Vec<(f32, Text)>| {
        numbers.array_windows().all(|[(a, first), (b, second)]| {
            (a - b).abs() * length >= first.size[lengthwise].max(second.size[lengthwise]) + 14.0
        })
    };
    (3..=9).rev().map(up_to).find(has_room).unwrap_or_else(|| up_to(2))
}
