//! Room for a robot, as a map that has a reader.

use core::ffi::c_void;
use core::{ptr, slice};

use gridtime_nostd::{FreeSpace, Radius};

use crate::map::Cells;
use crate::status::*;
use crate::{Map, Pos, Reader, Value, GRIDTIME_READER};

/// A free space's own share of its memory, in units of `size_t`.
pub const GRIDTIME_SPACE_WORDS: usize = 8;

const HEADER_BYTES: usize = GRIDTIME_SPACE_WORDS * size_of::<usize>();

/// What comes before the bits in the caller's memory.
struct Header {
    reader: Reader,
    space: FreeSpace<'static>,
}

const _: () = assert!(size_of::<Header>() <= HEADER_BYTES);

/// Finds where a round robot fits among the walls of `floor` and within its border, at a bit a cell, and
/// makes `space` a map on which those cells unlock at 0 and all others are walls. `radius` and
/// `cell_side` are in one unit, such as millimeters. Search it with `GRIDTIME_EIGHT_STRICT` or
/// `GRIDTIME_FOUR`, and make it again when the walls change.
///
/// If `start` is not null and too tight, the way out from there is opened, by steps that each gain room.
/// If there is none, a search from it gives `GRIDTIME_ON_WALL`.
///
/// # Safety
/// `memory` is an array of `GRIDTIME_FREE_SPACE_WORDS(rows, cols)` that `floor` does not use. Leave it
/// where it is, and unchanged, for as long as `space` is wanted.
#[no_mangle]
pub unsafe extern "C" fn gridtime_free_space(
    floor: *const Map,
    radius: u16,
    cell_side: u16,
    start: *const Pos,
    memory: *mut c_void,
    memory_bytes: usize,
    space: *mut Map,
) -> Status {
    // SAFETY: the caller vouches for the pointers. The header and the words are apart, aligned and within
    // the memory.
    status_of(|| unsafe {
        let (cells, floor) = (Cells::of(floor)?, read(floor)?);
        let start = (!start.is_null()).then(|| read(start)).transpose()?;
        let (header, space) = (checked(memory.cast::<u64>())?.cast::<Header>(), checked(space)?);
        let bytes = memory_bytes.checked_sub(HEADER_BYTES).ok_or(GRIDTIME_BUFFER_TOO_SMALL)?;
        let words =
            slice::from_raw_parts_mut(header.byte_add(HEADER_BYTES).cast().as_ptr(), bytes / 4);
        let mut free =
            FreeSpace::new(&cells, Radius::new(radius, cell_side), words).map_err(code_of)?;
        if let Some(start) = start {
            free.open_way_out(&cells, start.into());
        }
        let reader = Reader { read: Some(read_space), context: memory };
        header.write(Header { reader, space: free });
        // With the floor's cell type, which the library is sure to have been built with.
        let (cell_type, reader) =
            (floor.cell_type | GRIDTIME_READER, &raw const (*header.as_ptr()).reader);
        space.write(Map { cells: reader.cast(), cell_type, wall: ptr::null(), ..floor });
        cells.check_reads()
    })
}

/// # Safety
/// `memory` begins with a header.
unsafe extern "C" fn read_space(memory: *mut c_void, pos: Pos, time: *mut Value) -> Status {
    // SAFETY: the caller vouches for both pointers.
    let is_open = unsafe {
        time.write(Value { u64: 0 });
        (*memory.cast::<Header>()).space.is_open(pos.into())
    };
    if is_open {
        GRIDTIME_OK
    } else {
        GRIDTIME_ON_WALL
    }
}
