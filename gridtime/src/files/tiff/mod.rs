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
mod metadata;
mod write;

use std::path::Path;

use tiff::tags::Tag;

pub(super) use write::{no_data_note, write};

use super::sidecar::{self, Sidecars, Transform, name_of};
use super::source::Source;
use super::text::walls_note;
use crate::error::{Error, Result};
use crate::grid::no_data::NoData;
use crate::{Document, Raster};
use directory::{Image, Role};
use layout::Layout;
use metadata::Metadata;

/// Both byte orders of TIFF and of BigTIFF.
pub(super) fn claims(head: &[u8]) -> bool {
    matches!(head.get(..4), Some(b"II*\0" | b"MM\0*" | b"II+\0" | b"MM\0+"))
}

pub(super) fn read(source: &mut Source, _: &[u8]) -> Result<Document> {
    let sidecars = Sidecars::of(source.path);
    let mut image = Image::first(source)?;
    let layout = Layout::of(&mut image)?;
    let mut notes = Vec::from_iter(color_note(&mut image)?);
    let mut metadata = Metadata::inside(&mut image, &mut notes)?;
    let mask = internal_mask(&mut image, &layout, &mut notes)?;
    drop(image);
    source.notes.extend(notes);
    add_sidecars(source, &sidecars, &mut metadata)?;

    let no_data = metadata.no_data.and_then(|no_data| no_data.cast(layout.cell_type));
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
    source.notes.extend(metadata.scale_note());

    let mut document = Document::new(raster);
    document.no_data.0 = no_data.or(metadata.no_data);
    document.georeference =
        metadata.transform.and_then(|transform| transform.georeference(layout.size.rows));
    if document.georeference.is_some() {
        document.coordinate_system = metadata.system;
    } else if metadata.transform.is_some() || metadata.has_control_points {
        source.note("left out the georeferencing, which is not north up (gdalwarp makes it so)");
    } else if let Some(system) = metadata.system {
        source.note(format!(
            "left out the coordinate system ({system}), since the image has no place in it"
        ));
    }
    Ok(document)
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
fn internal_mask(
    image: &mut Image,
    first: &Layout,
    notes: &mut Vec<String>,
) -> Result<Option<Layout>> {
    // Far more than one page's overviews and masks, and an end to a chain that runs in a circle.
    const MOST_IMAGES: usize = 100;
    let (mut mask, mut has_more_pages) = (None, false);
    for _ in 0..MOST_IMAGES {
        match image.advance(first.size) {
            Ok(None) => break,
            Ok(Some(Role::Mask)) if mask.is_none() => {
                mask = Some(Layout::of(image).map_err(|error| error.at("its mask"))?);
            }
            Ok(Some(role)) => has_more_pages |= role == Role::Page,
            Err(_) => {
                notes.push("the file is damaged or cut short after its first image, so a mask may be missing".into());
                break;
            }
        }
    }
    notes.extend(has_more_pages.then(|| "read the first of several images".into()));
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

/// A `.aux.xml` overrules the image's own tags, and a world file counts only if neither places it.
fn add_sidecars(source: &mut Source, sidecars: &Sidecars, metadata: &mut Metadata) -> Result<()> {
    if let Some(path) = sidecars.with_added_extension("aux.xml") {
        let taken = sidecar::parse(source, &path, |text| metadata.overrule(text))?;
        if !taken.is_empty() {
            source.note(format!("took the {} from {}", taken.join(" and the "), name_of(&path)));
        }
    }
    if let Some(path) = sidecars.world_file().filter(|_| metadata.transform.is_none()) {
        metadata.transform = Some(sidecar::parse(source, &path, Transform::from_world_file)?);
        source.note(format!("took the place on the map from {}", name_of(&path)));
    }
    let unread = [
        sidecars.with_extension("tab"),
        sidecars.with_extension("aux"),
        sidecars.with_added_extension("aux"),
    ];
    let unread = unread.into_iter().flatten().filter(|_| metadata.transform.is_none());
    let prj = sidecars.with_extension("prj").filter(|_| metadata.system.is_none());
    source.notes.extend(unread.chain(prj).map(|path| format!("did not read {}", name_of(&path))));
    Ok(())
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
