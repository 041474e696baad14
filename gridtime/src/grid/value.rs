//! One exact number of any cell type.

use std::cmp::Ordering;
use std::fmt::{self, Display};
use std::str::FromStr;

use crate::error::{Error, Result, quoted};

/// One exact number of any cell type.
///
/// Values compare by what they are worth, whichever type they came from. The text of a value
/// always parses back to that value, so an `f32` shows the digits of the equal `f64`.
///
/// ```
/// use gridtime::Value;
///
/// assert_eq!(Value::from(3_u8), Value::from(3.0_f32));
/// assert!(Value::from(u64::MAX - 1) < "18446744073709551615".parse()?);
/// # Ok::<(), gridtime::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq)]
pub struct Value(Number);

/// Every number has exactly one form, which makes the derived equality numeric.
#[derive(Clone, Copy, PartialEq)]
enum Number {
    Unsigned(u64),
    Negative(i64),
    /// Whatever no 64-bit integer holds.
    Float(f64),
}

impl Value {
    /// The nearest `f64`. Integers beyond 2^53 may be rounded.
    pub fn to_f64(self) -> f64 {
        match self.0 {
            Number::Unsigned(number) => number as f64,
            Number::Negative(number) => number as f64,
            Number::Float(number) => number,
        }
    }

    /// The value as an integer, if `u64` or `i64` holds it.
    pub fn to_i128(self) -> Option<i128> {
        match self.0 {
            Number::Unsigned(number) => Some(number.into()),
            Number::Negative(number) => Some(number.into()),
            Number::Float(_) => None,
        }
    }

    /// To twelve significant digits unless it is an integer, for showing a computed value: a map
    /// coordinate of `-0.8200000000000001` is `-0.82`.
    #[must_use]
    pub fn rounded(self) -> Self {
        match self.0 {
            Number::Float(number) => format!("{number:.11e}").parse().unwrap_or(number).into(),
            _ => self,
        }
    }

    /// The absolute difference. It is exact for integers, if it fits 64 bits.
    #[inline]
    pub fn distance_to(self, other: Self) -> Self {
        let exact = self
            .to_i128()
            .zip(other.to_i128())
            .and_then(|(a, b)| u64::try_from(a.abs_diff(b)).ok());
        match exact {
            Some(distance) => distance.into(),
            None if self == other => Self::default(),
            None => (self.to_f64() - other.to_f64()).abs().into(),
        }
    }

    pub(crate) fn is_nan(self) -> bool {
        matches!(self.0, Number::Float(number) if number.is_nan())
    }

    pub(crate) fn is_infinite(self) -> bool {
        matches!(self.0, Number::Float(number) if number.is_infinite())
    }
}

impl Default for Value {
    fn default() -> Self {
        Self(Number::Unsigned(0))
    }
}

impl From<u64> for Value {
    fn from(number: u64) -> Self {
        Self(Number::Unsigned(number))
    }
}

impl From<i64> for Value {
    fn from(number: i64) -> Self {
        Self(u64::try_from(number).map_or(Number::Negative(number), Number::Unsigned))
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        // Casts saturate, and `u64::MAX as f64` is 2^64, which is one too many.
        if number < u64::MAX as f64 && number as u64 as f64 == number {
            Self(Number::Unsigned(number as u64))
        } else if number < 0.0 && number as i64 as f64 == number {
            Self(Number::Negative(number as i64))
        } else {
            Self(Number::Float(number))
        }
    }
}

macro_rules! from_narrow {
    ($($narrow:ty => $wide:ty),*) => {$(
        impl From<$narrow> for Value {
            fn from(number: $narrow) -> Self {
                <$wide>::from(number).into()
            }
        }
    )*};
}

from_narrow!(u8 => u64, u16 => u64, u32 => u64, i8 => i64, i16 => i64, i32 => i64, f32 => f64);

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        let nearest = self.to_f64().partial_cmp(&other.to_f64())?;
        // Only wide integers tie as floats. The one float that ties with any is 2^64.
        let exact = |value: &Self| value.to_i128().unwrap_or(i128::MAX);
        Some(nearest.then_with(|| exact(self).cmp(&exact(other))))
    }
}

impl Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Number::Unsigned(number) => Display::fmt(&number, f),
            Number::Negative(number) => Display::fmt(&number, f),
            // `Display` would spell out the three hundred zeros of 1e300.
            Number::Float(number) => fmt::Debug::fmt(&number, f),
        }
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

/// Reads an integer exactly or not at all. A number with a fraction or an exponent becomes the
/// nearest `f64`. `inf` is a value; `nan` is not.
impl FromStr for Value {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if let Ok(number) = text.parse::<i64>() {
            return Ok(number.into());
        }
        match text.parse::<f64>() {
            Ok(nearest) if nearest.abs() < FIRST_GAP => Ok(nearest.into()),
            Ok(nearest) if !nearest.is_nan() => parse_wide(text, nearest),
            _ => Err(Error::unexpected("a number", text)),
        }
    }
}

/// From here on, `f64` skips integers.
pub(crate) const FIRST_GAP: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;

fn parse_wide(text: &str, nearest: f64) -> Result<Value> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    let digits = whole.trim_start_matches(['+', '-', '0']);
    let is_integer = digits.bytes().all(|byte| byte.is_ascii_digit())
        && fraction.bytes().all(|byte| byte == b'0');
    let is_exact = if is_integer {
        let integer = whole.parse::<u64>().map(Value::from);
        if let Ok(value) = integer.or_else(|_| whole.parse::<i64>().map(Value::from)) {
            return Ok(value);
        }
        format!("{:.0}", nearest.abs()) == digits
    } else {
        nearest.is_finite() || text.ends_with(char::is_alphabetic)
    };
    if is_exact {
        return Ok(nearest.into());
    }
    Err(Error::inexact(format_args!(
        "{} is too large for any cell type to hold exactly",
        quoted(text)
    )))
}
