//! The scale and the offset that take a file's stored numbers to the values that they stand for.

use super::cell_type::{Stored, with_type};
use crate::error::{Error, Result};
use crate::{Raster, Value, memory};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Scale {
    pub(crate) factor: f64,
    pub(crate) offset: f64,
}

impl Default for Scale {
    fn default() -> Self {
        Self { factor: 1.0, offset: 0.0 }
    }
}

impl Scale {
    /// Each cell's value as an `f64`. The no-data value stays as it is, beneath its walls.
    pub(crate) fn apply(self, stored: &Raster, no_data: Option<Value>) -> Result<Raster> {
        let Self { factor, offset } = self;
        if !(factor.is_normal() && offset.is_finite()) {
            return Err(Error::malformed(format_args!(
                "expected a finite scale other than 0 and a finite offset, found {factor} and {offset}"
            )));
        }
        let (scaled, no_data) = (self.function(), no_data.map(Value::to_f64));
        let value_of = |number| if Some(number) == no_data { number } else { scaled(number) };
        let cells = with_type!(stored.cell_type(), T => {
            let numbers = stored.as_slice::<T>().unwrap_or_default();
            memory::collected(numbers.iter().map(|number| value_of(number.nearest_f64())))?
        });
        Ok(stored.with_cells(cells))
    }

    /// The stored number of a cell that has this value.
    pub(crate) fn stored_as(self, value: Value, stored: &Raster) -> Option<Value> {
        let (wanted, value_of) = (value.to_f64(), self.function());
        let near = 1e-9 * self.factor.abs();
        stored.find(|cell| (value_of(cell.to_f64()) - wanted).abs() <= near).map(|(_, cell)| cell)
    }

    /// Dividing by 10 gives 0.3 where multiplying by 0.1 would not.
    fn function(self) -> impl Fn(f64) -> f64 {
        let Self { factor, offset } = self;
        let divisor = factor.recip().round();
        let divides = divisor.recip() == factor;
        move |number| match divides {
            true => (number + offset * divisor) / divisor + 0.0,
            false => number * factor + offset,
        }
    }
}
