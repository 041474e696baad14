//! Single-band TIFF and GeoTIFF images.

use std::io::{BufReader, Read, Seek};

use gridtime_nostd::Size;
use tiff::decoder::{Decoder, DecodingResult, Limits};
use tiff::tags::Tag;
use tiff::{ColorType, TiffError};

use super::Source;
use super::text::{parse_cell, walls_note};
use crate::error::{Error, Result};
use crate::grid::limits::check_size;
use crate::{CellType, Document, Georeference, MapPoint, Raster};

/// Both byte orders of TIFF and of BigTIFF.
pub(super) const MAGIC: [&[u8]; 4] = [b"II*\0", b"MM\0*", b"II+\0", b"MM\0+"];

/// LZW's 12-bit codes cannot stand for more than 4096 bytes each.
const BEST_COMPRESSION: u64 = 2731;
const UNCOMPRESSED: u16 = 1;
const WHITE_IS_ZERO: u16 = 0;
/// The GeoKey that says whether coordinates name a cell's corner or its center, and "center".
const RASTER_TYPE: u16 = 1025;
const PIXEL_IS_POINT: u16 = 2;

fn unreadable(error: TiffError) -> Error {
    match error {
        TiffError::UnsupportedError(cause) => Error::malformed(format_args!(
            "expected a single-band TIFF, plain or packed with LZW, Deflate or PackBits: {cause}"
        )),
        cause => Error::malformed(format_args!("the TIFF file is damaged or cut short: {cause}")),
    }
}

pub(super) fn read(source: &mut Source, notes: &mut Vec<String>) -> Result<Document> {
    let mut decoder = Decoder::new(BufReader::new(&mut *source)).map_err(unreadable)?;
    let (cols, rows) = decoder.dimensions().map_err(unreadable)?;
    let size = check_size(Size::new(rows as usize, cols as usize))?;
    let bytes = size.cell_count() * sample_bytes(&mut decoder)?;
    let is_plain =
        decoder.find_tag_unsigned(Tag::Compression).map_err(unreadable)?.unwrap_or(UNCOMPRESSED)
            == UNCOMPRESSED;
    drop(decoder);
    source.check_holds(bytes, if is_plain { 1 } else { BEST_COMPRESSION })?;
    source.rewind()?;

    let mut limits = Limits::default();
    limits.decoding_buffer_size = limits.decoding_buffer_size.max(bytes);
    limits.intermediate_buffer_size = limits.intermediate_buffer_size.max(2 * bytes);
    let mut decoder = Decoder::new(BufReader::with_capacity(1 << 16, source))
        .map_err(unreadable)?
        .with_limits(limits);
    let mut document = Document::new(raster_of(decoder.read_image().map_err(unreadable)?, size)?);
    if let Some(no_data) = decoder.find_tag(Tag::GdalNodata).map_err(unreadable)? {
        wall_off(
            &mut document.raster,
            no_data.into_string().map_err(unreadable)?.trim_matches([' ', '\0']),
        )?;
    }
    notes.extend(walls_note(document.raster.wall_count(), "no-data"));
    document.georeference = georeference(&mut decoder, size.rows, notes)?;
    // Smaller images are overviews of this one.
    if decoder.more_images()
        && decoder.next_image().is_ok()
        && decoder.dimensions().map_err(unreadable)? == (cols, rows)
    {
        notes.push("read the first of several images".into());
    }
    Ok(document)
}

fn sample_bytes(decoder: &mut Decoder<impl Read + Seek>) -> Result<usize> {
    if decoder.find_tag_unsigned(Tag::PhotometricInterpretation).map_err(unreadable)?
        == Some(WHITE_IS_ZERO)
    {
        return Err(Error::malformed(
            "expected a TIFF in which black is zero, found one in which white is",
        ));
    }
    match decoder.colortype().map_err(unreadable)? {
        ColorType::Gray(bits @ (8 | 16 | 32 | 64)) => Ok(usize::from(bits / 8)),
        other => Err(Error::malformed(format_args!(
            "expected a TIFF of a single band of 8, 16, 32 or 64 bits, found {other:?}"
        ))),
    }
}

fn raster_of(image: DecodingResult, size: Size) -> Result<Raster> {
    match image {
        DecodingResult::U8(cells) => Raster::from_cells(size, cells),
        DecodingResult::U16(cells) => Raster::from_cells(size, cells),
        DecodingResult::U32(cells) => Raster::from_cells(size, cells),
        DecodingResult::U64(cells) => Raster::from_cells(size, cells),
        DecodingResult::I8(cells) => Raster::from_cells(size, cells),
        DecodingResult::I16(cells) => Raster::from_cells(size, cells),
        DecodingResult::I32(cells) => Raster::from_cells(size, cells),
        DecodingResult::I64(cells) => Raster::from_cells(size, cells),
        DecodingResult::F16(cells) => {
            Raster::from_cells(size, cells.iter().map(|cell| cell.to_f32()).collect())
        }
        DecodingResult::F32(cells) => Raster::from_cells(size, cells),
        DecodingResult::F64(cells) => Raster::from_cells(size, cells),
    }
}

fn wall_off(raster: &mut Raster, no_data: &str) -> Result<()> {
    // The tag is decimal text, which names the nearest value of the cell type.
    let value = match (raster.cell_type(), no_data.parse::<f64>()) {
        (CellType::F32, Ok(number)) if number.is_finite() => {
            Some((number as f32).clamp(f32::MIN, f32::MAX).into())
        }
        (CellType::F64, Ok(number)) => Some(number.into()),
        _ => parse_cell(no_data).map_err(|error| error.at("the no-data tag"))?,
    };
    if let Some(value) = value {
        raster.wall_off(value);
    }
    Ok(())
}

fn georeference(
    decoder: &mut Decoder<impl Read + Seek>,
    rows: usize,
    notes: &mut Vec<String>,
) -> Result<Option<Georeference>> {
    let keys: Vec<u16> = decoder
        .find_tag_unsigned_vec(Tag::GeoKeyDirectoryTag)
        .map_err(unreadable)?
        .unwrap_or_default();
    let mut numbers = |tag| -> Result<Vec<f64>> {
        Ok(decoder
            .find_tag(tag)
            .map_err(unreadable)?
            .map(|value| value.into_f64_vec())
            .transpose()
            .map_err(unreadable)?
            .unwrap_or_default())
    };
    let (scale, tie) = (numbers(Tag::ModelPixelScaleTag)?, numbers(Tag::ModelTiepointTag)?);
    let matrix = numbers(Tag::ModelTransformationTag)?;
    let top_left = match (&scale[..], &tie[..], &matrix[..]) {
        (&[width, height, ..], &[col, row, _, x, y, ..], _) => {
            Some((x - col * width, y + row * height, width, height))
        }
        (_, _, &[width, 0.0, _, x, 0.0, rise, _, y, ..]) => Some((x, y, width, -rise)),
        (_, [], []) => return Ok(None),
        _ => None,
    };
    let shift = if keys.chunks(4).any(|key| key == [RASTER_TYPE, 0, 1, PIXEL_IS_POINT]) {
        0.5
    } else {
        0.0
    };
    let place = top_left.and_then(|(x, y, width, height)| {
        let bottom_left = MapPoint { x: x - shift * width, y: y + (shift - rows as f64) * height };
        Georeference::new(bottom_left, rows, width, height).ok()
    });
    if place.is_none() {
        notes.push("left out the georeferencing, which is not north up".into());
    }
    Ok(place)
}
