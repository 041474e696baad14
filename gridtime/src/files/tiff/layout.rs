//! How an image's samples are stored: their type, and the strips or tiles that hold them.

use gridtime_nostd::Size;
use tiff::tags::Tag;

use super::codec::{Codec, Predictor};
use super::directory::{Image, bad_tag};
use super::{damaged, unsupported};
use crate::CellType;
use crate::error::Result;
use crate::grid::limits::check_size;

pub(super) struct Layout {
    pub(super) size: Size,
    /// The narrowest type that holds any sample.
    pub(super) cell_type: CellType,
    pub(super) bits: usize,
    /// 2 with an alpha band, else 1.
    pub(super) bands: usize,
    /// How many bands take turns in one block.
    pub(super) interleaved: usize,
    pub(super) is_big_endian: bool,
    pub(super) has_low_bit_first: bool,
    pub(super) codec: Codec,
    pub(super) predictor: Predictor,
    /// A strip is a block as wide as the image. Tiles overhang its right and bottom edges.
    pub(super) block_size: Size,
    /// Row by row, and then band by band.
    pub(super) blocks: Vec<Block>,
}

/// A stretch of the file. One with no bytes was never written, and has no data.
#[derive(Clone, Copy)]
pub(super) struct Block {
    pub(super) offset: u64,
    pub(super) len: u64,
}

impl Layout {
    pub(super) fn of(image: &mut Image) -> Result<Self> {
        const PLANAR: u64 = 2;
        const LOW_BIT_FIRST: u64 = 2;
        let size = check_size(image.size()?)?;
        let codec = Codec::of(image.number(Tag::Compression)?)?;
        let bands = bands(image)?;
        let bits = image.number(Tag::BitsPerSample)?.unwrap_or(1);
        let cell_type = cell_type(image.number(Tag::SampleFormat)?, bits)?;
        let (block_size, offsets, lens) = if image.has(Tag::TileOffsets) {
            let tile = Size::new(image.length(Tag::TileLength)?, image.length(Tag::TileWidth)?);
            (
                check_size(tile).map_err(|error| error.at("its tiles"))?,
                Tag::TileOffsets,
                Tag::TileByteCounts,
            )
        } else {
            let rows =
                image.number(Tag::RowsPerStrip)?.unwrap_or(u64::MAX).clamp(1, size.rows as u64);
            (Size::new(rows as usize, size.cols), Tag::StripOffsets, Tag::StripByteCounts)
        };
        let blocks = image.numbers(offsets)?.into_iter().zip(image.numbers(lens)?);
        let mut layout = Self {
            size,
            cell_type,
            bits: bits as usize,
            bands,
            interleaved: if image.number(Tag::PlanarConfiguration)? == Some(PLANAR) {
                1
            } else {
                bands
            },
            is_big_endian: image.is_big_endian(),
            has_low_bit_first: image.number(Tag::FillOrder)? == Some(LOW_BIT_FIRST),
            codec,
            predictor: Predictor::of(image.number(Tag::Predictor)?, codec, bits)?,
            block_size,
            blocks: blocks.map(|(offset, len)| Block { offset, len }).collect(),
        };
        if layout.blocks.len() != layout.blocks_a_band() * bands / layout.interleaved {
            return Err(bad_tag(offsets));
        }
        layout.fit_blocks_to(image.file_len)?;
        Ok(layout)
    }

    pub(super) fn blocks_across(&self) -> usize {
        self.size.cols.div_ceil(self.block_size.cols)
    }

    pub(super) fn blocks_a_band(&self) -> usize {
        self.blocks_across() * self.size.rows.div_ceil(self.block_size.rows)
    }

    /// The unpacked bytes of one row of a block.
    pub(super) fn row_bytes(&self) -> usize {
        (self.block_size.cols * self.interleaved * self.bits).div_ceil(8)
    }

    /// Refuses a block that is too short to unpack to its cells, before they are allocated, and
    /// cuts short one that claims more bytes than it can need.
    fn fit_blocks_to(&mut self, file_len: u64) -> Result<()> {
        let (across, a_band, row_bytes) =
            (self.blocks_across(), self.blocks_a_band(), self.row_bytes() as u64);
        let most = 2 * self.block_size.rows as u64 * row_bytes + 1024;
        for (index, block) in self.blocks.iter_mut().enumerate().filter(|(_, block)| block.len > 0)
        {
            let top = index % a_band / across * self.block_size.rows;
            let needed = self.block_size.rows.min(self.size.rows - top) as u64 * row_bytes;
            // Some programs give a wrong length for a block that is not packed.
            let claimed = if self.codec == Codec::Plain { needed } else { block.len.min(most) };
            block.len = claimed.min(file_len.saturating_sub(block.offset));
            if block.len * self.codec.best_compression() < needed {
                return Err(damaged(format_args!(
                    "its header claims {needed} bytes of cells for block {index}, which has {} bytes",
                    block.len
                )));
            }
        }
        Ok(())
    }
}

fn bands(image: &mut Image) -> Result<usize> {
    let has_alpha = matches!(image.numbers(Tag::ExtraSamples)?[..], [1 | 2]);
    match image.number(Tag::SamplesPerPixel)?.unwrap_or(1) {
        1 => Ok(1),
        2 if has_alpha => Ok(2),
        count => Err(unsupported(
            format_args!("expected a TIFF of a single band, found {count} bands"),
            "-b 1",
        )),
    }
}

fn cell_type(format: Option<u64>, bits: u64) -> Result<CellType> {
    const UNSIGNED: u64 = 1;
    const SIGNED: u64 = 2;
    const FLOAT: u64 = 3;
    const UNTYPED: u64 = 4;
    let refuse = |kind| {
        unsupported(format_args!("the TIFF's cells are {kind} of {bits} bits"), "-ot Float64")
    };
    Ok(match (format.unwrap_or(UNSIGNED), bits) {
        (UNSIGNED | UNTYPED, 1..=8) => CellType::U8,
        (UNSIGNED | UNTYPED, 9..=16) => CellType::U16,
        (UNSIGNED | UNTYPED, 17..=32) => CellType::U32,
        (UNSIGNED | UNTYPED, 64) => CellType::U64,
        (SIGNED, 8) => CellType::I8,
        (SIGNED, 16) => CellType::I16,
        (SIGNED, 32) => CellType::I32,
        (SIGNED, 64) => CellType::I64,
        (FLOAT, 16 | 32) => CellType::F32,
        (FLOAT, 64) => CellType::F64,
        (UNSIGNED | UNTYPED | SIGNED, _) => return Err(refuse("integers")),
        (FLOAT, _) => return Err(refuse("floats")),
        (5 | 6, _) => return Err(refuse("complex numbers")),
        _ => return Err(bad_tag(Tag::SampleFormat)),
    })
}
