//! Any raster as a terrain of one of three cell types, so that a search is compiled three times
//! and not ten.

use gridtime_nostd::{Pos, Size, Terrain};

use super::{CellBits, Raster};
use crate::CellValue;
use crate::grid::cell_type::Cells;

/// `i64`, `u64` or `f64`.
pub(crate) trait Wide: CellValue {
    /// The cells of any type that this one holds.
    type Slice<'a>;

    fn slice(cells: &Cells) -> Option<Self::Slice<'_>>;
    fn get(slice: &Self::Slice<'_>, index: usize) -> Self;
}

macro_rules! wide_types {
    ($($wide:ty, $slice:ident: $($variant:ident $type:ty),*;)*) => {$(
        pub(crate) enum $slice<'a> {
            $($variant(&'a [$type])),*
        }

        impl Wide for $wide {
            type Slice<'a> = $slice<'a>;

            fn slice(cells: &Cells) -> Option<$slice<'_>> {
                match cells {
                    $(Cells::$variant(cells) => Some($slice::$variant(cells)),)*
                    _ => None,
                }
            }

            #[inline(always)]
            fn get(slice: &$slice<'_>, index: usize) -> Self {
                match slice {
                    $($slice::$variant(cells) => cells[index].into(),)*
                }
            }
        }
    )*};
}

wide_types! {
    i64, Integers: U8 u8, I8 i8, U16 u16, I16 i16, U32 u32, I32 i32, I64 i64;
    u64, Unsigned: U64 u64;
    f64, Floats: F32 f32, F64 f64;
}

/// Evaluates `$body` with `$alias` standing for the [`Wide`] type that holds a `CellType`.
macro_rules! with_wide_type {
    ($cell_type:expr, $alias:ident => $body:expr) => {
        match $cell_type {
            $crate::CellType::U64 => {
                type $alias = u64;
                $body
            }
            $crate::CellType::F32 | $crate::CellType::F64 => {
                type $alias = f64;
                $body
            }
            _ => {
                type $alias = i64;
                $body
            }
        }
    };
}
pub(crate) use with_wide_type;

impl Raster {
    /// If `T` does not hold the cell type, every cell is a wall.
    pub(crate) fn widened<T: Wide>(&self) -> impl Terrain<Time = T> {
        let walls = Some(&self.walls).filter(|walls| walls.count() > 0);
        Widened::<T> { size: self.size, cells: T::slice(&self.cells), walls }
    }
}

struct Widened<'a, T: Wide> {
    size: Size,
    cells: Option<T::Slice<'a>>,
    walls: Option<&'a CellBits>,
}

impl<T: Wide> Terrain for Widened<'_, T> {
    type Time = T;

    #[inline(always)]
    fn size(&self) -> Size {
        self.size
    }

    #[inline(always)]
    fn unlock_time(&self, pos: Pos) -> Option<T> {
        let index = self.size.index_of(pos)?;
        if self.walls.is_some_and(|walls| walls.contains(index)) {
            return None;
        }
        Some(T::get(self.cells.as_ref()?, index))
    }
}
