//! The GeoTIFF tags: a transform, and the keys of a coordinate system.

use std::io::{Seek, Write};

use tiff::TiffResult;
use tiff::encoder::{DirectoryEncoder, TiffKindStandard};
use tiff::tags::{Tag, Type};

use super::directory::Image;
use crate::error::Result;
use crate::files::metadata::{Metadata, centers_to_corners};
use crate::grid::coordinate_system::{Definition, GeoKey, GeoKeys, VERTICAL_SYSTEM};
use crate::grid::scale::Scale;
use crate::{CoordinateSystem, Georeference};

/// The key that says whether coordinates name a cell's corner or its center, and its two values.
const RASTER_TYPE: u16 = 1025;
const CORNER: GeoKey = GeoKey::Code(1);
const CENTER: GeoKey = GeoKey::Code(2);

pub(super) fn read(image: &mut Image) -> Result<Metadata> {
    let (revision, mut keys) = read_keys(image)?;
    let (scale, ties) =
        (image.floats(Tag::ModelPixelScaleTag)?, image.floats(Tag::ModelTiepointTag)?);
    let transform = match (&scale[..], &ties[..], &image.floats(Tag::ModelTransformationTag)?[..]) {
        // GDAL takes north as up whatever the height's sign.
        (&[width, height, ..], &[col, row, _, x, y, _, ..], _) if width != 0.0 && height != 0.0 => {
            Some([x - col * width, width, 0.0, y + row * height.abs(), 0.0, -height.abs()])
        }
        (_, _, &[a, b, _, x, d, e, _, y, ..]) => Some([x, a, b, y, d, e]),
        (&[width, height, ..], [], _) if width != 0.0 && height != 0.0 => {
            Some([0.0, width, 0.0, 0.0, 0.0, -height.abs()])
        }
        _ => None,
    };
    let mut metadata = Metadata { transform, ..Metadata::default() };
    if keys.remove(&RASTER_TYPE) == Some(CENTER) {
        metadata.transform = metadata.transform.map(centers_to_corners);
    }
    // With a vertical system, the third axis holds the heights' scale and offset.
    if let ([_, _, scale], [_, _, from, _, _, to]) = (&scale[..], &ties[..])
        && keys.contains_key(&VERTICAL_SYSTEM)
        && *scale != 0.0
    {
        metadata.scale = Scale { factor: *scale, offset: to - from * scale };
    }
    metadata.system = (!keys.is_empty()).then(|| Definition::Geotiff { revision, keys }.into());
    Ok(metadata)
}

/// Each key is four numbers: its name, the tag that holds its value, a count, and a place in that
/// tag or else the value itself. A key that points nowhere is left out.
fn read_keys(image: &mut Image) -> Result<(u16, GeoKeys)> {
    let directory: Vec<_> =
        image.numbers(Tag::GeoKeyDirectoryTag)?.into_iter().map(|number| number as u16).collect();
    let (numbers, text) =
        (image.floats(Tag::GeoDoubleParamsTag)?, image.bytes(Tag::GeoAsciiParamsTag)?);
    let Some((&[_, _, revision, count], entries)) = directory.as_chunks().0.split_first() else {
        return Ok((0, GeoKeys::new()));
    };
    let key = |&[name, tag, count, at]: &[u16; 4]| {
        let range = usize::from(at)..usize::from(at) + usize::from(count);
        let value = match Tag::from_u16_exhaustive(tag) {
            Tag::GeoDoubleParamsTag => GeoKey::Numbers(
                numbers.get(range).filter(|all| all.iter().all(|each| each.is_finite()))?.into(),
            ),
            Tag::GeoAsciiParamsTag => {
                let text =
                    String::from_utf8_lossy(text.get(range.start..range.end.min(text.len()))?);
                let text = text.trim_end_matches('\0');
                GeoKey::Text(text.strip_suffix('|').unwrap_or(text).into())
            }
            Tag::GeoKeyDirectoryTag => GeoKey::Code(*directory.get(range.start)?),
            _ => GeoKey::Code(at),
        };
        (name != 0).then_some((name, value))
    };
    // The standard has about fifty keys.
    Ok((revision, entries.iter().take(count.min(200).into()).filter_map(key).collect()))
}

pub(super) fn write(
    tags: &mut DirectoryEncoder<impl Write + Seek, TiffKindStandard>,
    place: Georeference,
    system: Option<&CoordinateSystem>,
) -> TiffResult<()> {
    let [x, a, b, y, d, e] = place.transform();
    if place.is_north_up() {
        tags.write_tag(Tag::ModelPixelScaleTag, &[a, -e, 0.0][..])?;
        tags.write_tag(Tag::ModelTiepointTag, &[0.0, 0.0, 0.0, x, y, 0.0][..])?;
    } else {
        let matrix = [[a, b, 0.0, x], [d, e, 0.0, y], [0.0; 4], [0.0, 0.0, 0.0, 1.0]];
        tags.write_tag(Tag::ModelTransformationTag, matrix.as_flattened())?;
    }
    let Some((revision, mut keys)) = system.map(CoordinateSystem::to_keys) else { return Ok(()) };
    keys.insert(RASTER_TYPE, CORNER);
    let mut directory = vec![1, 1, revision, keys.len().try_into()?];
    let (mut numbers, mut text) = (Vec::new(), Vec::new());
    for (name, value) in keys {
        let (tag, at, end) = match value {
            GeoKey::Code(code) => (0, code.into(), usize::from(code) + 1),
            GeoKey::Numbers(more) => {
                let at = numbers.len();
                numbers.extend(more);
                (Tag::GeoDoubleParamsTag.to_u16(), at, numbers.len())
            }
            GeoKey::Text(more) => {
                let at = text.len();
                text.extend(more.bytes().chain(*b"|"));
                (Tag::GeoAsciiParamsTag.to_u16(), at, text.len())
            }
        };
        directory.extend([name, tag, (end - at).try_into()?, at.try_into()?]);
    }
    tags.write_tag(Tag::GeoKeyDirectoryTag, &directory[..])?;
    if !numbers.is_empty() {
        tags.write_tag(Tag::GeoDoubleParamsTag, &numbers[..])?;
    }
    if text.is_empty() { Ok(()) } else { write_text(tags, Tag::GeoAsciiParamsTag, text) }
}

/// As bytes, since names and units are not all ASCII.
pub(super) fn write_text(
    tags: &mut DirectoryEncoder<impl Write + Seek, TiffKindStandard>,
    tag: Tag,
    mut text: Vec<u8>,
) -> TiffResult<()> {
    text.push(0);
    let entry = tags.write_entry_bytes(Type::ASCII, &text)?;
    tags.extend_from(&[(tag, entry)].into_iter().collect());
    Ok(())
}
