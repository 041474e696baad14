//! Grey PNG images. Samples are never scaled, and a transparent pixel is a wall.

use std::io::{self, BufReader, Write};

use gridtime_nostd::Size;
use png::{BitDepth, ColorType, Compression, Decoder, Encoder, Transformations};

use super::Source;
use super::samples::{push_sample, sample, sample_bytes};
use super::text::walls_note;
use crate::error::{Error, Result, counted};
use crate::grid::limits::check_size;
use crate::grid::raster::Builder;
use crate::progress::Progress;
use crate::{Format, Raster};

pub(super) const MAGIC: &[u8] = b"\x89PNG";

/// Deflate cannot do better than 1032 to 1.
const BEST_COMPRESSION: u64 = 1032;
/// Packing more than this well takes seconds, with no progress to show.
const MOST_BYTES_PACKED_WELL: usize = 4 << 20;
/// How far apart the channels of a grey pixel may be, out of 255: as far as dithering moves them.
const NEAR_GREY: u16 = 2;

pub(super) fn read(source: &mut Source, notes: &mut Vec<String>) -> Result<Raster> {
    let mut decoder = Decoder::new(BufReader::new(&mut *source));
    let info = decoder.read_header_info().map_err(damaged)?;
    let size = check_size(Size::new(info.height as usize, info.width as usize))?;
    let stored_bytes = size.rows * info.raw_row_length();
    // Expanding stretches greys of 1, 2 or 4 bits over a byte.
    let stretch = match (info.color_type, info.bit_depth as u8) {
        (ColorType::Grayscale, bits @ ..8) => 255 / ((1 << bits) - 1),
        _ => 1,
    };
    drop(decoder);
    source.check_holds(stored_bytes, BEST_COMPRESSION)?;
    io::Seek::rewind(source)?;

    let mut decoder = Decoder::new(BufReader::with_capacity(1 << 16, source));
    decoder.set_transformations(Transformations::EXPAND);
    let mut reader = decoder.read_info().map_err(damaged)?;
    let mut pixels = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let frame = reader.next_frame(&mut pixels).map_err(damaged)?;
    let width = frame.bit_depth as usize / 8;
    let channels = frame.color_type.samples();

    let (mut cells, mut tinted) = (Builder::narrowest(), 0);
    for (pixel, pos) in
        pixels[..frame.buffer_size()].chunks_exact(channels * width).zip(size.positions())
    {
        let channel = |index: usize| sample(&pixel[index * width..][..width]);
        if channels.is_multiple_of(2) && channel(channels - 1) == 0 {
            cells.push(None)?;
            continue;
        }
        let mut color = if channels < 3 { [channel(0); 3] } else { [0, 1, 2].map(channel) };
        color.sort_unstable();
        let [darkest, grey, lightest] = color;
        if lightest - darkest > NEAR_GREY << (8 * (width - 1)) {
            let [red, green, blue] = [0, 1, 2].map(channel);
            return Err(Error::malformed(format_args!(
                "cell {pos}: expected grey, found the color {red},{green},{blue}; colors have no order in time, so save the image as grey"
            )));
        }
        tinted += usize::from(lightest != darkest);
        cells.push(Some((grey / stretch).into()))?;
    }
    let raster = cells.finish(size)?;
    notes.extend(
        (tinted > 0).then(|| format!("took {} as grey", counted(tinted, "near-grey pixel"))),
    );
    notes.extend(walls_note(raster.wall_count(), "transparent"));
    Ok(raster)
}

fn damaged(error: png::DecodingError) -> Error {
    Error::malformed(format_args!("the PNG file is damaged or cut short: {error}"))
}

pub(super) fn write(
    raster: &Raster,
    output: &mut dyn Write,
    progress: &mut Progress,
) -> Result<()> {
    let (size, has_walls) = (raster.size(), raster.wall_count() > 0);
    let width = sample_bytes(raster, Format::Png)?;
    let mut bytes = Vec::new();
    for row in 0..size.rows {
        progress.report_count(row, size.rows)?;
        for cell in raster.row(row) {
            push_sample(&mut bytes, cell.unwrap_or_default().to_f64() as u16, width);
            if has_walls {
                push_sample(&mut bytes, cell.map_or(0, |_| u16::MAX), width);
            }
        }
    }
    let color = if has_walls { ColorType::GrayscaleAlpha } else { ColorType::Grayscale };
    let depth = if width == 1 { BitDepth::Eight } else { BitDepth::Sixteen };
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
