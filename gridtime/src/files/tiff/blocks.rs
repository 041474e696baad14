//! From an image's blocks to the cells of one band.

use std::io::{Read, Seek, SeekFrom};

use half::f16;

use super::codec::Codec;
use super::damaged;
use super::layout::{Block, Layout};
use crate::error::Result;
use crate::files::samples::reorder;
use crate::files::source::Source;
use crate::grid::cell_type::Cells;
use crate::grid::no_data::NoData;
use crate::workers;
use crate::{CellType, Raster};

/// About how many bytes of cells one core takes on at a time.
pub(super) const SHARE: usize = 1 << 18;

/// A block that was never written is all `no_data`, or else zero.
pub(super) fn read_band(
    source: &mut Source,
    layout: &Layout,
    band: usize,
    no_data: Option<NoData>,
) -> Result<Raster> {
    let (plane, band) = (band / layout.interleaved, band % layout.interleaved);
    let blocks = &layout.blocks[plane * layout.blocks_a_band()..][..layout.blocks_a_band()];
    let reader =
        Band { layout, band, filler: no_data.and_then(|no_data| no_data.bytes(layout.cell_type)) };
    if reader.is_stored_as_cells()
        && layout.codec == Codec::Plain
        && blocks.iter().all(|block| block.len > 0)
    {
        return read_plain(source, layout, blocks);
    }
    let mut cells = Cells::zeroed(layout.cell_type, layout.size.cell_count())?;
    let tiers = SHARE.div_ceil(reader.tier_bytes());
    let shares = cells
        .bytes_mut()
        .chunks_mut(tiers * reader.tier_bytes())
        .zip(blocks.chunks(tiers * layout.blocks_across()));
    let jobs = shares.map(|(cells, blocks)| Ok((cells, blocks, packed_bytes(source, blocks)?)));
    workers::share(jobs, |(cells, blocks, packed)| reader.unpack(blocks, packed, cells))?;
    Raster::from_stored(layout.size, cells)
}

/// Strips that are not packed go straight into the cells.
fn read_plain(source: &mut Source, layout: &Layout, strips: &[Block]) -> Result<Raster> {
    let (mut runs, mut left) = (joined(strips).into_iter(), 0);
    Raster::from_bytes(layout.size, layout.cell_type, &mut |bytes| {
        let mut filled = 0;
        while filled < bytes.len() {
            if left == 0 {
                let run = runs.next().ok_or_else(|| damaged("it has too few strips"))?;
                source.seek(SeekFrom::Start(run.offset))?;
                left = run.len as usize;
            }
            let count = left.min(bytes.len() - filled);
            source.read_exact(&mut bytes[filled..][..count])?;
            (filled, left) = (filled + count, left - count);
        }
        reorder(bytes, layout.cell_type.bytes(), layout.is_big_endian);
        Ok(())
    })
}

/// Blocks that follow each other in the file are read at once.
fn joined(blocks: &[Block]) -> Vec<Block> {
    let runs = blocks.chunk_by(|one, next| one.len > 0 && one.offset + one.len == next.offset);
    let join = |run: &[Block]| Block { len: run.iter().map(|block| block.len).sum(), ..run[0] };
    runs.map(join).filter(|run| run.len > 0).collect()
}

fn packed_bytes(source: &mut Source, blocks: &[Block]) -> Result<Vec<u8>> {
    let mut packed = vec![0; blocks.iter().map(|block| block.len as usize).sum()];
    let mut filled = 0;
    for Block { offset, len } in joined(blocks) {
        source.seek(SeekFrom::Start(offset))?;
        source.read_exact(&mut packed[filled..][..len as usize])?;
        filled += len as usize;
    }
    Ok(packed)
}

struct Band<'a> {
    layout: &'a Layout,
    /// Its place among the bands that share its blocks.
    band: usize,
    filler: Option<Vec<u8>>,
}

impl Band<'_> {
    fn cell_row_bytes(&self) -> usize {
        self.layout.size.cols * self.layout.cell_type.bytes()
    }

    /// The cells of a tier, which is one row of blocks.
    fn tier_bytes(&self) -> usize {
        self.layout.block_size.rows * self.cell_row_bytes()
    }

    /// Whether an unpacked block has the very shape of its tier's cells.
    fn is_stored_as_cells(&self) -> bool {
        let Layout { size, block_size, bits, cell_type, interleaved, has_low_bit_first, .. } =
            *self.layout;
        block_size.cols == size.cols
            && bits == 8 * cell_type.bytes()
            && interleaved == 1
            && !has_low_bit_first
    }

    /// Unpacks whole tiers, whose blocks lie end to end in `packed`.
    fn unpack(&self, blocks: &[Block], mut packed: Vec<u8>, cells: &mut [u8]) -> Result<()> {
        let layout = self.layout;
        if layout.has_low_bit_first {
            packed.iter_mut().for_each(|byte| *byte = byte.reverse_bits());
        }
        let (mut packed, mut aligned) = (&packed[..], Vec::<u64>::new());
        let block_width = layout.block_size.cols * layout.cell_type.bytes();
        for (tier, blocks) in
            cells.chunks_mut(self.tier_bytes()).zip(blocks.chunks(layout.blocks_across()))
        {
            let stored_len = tier.len() / self.cell_row_bytes() * layout.row_bytes();
            for (block, left) in blocks.iter().zip((0..).step_by(block_width)) {
                let own;
                (own, packed) = packed.split_at(block.len as usize);
                let span = left..self.cell_row_bytes().min(left + block_width);
                if own.is_empty() {
                    tier.chunks_mut(self.cell_row_bytes())
                        .for_each(|row| self.fill(&mut row[span.clone()]));
                } else if self.is_stored_as_cells() {
                    self.restore(block, own, tier)?;
                } else {
                    aligned.resize(stored_len.div_ceil(8), 0);
                    let stored = &mut bytemuck::cast_slice_mut(&mut aligned)[..stored_len];
                    self.restore(block, own, stored)?;
                    for (from, row) in stored
                        .chunks(layout.row_bytes())
                        .zip(tier.chunks_mut(self.cell_row_bytes()))
                    {
                        self.pick(from, &mut row[span.clone()]);
                    }
                }
            }
        }
        Ok(())
    }

    fn fill(&self, cells: &mut [u8]) {
        if let Some(filler) = &self.filler {
            cells.chunks_exact_mut(filler.len()).for_each(|cell| cell.copy_from_slice(filler));
        }
    }

    /// Gives a block's rows back, with samples of whole bytes in the machine's order.
    fn restore(&self, block: &Block, packed: &[u8], stored: &mut [u8]) -> Result<()> {
        let Layout { codec, predictor, bits, interleaved, is_big_endian, .. } = *self.layout;
        let unpacked = codec.unpack(packed, stored);
        unpacked.ok_or_else(|| {
            damaged(format_args!("the block at byte {} does not unpack", block.offset))
        })?;
        if bits.is_multiple_of(8) {
            let mut spare = Vec::new();
            for row in stored.chunks_mut(self.layout.row_bytes()) {
                predictor.undo(row, bits / 8, interleaved, is_big_endian, &mut spare);
            }
        }
        Ok(())
    }

    /// Takes this band's cells out of a restored row.
    fn pick(&self, row: &[u8], cells: &mut [u8]) {
        let Layout { bits, interleaved, cell_type, is_big_endian, .. } = *self.layout;
        let width = cell_type.bytes();
        if bits == 8 * width && interleaved == 1 {
            return cells.copy_from_slice(&row[..cells.len()]);
        }
        if bits == 1 && interleaved == 1 {
            return cells
                .iter_mut()
                .enumerate()
                .for_each(|(col, cell)| *cell = row[col / 8] >> (7 - col % 8) & 1);
        }
        for (col, cell) in cells.chunks_exact_mut(width).enumerate() {
            let first_bit = (col * interleaved + self.band) * bits;
            let bytes = &row[first_bit / 8..(first_bit + bits).div_ceil(8)];
            match *bytes {
                _ if bits == 8 * width => cell.copy_from_slice(bytes),
                [a, b] if cell_type == CellType::F32 => {
                    cell.copy_from_slice(&f16::from_ne_bytes([a, b]).to_f32().to_ne_bytes());
                }
                // GDAL reads three bytes in the order opposite to the file's.
                [a, b, c] if bits == 24 && is_big_endian => {
                    cell.copy_from_slice(&u32::from_le_bytes([a, b, c, 0]).to_ne_bytes());
                }
                _ => {
                    let around = bytes.iter().fold(0, |word, &byte| word << 8 | u64::from(byte));
                    let sample =
                        around >> (8 * bytes.len() - first_bit % 8 - bits) & ((1 << bits) - 1);
                    cell.copy_from_slice(&sample.to_le_bytes()[..width]);
                    reorder(cell, width, false);
                }
            }
        }
    }
}
