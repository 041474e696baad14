//! Labels, and finding room for them.

use ecolor::Color32;
use emath::{Rect, Vec2, vec2};

use super::drawing::{Backend, Marker, OUTLINE, RouteShape, Symbol, ink_on};

/// What it costs to cover a unit of area, where a unit of distance from the marker costs 1.
const MARKER_WEIGHT: f32 = 100.0;
const ROUTE_WEIGHT: f32 = 0.2;
/// Between a label's text and its edge, in ems.
const PADDING: Vec2 = vec2(0.38, 0.15);

/// Names each marker that has a name, clear of the others and, where there is room, of the route
/// and of `avoided`. Each comes with its symbol's bounds, and `fill` colors its label.
pub fn label_markers(
    backend: &mut impl Backend,
    markers: &[(Marker, Rect)],
    route: &RouteShape,
    avoided: &[Rect],
    fill: fn(Symbol) -> Color32,
) {
    let window = backend.clip().shrink(2.0);
    let mut taken = Vec::from_iter(avoided.iter().map(|&rect| (rect, ROUTE_WEIGHT)));
    for (marker, bounds) in markers {
        taken.push((*bounds, if marker.label.is_empty() { ROUTE_WEIGHT } else { MARKER_WEIGHT }));
    }
    for &(base, way) in &route.arrows {
        taken.push((Rect::from_pos(base + way / 2.0).expand(0.7 * way.length()), MARKER_WEIGHT));
    }
    for &[from, to] in route.lines.iter().flat_map(|line| line.array_windows()) {
        taken.push((Rect::from_two_pos(from, to).expand(route.width), ROUTE_WEIGHT));
    }
    for (marker, bounds) in markers.iter().filter(|(marker, _)| !marker.label.is_empty()) {
        let size = label_size(backend, &marker.label, window.width());
        let place = claim_place(*bounds, size, window, &mut taken);
        draw_label(backend, &marker.label, place, fill(marker.symbol));
    }
}

/// The size of a label that is no wider than `room`.
pub fn label_size(backend: &impl Backend, text: &str, room: f32) -> Vec2 {
    let size = backend.text_size(text) + 2.0 * PADDING * backend.style().em;
    vec2(size.x.min(room), size.y)
}

/// Draws text on an outlined box.
pub fn draw_label(backend: &mut impl Backend, text: &str, place: Rect, fill: Color32) {
    backend.rect(place, 4.0, OUTLINE);
    backend.rect(place.shrink(1.0), 3.0, fill);
    backend.text(text, place.shrink(2.0), ink_on(fill));
}

/// The place beside a marker where a label covers the least of what is `taken`, which says how much
/// each thing matters. Later labels keep off it.
fn claim_place(marker: Rect, size: Vec2, window: Rect, taken: &mut Vec<(Rect, f32)>) -> Rect {
    const SIDES: [[f32; 2]; 8] =
        [[0., -1.], [0., 1.], [1., 0.], [-1., 0.], [1., -1.], [-1., -1.], [1., 1.], [-1., 1.]];
    // A small marker may stand on a larger one, which the label must clear too.
    let stacked = taken.iter().filter(|(other, weight)| {
        *weight == MARKER_WEIGHT && other.center().distance(marker.center()) < 0.5
    });
    let marker = stacked.fold(marker, |marker, &(other, _)| marker.union(other));
    let room = window.shrink2(size / 2.0);
    let beside = |side: [f32; 2], gap: f32| {
        let reach = (marker.size() + size) / 2.0 + Vec2::splat(gap);
        let center = marker.center() + Vec2::from(side) * reach;
        let place = Rect::from_center_size(center.min(room.max).max(room.min), size);
        let covered = |&(other, weight): &(Rect, f32)| place.intersect(other).area() * weight;
        (place, taken.iter().map(covered).sum::<f32>() + gap)
    };
    let gaps = [0.0, 1.0, 2.0].map(|rows| 2.0 + rows * (size.y + 4.0));
    let places = gaps.into_iter().flat_map(|gap| SIDES.map(|side| beside(side, gap)));
    let best = places.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(marker, |(place, _)| place);
    taken.push((best.expand(2.0), MARKER_WEIGHT));
    best
}

#[cfg(test)]
mod tests {
    use emath::pos2;

    use super::*;

    const WINDOW: Rect = Rect { min: pos2(0.0, 0.0), max: pos2(400.0, 400.0) };

    #[test]
    fn the_label_of_a_marker_that_stands_on_a_larger_one_stays_beside_them() {
        let [large, small] = [13.0, 6.0].map(|by| Rect::from_pos(WINDOW.center()).expand(by));
        let taken = &mut vec![(large, MARKER_WEIGHT), (small, MARKER_WEIGHT)];
        assert_eq!(claim_place(small, vec2(40.0, 16.0), WINDOW, taken).bottom(), large.top() - 2.0);
    }

    #[test]
    fn labels_of_crowded_markers_stay_in_the_window_and_cover_nothing() {
        for (corner, apart) in [(200.0, 0.0), (200.0, 18.0), (30.0, 9.0), (360.0, 12.0)] {
            let marker =
                |count: f32| Rect::from_pos(pos2(corner, corner + count * apart)).expand(8.0);
            let mut shown = [0.0, 1.0, 2.0].map(marker).to_vec();
            let mut taken = shown.iter().map(|&marker| (marker, MARKER_WEIGHT)).collect();
            for index in 0..3 {
                let label = claim_place(shown[index], vec2(70.0, 16.0), WINDOW, &mut taken);
                assert_eq!(label.intersect(WINDOW).area(), 70.0 * 16.0);
                assert!(shown.iter().all(|&other| label.intersect(other).area() == 0.0), "{label}");
                shown.push(label);
            }
        }
    }
}
