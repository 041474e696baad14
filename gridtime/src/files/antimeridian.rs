//! A grid's columns as they lie between -180 and 180 degrees, for polygons that are cut there.

use gridtime_nostd::Pos;

use crate::Georeference;

/// From west to east. A column that the antimeridian runs through is at both ends.
pub(super) struct Columns {
    /// The grid's column, or `None` for the gap where it does not go round the globe.
    pub(super) sources: Vec<Option<usize>>,
    /// The longitude of each one's west edge, and then of the last one's east edge.
    pub(super) edges: Vec<f64>,
}

impl Columns {
    /// For an axis-aligned grid whose x has the period `turn`.
    pub(super) fn of(place: &Georeference, cols: usize, turn: f64) -> Self {
        let (half, [width, _]) = (turn / 2.0, place.cell_size());
        let mut spans = Vec::new();
        for col in 0..cols {
            let [one, other] = [col, col + 1].map(|col| place.corner(Pos::new(0, col)).x);
            let shift = (one.min(other) / turn + 0.5).floor() * turn;
            for shift in [shift, shift + turn] {
                let edges =
                    [one.min(other), one.max(other)].map(|x| (x - shift).clamp(-half, half));
                spans.push((edges, col));
            }
        }
        // A cell size that was rounded leaves slivers, and a first column may be there twice.
        let sliver = width.min(turn) / 100.0;
        spans.retain(|([west, east], _)| east - west > sliver);
        spans.sort_by(|one, other| one.0[0].total_cmp(&other.0[0]));
        let mut reached = spans.first().map_or(0.0, |([west, _], _)| *west);
        let mut columns = Self { sources: Vec::new(), edges: vec![reached] };
        for ([west, east], col) in spans {
            for (source, edge) in [(None, west), (Some(col), east)] {
                if edge > reached + sliver {
                    columns.sources.push(source);
                    columns.edges.push(edge);
                    reached = edge;
                }
            }
        }
        columns
    }
}
