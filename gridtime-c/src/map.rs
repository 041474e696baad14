//! The caller's cells. Every type is read as a key of the same order, so that flash holds one copy of
//! the search instead of ten.

// A key is one of two types, and a cast is needless for one of them.
#![allow(clippy::unnecessary_cast)]

use core::cell::Cell;
use core::ffi::c_void;

use gridtime_nostd::{Size, Terrain};

use crate::question::widened;
use crate::status::*;
use crate::Pos;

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
/// Added to a cell type, as in `GRIDTIME_U8 | GRIDTIME_READER`: the map's `cells` is a `gridtime_reader`.
pub const GRIDTIME_READER: u32 = 256;

/// A grid of unlock times, which may stay in flash.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Map {
    /// `rows` times `cols` values, row by row from the top; or a `gridtime_reader`.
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

/// Reads the cells of a map that is in SPI flash, on a card, packed or computed.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Reader {
    /// Writes the time of the cell, which is within the map, and returns `GRIDTIME_OK`; or returns
    /// `GRIDTIME_ON_WALL` for a wall. Anything else is a failure. It may be asked for a cell many times.
    pub read:
        Option<unsafe extern "C" fn(context: *mut c_void, pos: Pos, time: *mut Value) -> Status>,
    /// Yours, for `read`.
    pub context: *mut c_void,
}

/// A time. Read the member that the map's cell type names.
#[repr(C)]
#[derive(Clone, Copy)]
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

#[cfg(any(feature = "u64", feature = "i64", feature = "f64"))]
pub(crate) type Key = u64;
#[cfg(not(any(feature = "u64", feature = "i64", feature = "f64")))]
pub(crate) type Key = u32;

/// A cell type that the library was built with.
#[derive(Clone, Copy)]
struct CellType(u32);

impl CellType {
    /// A bit for each, at its constant.
    const BUILT: u32 = (cfg!(feature = "u8") as u32) << GRIDTIME_U8
        | (cfg!(feature = "u16") as u32) << GRIDTIME_U16
        | (cfg!(feature = "u32") as u32) << GRIDTIME_U32
        | (cfg!(feature = "u64") as u32) << GRIDTIME_U64
        | (cfg!(feature = "i8") as u32) << GRIDTIME_I8
        | (cfg!(feature = "i16") as u32) << GRIDTIME_I16
        | (cfg!(feature = "i32") as u32) << GRIDTIME_I32
        | (cfg!(feature = "i64") as u32) << GRIDTIME_I64
        | (cfg!(feature = "f32") as u32) << GRIDTIME_F32
        | (cfg!(feature = "f64") as u32) << GRIDTIME_F64;

    fn new(constant: u32) -> Option<Self> {
        (Self::BUILT.checked_shr(constant)? & 1 == 1).then_some(Self(constant))
    }

    /// Whether it is one of the types whose bits are set. If all that were built give one answer, the
    /// compiler drops the code for the other.
    #[inline(always)]
    fn is_among(self, types: u32) -> bool {
        Self::BUILT & types != 0 && (Self::BUILT & !types == 0 || types >> self.0 & 1 == 1)
    }

    #[inline(always)]
    fn bytes(self) -> usize {
        match () {
            () if self.is_among(1 << GRIDTIME_U64 | 1 << GRIDTIME_I64 | 1 << GRIDTIME_F64) => 8,
            () if self.is_among(1 << GRIDTIME_U32 | 1 << GRIDTIME_I32 | 1 << GRIDTIME_F32) => 4,
            () if self.is_among(1 << GRIDTIME_U16 | 1 << GRIDTIME_I16) => 2,
            () => 1,
        }
    }

    /// The sign's bit, if there is one.
    #[inline(always)]
    fn sign(self) -> Key {
        let is_unsigned = self
            .is_among(1 << GRIDTIME_U8 | 1 << GRIDTIME_U16 | 1 << GRIDTIME_U32 | 1 << GRIDTIME_U64);
        Key::from(!is_unsigned) << (8 * self.bytes() - 1)
    }

    /// The bits of infinity, for floats.
    #[inline(always)]
    fn infinity(self) -> Option<Key> {
        let bits = if self.bytes() == 8 {
            f64::INFINITY.to_bits()
        } else {
            f32::INFINITY.to_bits().into()
        };
        self.is_among(1 << GRIDTIME_F32 | 1 << GRIDTIME_F64).then_some(bits as Key)
    }

    /// `None` for NaN. Both zeros are one key.
    ///
    /// # Safety
    /// `values` is an array of this type, and longer than `index`.
    unsafe fn key_at(self, values: *const c_void, index: usize) -> Option<Key> {
        // SAFETY: the caller vouches for it.
        let bits = unsafe {
            match self.bytes() {
                1 => values.cast::<u8>().add(index).read().into(),
                2 => values.cast::<u16>().add(index).read().into(),
                4 => values.cast::<u32>().add(index).read() as Key,
                _ => values.cast::<Key>().add(index).read(),
            }
        };
        let magnitude = bits & !self.sign();
        match self.infinity() {
            Some(infinity) if magnitude > infinity => None,
            Some(_) if bits != magnitude => Some(self.sign() - magnitude),
            _ => Some(bits ^ self.sign()),
        }
    }
}

/// A map that has been checked.
pub(crate) struct Cells {
    /// The first cell, or a reader.
    source: *const c_void,
    has_reader: bool,
    has_failed: Cell<bool>,
    size: Size,
    cell_type: CellType,
    wall: Option<Key>,
}

impl Cells {
    /// # Safety
    /// `map` and its pointers are null or valid, and stay so for as long as the result is used.
    pub(crate) unsafe fn of(map: *const Map) -> Result<Self, Status> {
        // SAFETY: the caller vouches for it.
        let Map { cells: source, rows, cols, cell_type, wall } = unsafe { read(map)? };
        let has_reader = cell_type & GRIDTIME_READER != 0;
        let cell_type =
            CellType::new(cell_type & !GRIDTIME_READER).ok_or(GRIDTIME_UNKNOWN_VALUE)?;
        if has_reader {
            // SAFETY: as above.
            unsafe { read(source.cast::<Reader>())? }.read.ok_or(GRIDTIME_NULL_POINTER)?;
        }
        checked(source.cast_mut())?;
        let first = if has_reader { 0 } else { source.addr() };
        if (first | wall.addr()) & (cell_type.bytes().min(align_of::<Key>()) - 1) != 0 {
            return Err(GRIDTIME_MISALIGNED);
        }
        let size = Size::new(widened(rows), widened(cols));
        let is_addressable =
            isize::try_from(size.cell_count().saturating_mul(cell_type.bytes())).is_ok();
        if !is_addressable || !(1..=1 << 30).contains(&(u64::from(rows) * u64::from(cols))) {
            return Err(GRIDTIME_BAD_SIZE);
        }
        // SAFETY: it is aligned and not null, and the caller vouches for the rest.
        let wall = if wall.is_null() { None } else { unsafe { cell_type.key_at(wall, 0) } };
        Ok(Self { source, has_reader, has_failed: Cell::new(false), size, cell_type, wall })
    }

    /// Whatever was worked out from these cells holds only if this passes afterward.
    pub(crate) fn check_reads(&self) -> Result<(), Status> {
        (!self.has_failed()).then_some(()).ok_or(GRIDTIME_READ_FAILED)
    }

    /// `None` for NaN.
    ///
    /// # Safety
    /// The member of the cell type has been written.
    pub(crate) unsafe fn key_of(&self, value: &Value) -> Option<Key> {
        // SAFETY: every member is at the union's start.
        unsafe { self.cell_type.key_at((&raw const *value).cast(), 0) }
    }

    pub(crate) fn value_of(&self, key: Key) -> Value {
        let sign = self.cell_type.sign();
        let is_negative_float = self.cell_type.infinity().is_some() && key < sign;
        let bits = if is_negative_float { sign | (sign - key) } else { key ^ sign };
        let mut value = Value { u64: 0 };
        match self.cell_type.bytes() {
            1 => value.u8 = bits as u8,
            2 => value.u16 = bits as u16,
            4 => value.u32 = bits as u32,
            _ => value.u64 = bits as u64,
        }
        value
    }

    /// After one failure, every cell is a wall and the reader is left alone.
    #[inline(never)]
    fn ask_reader(&self, pos: Pos) -> Option<Key> {
        let mut time = Value { u64: 0 };
        // SAFETY: `of` checked the reader, and its caller vouched for it. All of `time` is written.
        unsafe {
            let Reader { read, context } = self.source.cast::<Reader>().read();
            let status = read.filter(|_| !self.has_failed())?(context, pos, &mut time);
            self.has_failed.set(!matches!(status, GRIDTIME_OK | GRIDTIME_ON_WALL));
            self.key_of(&time).filter(|_| status == GRIDTIME_OK)
        }
    }
}

impl Terrain for Cells {
    type Time = Key;

    fn size(&self) -> Size {
        self.size
    }

    #[inline(never)]
    fn unlock_time(&self, pos: gridtime_nostd::Pos) -> Option<Key> {
        let index = self.size.index_of(pos)?;
        let key = match self.has_reader {
            true => self.ask_reader(pos.into()),
            // SAFETY: the index is that of a cell, and `of`'s caller vouched for them all.
            false => unsafe { self.cell_type.key_at(self.source, index) },
        };
        key.filter(|&key| Some(key) != self.wall)
    }

    fn has_failed(&self) -> bool {
        self.has_failed.get()
    }
}
