//! What a system's coordinates measure: a plane, or a globe.

use std::f64::consts::{FRAC_PI_2, TAU};

use gridtime_nostd::Size;

use crate::Georeference;
use crate::grid::unit::Unit;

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

    /// How many columns go round the globe, if the grid has just those, or its first one again.
    pub(crate) fn cols_round(self, place: &Georeference, size: Size) -> Option<usize> {
        let cols = self.turn().filter(|_| place.is_axis_aligned())? / place.cell_size()[0];
        // Text gives a twelfth of a degree as 0.083333, and the error adds up.
        let fits =
            |&count: &usize| count > 2 && (cols - count as f64).abs() < 0.4_f64.min(cols * 1e-3);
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
