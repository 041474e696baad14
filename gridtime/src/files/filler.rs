//! Values that programs put where they have no data, and that a file may not declare.

use crate::error::{Error, Result};
use crate::grid::no_data::USUAL_NO_DATA;
use crate::{CellType, Choice, Document, Raster, Value};

/// Refuses a filler that lies far from all other cells, unless it is one of `kept`.
///
/// Fillers lie beyond the data, so only the least and the greatest cell are looked at, and the
/// usual filler, which another may lie beyond. In a grid with no coordinates, a high one means
/// "very late".
pub(super) fn refuse(document: &Document, kept: &[Value]) -> Result<()> {
    let raster = &document.raster;
    let counts = |value: &Value| value.to_f64().is_finite() && !kept.contains(value);
    let cells = || raster.values().flatten().filter(counts);
    let [least, greatest] = match raster.extremes() {
        Some(extremes) if extremes.iter().all(counts) => extremes.map(Some),
        _ => [f64::lt, f64::gt].map(|beats| {
            cells().reduce(
                |best, next| if beats(&next.to_f64(), &best.to_f64()) { next } else { best },
            )
        }),
    };
    let usual = Value::from(USUAL_NO_DATA);
    let suspects = [
        least.filter(|least| least.to_f64() < 0.0),
        Some(usual)
            .filter(|&usual| least < Some(usual) && counts(&usual) && raster.contains(usual)),
        greatest.filter(|greatest| greatest.to_f64() > 0.0 && document.georeference.is_some()),
    ];
    let is_refused =
        |&value: &Value| is_filler(value, raster.cell_type()) && stands_alone(value, raster);
    let Some(filler) = suspects.into_iter().flatten().find(is_refused) else { return Ok(()) };
    let doubt = format!("{filler} lies far from all other cells, so it may stand for no data");
    let mut error = Error::malformed(doubt);
    if let Some(declared) = document.no_data.filter(|_| raster.wall_count() == 0) {
        error = error.advise(format_args!("no cell holds the declared {declared}"));
    }
    Err(error
        .settled_by([Choice::Wall, Choice::KeepValue].map(|choice| choice(filler.to_string()))))
}

/// Real data may reach such a value too, but then other cells come near: within a tenth of it, or
/// within half of it in a grid whose few cells all lie that far apart.
fn stands_alone(filler: Value, raster: &Raster) -> bool {
    let (at, size) = (filler.to_f64(), filler.to_f64().abs());
    // -32768 is no company for -32767, nor a float for itself with fewer digits.
    let is_twin = |value: Value| {
        value == filler
            || (value.to_f64() - at).abs() <= size / 30_000.0
                && is_filler(value, raster.cell_type())
    };
    let (mut gap, mut low, mut high, mut count) = (f64::INFINITY, f64::MAX, f64::MIN, 0_u32);
    let others = raster.values().flatten().filter(|&value| !is_twin(value)).map(Value::to_f64);
    for other in others.filter(|other| other.is_finite()) {
        gap = gap.min((other - at).abs());
        if gap <= size / 10.0 {
            return false;
        }
        (low, high, count) = (low.min(other), high.max(other), count + 1);
    }
    count > 0 && (gap > size / 2.0 || gap > 4.0 * (high - low) / f64::from(count))
}

/// A run of nines, an end of an integer type, or a float beyond anything that is measured.
fn is_filler(value: Value, cell_type: CellType) -> bool {
    let size = value.to_f64().abs();
    // An `f32` stores 999999999 as 1e9.
    let is_stored_as = |filler: f64| {
        size == filler || cell_type == CellType::F32 && size == f64::from(filler as f32)
    };
    let is_nines = format!("{size:.2}").trim_end_matches('0').chars().all(|it| "9.".contains(it))
        || (8..20).any(|digits| is_stored_as(10_f64.powi(digits) - 1.0));
    let ends_a_type = [15, 16, 31, 32, 63, 64].into_iter().any(|bits| {
        let end = (1_u128 << bits) as f64;
        is_stored_as(end - 1.0) || value.to_f64() == -end
    });
    is_nines && size >= if value.to_f64() < 0.0 { 999.0 } else { 9999.0 }
        || ends_a_type
        || size >= 1e20
}
