//! TIFF and GeoTIFF images, read as GDAL reads them: what it takes as no data is a wall.
//!
//! The `tiff` crate reads and writes the tags. The blocks are unpacked here, since it knows no
//! sparse blocks, masks or palettes, and uses one core.

mod blocks;
mod codec;
mod directory;
mod geo;
mod layout;
mod lzw;
mod write;

use std::fs::File;
use std::path::Path;

use tiff::tags::Tag;

pub(super) use write::{no_data_note, write};

use super::metadata::Metadata;
use super::sidecar::{Sidecars, name_of};
use super::source::Source;
use super::text::walls_note;
use crate::error::{Error, Result};
use crate::grid::no_data::NoData;
use crate::progress::{Progress, unwatched};
use crate::{Document, Format, Raster, ReadOptions};
use directory::{GDAL_METADATA, Image, Role};
use layout::Layout;

/// Both byte orders of TIFF and of BigTIFF.
pub(super) fn claims(head: &[u8]) -> bool {
    matches!(head.get(..4), Some(b"II*\0" | b"MM\0*" | b"II+\0" | b"MM\0+"))
}

pub(super) fn read(source: &mut Source, _: &[u8]) -> Result<Document> {
    let sidecars = Sidecars::of(source.path);
    let mut image = Image::first(source)?;
    let layout = Layout::of(&mut image)?;
    let (note, metadata) = (color_note(&mut image)?, metadata(&mut image)?);
    let has_control_points = image.has(Tag::ModelTiepointTag);
    let mask = internal_mask(&mut image, &layout)?;
    drop(image);
    source.notes.extend(note);
    source.metadata = metadata;
    sidecars.read(source, Format::Tiff, layout.size, false)?;
    if source.metadata.transform.is_none() {
        let others = ["tab", "aux"].iter().filter_map(|each| sidecars.with_extension(each));
        let others = others.map(|path| name_of(&path).to_string());
        let unread = others.chain(has_control_points.then(|| "the control points".into()));
        source.notes.extend(unread.map(|what| format!("skipped {what}")));
    }

    let declared = source.metadata.no_data;
    let no_data = declared.and_then(|no_data| no_data.cast(layout.cell_type));
    let mut raster = blocks::read_band(source, &layout, 0, no_data)?;
    let no_data = no_data.or((raster.wall_count() > 0).then_some(NoData::Nan));
    no_data.inspect(|&no_data| raster.wall_off_no_data(no_data));
    source.notes.extend(walls_note(raster.wall_count(), "no-data"));
    let mut cover = |mask: Raster, kind| {
        let before = raster.wall_count();
        raster.mask(&mask);
        walls_note(raster.wall_count() - before, kind)
    };
    if layout.bands == 2 {
        let note = cover(blocks::read_band(source, &layout, 1, None)?, "transparent");
        source.notes.extend(note);
    }
    if let Some(mask) = mask {
        let note = cover(blocks::read_band(source, &mask, 0, None)?, "masked");
        source.notes.extend(note);
    } else if let Some(path) = sidecars.with_added_extension("msk") {
        let note = cover(external_mask(source, &path, &layout)?, "masked");
        source.notes.extend(note.map(|note| format!("{note}, by {}", name_of(&path))));
    }
    let mut document = Document::new(raster);
    document.no_data = no_data.or(declared);
    Ok(document)
}

/// What a file's own tags say, without its cells.
pub(super) fn tags_of(path: &Path) -> Result<Metadata> {
    let (mut file, options, mut progress) = (File::open(path)?, ReadOptions::default(), unwatched);
    let mut source = Source::new(&mut file, None, &options, Progress::new(&mut progress))?;
    metadata(&mut Image::first(&mut source)?)
}

fn metadata(image: &mut Image) -> Result<Metadata> {
    let mut metadata = geo::read(image)?;
    metadata
        .overrule(&image.text(GDAL_METADATA)?)
        .map_err(|error| error.at("GDAL's metadata tag"))?;
    let no_data = image.text(Tag::GdalNodata)?;
    if !no_data.is_empty() {
        metadata.no_data =
            Some(no_data.parse().map_err(|error: Error| error.at("the no-data tag"))?);
    }
    Ok(metadata)
}

fn color_note(image: &mut Image) -> Result<Option<String>> {
    const WHITE_IS_ZERO: u64 = 0;
    const PALETTE: u64 = 3;
    Ok(match image.number(Tag::PhotometricInterpretation)? {
        Some(WHITE_IS_ZERO) => Some("read the stored values, in which white is zero".into()),
        Some(PALETTE) => Some("read the palette's indexes, not its colors".into()),
        _ => None,
    })
}

/// Looks through the images after the first: overviews, masks and further pages, in any order.
fn internal_mask(image: &mut Image, first: &Layout) -> Result<Option<Layout>> {
    // Far more than one page's overviews and masks, and an end to a chain that runs in a circle.
    const MOST_IMAGES: usize = 100;
    let mut mask = None;
    for _ in 0..MOST_IMAGES {
        let role = image.advance(first.size);
        match role.map_err(|_| damaged("what follows its first image may be a mask"))? {
            None => break,
            Some(Role::Mask) if mask.is_none() => {
                mask = Some(Layout::of(image).map_err(|error| error.at("its mask"))?);
            }
            Some(Role::Page) => {
                let advice = "`gdal_translate GTIFF_DIR:1:in.tif out.tif` takes the first";
                return Err(
                    Error::malformed("expected one image, found several images").advise(advice)
                );
            }
            Some(_) => {}
        }
    }
    Ok(mask)
}

fn external_mask(source: &mut Source, path: &Path, image: &Layout) -> Result<Raster> {
    let mask = source.read_companion(path, |source| {
        let layout = Layout::of(&mut Image::first(source)?)?;
        if layout.size != image.size {
            return Err(Error::malformed(format_args!(
                "expected a mask of {}, found one of {}",
                image.size, layout.size
            )));
        }
        blocks::read_band(source, &layout, 0, None)
    });
    mask.map_err(|error| error.at(name_of(path)))
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::malformed(format_args!("the TIFF file is damaged or cut short: {cause}"))
}

/// Names what is not read, and the options with which GDAL takes it away.
fn unsupported(what: impl std::fmt::Display, options: &str) -> Error {
    Error::malformed(what).advise(format_args!(
        "`gdal_translate {options} in.tif out.tif` makes a file that gridtime reads"
    ))
}
