//! The value that stands for a wall in a file.

use std::fmt::{self, Display};
use std::str::FromStr;

use super::cell_type::with_type;
use crate::error::{Error, Result};
use crate::{CellType, CellValue, Raster, Value};

/// What elevation grids most often put where they have no data.
pub(crate) const USUAL_NO_DATA: i32 = -9999;

/// A file's no-data value. NaN is kept apart because it equals nothing, not even itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum NoData {
    Number(Value),
    Nan,
}

impl NoData {
    pub(crate) fn usual() -> Self {
        Self::Number(USUAL_NO_DATA.into())
    }

    pub(crate) fn number(self) -> Option<Value> {
        if let Self::Number(value) = self { Some(value) } else { None }
    }

    /// The cell that this stands for in a type, cast as GDAL casts it; `None` if out of range.
    pub(crate) fn cast(self, cell_type: CellType) -> Option<Self> {
        let Self::Number(value) = self else { return cell_type.is_float().then_some(self) };
        let nearest = value.to_f64();
        let cell = match cell_type {
            _ if cell_type.holds(value) => value,
            // The extremes of `f32` are often rounded to just beyond it.
            CellType::F32 => (nearest as f32).clamp(f32::MIN, f32::MAX).into(),
            CellType::F64 => nearest.into(),
            _ if cell_type.holds(nearest.floor().into()) => nearest.trunc().into(),
            _ => return None,
        };
        cell_type.holds(cell).then_some(Self::Number(cell))
    }

    /// One cell in the machine's byte order, if the type holds this exactly.
    pub(crate) fn bytes(self, cell_type: CellType) -> Option<Vec<u8>> {
        match (self, cell_type) {
            (Self::Number(value), _) => {
                with_type!(cell_type, T => Some(T::from_value(value)?.to_ne_bytes().into()))
            }
            (Self::Nan, CellType::F32) => Some(f32::NAN.to_ne_bytes().into()),
            (Self::Nan, CellType::F64) => Some(f64::NAN.to_ne_bytes().into()),
            (Self::Nan, _) => None,
        }
    }
}

/// Evaluates `$raster.$method(test)` with GDAL's test for no-data, which gives floats a little room.
/// Its sum overflows near the extremes, so that every rounding of them matches; GDAL's does too.
macro_rules! matching {
    ($raster:ident.$method:ident($value:expr)) => {
        match $raster.cell_type() {
            CellType::F32 => matching!(@ $raster.$method($value.to_f64() as f32), f32),
            CellType::F64 => matching!(@ $raster.$method($value.to_f64()), f64),
            whole => with_type!(whole, T => {
                let wanted = T::from_value($value);
                $raster.$method(|cell: T| Some(cell) == wanted)
            }),
        }
    };
    (@ $raster:ident.$method:ident($value:expr), $float:ty) => {{
        let (wanted, room) = ($value, <$float>::from(2.0 * f32::EPSILON));
        $raster.$method(|cell: $float| (cell == wanted) | ((cell - wanted).abs() < room * (cell + wanted).abs()))
    }};
}

/// The same test for a cell that came as text, where nothing says that it was an `f32`.
pub(crate) fn matches_in_text(cell: Value, no_data: Value) -> bool {
    let (one, other) = (cell.to_f64(), no_data.to_f64());
    // The extreme of `f32` is often written with more digits in the header than in the cells.
    let room = if other.abs() > 1e38 { 1e-5 } else { 4.0 * f64::from(f32::EPSILON) };
    let is_whole = |value: Value| value.to_i128().is_some();
    // Two whole numbers differ, unless they are what `f32` makes of a large one.
    let is_rounded = || !(is_whole(cell) && is_whole(no_data)) || other.abs() > 1e10;
    cell == no_data || (one - other).abs() < room * other.abs() && is_rounded()
}

impl Raster {
    /// Makes a wall of every cell that GDAL takes for this value.
    pub(crate) fn wall_off_no_data(&mut self, no_data: NoData) {
        if let NoData::Number(value) = no_data {
            matching!(self.wall_where(value));
        }
    }

    /// Whether GDAL would take an open cell for this value.
    pub(crate) fn clashes_with(&self, no_data: NoData) -> bool {
        matches!(no_data, NoData::Number(value) if matching!(self.any_open(value)))
    }
}

/// Takes a decimal comma, and NaN and infinity as the C libraries of any system print them.
impl FromStr for NoData {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let word = text.trim().replace(',', ".").to_ascii_lowercase();
        let unsigned = word.trim_start_matches(['+', '-']);
        let nans = ["nan", "qnan", "snan", "1.#qnan", "1.#snan", "1.#ind", "1.#nan"];
        if nans.iter().any(|nan| unsigned.starts_with(nan))
            || ["na", "n/a", "null", "none"].contains(&unsigned)
        {
            return Ok(Self::Nan);
        }
        let word = word.split_once("1.#inf").map_or(word.clone(), |(sign, _)| format!("{sign}inf"));
        let nearest = |error| word.parse::<f64>().map(Value::from).map_err(|_| error);
        word.parse().or_else(nearest).map(Self::Number)
    }
}

impl Display for NoData {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(value) => Display::fmt(value, f),
            Self::Nan => f.write_str("nan"),
        }
    }
}
