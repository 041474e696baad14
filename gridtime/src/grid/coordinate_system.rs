//! What a map's coordinates mean.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

/// A coordinate system, kept as its file defined it. gridtime carries it from the input to the
/// outputs, and reprojects nothing.
///
/// It shows as its EPSG code, such as `EPSG:32632`, or else by its name.
#[derive(Clone, Debug, PartialEq)]
pub struct CoordinateSystem(pub(crate) Definition);

/// This is also its form in a saved document.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Definition {
    /// Well-known text, as in a `.prj` file.
    Wkt(String),
    /// A GeoTIFF's keys, and the minor revision of the standard that they follow.
    Geotiff { revision: u16, keys: GeoKeys },
}

pub(crate) type GeoKeys = BTreeMap<u16, GeoKey>;

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(untagged)]
pub(crate) enum GeoKey {
    Code(u16),
    Numbers(Vec<f64>),
    Text(String),
}

const MODEL: u16 = 1024;
const CITATION: u16 = 1026;
const GEOGRAPHIC_SYSTEM: u16 = 2048;
const GEOGRAPHIC_CITATION: u16 = 2049;
const PROJECTED_SYSTEM: u16 = 3072;
const PROJECTED_CITATION: u16 = 3073;
const PROJECTION: u16 = 3074;
const LINEAR_UNIT: u16 = 3076;

const PROJECTED: u16 = 1;
const GEOGRAPHIC: u16 = 2;
const METER: u16 = 9001;
const USER_DEFINED: u16 = 32767;

/// How ArcGIS and GDAL put well-known text into a citation.
const WKT_IN_CITATION: &str = "ESRI PE String = ";

impl CoordinateSystem {
    /// The code of the horizontal system in the EPSG registry, if the file gave one.
    pub fn epsg(&self) -> Option<u32> {
        match &self.0 {
            Definition::Wkt(wkt) => epsg_of(wkt),
            Definition::Geotiff { keys, .. } => {
                let is_projected = keys.get(&MODEL) == Some(&GeoKey::Code(PROJECTED))
                    || keys.range(PROJECTED_SYSTEM..=PROJECTION).next().is_some();
                match keys.get(if is_projected { &PROJECTED_SYSTEM } else { &GEOGRAPHIC_SYSTEM })? {
                    &GeoKey::Code(code @ 1..USER_DEFINED) => Some(code.into()),
                    _ => None,
                }
            }
        }
    }

    /// The definition as well-known text, if the file gave it so.
    pub fn wkt(&self) -> Option<&str> {
        match &self.0 {
            Definition::Wkt(wkt) => Some(wkt),
            Definition::Geotiff { keys, .. } => {
                citations(keys).find_map(|text| text.strip_prefix(WKT_IN_CITATION))
            }
        }
    }

    /// Whether x and y are longitude and latitude.
    pub(crate) fn is_geographic(&self) -> bool {
        self.to_keys().1.get(&MODEL) == Some(&GeoKey::Code(GEOGRAPHIC))
    }

    /// Whether the file says that x and y are meters.
    pub(crate) fn is_in_meters(&self) -> bool {
        self.to_keys().1.get(&LINEAR_UNIT) == Some(&GeoKey::Code(METER))
    }

    /// `None` unless the text has the shape of well-known text: `KIND["name",..]`.
    pub(crate) fn from_wkt(text: &str) -> Option<Self> {
        let wkt: String = text.lines().map(str::trim).collect();
        let (kind, rest) = wkt.split_once('[')?;
        let is_kind = |byte: u8| byte.is_ascii_alphabetic() || byte == b'_';
        let is_wkt =
            !kind.is_empty() && kind.trim_end().bytes().all(is_kind) && rest.ends_with(']');
        is_wkt.then_some(Self(Definition::Wkt(wkt)))
    }

    /// Well-known text, or a code such as `EPSG:32632`.
    pub(crate) fn from_text(text: &str) -> Option<Self> {
        let Some(code) = text.trim().strip_prefix("EPSG:") else { return Self::from_wkt(text) };
        let code = code.parse().ok()?;
        // GeoTIFF sets these codes aside for geographic systems.
        let (model, key) = if (4000..5000).contains(&code) {
            (GEOGRAPHIC, GEOGRAPHIC_SYSTEM)
        } else {
            (PROJECTED, PROJECTED_SYSTEM)
        };
        Self::from_keys(0, [(MODEL, GeoKey::Code(model)), (key, GeoKey::Code(code))].into())
    }

    /// `None` if the keys say nothing of a system.
    pub(crate) fn from_keys(revision: u16, keys: GeoKeys) -> Option<Self> {
        (!keys.is_empty()).then_some(Self(Definition::Geotiff { revision, keys }))
    }

    /// The revision and the keys that a GeoTIFF needs for this system.
    pub(crate) fn to_keys(&self) -> (u16, GeoKeys) {
        let wkt = match &self.0 {
            Definition::Geotiff { revision, keys } => return (*revision, keys.clone()),
            Definition::Wkt(wkt) => wkt,
        };
        let code = self
            .epsg()
            .and_then(|code| u16::try_from(code).ok())
            .filter(|&code| code < USER_DEFINED);
        let kind = wkt.split('[').next().unwrap_or_default().trim().to_ascii_uppercase();
        let (model, key, value) = match (kind.as_str(), code) {
            ("PROJCS" | "PROJCRS", Some(code)) => (PROJECTED, PROJECTED_SYSTEM, GeoKey::Code(code)),
            ("GEOGCS" | "GEOGCRS", Some(code)) => {
                (GEOGRAPHIC, GEOGRAPHIC_SYSTEM, GeoKey::Code(code))
            }
            _ => {
                (USER_DEFINED, PROJECTED_CITATION, GeoKey::Text(format!("{WKT_IN_CITATION}{wkt}")))
            }
        };
        // Under the first revision, GDAL drops a vertical system.
        (1, [(MODEL, GeoKey::Code(model)), (key, value)].into())
    }

    fn name(&self) -> Option<&str> {
        match (self.wkt(), &self.0) {
            (None, Definition::Geotiff { keys, .. }) => citations(keys).next()?.split('|').next(),
            (wkt, _) => wkt?.split('"').nth(1),
        }
    }
}

fn citations(keys: &GeoKeys) -> impl Iterator<Item = &str> {
    [PROJECTED_CITATION, CITATION, GEOGRAPHIC_CITATION].iter().filter_map(|key| {
        match keys.get(key)? {
            GeoKey::Text(text) => Some(text.as_str()),
            _ => None,
        }
    })
}

/// The system's own authority is its last element. Any deeper one is a datum's or a unit's.
fn epsg_of(wkt: &str) -> Option<u32> {
    let last = wkt.strip_suffix(']')?.trim_end().strip_suffix(']')?;
    let (before, inside) = last.rsplit_once('[')?;
    let (authority, code) = inside.split_once(',')?;
    let is_epsg = ["AUTHORITY", "ID"].iter().any(|element| before.ends_with(element))
        && authority.trim().eq_ignore_ascii_case("\"EPSG\"");
    code.trim_matches([' ', '"']).parse().ok().filter(|_| is_epsg)
}

impl Display for CoordinateSystem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.epsg(), self.name()) {
            (Some(code), _) => write!(f, "EPSG:{code}"),
            (None, Some(name)) => f.write_str(&name.replace(char::is_control, " ")),
            (None, None) => f.write_str("user-defined"),
        }
    }
}
