//! What a file or its sidecars say of a grid besides its cells, and GDAL's XML for that.

use std::fmt::{Display, Write};

use gridtime_nostd::{Neighbors, Wrap};
use quick_xml::Reader;
use quick_xml::escape::{escape, partial_escape, unescape};
use quick_xml::events::{BytesStart, Event};

use crate::error::{Error, Result};
use crate::grid::no_data::NoData;
use crate::grid::scale::Scale;
use crate::{CoordinateSystem, Document, Georeference, Named, Quantity};

/// The keys of gridtime's own items, which other programs carry along or ignore.
const NAME: &str = "GRIDTIME_NAME";
const NEIGHBORS: &str = "GRIDTIME_NEIGHBORS";
const WRAP: &str = "GRIDTIME_WRAP";
const SIZE: &str = "GRIDTIME_SIZE";

/// What programs write for a band that has no unit.
const NO_UNITS: &[&str] = &["unspecified", "unknown", "undefined", "none", "1", "-"];

#[derive(Default)]
pub(super) struct Metadata {
    pub(super) no_data: Option<NoData>,
    /// See [`Georeference::transform`].
    pub(super) transform: Option<[f64; 6]>,
    pub(super) system: Option<CoordinateSystem>,
    pub(super) scale: Scale,
    pub(super) quantity: Quantity,
    pub(super) neighbors: Option<Neighbors>,
    pub(super) wrap: Option<Wrap>,
    /// The size of the grid that a sidecar was written for.
    pub(super) size: Option<String>,
}

/// The rules that a grid of this kind has unless its file gives others.
fn usual_rules(document: &Document) -> (Neighbors, Wrap) {
    // GDAL gives this transform to a bare image, and copies of the image then hold it.
    let is_meant = |place: &Georeference| {
        document.coordinate_system.is_some() || place.transform() != [0.0, 1.0, 0.0, 0.0, 0.0, 1.0]
    };
    let Some(place) = document.georeference.filter(is_meant) else {
        return (Neighbors::Four, Wrap::None);
    };
    let round = document.map_surface().cols_round(&place, document.raster.size());
    (Neighbors::Eight, if round.is_some() { Wrap::Cols } else { Wrap::None })
}

impl Metadata {
    /// What an output must hold, besides the cells, to be read as this document.
    pub(super) fn of(document: &Document) -> Self {
        let (neighbors, wrap) = usual_rules(document);
        Self {
            transform: document.georeference.map(|place| place.transform()),
            system: document.georeference.and(document.coordinate_system.clone()),
            quantity: document.quantity.clone(),
            neighbors: Some(document.query.neighbors).filter(|&own| own != neighbors),
            wrap: Some(document.query.wrap).filter(|&own| own != wrap),
            ..Self::default()
        }
    }

    /// Gives a document that was just read its place, its units and its rules.
    pub(super) fn apply_to(&self, document: &mut Document) -> Result<()> {
        if let Some(transform) = self.transform {
            let rows = document.raster.size().rows;
            document.georeference = Some(Georeference::from_transform(transform, rows)?);
        }
        let system = self.system.clone().or(document.coordinate_system.take());
        let vertical_unit = system.as_ref().and_then(|system| system.vertical_unit);
        document.coordinate_system = document.georeference.and(system);
        let Quantity { name, unit } = &mut document.quantity;
        let first_given = |texts: &[&str]| {
            texts.iter().find(|text| !text.is_empty()).map(|&text| text.into()).unwrap_or_default()
        };
        *name = first_given(&[&self.quantity.name, name]);
        *unit = first_given(&[&self.quantity.unit, unit, vertical_unit.map_or("", |it| it.symbol)]);
        let (neighbors, wrap) = usual_rules(document);
        let query = &mut document.query;
        query.neighbors = self.neighbors.unwrap_or(neighbors);
        query.wrap = self.wrap.unwrap_or(if query.wrap == Wrap::None { wrap } else { query.wrap });
        Ok(())
    }

    /// The parts that are set, by name.
    pub(super) fn parts(&self) -> Vec<String> {
        let Quantity { name, unit } = &self.quantity;
        let parts = [
            self.no_data.map(|_| "the no-data value".into()),
            self.transform.map(|_| "the georeferencing".into()),
            self.system.as_ref().map(|system| format!("the coordinate system ({system})")),
            (self.scale != Scale::default()).then(|| "the scale".into()),
            (!name.is_empty()).then(|| "the name".into()),
            (!unit.is_empty()).then(|| "the unit".into()),
            self.neighbors.map(|neighbors| format!("the neighbors ({})", neighbors.name())),
            self.wrap.map(|wrap| format!("the wrapping ({})", wrap.name())),
        ];
        parts.into_iter().flatten().collect()
    }

    /// Takes what GDAL's XML, in a TIFF's tag or in a `.aux.xml`, says of the first band.
    pub(super) fn overrule(&mut self, xml: &str) -> Result<()> {
        let mut reader = Reader::from_str(xml);
        loop {
            let element = match reader.read_event().map_err(not_xml)? {
                Event::Start(element) => element,
                Event::Eof => return Ok(()),
                _ => continue,
            };
            let get = |name| attribute(&element, name).unwrap_or_default();
            let name = match element.name().as_ref() {
                b"PAMDataset" | b"GDALMetadata" => continue,
                b"PAMRasterBand" if get("band") == "1" => continue,
                b"Metadata" if get("domain").is_empty() => continue,
                b"Item" if !["", "0"].contains(&&*get("sample")) => String::new(),
                b"Item" if !get("role").is_empty() => get("role"),
                b"Item" | b"MDI" => format!("item {}{}", get("name"), get("key")),
                name => String::from_utf8_lossy(name).into_owned(),
            };
            let inside = reader.read_text(element.name()).map_err(not_xml)?;
            let inside = String::from_utf8_lossy(&inside);
            let mut text = unescape(&inside).unwrap_or(inside.clone()).into_owned();
            if element.name().as_ref() == b"Item" {
                // In a TIFF's tag, GDAL escapes a value twice.
                text = unescape(&text).map_or(text.clone(), String::from);
            }
            self.take(&name, text.trim()).map_err(|error| error.at(name))?;
        }
    }

    fn take(&mut self, name: &str, text: &str) -> Result<()> {
        let expected = |what| Error::unexpected(what, text);
        let number = || text.replace(',', ".").parse().map_err(|_| expected("a number"));
        let label = || text.replace(char::is_control, " ");
        match name.to_ascii_lowercase().as_str() {
            _ if text.is_empty() => {}
            "scale" => self.scale.factor = number()?,
            "offset" => self.scale.offset = number()?,
            "nodatavalue" | "item nodata_values" => self.no_data = Some(text.parse()?),
            "geotransform" => self.transform = Some(six_numbers(text.split(','))?),
            "srs" => {
                let system = CoordinateSystem::from_text(text);
                self.system =
                    Some(system.ok_or_else(|| expected("well-known text or an EPSG code"))?);
            }
            "unittype" | "item units" if NO_UNITS.contains(&&*text.to_ascii_lowercase()) => {}
            "unittype" => self.quantity.unit = label(),
            // What a netCDF variable had, once GDAL has converted it.
            "item units" if self.quantity.unit.is_empty() => self.quantity.unit = label(),
            _ => match name.strip_prefix("item ") {
                Some(NAME) => self.quantity.name = label(),
                Some(NEIGHBORS) => self.neighbors = Some(Named::from_name(text)?),
                Some(WRAP) => self.wrap = Some(Named::from_name(text)?),
                Some(SIZE) => self.size = Some(text.into()),
                _ => {}
            },
        }
        Ok(())
    }

    fn items(&self) -> impl Iterator<Item = (&str, &str)> {
        let items = [
            (NAME, Some(&*self.quantity.name).filter(|name| !name.is_empty())),
            (NEIGHBORS, self.neighbors.map(Named::name)),
            (WRAP, self.wrap.map(Named::name)),
            (SIZE, self.size.as_deref()),
        ];
        items.into_iter().filter_map(|(key, value)| Some((key, value?)))
    }

    /// The text of a `.aux.xml`.
    pub(super) fn to_sidecar(&self) -> String {
        let mut xml = String::from("<PAMDataset>\n");
        let mut add = |line: String| _ = writeln!(xml, "  {line}");
        if let Some(system) = &self.system {
            add(format!("<SRS>{}</SRS>", partial_escape(system.nearest_wkt())));
        }
        if let Some(transform) = self.transform {
            let numbers = transform.map(|number| format!("{number:?}"));
            add(format!("<GeoTransform>{}</GeoTransform>", numbers.join(", ")));
        }
        add("<Metadata>".into());
        self.items()
            .for_each(|(key, value)| add(format!(r#"  <MDI key="{key}">{}</MDI>"#, escape(value))));
        add("</Metadata>".into());
        if !self.quantity.unit.is_empty() {
            let unit = escape(&self.quantity.unit);
            add(format!(r#"<PAMRasterBand band="1"><UnitType>{unit}</UnitType></PAMRasterBand>"#));
        }
        xml + "</PAMDataset>\n"
    }

    /// The text of GDAL's tag in a TIFF, for what the other tags cannot hold.
    pub(super) fn to_tag(&self) -> Option<String> {
        let unit = Some(&*self.quantity.unit).filter(|unit| !unit.is_empty());
        let unit = unit.map(|unit| (r#"UNITTYPE" sample="0" role="unittype"#, unit));
        let item =
            |(name, value)| format!(r#"<Item name="{name}">{}</Item>"#, escape(escape(value)));
        let items: String = self.items().chain(unit).map(item).collect();
        (!items.is_empty()).then(|| format!("<GDALMetadata>{items}</GDALMetadata>"))
    }
}

pub(super) fn six_numbers<'a>(words: impl Iterator<Item = &'a str>) -> Result<[f64; 6]> {
    let numbers: Option<Vec<f64>> = words.map(|word| word.trim().parse().ok()).collect();
    let six = numbers.and_then(|numbers| numbers.try_into().ok());
    six.ok_or_else(|| Error::malformed("expected the six numbers of a transform"))
}

/// For a transform that gives a cell's center, the one that gives its corner.
pub(super) fn centers_to_corners([x, a, b, y, d, e]: [f64; 6]) -> [f64; 6] {
    [x - (a + b) / 2.0, a, b, y - (d + e) / 2.0, d, e]
}

fn attribute(element: &BytesStart, name: &str) -> Option<String> {
    Some(String::from_utf8_lossy(&element.try_get_attribute(name).ok()??.value).into())
}

fn not_xml(cause: impl Display) -> Error {
    Error::malformed(format_args!("expected XML: {cause}"))
}
