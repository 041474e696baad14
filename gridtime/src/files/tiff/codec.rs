//! The ways in which a block's bytes are packed.

use std::io::Read;
use std::num::Wrapping;
use std::ops::{Add, Sub};

use bytemuck::Pod;
use tiff::tags::Tag;

use super::directory::bad_tag;
use super::{lzw, unsupported};
use crate::error::Result;
use crate::files::samples::reorder;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Codec {
    Plain,
    PackBits,
    Lzw,
    Deflate,
    Zstd,
}

impl Codec {
    pub(super) fn of(code: Option<u64>) -> Result<Self> {
        let name = match code.unwrap_or(1) {
            1 => return Ok(Self::Plain),
            5 => return Ok(Self::Lzw),
            8 | 32946 => return Ok(Self::Deflate),
            32773 => return Ok(Self::PackBits),
            50000 => return Ok(Self::Zstd),
            2..=4 => "CCITT fax coding".into(),
            6 | 7 => "JPEG".into(),
            33003 | 33005 | 34712 => "JPEG 2000".into(),
            34887 => "LERC".into(),
            34925 => "LZMA".into(),
            50001 => "WebP".into(),
            50002 | 52546 => "JPEG XL".into(),
            other => format!("method {other}"),
        };
        Err(unsupported(format_args!("the TIFF is compressed with {name}"), "-co COMPRESS=DEFLATE"))
    }

    /// The most bytes that one packed byte can stand for.
    pub(super) fn best_compression(self) -> u64 {
        match self {
            Self::Plain => 1,
            Self::PackBits => 64,
            Self::Deflate => 1032,
            Self::Lzw => 2731,
            Self::Zstd => 32768,
        }
    }

    /// Fills `bytes`, or gives `None`. What a block holds beyond them is left packed.
    pub(super) fn unpack(self, packed: &[u8], bytes: &mut [u8]) -> Option<()> {
        match self {
            Self::Plain => bytes.copy_from_slice(packed.get(..bytes.len())?),
            Self::PackBits => unpack_runs(packed, bytes)?,
            Self::Lzw => lzw::unpack(packed, bytes)?,
            Self::Deflate => {
                let (_, filled) =
                    fdeflate::Decompressor::new().read(packed, bytes, 0, false).ok()?;
                (filled == bytes.len()).then_some(())?;
            }
            Self::Zstd => zstd::Decoder::with_buffer(packed).ok()?.read_exact(bytes).ok()?,
        }
        Some(())
    }
}

fn unpack_runs(mut packed: &[u8], mut bytes: &mut [u8]) -> Option<()> {
    while !bytes.is_empty() {
        let header = packed.split_off_first()?.cast_signed();
        if header == i8::MIN {
            continue;
        }
        let run = bytes.split_off_mut(..bytes.len().min(usize::from(header.unsigned_abs()) + 1))?;
        if header < 0 {
            run.fill(*packed.split_off_first()?);
        } else {
            run.copy_from_slice(packed.split_off(..run.len())?);
        }
    }
    Some(())
}

/// How a row was turned into differences, which pack better.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Predictor {
    None = 1,
    /// Between whole samples.
    Samples = 2,
    /// Between bytes, after the row's most significant ones were moved to the front, and so on.
    Bytes = 3,
}

impl Predictor {
    pub(super) fn of(code: Option<u64>, codec: Codec, bits: u64) -> Result<Self> {
        match (code.unwrap_or(1), bits) {
            _ if matches!(codec, Codec::Plain | Codec::PackBits) => Ok(Self::None),
            (1, _) => Ok(Self::None),
            (2, 8 | 16 | 32 | 64) => Ok(Self::Samples),
            (3, 16 | 32 | 64) => Ok(Self::Bytes),
            _ => Err(bad_tag(Tag::Predictor)),
        }
    }

    /// Restores an aligned row of samples of `width` bytes, in the machine's byte order.
    pub(super) fn undo(
        self,
        row: &mut [u8],
        width: usize,
        bands: usize,
        is_big_endian: bool,
        spare: &mut Vec<u8>,
    ) {
        if self == Self::Bytes {
            add_up::<u8>(row, bands);
            spare.clear();
            spare.extend_from_slice(row);
            match width {
                2 => interleave::<2>(spare, row),
                4 => interleave::<4>(spare, row),
                _ => interleave::<8>(spare, row),
            }
            return;
        }
        reorder(row, width, is_big_endian);
        match width {
            _ if self == Self::None => {}
            1 => add_up::<u8>(row, bands),
            2 => add_up::<u16>(row, bands),
            4 => add_up::<u32>(row, bands),
            _ => add_up::<u64>(row, bands),
        }
    }

    /// The reverse of `undo`, for one band in the machine's byte order.
    pub(super) fn apply(self, row: &mut [u8], width: usize, spare: &mut Vec<u8>) {
        match (self, width) {
            (Self::None, _) => {}
            (Self::Samples, 1) => take_differences::<u8>(row),
            (Self::Samples, 2) => take_differences::<u16>(row),
            (Self::Samples, 4) => take_differences::<u32>(row),
            (Self::Samples, _) => take_differences::<u64>(row),
            (Self::Bytes, _) => {
                reorder(row, width, true);
                spare.clear();
                (0..width).for_each(|byte| {
                    spare.extend(row.chunks_exact(width).map(|sample| sample[byte]));
                });
                row.copy_from_slice(spare);
                take_differences::<u8>(row);
            }
        }
    }
}

fn add_up<T: Pod>(row: &mut [u8], bands: usize)
where
    Wrapping<T>: Add<Output = Wrapping<T>>,
{
    let samples: &mut [Wrapping<T>] = bytemuck::cast_slice_mut(row);
    let mut sums = [Wrapping(T::zeroed()); 2];
    let mut add = |band: usize, sample: &mut Wrapping<T>| {
        sums[band] = sums[band] + *sample;
        *sample = sums[band];
    };
    if bands == 1 {
        samples.iter_mut().for_each(|sample| add(0, sample));
    } else {
        samples.iter_mut().enumerate().for_each(|(index, sample)| add(index % 2, sample));
    }
}

fn take_differences<T: Pod>(row: &mut [u8])
where
    Wrapping<T>: Sub<Output = Wrapping<T>>,
{
    let mut last = Wrapping(T::zeroed());
    for sample in bytemuck::cast_slice_mut::<_, Wrapping<T>>(row) {
        (*sample, last) = (*sample - last, *sample);
    }
}

fn interleave<const WIDTH: usize>(planes: &[u8], row: &mut [u8]) {
    let samples = row.as_chunks_mut::<WIDTH>().0;
    let count = samples.len();
    let planes: [&[u8]; WIDTH] = std::array::from_fn(|byte| {
        let plane = if cfg!(target_endian = "big") { byte } else { WIDTH - 1 - byte };
        &planes[plane * count..][..count]
    });
    for (index, sample) in samples.iter_mut().enumerate() {
        *sample = std::array::from_fn(|byte| planes[byte][index]);
    }
}
