//! NumPy arrays: a header that is a Python dictionary, then the cells as they lie in memory.

use std::borrow::Cow;
use std::io::{Read, Seek, SeekFrom};

use gridtime_nostd::Size;
use half::f16;

use super::samples::reorder;
use super::text::walls_note;
use super::{Sink, Source};
use crate::error::{Error, Result, quoted};
use crate::grid::limits::{check_size, parse_side};
use crate::grid::no_data::NoData;
use crate::{CellType, Document, Named, Raster, memory};

const MAGIC: &[u8] = b"\x93NUMPY";

pub(super) fn claims(head: &[u8]) -> bool {
    head.starts_with(MAGIC)
}

pub(super) fn read(source: &mut Source, head: &[u8]) -> Result<Document> {
    let (header, start) = header(head)?;
    let dtype = match field(&header, "descr")? {
        records if records.starts_with('[') => return Err(not_numbers("records")),
        rest => rest.split(['\'', '"']).nth(1).unwrap_or_default(),
    };
    let (kind, is_big_endian) =
        (dtype.trim_start_matches(['<', '>', '|', '=']), dtype.starts_with('>'));
    let cell_type = match kind {
        "b1" => CellType::U8,
        "f2" => CellType::U16,
        _ => *CellType::ALL
            .iter()
            .find(|&&each| kind_of(each) == kind)
            .ok_or_else(|| not_numbers(&quoted(dtype)))?,
    };
    let order = field(&header, "fortran_order")?;
    let is_by_column = order.starts_with("True");
    if !is_by_column && !order.starts_with("False") {
        return Err(damaged("expected fortran_order to be True or False"));
    }
    let size = size_of_shape(field(&header, "shape")?)?;
    if (start + size.cell_count() * cell_type.bytes()) as u64 > source.len {
        return Err(Error::malformed(format_args!(
            "the file is cut short: {} bytes cannot hold {size} cells of {dtype}",
            source.len
        )));
    }

    source.seek(SeekFrom::Start(start as u64))?;
    let stored = if is_by_column { Size::new(size.cols, size.rows) } else { size };
    let mut raster = Raster::from_bytes(stored, cell_type, &mut |bytes| {
        source.read_exact(bytes)?;
        reorder(bytes, cell_type.bytes(), is_big_endian);
        Ok(())
    })?;
    if let Some(halves) = raster.as_slice::<u16>().filter(|_| kind == "f2") {
        let floats = halves.iter().map(|&bits| f16::from_bits(bits).to_f32());
        raster = Raster::from_cells(stored, memory::collected(floats)?)?;
    }
    source.notes.extend(walls_note(raster.wall_count(), "NaN"));
    Ok(Document::new(if is_by_column { raster.transposed()? } else { raster }))
}

/// The dictionary, and where the cells start.
fn header(head: &[u8]) -> Result<(String, usize)> {
    let header = match head[MAGIC.len()..] {
        [1, _, low, high, ref rest @ ..] | [2 | 3, _, low, high, 0, 0, ref rest @ ..] => {
            let len = u16::from_le_bytes([low, high]).into();
            rest.get(..len)
                .map(|text| (String::from_utf8_lossy(text).into(), head.len() - rest.len() + len))
        }
        _ => None,
    };
    header.ok_or_else(|| damaged("expected a whole header of version 1, 2 or 3"))
}

/// The dictionary from a key's value on.
fn field<'a>(header: &'a str, key: &str) -> Result<&'a str> {
    let value = header.split_once(key).and_then(|(_, rest)| rest.split_once(':'));
    let (_, value) = value.ok_or_else(|| damaged(&format!("expected {key} in the header")))?;
    Ok(value.trim_start())
}

/// NumPy's name for a type, such as `u2` for `u16`.
fn kind_of(cell_type: CellType) -> String {
    format!("{}{}", &cell_type.name()[..1], cell_type.bytes())
}

/// Axes of length 1 are dropped, as one band of a raster has one.
fn size_of_shape(text: &str) -> Result<Size> {
    let shape = text.strip_prefix(['(', '[']).and_then(|rest| rest.split_once([')', ']']));
    let (shape, _) = shape.ok_or_else(|| damaged("expected the shape in brackets"))?;
    let words = shape.split([',', ' ', 'L']).filter(|word| !word.is_empty());
    let mut sides =
        words.map(parse_side).collect::<Result<Vec<_>>>().map_err(|error| error.at("the shape"))?;
    let mut spare = sides.len().saturating_sub(2);
    sides.retain(|&side| {
        let is_dropped = side == 1 && spare > 0;
        spare -= usize::from(is_dropped);
        !is_dropped
    });
    match sides[..] {
        [rows, cols] => check_size(Size::new(rows, cols)),
        [cols] => check_size(Size::new(1, cols)),
        _ => Err(Error::malformed(format_args!(
            "expected an array of two dimensions, found the shape ({shape})"
        ))),
    }
}

fn damaged(cause: &str) -> Error {
    Error::malformed(format_args!("the .npy file is damaged or cut short: {cause}"))
}

fn not_numbers(found: &str) -> Error {
    Error::malformed(format_args!(
        "expected an array of integers or floats of up to 64 bits, found {found}"
    ))
}

pub(super) fn write(document: &Document, Sink { output, progress }: Sink) -> Result<()> {
    let raster = with_room_for_walls(&document.raster)?;
    let (Size { rows, cols }, cell_type) = (raster.size(), raster.cell_type());
    let order = if cell_type.bytes() == 1 { '|' } else { '<' };
    let dictionary = format!(
        "{{'descr': '{order}{}', 'fortran_order': False, 'shape': ({rows}, {cols}), }}",
        kind_of(cell_type)
    );
    // The cells start 128 bytes in, aligned as NumPy aligns them.
    const HEADER_LEN: u8 = 118;
    output.write_all(&[MAGIC, &[1, 0, HEADER_LEN, 0]].concat())?;
    writeln!(output, "{dictionary:width$}", width = usize::from(HEADER_LEN) - 1)?;

    let wall = NoData::Nan.bytes(cell_type);
    let mut bytes = vec![0; cols * cell_type.bytes()];
    for row in 0..rows {
        progress.report_count(row, rows)?;
        raster.copy_row(row, wall.as_deref(), &mut bytes);
        reorder(&mut bytes, cell_type.bytes(), false);
        output.write_all(&bytes)?;
    }
    Ok(())
}

/// A wall is NaN, which only floats have.
fn with_room_for_walls(raster: &Raster) -> Result<Cow<'_, Raster>> {
    if raster.wall_count() == 0 || raster.cell_type().is_float() {
        return Ok(Cow::Borrowed(raster));
    }
    let floats = raster.converted(CellType::F32).or_else(|_| raster.converted(CellType::F64));
    floats.map(Cow::Owned).map_err(|error| error.advise("a NumPy array needs floats for its walls"))
}
