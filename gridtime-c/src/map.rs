//! The caller's cells. Every type is read as a `u64` of the same order, so that flash holds one
//! copy of the search instead of ten.

use core::ffi::c_void;

use gridtime_nostd::{Pos, Size, Terrain};

use crate::pointers::{checked, read};
use crate::question::widened;
use crate::{Status, GRIDTIME_BAD_SIZE, GRIDTIME_MISALIGNED, GRIDTIME_UNKNOWN_VALUE};

/// Cells of `uint8_t`.
pub const GRIDTIME_U8: u32 = 1;
/// Cells of `uint16_t`.
pub const GRIDTIME_U16: u32 = 2;
/// Cells of `uint32_t`.
pub const GRIDTIME_U32: u32 = 3;
/// Cells of `uint64_t`.
pub const GRIDTIME_U64: u32 = 4;
/// Cells of `int8_t`.
pub const GRIDTIME_I8: u32 = 5;
/// Cells of `int16_t`.
pub const GRIDTIME_I16: u32 = 6;
/// Cells of `int32_t`.
pub const GRIDTIME_I32: u32 = 7;
/// Cells of `int64_t`.
pub const GRIDTIME_I64: u32 = 8;
/// Cells of `float`. NaN is a wall.
pub const GRIDTIME_F32: u32 = 9;
/// Cells of `double`, if that has 64 bits. NaN is a wall.
pub const GRIDTIME_F64: u32 = 10;

/// A grid of unlock times, which may stay in flash.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Map {
    /// `rows` times `cols` values, row by row from the top.
    pub cells: *const c_void,
    /// The number of rows.
    pub rows: u32,
    /// The number of columns.
    pub cols: u32,
    /// `GRIDTIME_U8`, or another of the ten.
    pub cell_type: u32,
    /// A value of that type which stands for a wall, or null if none does.
    pub wall: *const c_void,
}

/// A time. Read the member that the map's cell type names.
#[repr(C)]
#[allow(missing_docs)]
pub union Value {
    pub u8: u8,
    pub u16: u16,
    pub u32: u32,
    pub u64: u64,
    pub i8: i8,
    pub i16: i16,
    pub i32: i32,
    pub i64: i64,
    pub f32: f32,
    pub f64: f64,
}

/// A map that has been checked.
pub(crate) struct Cells {
    first: *const c_void,
    size: Size,
    /// The bytes of a cell.
    width: usize,
    /// The sign's bit, if there is one.
    sign: u64,
    /// The bits of infinity, for floats.
    infinity: Option<u64>,
    wall: Option<u64>,
}

impl Cells {
    /// # Safety
    /// `map` and its pointers are null or valid, and stay so for as long as the result is used.
    pub(crate) unsafe fn of(map: *const Map) -> Result<Self, Status> {
        // SAFETY: the caller vouches for it.
        let Map { cells, rows, cols, cell_type, wall } = unsafe { read(map)? };
        let (width, align) = match cell_type {
            GRIDTIME_U8 | GRIDTIME_I8 => (1, 1),
            GRIDTIME_U16 | GRIDTIME_I16 => (2, align_of::<u16>()),
            GRIDTIME_U32 | GRIDTIME_I32 | GRIDTIME_F32 => (4, align_of::<u32>()),
            GRIDTIME_U64 | GRIDTIME_I64 | GRIDTIME_F64 => (8, align_of::<u64>()),
            _ => return Err(GRIDTIME_UNKNOWN_VALUE),
        };
        checked(cells.cast_mut())?;
        if (cells.addr() | wall.addr()) & (align - 1) != 0 {
            return Err(GRIDTIME_MISALIGNED);
        }
        let size = Size::new(widened(rows), widened(cols));
        let is_addressable = isize::try_from(size.cell_count().saturating_mul(width)).is_ok();
        if !is_addressable || !(1..=1 << 30).contains(&(u64::from(rows) * u64::from(cols))) {
            return Err(GRIDTIME_BAD_SIZE);
        }
        let sign = if cell_type <= GRIDTIME_U64 { 0 } else { 1 << (8 * width - 1) };
        let infinity = match cell_type {
            GRIDTIME_F32 => Some(f32::INFINITY.to_bits().into()),
            GRIDTIME_F64 => Some(f64::INFINITY.to_bits()),
            _ => None,
        };
        let cells = Self { first: cells, size, width, sign, infinity, wall: None };
        // SAFETY: it is aligned and not null, and the caller vouches for the rest.
        let wall = if wall.is_null() { None } else { unsafe { cells.key_at(wall, 0) } };
        Ok(Self { wall, ..cells })
    }

    /// `None` for NaN. Both zeros are one key.
    ///
    /// # Safety
    /// `values` is an array of the cell type, and longer than `index`.
    unsafe fn key_at(&self, values: *const c_void, index: usize) -> Option<u64> {
        // SAFETY: the caller vouches for it.
        let bits = unsafe {
            match self.width {
                1 => values.cast::<u8>().add(index).read().into(),
                2 => values.cast::<u16>().add(index).read().into(),
                4 => values.cast::<u32>().add(index).read().into(),
                _ => values.cast::<u64>().add(index).read(),
            }
        };
        let magnitude = bits & !self.sign;
        match self.infinity {
            Some(infinity) if magnitude > infinity => None,
            Some(_) if bits != magnitude => Some(self.sign - magnitude),
            _ => Some(bits ^ self.sign),
        }
    }

    pub(crate) fn value_of(&self, key: u64) -> Value {
        let is_negative_float = self.infinity.is_some() && key < self.sign;
        let bits = if is_negative_float { self.sign | (self.sign - key) } else { key ^ self.sign };
        let mut value = Value { u64: 0 };
        match self.width {
            1 => value.u8 = bits as u8,
            2 => value.u16 = bits as u16,
            4 => value.u32 = bits as u32,
            _ => value.u64 = bits,
        }
        value
    }
}

impl Terrain for Cells {
    type Time = u64;

    fn size(&self) -> Size {
        self.size
    }

    #[inline(never)]
    fn unlock_time(&self, pos: Pos) -> Option<u64> {
        let index = self.size.index_of(pos)?;
        // SAFETY: the index is that of a cell, and `of`'s caller vouched for them all.
        unsafe { self.key_at(self.first, index) }.filter(|&key| Some(key) != self.wall)
    }
}
