//! What the binary formats share: byte orders, and the samples of 1 or 2 bytes of images.

use gridtime_nostd::Size;

use crate::error::Result;
use crate::grid::cell_type::{Cells, Stored};
use crate::{CellType, Format, Raster, Value, memory};

/// Turns samples from a file's byte order to the machine's, or back.
pub(super) fn reorder(bytes: &mut [u8], width: usize, is_big_endian: bool) {
    macro_rules! swap {
        ($word:ty) => {
            for word in bytes.as_chunks_mut().0 {
                *word = <$word>::from_be_bytes(*word).to_le_bytes();
            }
        };
    }
    match width {
        _ if is_big_endian == cfg!(target_endian = "big") => {}
        2 => swap!(u16),
        4 => swap!(u32),
        8 => swap!(u64),
        _ => {}
    }
}

/// An image's cells take one byte each if they all fit in it.
pub(super) fn narrowed(raster: Raster) -> Result<Raster> {
    match raster.as_slice::<u16>() {
        Some(wide) if !raster.any_open(|cell: u16| cell > 255) => {
            let narrow = memory::collected(wide.iter().map(|&cell| cell as u8))?;
            Ok(Raster::from_parts(raster.size(), narrow, raster.into_parts().1))
        }
        _ => Ok(raster),
    }
}

pub(super) fn sample_type(is_wide: bool) -> CellType {
    if is_wide { CellType::U16 } else { CellType::U8 }
}

/// An image's samples, with any palette looked up, in the machine's byte order.
pub(super) struct Pixels {
    pub(super) size: Size,
    /// For each pixel a grey, or red, green and blue; and then its opacity, if it has one.
    pub(super) samples: Cells,
    /// The greatest that a sample can be.
    pub(super) white: u16,
}

impl Pixels {
    /// Each pixel's red, green and blue, and its opacity.
    pub(super) fn iter(&self) -> impl ExactSizeIterator<Item = ([u16; 3], u16)> {
        let narrow = u8::peek(&self.samples).unwrap_or_default();
        let wide = u16::peek(&self.samples).unwrap_or_default();
        let channels = self.samples.len() / self.size.cell_count();
        (0..self.size.cell_count()).map(move |index| {
            let channel = |offset: usize| match wide.get(index * channels + offset) {
                Some(&sample) => sample,
                None => u16::from(narrow[index * channels + offset]),
            };
            let color = if channels < 3 { [channel(0); 3] } else { [0, 1, 2].map(channel) };
            (color, if channels.is_multiple_of(2) { channel(channels - 1) } else { self.white })
        })
    }
}

/// A raster as the big-endian samples of a grey image. With walls, each has an opacity after it.
pub(super) struct Samples<'a> {
    raster: &'a Raster,
    pub(super) width: usize,
    bytes: Vec<u8>,
}

impl<'a> Samples<'a> {
    /// Refuses a raster that the format cannot hold.
    pub(super) fn of(raster: &'a Raster, format: Format) -> Result<Self> {
        let is_misfit = |value: Value| !CellType::U16.holds(value);
        let [least, greatest] = raster.extremes().unwrap_or_default();
        if raster.cell_type().is_float() || is_misfit(least) || is_misfit(greatest) {
            format.refuse(raster, "whole numbers from 0 to 65535", is_misfit)?;
        }
        let width = if CellType::U8.holds(greatest) { 1 } else { 2 };
        Ok(Self { raster, width, bytes: Vec::new() })
    }

    pub(super) fn row(&mut self, row: usize) -> &[u8] {
        let Self { raster, width, bytes } = self;
        let has_walls = raster.wall_count() > 0;
        if !has_walls && raster.cell_type() == sample_type(*width == 2) {
            bytes.resize(raster.size().cols * *width, 0);
            raster.copy_row(row, None, bytes);
            reorder(bytes, *width, true);
            return bytes;
        }
        bytes.clear();
        for cell in raster.row(row) {
            let grey = cell.map_or(0, |value| value.to_f64() as u16);
            let opacity = if cell.is_some() { u16::MAX } else { 0 };
            for sample in &[grey, opacity][..1 + usize::from(has_walls)] {
                bytes.extend_from_slice(&sample.to_be_bytes()[2 - *width..]);
            }
        }
        bytes
    }
}
