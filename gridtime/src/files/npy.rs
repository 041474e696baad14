//! NumPy arrays.

use std::io::{BufReader, Read, Write};

use gridtime_nostd::Size;
use npyz::half::f16;
use npyz::{DType, NpyFile, Order, TypeChar, WriteOptions, WriterBuilder};

use super::Source;
use super::text::walls_note;
use crate::error::{Error, Result};
use crate::grid::cell_type::with_type;
use crate::grid::limits::{check_size, too_large};
use crate::progress::Progress;
use crate::{CellType, CellValue, Raster};

pub(super) const MAGIC: &[u8] = b"\x93NUMPY";

pub(super) fn read(source: &mut Source, head: &[u8], notes: &mut Vec<String>) -> Result<Raster> {
    check_header(head)?;
    let file_len = source.len;
    let file = NpyFile::new(BufReader::with_capacity(1 << 16, source)).map_err(damaged)?;
    let size = check_size(size_of_shape(file.shape())?)?;
    let DType::Plain(dtype) = file.dtype() else {
        return Err(not_numbers("records"));
    };
    if file.len().saturating_mul(dtype.size_field()) > file_len {
        return Err(Error::malformed(format_args!(
            "the file is cut short: {file_len} bytes cannot hold {size} cells of {dtype}"
        )));
    }
    let name = format!("{}{}", dtype.type_char().to_str(), dtype.size_field().saturating_mul(8));
    let raster = match CellType::ALL.iter().find(|cell_type| cell_type.to_string() == name) {
        Some(&cell_type) => with_type!(cell_type, T => read_cells(file, size, |cell: T| cell)),
        None if name == "f16" => read_cells(file, size, f16::to_f32),
        None if dtype.type_char() == TypeChar::Bool => {
            read_cells(file, size, |cell: bool| u8::from(cell))
        }
        None => Err(not_numbers(dtype)),
    }?;
    notes.extend(walls_note(raster.wall_count(), "NaN"));
    Ok(raster)
}

/// The header's parser trusts the length, the nesting and the shape that it is given.
fn check_header(head: &[u8]) -> Result<()> {
    let header = match head[MAGIC.len()..] {
        [1, _, low, high, ref rest @ ..] | [2 | 3, _, low, high, 0, 0, ref rest @ ..] => {
            rest.get(..u16::from_le_bytes([low, high]).into())
        }
        _ => None,
    };
    let header = header.ok_or_else(|| damaged("expected a whole header of version 1, 2 or 3"))?;
    let count = |bytes: &[u8]| header.iter().filter(|byte| bytes.contains(byte)).count();
    if count(b"{[(") > 2 {
        Err(not_numbers("records"))
    } else if count(b"0123456789") > 18 {
        Err(too_large("the array's shape"))
    } else {
        Ok(())
    }
}

/// Axes of length 1 are dropped, as one band of a raster has one.
fn size_of_shape(shape: &[u64]) -> Result<Size> {
    let mut sides: Vec<_> =
        shape.iter().map(|&side| usize::try_from(side).unwrap_or(usize::MAX)).collect();
    while let Some(axis) = sides.iter().position(|&side| side == 1).filter(|_| sides.len() > 2) {
        sides.remove(axis);
    }
    match sides[..] {
        [rows, cols] => Ok(Size::new(rows, cols)),
        [cols] => Ok(Size::new(1, cols)),
        _ => Err(Error::malformed(format_args!(
            "expected an array of two dimensions, found the shape {shape:?}"
        ))),
    }
}

fn read_cells<S: npyz::Deserialize, T: CellValue>(
    file: NpyFile<impl Read>,
    size: Size,
    convert: impl Fn(S) -> T,
) -> Result<Raster> {
    let is_by_column = file.order() == Order::Fortran;
    let mut cells = vec![T::default(); size.cell_count()];
    for (index, stored) in file.data().map_err(damaged)?.enumerate() {
        let place =
            if is_by_column { index % size.rows * size.cols + index / size.rows } else { index };
        cells[place] = convert(stored.map_err(|error| {
            damaged(format_args!("at value {index} of {}: {error}", size.cell_count()))
        })?);
    }
    Raster::from_cells(size, cells)
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::malformed(format_args!("the .npy file is damaged or cut short: {cause}"))
}

fn not_numbers(found: impl std::fmt::Display) -> Error {
    Error::malformed(format_args!(
        "expected an array of integers or floats of up to 64 bits, found {found}"
    ))
}

pub(super) fn write(
    raster: &Raster,
    output: &mut dyn Write,
    progress: &mut Progress,
) -> Result<()> {
    let Size { rows, cols } = raster.size();
    let wall = f64::NAN;
    with_type!(stored_type(raster)?, T => {
        let options = WriteOptions::<T>::new().default_dtype().shape(&[rows as u64, cols as u64]);
        let mut writer = options.writer(output).begin_nd()?;
        for row in 0..rows {
            progress.report_count(row, rows)?;
            writer.extend(raster.row(row).map(|cell| cell.and_then(T::from_value).unwrap_or(wall as T)))?;
        }
        Ok(writer.finish()?)
    })
}

/// A wall is NaN, which only floats have.
fn stored_type(raster: &Raster) -> Result<CellType> {
    let misfit = |cell_type: CellType| raster.find(|value| !cell_type.holds(value));
    if raster.wall_count() == 0 || raster.cell_type().is_float() {
        Ok(raster.cell_type())
    } else if misfit(CellType::F32).is_none() {
        Ok(CellType::F32)
    } else if let Some((pos, value)) = misfit(CellType::F64) {
        Err(Error::inexact(format_args!(
            "a NumPy array needs floats for its walls, and no float holds cell {pos}, {value}, exactly"
        )))
    } else {
        Ok(CellType::F64)
    }
}
