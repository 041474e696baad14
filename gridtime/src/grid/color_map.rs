//! The color maps, and a document's choice among them.

use crate::Named;

/// As sRGB.
pub(crate) type Color = [u8; 3];

/// A run of colors for low to high values. Each grows lighter all the way, so it can be read in
/// grey print and by color-blind readers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ColorMap {
    /// Purple through green to yellow.
    #[default]
    Viridis,
    /// Green through tan to white. It has no blue, which leaves that to water.
    Terrain,
    /// Black through red to cream.
    Magma,
    /// Dark grey to white.
    Grey,
}

/// How a document's cells are drawn. What is `None` is chosen to suit the picture and the grid.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Colors {
    /// The colors of the cells.
    pub map: Option<ColorMap>,
    /// The values at the low and the high end of the colors.
    pub range: Option<(f64, f64)>,
    /// Whether slopes are shaded.
    pub relief: Option<bool>,
}

/// Whether colors can run between two values.
pub(crate) fn is_range(low: f64, high: f64) -> bool {
    low.is_finite() && high.is_finite() && low < high
}

impl Named for ColorMap {
    const NAMES: &[(Self, &str)] = &[
        (Self::Terrain, "terrain"),
        (Self::Viridis, "viridis"),
        (Self::Magma, "magma"),
        (Self::Grey, "grey"),
    ];
}

impl ColorMap {
    /// The color at a fraction of the way from the low end to the high one, as sRGB.
    pub fn color(self, fraction: f64) -> [u8; 3] {
        const TERRAIN: [Color; 5] =
            [[58, 112, 72], [122, 150, 84], [190, 174, 112], [224, 200, 164], [248, 242, 234]];
        let fraction = fraction.clamp(0.0, 1.0);
        match self {
            Self::Viridis => colorous::VIRIDIS.eval_continuous(fraction).into_array(),
            Self::Terrain => between(&TERRAIN, fraction),
            Self::Magma => colorous::MAGMA.eval_continuous(fraction).into_array(),
            Self::Grey => between(&[[72; 3], [248; 3]], fraction),
        }
    }
}

/// A color for walls that a map does not have.
pub fn wall_color(map: ColorMap) -> [u8; 3] {
    match map {
        ColorMap::Terrain => [46, 44, 54],
        ColorMap::Grey => [130, 62, 30],
        ColorMap::Viridis | ColorMap::Magma => [150; 3],
    }
}

fn between(stops: &[Color], fraction: f64) -> Color {
    let place = fraction * (stops.len() - 1) as f64;
    let below = (place as usize).min(stops.len() - 2);
    mix(stops[below], stops[below + 1], (place - below as f64) as f32)
}

/// `from`, with a share of `to`.
#[inline]
pub(crate) fn mix(from: Color, to: Color, share: f32) -> Color {
    let channel =
        |from: u8, to: u8| (f32::from(from) * (1.0 - share) + f32::from(to) * share + 0.5) as u8;
    [channel(from[0], to[0]), channel(from[1], to[1]), channel(from[2], to[2])]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_map_grows_lighter_all_the_way() {
        for &(map, name) in ColorMap::NAMES {
            let lightness = |step: u8| {
                let [red, green, blue] = map.color(f64::from(step) / 20.0).map(f64::from);
                0.2126 * red + 0.7152 * green + 0.0722 * blue
            };
            assert!((0..20).all(|step| lightness(step) < lightness(step + 1)), "{name}");
        }
    }
}
