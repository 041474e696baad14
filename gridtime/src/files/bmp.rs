//! BMP images, which a ROS map may name.

use std::io::BufReader;

use gridtime_nostd::Size;
use image::codecs::bmp::BmpDecoder;
use image::{ImageDecoder, ImageError};

use super::samples::{Shades, brightness};
use super::source::Source;
use crate::error::{Error, Result};
use crate::grid::limits::check_size;
use crate::memory;

pub(super) fn read_shades(source: &mut Source) -> Result<Shades> {
    let decoder = BmpDecoder::new(BufReader::new(source)).map_err(damaged)?;
    let (cols, rows) = decoder.dimensions();
    let size = check_size(Size::new(rows as usize, cols as usize))?;
    let channels = usize::from(decoder.color_type().channel_count());
    let mut samples = memory::zeroed(size.cell_count() * channels)?;
    decoder.read_image(&mut samples).map_err(damaged)?;
    let pixels = samples.chunks_exact(channels);
    let grey = |pixel: &[u8]| brightness([pixel[0], pixel[1], pixel[2]].map(u16::from)) as u8;
    let is_see_through = |pixel: &[u8]| pixel.get(3).is_some_and(|&opacity| opacity < u8::MAX);
    let see_through = pixels.clone().enumerate().filter(|(_, pixel)| is_see_through(pixel));
    let see_through = see_through.map(|(index, _)| index).collect();
    Ok(Shades { size, greys: memory::collected(pixels.map(grey))?, see_through })
}

fn damaged(error: ImageError) -> Error {
    Error::malformed(format_args!("the BMP file is damaged or cut short: {error}"))
}
