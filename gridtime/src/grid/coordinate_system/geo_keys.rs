//! The keys by which a GeoTIFF defines a system.

use std::collections::BTreeMap;
use std::f64::consts::TAU;

use serde::{Deserialize, Serialize};

use super::surface::{Globe, Surface};
use super::wkt;
use crate::grid::unit::Unit;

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
const ANGULAR_UNIT: u16 = 2054;
const SEMI_MAJOR_AXIS: u16 = 2057;
const SEMI_MINOR_AXIS: u16 = 2058;
const INVERSE_FLATTENING: u16 = 2059;
const PROJECTED_SYSTEM: u16 = 3072;
const PROJECTED_CITATION: u16 = 3073;
const PROJECTION: u16 = 3074;
const LINEAR_UNIT: u16 = 3076;
const LINEAR_UNIT_SIZE: u16 = 3077;
pub(crate) const VERTICAL_SYSTEM: u16 = 4096;
const VERTICAL_UNIT: u16 = 4099;

const PROJECTED: u16 = 1;
const GEOGRAPHIC: u16 = 2;
const RADIAN: u16 = 9101;
const GRAD: u16 = 9105;
const USER_DEFINED: u16 = 32767;

/// How ArcGIS and GDAL put well-known text into a citation.
const WKT_IN_CITATION: &str = "ESRI PE String = ";

fn code(keys: &GeoKeys, key: u16) -> Option<u16> {
    match keys.get(&key)? {
        &GeoKey::Code(code @ 1..USER_DEFINED) => Some(code),
        _ => None,
    }
}

fn size(keys: &GeoKeys, key: u16) -> Option<f64> {
    match keys.get(&key)? {
        GeoKey::Numbers(numbers) => numbers.first().copied().filter(|&size| size > 0.0),
        _ => None,
    }
}

fn is_projected(keys: &GeoKeys) -> bool {
    code(keys, MODEL) == Some(PROJECTED) || keys.range(PROJECTED_SYSTEM..=PROJECTION).count() > 0
}

pub(super) fn epsg(keys: &GeoKeys) -> Option<u32> {
    code(keys, if is_projected(keys) { PROJECTED_SYSTEM } else { GEOGRAPHIC_SYSTEM }).map(u32::from)
}

pub(super) fn citations(keys: &GeoKeys) -> impl Iterator<Item = &str> {
    [PROJECTED_CITATION, CITATION, GEOGRAPHIC_CITATION].iter().filter_map(|key| {
        match keys.get(key)? {
            GeoKey::Text(text) => Some(text.as_str()),
            _ => None,
        }
    })
}

pub(super) fn cited_wkt(keys: &GeoKeys) -> Option<&str> {
    citations(keys).find_map(|text| text.strip_prefix(WKT_IN_CITATION))
}

/// The surface, and the unit of heights. A key overrules what the system's code implies.
pub(super) fn measures(keys: &GeoKeys) -> (Surface, Option<Unit>) {
    let defined = cited_wkt(keys).or_else(|| wkt::registered(epsg(keys)?)).map(wkt::measures);
    let is_geographic = code(keys, MODEL) == Some(GEOGRAPHIC)
        || !is_projected(keys) && keys.contains_key(&GEOGRAPHIC_SYSTEM);
    let surface = match defined {
        Some((curved @ (Surface::Geographic { .. } | Surface::WebMercator), _)) => curved,
        _ if citations(keys).any(Surface::names_web_mercator) && !is_geographic => {
            Surface::WebMercator
        }
        None if is_geographic => geographic(keys),
        _ => match (linear_unit(keys), defined) {
            (None, Some((plane, _))) => plane,
            (unit, _) => Surface::Plane(unit),
        },
    };
    (surface, vertical_unit(keys).or(defined.and_then(|(_, unit)| unit)))
}

fn geographic(keys: &GeoKeys) -> Surface {
    let globe = size(keys, SEMI_MAJOR_AXIS).map_or(Globe::WGS84, |radius| {
        let by_axes = || Some(radius / (radius - size(keys, SEMI_MINOR_AXIS)?));
        Globe::new(radius, size(keys, INVERSE_FLATTENING).or_else(by_axes).unwrap_or(0.0))
    });
    let turn = match code(keys, ANGULAR_UNIT) {
        Some(RADIAN) => TAU,
        Some(GRAD) => 400.0,
        _ => 360.0,
    };
    Surface::Geographic { globe, turn }
}

fn linear_unit(keys: &GeoKeys) -> Option<Unit> {
    let by_size = size(keys, LINEAR_UNIT_SIZE).map(Unit::of_size);
    code(keys, LINEAR_UNIT).and_then(Unit::of_code).or(by_size)
}

fn vertical_unit(keys: &GeoKeys) -> Option<Unit> {
    // All the other vertical systems of the EPSG registry are in meters.
    let by_system = || match code(keys, VERTICAL_SYSTEM)? {
        5614 | 5754 | 6130..=6132 | 8050 | 8051 | 8228 | 8897 => Unit::named("ft"),
        5702 | 6358..=6360 | 8052 | 8053 | 10919 => Unit::named("US ft"),
        _ => Some(Unit::METER),
    };
    code(keys, VERTICAL_UNIT).and_then(Unit::of_code).or_else(by_system)
}

/// The keys of a system that has an EPSG code, if it fits in one.
pub(super) fn of_code(code: u32, is_geographic: bool) -> Option<GeoKeys> {
    let code = u16::try_from(code).ok().filter(|&code| code < USER_DEFINED)?;
    let (model, key) =
        if is_geographic { (GEOGRAPHIC, GEOGRAPHIC_SYSTEM) } else { (PROJECTED, PROJECTED_SYSTEM) };
    Some([(MODEL, GeoKey::Code(model)), (key, GeoKey::Code(code))].into())
}

pub(super) fn citing(wkt: &str) -> GeoKeys {
    let citation = GeoKey::Text(format!("{WKT_IN_CITATION}{wkt}"));
    [(MODEL, GeoKey::Code(USER_DEFINED)), (PROJECTED_CITATION, citation)].into()
}
