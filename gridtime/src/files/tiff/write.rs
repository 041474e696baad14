//! Writing a GeoTIFF: Deflate-compressed strips, which every GIS reads.

use std::borrow::Cow;
use std::io::{self, Cursor, Write};

use flate2::Compression;
use flate2::write::ZlibEncoder;
use gridtime_nostd::{Pos, Size};
use tiff::TiffResult;
use tiff::encoder::{DirectoryEncoder, TiffEncoder, TiffKindStandard};
use tiff::tags::{CompressionMethod, PhotometricInterpretation, SampleFormat, Tag};

use super::blocks::SHARE;
use super::codec::Predictor;
use super::directory::{GDAL_METADATA, MASK};
use super::geo;
use crate::error::Result;
use crate::files::Sink;
use crate::files::metadata::Metadata;
use crate::grid::no_data::NoData;
use crate::progress::Progress;
use crate::workers;
use crate::{CellType, Document, Raster, Value};

type Tags<'a, 'f> = DirectoryEncoder<'a, &'f mut Cursor<Vec<u8>>, TiffKindStandard>;

pub(in crate::files) fn write(document: &Document, Sink { output, progress }: Sink) -> Result<()> {
    let (cell_type, no_data) = marking(document);
    let raster = match &document.raster {
        same if same.cell_type() == cell_type => Cow::Borrowed(same),
        narrower => Cow::Owned(narrower.converted(cell_type)?),
    };
    let (size, width) = (raster.size(), cell_type.bytes());
    let (format, predictor) = match cell_type.integers() {
        None => (SampleFormat::IEEEFP, Predictor::Bytes),
        Some(range) => (
            if *range.start() < 0 { SampleFormat::Int } else { SampleFormat::Uint },
            // Older programs know no differences of 64 bits.
            if width < 8 { Predictor::Samples } else { Predictor::None },
        ),
    };
    let wall = no_data.and_then(|no_data| no_data.bytes(cell_type));
    let image = Strips::pack(size, 8 * width, progress, |row, bytes, spare| {
        raster.copy_row(row, wall.as_deref(), bytes);
        predictor.apply(bytes, width, spare);
    })?;
    let needs_mask = no_data.is_none() && raster.wall_count() > 0;
    let mask = needs_mask
        .then(|| Strips::pack(size, 1, progress, |row, bytes, _| mask_row(&raster, row, bytes)))
        .transpose()?;

    // The tags point at the strips, so the file is put together where it can be sought in.
    let mut file = Cursor::new(Vec::new());
    let assemble = || -> TiffResult<()> {
        let mut encoder = TiffEncoder::new(&mut file)?;
        let mut tags = encoder.image_directory()?;
        image.write(&mut tags, PhotometricInterpretation::BlackIsZero)?;
        tags.write_tag(Tag::SampleFormat, format.to_u16())?;
        tags.write_tag(Tag::Predictor, predictor as u16)?;
        if let Some(place) = document.georeference {
            geo::write(&mut tags, place, document.coordinate_system.as_ref())?;
        }
        if let Some(xml) = Metadata::of(document).to_tag() {
            geo::write_text(&mut tags, GDAL_METADATA, xml.into())?;
        }
        if let Some(no_data) = no_data {
            tags.write_tag(Tag::GdalNodata, no_data.to_string().as_str())?;
        }
        tags.finish()?;
        let Some(mask) = mask else { return Ok(()) };
        let mut tags = encoder.image_directory()?;
        mask.write(&mut tags, PhotometricInterpretation::TransparencyMask)?;
        tags.write_tag(Tag::NewSubfileType, MASK as u32)?;
        tags.finish()
    };
    assemble().map_err(io::Error::other)?;
    Ok(output.write_all(file.get_ref())?)
}

/// The cell type to write, and the value for walls. With none, a mask marks them.
fn marking(document: &Document) -> (CellType, Option<NoData>) {
    let raster = &document.raster;
    let (own, has_walls) = (raster.cell_type(), raster.wall_count() > 0);
    let declared = document.no_data.and_then(|no_data| match no_data {
        _ if no_data.bytes(own).is_some() => Some((own, no_data)),
        // Text has no cell type, so its cells may have been given one too narrow for its no-data.
        NoData::Number(value) if has_walls => Some((raster.type_to_hold(value).ok()?, no_data)),
        _ => None,
    });
    let extreme = match own.integers() {
        None => NoData::Nan,
        Some(range) if *range.start() < 0 => NoData::Number(Value::from(*range.start() as i64)),
        Some(range) => NoData::Number(Value::from(*range.end() as u64)),
    };
    let spares = [NoData::usual(), extreme]
        .into_iter()
        .filter(|spare| has_walls && spare.bytes(own).is_some());
    let mut choices = declared.into_iter().chain(spares.map(|spare| (own, spare)));
    choices
        .find(|&(_, no_data)| !raster.clashes_with(no_data))
        .map_or((own, None), |(cell_type, no_data)| (cell_type, Some(no_data)))
}

/// Says so if the file will not have the document's no-data value.
pub(crate) fn no_data_note(document: &Document) -> Option<String> {
    let declared = document.no_data.filter(|&declared| document.raster.clashes_with(declared))?;
    let instead = match marking(document).1 {
        Some(spare) => format!("{spare} marks the walls"),
        None if document.raster.wall_count() > 0 => "a mask marks the walls".into(),
        None => "the file declares none".into(),
    };
    Some(format!("a cell holds the no-data value {declared}, so {instead}"))
}

fn mask_row(raster: &Raster, row: usize, bytes: &mut [u8]) {
    bytes.fill(0);
    let open = (0..raster.size().cols).filter(|&col| !raster.is_wall(Pos::new(row, col)));
    open.for_each(|col| bytes[col / 8] |= 0x80 >> (col % 8));
}

struct Strips {
    size: Size,
    bits: usize,
    rows_each: usize,
    packed: Vec<Vec<u8>>,
}

impl Strips {
    /// `fill` is given a row's number, its aligned bytes, and a buffer to use as it likes.
    fn pack(
        size: Size,
        bits: usize,
        progress: &mut Progress,
        fill: impl Fn(usize, &mut [u8], &mut Vec<u8>) + Sync,
    ) -> Result<Self> {
        let row_bytes = (size.cols * bits).div_ceil(8);
        let rows_each = SHARE.div_ceil(row_bytes).min(size.rows);
        let mut packed = vec![Vec::new(); size.rows.div_ceil(rows_each)];
        let jobs = (0..size.rows).step_by(rows_each).zip(&mut packed);
        let jobs =
            jobs.map(|(top, strip)| progress.report_count(top, size.rows).map(|()| (top, strip)));
        workers::share(jobs, |(top, strip)| {
            let (mut aligned, mut spare) = (vec![0_u64; row_bytes.div_ceil(8)], Vec::new());
            let bytes = &mut bytemuck::cast_slice_mut(&mut aligned)[..row_bytes];
            let mut encoder = ZlibEncoder::new(strip, Compression::new(2));
            for row in top..size.rows.min(top + rows_each) {
                fill(row, bytes, &mut spare);
                encoder.write_all(bytes)?;
            }
            Ok(encoder.try_finish()?)
        })?;
        Ok(Self { size, bits, rows_each, packed })
    }

    fn write(self, tags: &mut Tags, meaning: PhotometricInterpretation) -> TiffResult<()> {
        let (mut offsets, mut lens) = (Vec::<u32>::new(), Vec::<u32>::new());
        for mut strip in self.packed {
            lens.push(strip.len().try_into()?);
            // What follows must start at an even offset.
            strip.resize(strip.len().next_multiple_of(2), 0);
            offsets.push(tags.write_data(&strip[..])?.try_into()?);
        }
        tags.write_tag(Tag::ImageWidth, self.size.cols as u32)?;
        tags.write_tag(Tag::ImageLength, self.size.rows as u32)?;
        tags.write_tag(Tag::BitsPerSample, self.bits as u16)?;
        tags.write_tag(Tag::SamplesPerPixel, 1_u16)?;
        tags.write_tag(Tag::Compression, CompressionMethod::Deflate.to_u16())?;
        tags.write_tag(Tag::PhotometricInterpretation, meaning.to_u16())?;
        tags.write_tag(Tag::RowsPerStrip, self.rows_each as u32)?;
        tags.write_tag(Tag::StripOffsets, &offsets[..])?;
        tags.write_tag(Tag::StripByteCounts, &lens[..])
    }
}
