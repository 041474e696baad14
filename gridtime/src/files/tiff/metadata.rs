//! What GDAL says of an image, in tags of its own and in a `.aux.xml` beside it.

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};
use tiff::tags::Tag;

use super::directory::Image;
use super::geo;
use crate::CoordinateSystem;
use crate::error::{Error, Result};
use crate::files::sidecar::Transform;
use crate::files::text::unexpected;
use crate::grid::no_data::NoData;

const GDAL_METADATA: Tag = Tag::Unknown(42112);

#[derive(Default)]
pub(super) struct Metadata {
    pub(super) no_data: Option<NoData>,
    pub(super) transform: Option<Transform>,
    pub(super) has_control_points: bool,
    pub(super) system: Option<CoordinateSystem>,
    pub(super) scale: Option<f64>,
    pub(super) offset: Option<f64>,
}

impl Metadata {
    pub(super) fn inside(image: &mut Image, notes: &mut Vec<String>) -> Result<Self> {
        let mut metadata = geo::read(image)?;
        if metadata.overrule(&image.text(GDAL_METADATA)?).is_err() {
            notes.push("left out GDAL's metadata, which is damaged and may hold a scale".into());
        }
        let no_data = image.text(Tag::GdalNodata)?;
        if !no_data.is_empty() {
            metadata.no_data =
                Some(no_data.parse().map_err(|error: Error| error.at("the no-data tag"))?);
        }
        Ok(metadata)
    }

    /// Takes what GDAL's XML says of the image and its first band, and names what that was.
    pub(super) fn overrule(&mut self, xml: &str) -> Result<Vec<&'static str>> {
        let (mut reader, mut taken) = (Reader::from_str(xml), Vec::new());
        loop {
            let element = match reader.read_event().map_err(not_xml)? {
                Event::Start(element) => element,
                Event::Eof => return Ok(taken),
                _ => continue,
            };
            let is = |name, value: &str| {
                attribute(&element, name).is_some_and(|found| found.eq_ignore_ascii_case(value))
            };
            let name = match element.name().as_ref() {
                b"PAMDataset" | b"GDALMetadata" => continue,
                b"PAMRasterBand" if is("band", "1") => continue,
                b"Metadata"
                    if attribute(&element, "domain").is_none_or(|domain| domain.is_empty()) =>
                {
                    continue;
                }
                b"Item" if is("sample", "0") && is("role", "scale") => "Scale".into(),
                b"Item" if is("sample", "0") && is("role", "offset") => "Offset".into(),
                b"Item" | b"MDI" if is("name", "NODATA_VALUES") || is("key", "NODATA_VALUES") => {
                    "NoDataValue".into()
                }
                name => String::from_utf8_lossy(name).into_owned(),
            };
            let inside = reader.read_text(element.name()).map_err(not_xml)?;
            taken.extend(
                self.take(&name, &String::from_utf8_lossy(&inside))
                    .map_err(|error| error.at(name))?,
            );
        }
    }

    fn take(&mut self, name: &str, inside: &str) -> Result<Option<&'static str>> {
        let number =
            || inside.trim().replace(',', ".").parse().map_err(|_| unexpected("a number", inside));
        match name {
            _ if inside.trim().is_empty() => {}
            "Scale" => self.scale = Some(number()?),
            "Offset" => self.offset = Some(number()?),
            "GCPList" => self.has_control_points = true,
            "NoDataValue" => {
                self.no_data = Some(inside.parse()?);
                return Ok(Some("no-data value"));
            }
            "GeoTransform" => {
                self.transform = Some(Transform::from_list(inside)?);
                return Ok(Some("place on the map"));
            }
            "SRS" => {
                let system = CoordinateSystem::from_text(
                    &quick_xml::escape::unescape(inside).map_err(not_xml)?,
                );
                let unknown = || unexpected("well-known text or an EPSG code", inside);
                self.system = Some(system.ok_or_else(unknown)?);
                return Ok(Some("coordinate system"));
            }
            _ => {}
        }
        Ok(None)
    }

    pub(super) fn scale_note(&self) -> Option<String> {
        let (scale, offset) = (self.scale.unwrap_or(1.0), self.offset.unwrap_or(0.0));
        ((scale, offset) != (1.0, 0.0)).then(|| format!(
            "times and outputs are the stored values, without the declared scale of {scale} and offset of {offset} (gdal_translate -unscale -ot Float32 applies them)"
        ))
    }
}

fn attribute(element: &BytesStart, name: &str) -> Option<String> {
    Some(String::from_utf8_lossy(&element.try_get_attribute(name).ok()??.value).into())
}

fn not_xml(cause: impl std::fmt::Display) -> Error {
    Error::malformed(format_args!("expected XML: {cause}"))
}
