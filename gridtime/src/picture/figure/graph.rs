//! The merge tree as a disconnectivity graph: a branch for each minimum, which joins its parent's
//! at the level of its pass.

use std::collections::VecDeque;

use emath::{Rect, vec2};
use gridtime_nostd::Objective;

use super::titled_axis;
use crate::picture::bitmap::{Bitmap, INK, TEXT};
use crate::picture::drawing::{Axis, Backend, Side, Symbol};
use crate::picture::markers::numbered;
use crate::{Minima, Minimum};

/// Above and below the values, for the branches' numbers.
const PADDING: f64 = 0.04;

pub(super) fn draw(bitmap: &mut Bitmap, plot: Rect, minima: &Minima, quantity: &str) {
    // From here on, a row and a parent count among those that are drawn.
    let (numbers, mut rows): (Vec<_>, Vec<_>) = numbered(minima).into_iter().unzip();
    for lake in rows.iter_mut().filter_map(|minimum| minimum.lake.as_mut()) {
        lake.parent = numbers.iter().position(|&row| Some(row) == lake.parent);
    }
    let ends = rows.iter().flat_map(|it| [it.value, it.lake.map_or(it.value, |lake| lake.time)]);
    let axis = Axis::around(ends.map(|value| value.to_f64()));
    let padding = PADDING * axis.to - PADDING * axis.from;
    let axis = Axis::new((axis.from - padding).max(f64::MIN), (axis.to + padding).min(f64::MAX));
    bitmap.frame(plot);
    titled_axis(bitmap, plot, Side::Left, axis, quantity);

    let mut across = vec![0.0; rows.len()];
    let trunks = (0..rows.len()).filter(|&row| parent(&rows[row]).is_none());
    for (place, row) in trunks.flat_map(|trunk| left_to_right(&rows, trunk)).enumerate() {
        across[row] = (place as f32 + 0.5) / rows.len() as f32;
    }
    let pixel =
        |row: usize, value: f64| plot.lerp_inside([across[row], 1.0 - axis.fraction(value) as f32]);
    let late = if minima.objective() == Objective::Minimax { 1.0 } else { -1.0 };
    let top = |row: usize| rows[row].lake.map_or(late * f64::INFINITY, |it| it.time.to_f64());
    for (row, minimum) in rows.iter().enumerate() {
        let joint = pixel(parent(minimum).unwrap_or(row), top(row));
        bitmap.line(&[pixel(row, minimum.value.to_f64()), pixel(row, top(row)), joint], 2.6, INK);
    }
    for (row, minimum) in rows.iter().enumerate() {
        if minimum.lake.is_some() {
            Symbol::Bottleneck.draw(bitmap, pixel(row, top(row)), 6.0);
        }
        let tip = pixel(row, minimum.value.to_f64());
        Symbol::Start.draw(bitmap, tip, 7.5);
        let room = vec2(0.95 * plot.width() / rows.len() as f32, TEXT);
        let place = Rect::from_center_size(tip + vec2(0.0, late as f32 * 24.0), room);
        bitmap.text(&(numbers[row] + 1).to_string(), place, INK);
    }
}

fn parent(minimum: &Minimum) -> Option<usize> {
    minimum.lake?.parent
}

/// A branch and all that join it. Those that join first stand nearest, so no lines cross.
fn left_to_right(rows: &[Minimum], trunk: usize) -> VecDeque<usize> {
    let joins_at = |row: usize| rows[row].lake.map(|lake| lake.time.distance_to(rows[trunk].value));
    let mut children: Vec<_> =
        (0..rows.len()).filter(|&row| parent(&rows[row]) == Some(trunk)).collect();
    children.sort_by(|&a, &b| joins_at(a).partial_cmp(&joins_at(b)).expect("a distance is no NaN"));
    let mut order = VecDeque::from([trunk]);
    for (count, child) in children.into_iter().enumerate() {
        for row in left_to_right(rows, child) {
            if count % 2 == 0 { order.push_back(row) } else { order.push_front(row) }
        }
    }
    order
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_branch_stands_in_the_way_of_an_earlier_join() {
        let document = crate::parse_text("3,9,0,4,2,6,5,7,1,8,6").unwrap().document;
        let rows: Vec<_> =
            document.minima(&[], crate::progress::unwatched).unwrap().iter().collect();
        let order = Vec::from(left_to_right(&rows, 0));
        assert_eq!(order.len(), 6);
        let place = |row| order.iter().position(|&other| other == row).unwrap();
        for (row, lake) in rows.iter().enumerate().filter_map(|(row, it)| Some((row, it.lake?))) {
            let [own, other] = [row, lake.parent.unwrap()].map(place);
            let mut between = order[own.min(other) + 1..own.max(other)].iter();
            assert!(between.all(|&row| rows[row].lake.is_some_and(|it| it.time <= lake.time)));
        }
    }
}
