//! Numbers as the user types and reads them.

use gridtime::{CellType, Raster, Value};

use crate::model::Result;

/// Reads a number typed for a grid of `cell_type`.
pub(crate) fn parse_number(text: &str, cell_type: CellType) -> Result<Value> {
    Ok(as_typed_in(cell_type, text.trim().parse()?))
}

/// A value's text: the fewest digits that, typed into a grid of `cell_type`, give it back.
pub(crate) fn shown(value: Value, cell_type: CellType) -> String {
    match cell_type {
        CellType::F32 if value.to_i128().is_none() => format!("{:?}", value.to_f64() as f32),
        _ => value.to_string(),
    }
}

/// An `f32` grid shows its nearest value to a tenth as `0.1`, so there `0.1` means that value.
/// Digits that no `f32` shows keep their `f64`, and widen the grid.
pub(super) fn as_typed_in(cell_type: CellType, value: Value) -> Value {
    let narrow = value.to_f64() as f32;
    let shows_the_same =
        || shown(narrow.into(), cell_type).parse::<Value>().is_ok_and(|shown| shown == value);
    if cell_type == CellType::F32 && shows_the_same() { narrow.into() } else { value }
}

/// A type for a raster that cannot hold `value`. The user's type has room that the cells may not
/// use yet, so the new one is no narrower, and floats stay floats where they can.
pub(super) fn wider_type(raster: &Raster, value: Value) -> Result<CellType> {
    let (old, narrowest) = (raster.cell_type(), raster.type_to_hold(value)?);
    if old == CellType::F32 && narrowest.bytes() <= old.bytes() {
        return Ok(CellType::F64);
    }
    let is_like = |other: &CellType| {
        let is_larger = other.bytes() == old.bytes() && other.bytes() > narrowest.bytes();
        is_larger && other.is_float() == narrowest.is_float() && other.holds(value)
    };
    Ok(CellType::ALL.iter().copied().find(is_like).unwrap_or(narrowest))
}
