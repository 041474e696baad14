//! The old style of `.prj`, which ArcInfo wrote: a key and its value on each line.

use super::surface::{Globe, Surface};
use crate::grid::unit::Unit;

fn value(text: &str, key: &str) -> Option<String> {
    text.lines().find_map(|line| {
        let mut words = line.split_whitespace();
        words.next()?.eq_ignore_ascii_case(key).then(|| words.next())?.map(str::to_ascii_uppercase)
    })
}

pub(super) fn projection(text: &str) -> Option<String> {
    value(text, "Projection")
}

/// The code of longitude and latitude, or of a UTM zone in meters, on one of the usual datums.
pub(super) fn epsg(text: &str) -> Option<u32> {
    let number = |key| value(text, key)?.parse::<f64>().ok();
    let datum = value(text, "Datum").or_else(|| value(text, "Spheroid"))?;
    let (geographic, zones, last_zone) = match datum.as_str() {
        "WGS84" | "WGE" => (4326, 32600, 60.0),
        "NAD83" | "NAR" | "NAR_C" => (4269, 26900, 23.0),
        "NAD27" | "NAS" | "NAS_C" => (4267, 26700, 22.0),
        _ => return None,
    };
    match measures(text).0 {
        Surface::DEGREES => Some(geographic),
        Surface::Plane(Some(Unit::METER)) if projection(text)? == "UTM" => {
            let zone = number("Zone").filter(|zone| (1.0..=last_zone).contains(&zone.abs()))?;
            let shift = ["Xshift", "Yshift"].map(|key| number(key).unwrap_or(0.0));
            match (shift, zone > 0.0, geographic) {
                ([0.0, 0.0], true, _) => Some(zones + zone as u32),
                ([0.0, 0.0], false, 4326) | ([0.0, 1e7], true, 4326) => {
                    Some(zones + 100 + zone.abs() as u32)
                }
                _ => None,
            }
        }
        _ => None,
    }
}

/// The surface, and the unit of heights.
pub(super) fn measures(text: &str) -> (Surface, Option<Unit>) {
    // ArcInfo's foot is the survey foot.
    let unit = |key| Unit::named(&value(text, key)?.replace("FEET", "US FEET"));
    let surface = match (projection(text).as_deref(), value(text, "Units").as_deref()) {
        (Some("GEOGRAPHIC"), Some("DS")) => {
            Surface::Geographic { globe: Globe::WGS84, turn: 360.0 * 3600.0 }
        }
        (Some("GEOGRAPHIC"), _) => Surface::DEGREES,
        _ => Surface::Plane(unit("Units")),
    };
    (surface, unit("Zunits"))
}
