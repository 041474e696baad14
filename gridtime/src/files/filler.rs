//! Values that programs put where they have no data, and that a file may not declare.

use crate::grid::no_data::{NoData, USUAL_NO_DATA};
use crate::{Raster, Value};

const UNDECLARED: &str = " is not declared as no-data, so it was read as a time ";

/// A note for each filler among the cells. Fillers lie beyond the data, so the least and the
/// greatest cell are enough to look at, but for the usual one in a deep sea.
pub(super) fn notes(raster: &Raster, declared: Option<NoData>) -> Vec<String> {
    let Some([least, greatest]) = raster.extremes() else { return Vec::new() };
    let usual = Value::from(USUAL_NO_DATA);
    // Real data may reach the top of its type too, but then other cells come near.
    let stands_alone = || {
        let half = greatest.to_f64() / 2.0;
        least < greatest && raster.find(|value| value < greatest && value.to_f64() > half).is_none()
    };
    let fillers = [
        (least.to_f64() < 0.0 && is_filler(least)).then_some(least),
        (least < usual && raster.contains(usual)).then_some(usual),
        (greatest.to_f64() > 0.0 && is_filler(greatest) && stands_alone()).then_some(greatest),
    ];
    let unmatched = declared.filter(|_| raster.wall_count() == 0);
    let unmatched = unmatched
        .map_or(String::new(), |declared| format!(", and no cell holds the declared {declared}"));
    let note = |value| format!("{value}{UNDECLARED}(--wall {value} makes it a wall){unmatched}");
    fillers.into_iter().flatten().map(note).collect()
}

pub(super) fn is_note(note: &str) -> bool {
    note.contains(UNDECLARED)
}

/// A run of nines, an end of an integer type, or a float beyond anything that is measured.
fn is_filler(value: Value) -> bool {
    let size = value.to_f64().abs();
    let nines = format!("{size:.2}");
    let is_nines = nines.trim_end_matches('0').chars().all(|digit| "9.".contains(digit));
    let ends_a_type = [15, 16, 31, 32, 63, 64].into_iter().any(|bits| {
        let end = (1_u128 << bits) as f64;
        size == end - 1.0 || value.to_f64() == -end
    });
    is_nines && size >= if value.to_f64() < 0.0 { 999.0 } else { 9999.0 }
        || ends_a_type
        || size.is_finite() && size >= 1e20
}
