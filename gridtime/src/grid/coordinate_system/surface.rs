//! What a system's coordinates measure: a plane, or a globe.

use std::f64::consts::{FRAC_PI_2, TAU};

use gridtime_nostd::{Pos, Size};

use crate::grid::unit::Unit;
use crate::{Georeference, MapPoint};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Surface {
    /// Lengths on the map are taken as those on the ground.
    Plane(Option<Unit>),
    /// Longitude and latitude. `turn` is 360 for degrees.
    Geographic {
        globe: Globe,
        turn: f64,
    },
    WebMercator,
}

/// An ellipsoid, in meters. It need not be the Earth's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Globe {
    pub(crate) radius: f64,
    pub(crate) flattening: f64,
}

impl Globe {
    pub(crate) const WGS84: Self = Self { radius: 6_378_137.0, flattening: 1.0 / 298.257_223_563 };

    /// An inverse flattening of 0 stands for a sphere.
    pub(super) fn new(radius: f64, inverse_flattening: f64) -> Self {
        Self {
            radius,
            flattening: if inverse_flattening > 1.0 { inverse_flattening.recip() } else { 0.0 },
        }
    }

    /// The radii of curvature, east to west and north to south, at a latitude with this sine.
    pub(crate) fn radii(self, sine: f64) -> [f64; 2] {
        let squashed = self.flattening * (2.0 - self.flattening);
        let bulge = 1.0 - squashed * sine * sine;
        let across = self.radius / bulge.sqrt();
        [across, across * (1.0 - squashed) / bulge]
    }
}

impl Surface {
    pub(super) const DEGREES: Self = Self::Geographic { globe: Globe::WGS84, turn: 360.0 };

    /// Whether a system's name or definition is one of the many of Web Mercator.
    pub(super) fn names_web_mercator(text: &str) -> bool {
        let text = text.to_ascii_lowercase().replace(['_', '-'], " ");
        [
            "pseudo mercator",
            "web mercator",
            "mercator auxiliary sphere",
            "popular visualisation",
            "google maps global",
        ]
        .iter()
        .any(|name| text.contains(name))
    }

    /// How far x runs once round the globe.
    pub(crate) fn turn(self) -> Option<f64> {
        match self {
            Self::Plane(_) => None,
            Self::Geographic { turn, .. } => Some(turn),
            Self::WebMercator => Some(TAU * Globe::WGS84.radius),
        }
    }

    /// The unit of lengths on the ground.
    pub(crate) fn unit(self) -> Option<Unit> {
        match self {
            Self::Plane(unit) => unit,
            Self::Geographic { .. } | Self::WebMercator => Some(Unit::METER),
        }
    }

    /// A cell's [`steps`](Georeference::steps) on the ground, to the east and to the north.
    pub(crate) fn steps(self, place: &Georeference, pos: Pos) -> [MapPoint; 2] {
        let (sine, cosine) = self.latitude(place.center(pos).y).sin_cos();
        let (globe, radians_per_x, radians_per_y) = match self {
            Self::Plane(_) => return place.steps(),
            Self::Geographic { globe, turn } => (globe, TAU / turn, TAU / turn),
            Self::WebMercator => {
                (Globe::WGS84, 1.0 / Globe::WGS84.radius, cosine / Globe::WGS84.radius)
            }
        };
        let [across, along] = globe.radii(sine);
        place.steps().map(|MapPoint { x, y }| MapPoint {
            x: x * radians_per_x * across * cosine,
            y: y * radians_per_y * along,
        })
    }

    /// How many columns go round the globe, if the grid has just those, or its first one again.
    pub(crate) fn cols_round(self, place: &Georeference, size: Size) -> Option<usize> {
        let (turn, width) =
            (self.turn().filter(|_| place.is_axis_aligned())?, place.cell_size()[0]);
        let (cols, text) = (turn / width, width.to_string());
        let decimals = text.split_once('.').map_or(0, |(_, decimals)| decimals.len());
        // Text gives 30 seconds as 0.008333, and round the globe the error adds up to two cells.
        let is_rounded = |count: f64| {
            (cols - cols.round()).abs() > 1e-6 && format!("{:.decimals$}", turn / count) == text
        };
        let fits = |&count: &usize| {
            let slack = if is_rounded(count as f64) { (cols * 3e-4).max(0.4) } else { 0.4 };
            count > 2 && (cols - count as f64).abs() < slack.min(cols * 1e-3)
        };
        [size.cols, size.cols - 1].into_iter().find(fits)
    }

    /// In radians. Cells that are centered on a pole reach past it.
    pub(crate) fn latitude(self, y: f64) -> f64 {
        match self {
            Self::Plane(_) => 0.0,
            Self::Geographic { turn, .. } => (y / turn * TAU).clamp(-FRAC_PI_2, FRAC_PI_2),
            Self::WebMercator => (y / Globe::WGS84.radius).sinh().atan(),
        }
    }
}
