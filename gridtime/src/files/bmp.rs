//! BMP images, which a ROS map may name.

use gridtime_nostd::Size;
use zune_bmp::zune_core::bytestream::ZCursor;
use zune_bmp::zune_core::options::DecoderOptions;
use zune_bmp::{BmpDecoder, BmpDecoderErrors};

use super::samples::{Shades, brightness};
use super::source::Source;
use crate::error::{Error, Result};
use crate::grid::limits::check_size;

/// Two bytes of a run stand for up to 255 pixels.
const BEST_COMPRESSION: u64 = 128;

pub(super) fn read_shades(source: &mut Source) -> Result<Shades> {
    let mut bytes = Vec::new();
    std::io::Read::read_to_end(source, &mut bytes)?;
    let options = DecoderOptions::default().set_max_width(usize::MAX).set_max_height(usize::MAX);
    let mut decoder =
        BmpDecoder::new_with_options(ZCursor::new(&bytes), options.set_strict_mode(true));
    decoder.decode_headers().map_err(damaged)?;
    let (cols, rows) = decoder.dimensions().unwrap_or_default();
    let size = check_size(Size::new(rows, cols))?;
    source.check_holds(size.cell_count(), BEST_COMPRESSION)?;
    // The decoder would make the missing pixels black. The header gives the file's length, or 0.
    let claimed = bytes[2..].first_chunk().map_or(0, |&word| u32::from_le_bytes(word));
    source.check_holds(claimed as usize, 1)?;
    let samples = decoder.decode().map_err(damaged)?;
    let grey = |pixel: &[u8]| match *pixel {
        [red, green, blue, ..] => brightness([red, green, blue].map(u16::from)) as u8,
        _ => pixel[0],
    };
    let greys = samples.chunks((samples.len() / size.cell_count()).max(1)).map(grey).collect();
    Ok(Shades { size, greys, see_through: Vec::new() })
}

fn damaged(error: BmpDecoderErrors) -> Error {
    Error::malformed(format_args!(
        "the BMP file is damaged or cut short: {}",
        format!("{error:?}").trim()
    ))
}
