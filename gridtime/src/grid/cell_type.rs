//! The ten cell types, at run time and at compile time.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use gridtime_nostd::Time;

use super::buffer::Buffer;
use crate::{Named, Value};

/// A Rust type that cells can have: `u8` to `u64`, `i8` to `i64`, `f32` or `f64`.
pub trait CellValue: Time + Into<Value> + Stored {
    /// This type's name at run time.
    const TYPE: CellType;

    /// The value in this type, if the type holds it exactly.
    fn from_value(value: Value) -> Option<Self>;
}

pub(crate) use storage::{Cells, Stored};

macro_rules! cell_types {
    ($($variant:ident $type:ident $from_value:ident),*) => {
        /// The type of a [`Raster`](crate::Raster)'s cells.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum CellType {
            $(#[doc = concat!("`", stringify!($type), "`")] $variant),*
        }

        impl CellType {
            /// Every cell type: integers before floats, and narrow before wide.
            pub const ALL: &[Self] = &[$(Self::$variant),*];
        }

        impl Named for CellType {
            const NAMES: &[(Self, &str)] = &[$((Self::$variant, stringify!($type))),*];
        }

        /// Items that bound `CellValue` must be `pub`; this module keeps them out of reach.
        mod storage {
            use super::Buffer;

            /// Row-major cells of one type.
            #[derive(Clone, Debug, PartialEq)]
            pub enum Cells {
                $($variant(Buffer<$type>)),*
            }

            /// How a cell type is kept in memory.
            pub trait Stored: bytemuck::Pod {
                fn nearest_f64(self) -> f64;
                fn wrap(cells: Buffer<Self>) -> Cells;
                fn peek(cells: &Cells) -> Option<&[Self]>;
                fn peek_mut(cells: &mut Cells) -> Option<&mut Vec<Self>>;
            }
        }

        $(impl CellValue for $type {
            const TYPE: CellType = CellType::$variant;

            fn from_value(value: Value) -> Option<Self> {
                $from_value(value)
            }
        }

        impl Stored for $type {
            #[inline(always)]
            fn nearest_f64(self) -> f64 {
                self as f64
            }

            fn wrap(cells: Buffer<Self>) -> Cells {
                Cells::$variant(cells)
            }

            fn peek(cells: &Cells) -> Option<&[Self]> {
                match cells {
                    Cells::$variant(cells) => Some(cells),
                    _ => None,
                }
            }

            fn peek_mut(cells: &mut Cells) -> Option<&mut Vec<Self>> {
                if let Cells::$variant(cells) = cells { Some(cells.to_mut()) } else { None }
            }
        })*
    };
}

cell_types!(
    U8 u8 exact_integer, I8 i8 exact_integer, U16 u16 exact_integer, I16 i16 exact_integer,
    U32 u32 exact_integer, I32 i32 exact_integer, U64 u64 exact_integer, I64 i64 exact_integer,
    F32 f32 exact_f32, F64 f64 exact_f64
);

fn exact_integer<T: TryFrom<i128>>(value: Value) -> Option<T> {
    value.to_i128()?.try_into().ok()
}

fn exact_f32(value: Value) -> Option<f32> {
    Some(value.to_f64() as f32).filter(|&nearest| Value::from(nearest) == value)
}

fn exact_f64(value: Value) -> Option<f64> {
    Some(value.to_f64()).filter(|&nearest| Value::from(nearest) == value)
}

/// Evaluates `$body` with `$alias` standing for the Rust type of a [`CellType`].
///
/// ```
/// let cell_type = gridtime::CellType::U16;
/// assert_eq!(gridtime::with_type!(cell_type, T => size_of::<T>()), 2);
/// ```
#[macro_export]
macro_rules! with_type {
    ($cell_type:expr, $alias:ident => $body:expr) => {
        $crate::with_type!(@ $cell_type, $alias, $body,
            U8 u8, I8 i8, U16 u16, I16 i16, U32 u32, I32 i32, U64 u64, I64 i64, F32 f32, F64 f64)
    };
    (@ $cell_type:expr, $alias:ident, $body:expr, $($variant:ident $type:ty),*) => {
        match $cell_type {
            $($crate::CellType::$variant => {
                type $alias = $type;
                $body
            })*
        }
    };
}

/// Evaluates `$body` with `$vec` bound to the buffer inside a `Cells`.
macro_rules! with_cells {
    ($cells:expr, $vec:ident => $body:expr) => {
        with_cells!(@ $cells, $vec, $body, U8 I8 U16 I16 U32 I32 U64 I64 F32 F64)
    };
    (@ $cells:expr, $vec:ident, $body:expr, $($variant:ident)*) => {
        match $cells {
            $($crate::grid::cell_type::Cells::$variant($vec) => $body,)*
        }
    };
}

pub(crate) use {with_cells, with_type};

impl CellType {
    /// Whether a cell of this type can hold the value exactly.
    pub fn holds(self, value: Value) -> bool {
        with_type!(self, T => T::from_value(value).is_some())
    }

    /// Whether this is `f32` or `f64`.
    pub fn is_float(self) -> bool {
        matches!(self, Self::F32 | Self::F64)
    }

    /// The size of one cell.
    pub fn bytes(self) -> usize {
        with_type!(self, T => size_of::<T>())
    }

    /// The values of an integer type; `None` for a float.
    pub(crate) fn integers(self) -> Option<RangeInclusive<i128>> {
        (!self.is_float()).then(|| with_type!(self, T => T::MIN as i128..=T::MAX as i128))
    }
}

impl Display for CellType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
