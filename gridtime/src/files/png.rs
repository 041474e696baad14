//! Grey PNG images. Samples are never scaled, and a transparent pixel is a wall.

use std::io::{self, BufReader, Write};

use gridtime_nostd::{Pos, Size};
use png::{BitDepth, ColorType, Compression, Decoder, Encoder, Transformations};

use super::samples::{Pixels, Samples, narrowed, reorder, sample_type};
use super::text::walls_note;
use super::{Sink, Source};
use crate::error::{Error, Result, counted};
use crate::grid::cell_type::Cells;
use crate::grid::limits::check_size;
use crate::grid::raster::CellBits;
use crate::{Document, Format, Raster, memory};

/// Deflate cannot do better than 1032 to 1.
const BEST_COMPRESSION: u64 = 1032;
/// Packing more than this well takes seconds, with no progress to show.
const MOST_BYTES_PACKED_WELL: usize = 4 << 20;
/// How far apart the channels of a grey pixel may be, out of 255: as far as dithering moves them.
const NEAR_GREY: u16 = 2;

pub(super) fn claims(head: &[u8]) -> bool {
    head.starts_with(b"\x89PNG")
}

pub(super) fn read_pixels(source: &mut Source) -> Result<Pixels> {
    let mut decoder = Decoder::new(BufReader::new(&mut *source));
    let info = decoder.read_header_info().map_err(damaged)?;
    let size = check_size(Size::new(info.height as usize, info.width as usize))?;
    let stored_bytes = size.rows * info.raw_row_length();
    drop(decoder);
    source.check_holds(stored_bytes, BEST_COMPRESSION)?;
    io::Seek::rewind(source)?;

    let mut decoder = Decoder::new(BufReader::with_capacity(1 << 16, source));
    decoder.set_transformations(Transformations::EXPAND);
    let mut reader = decoder.read_info().map_err(damaged)?;
    if reader.info().animation_control.is_some_and(|animation| animation.num_frames > 1) {
        return Err(Error::malformed("expected one image, found an animation of several images"));
    }
    let (color, depth) = reader.output_color_type();
    let is_wide = depth == BitDepth::Sixteen;
    let mut samples = Cells::zeroed(sample_type(is_wide), size.cell_count() * color.samples())?;
    reader.next_frame(samples.bytes_mut()).map_err(damaged)?;
    reorder(samples.bytes_mut(), sample_type(is_wide).bytes(), true);
    Ok(Pixels { size, samples, white: if is_wide { u16::MAX } else { u8::MAX.into() } })
}

pub(super) fn read(source: &mut Source, head: &[u8]) -> Result<Document> {
    let pixels @ Pixels { size, .. } = read_pixels(source)?;
    // The header's depth and color type. Greys of 1, 2 or 4 bits were multiplied to fill a byte.
    let stretch = match head.get(24..26) {
        Some(&[bits @ 1..8, 0]) => 255 / ((1 << bits) - 1),
        _ => 1,
    };
    if pixels.samples.len() == size.cell_count() && stretch == 1 {
        return Ok(Document::new(narrowed(Raster::from_stored(size, pixels.samples)?)?));
    }
    let near_grey = if pixels.white == u16::MAX { NEAR_GREY << 8 } else { NEAR_GREY };
    let (mut greys, mut walls, mut tinted) =
        (memory::zeroed(size.cell_count())?, CellBits::none(size.cell_count())?, 0);
    for (index, ([red, green, blue], opacity)) in pixels.iter().enumerate() {
        let (darkest, lightest) = (red.min(green).min(blue), red.max(green).max(blue));
        if opacity == 0 {
            walls.set(index, true);
        } else if lightest - darkest > near_grey {
            let pos = Pos::new(index / size.cols, index % size.cols);
            return Err(Error::malformed(format_args!(
                "cell {pos}: expected grey, found the color {red},{green},{blue}; colors have no order in time, so save the image as grey"
            )));
        } else {
            tinted += usize::from(lightest != darkest);
            let middle = blue.clamp(red.min(green), red.max(green));
            greys[index] = if stretch == 1 { middle } else { middle / stretch };
        }
    }
    if tinted > 0 {
        source.note(format!("took {} as grey", counted(tinted, "near-grey pixel")));
    }
    source.notes.extend(walls_note(walls.count(), "transparent"));
    Ok(Document::new(narrowed(Raster::from_parts(size, greys, walls))?))
}

fn damaged(error: png::DecodingError) -> Error {
    Error::malformed(format_args!("the PNG file is damaged or cut short: {error}"))
}

pub(super) fn write(document: &Document, Sink { output, progress }: Sink) -> Result<()> {
    let raster = &document.raster;
    let (size, has_walls) = (raster.size(), raster.wall_count() > 0);
    let (mut samples, mut bytes) = (Samples::of(raster, Format::Png)?, Vec::new());
    for row in 0..size.rows {
        progress.report_count(row, size.rows)?;
        let row = samples.row(row);
        bytes.try_reserve(row.len())?;
        bytes.extend_from_slice(row);
    }
    let color = if has_walls { ColorType::GrayscaleAlpha } else { ColorType::Grayscale };
    let depth = if samples.width == 1 { BitDepth::Eight } else { BitDepth::Sixteen };
    encode(output, size, color, depth, &bytes)
}

pub(crate) fn write_rgb(output: &mut dyn Write, size: Size, bytes: &[u8]) -> Result<()> {
    encode(output, size, ColorType::Rgb, BitDepth::Eight, bytes)
}

fn encode(
    output: &mut dyn Write,
    size: Size,
    color: ColorType,
    depth: BitDepth,
    bytes: &[u8],
) -> Result<()> {
    let mut encoder = Encoder::new(output, size.cols as u32, size.rows as u32);
    encoder.set_color(color);
    encoder.set_depth(depth);
    let is_large = bytes.len() > MOST_BYTES_PACKED_WELL;
    encoder.set_compression(if is_large { Compression::Fast } else { Compression::Balanced });
    let written = encoder.write_header().and_then(|mut writer| {
        writer.write_image_data(bytes)?;
        writer.finish()
    });
    written.map_err(|error| match error {
        png::EncodingError::IoError(error) => error.into(),
        other => io::Error::other(other).into(),
    })
}
