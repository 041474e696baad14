//! How large a grid's cells are on the ground, and the units of what is measured on it.

use gridtime_nostd::{Pos, Size};

use super::coordinate_system::{Globe, Surface};
use super::unit::Unit;
use crate::{CoordinateSystem, Georeference};

/// The sizes and units of a [`Document`](crate::Document)'s grid.
///
/// Areas and volumes are in meters on the ground for a grid in degrees or in Web Mercator, in the
/// map's units for any other, and in cells for a bare grid. A unit that is not known is empty.
#[derive(Clone, Debug, PartialEq)]
pub struct Ground {
    /// The unit of x and y.
    pub length_unit: String,
    /// The unit of [`cell_area`](Self::cell_area).
    pub area_unit: String,
    /// The unit of an area times a depth times [`volume_factor`](Self::volume_factor).
    pub volume_unit: String,
    /// Takes a depth from the cells' unit to that of the area's side.
    pub volume_factor: f64,
    /// A cell's width over its height on the ground, in the middle of the grid.
    pub aspect: f64,
    /// A cell's width and height there, in the unit of an area's side.
    pub(crate) cell_size: [f64; 2],
    place: Georeference,
    surface: Surface,
    /// The last column, if it repeats the first.
    repeated_col: Option<usize>,
    /// A cell's area in each row. Empty if it varies along the rows too.
    row_areas: Vec<f64>,
}

impl Ground {
    pub(crate) fn new(
        size: Size,
        place: Option<Georeference>,
        system: Option<&CoordinateSystem>,
        value_unit: &str,
    ) -> Self {
        let system = system.filter(|_| place.is_some());
        let surface = system.map_or(Surface::Plane(None), |system| system.surface);
        let place = place.unwrap_or(Georeference::bare(size.rows));
        let side = surface.unit();
        let depth = match value_unit.trim() {
            "" => system.and_then(|system| system.vertical_unit).or(side),
            declared => Unit::named(declared),
        };
        let symbol = side.map_or("", |side| side.symbol);
        let power = |ending: &str| match symbol {
            "" => String::new(),
            _ => format!("{symbol}{ending}"),
        };
        let is_geographic = matches!(surface, Surface::Geographic { .. });
        let middle = Pos::new(size.rows / 2, size.cols / 2);
        let latitude = surface.latitude(place.center(middle).y);
        let shrink = if is_geographic { latitude.cos().max(0.05) } else { 1.0 };
        let [width, height] = place.steps().map(|step| step.y.hypot(step.x * shrink));
        let mut ground = Self {
            length_unit: if is_geographic { "°" } else { symbol }.into(),
            area_unit: power("²"),
            volume_unit: depth.map_or_else(|| power(&format!("²·{value_unit}")), |_| power("³")),
            volume_factor: side.zip(depth).map_or(1.0, |(side, depth)| depth.meters / side.meters),
            aspect: width / height,
            cell_size: surface.steps(&place, middle).map(|step| step.x.hypot(step.y)),
            place,
            surface,
            repeated_col: surface.cols_round(&place, size).filter(|&cols| cols < size.cols),
            row_areas: Vec::new(),
        };
        if place.steps()[0].y == 0.0 || matches!(surface, Surface::Plane(_)) {
            ground.row_areas = (0..size.rows).map(|row| ground.measure(Pos::new(row, 0))).collect();
        }
        ground
    }

    /// The width over the height of a cell in a picture. With no known unit, cells far from square
    /// mean that the axes measure different things, and are drawn square.
    pub fn drawn_aspect(&self) -> f64 {
        let is_true = !self.length_unit.is_empty() || (0.25..=4.0).contains(&self.aspect);
        if is_true { self.aspect } else { 1.0 }
    }

    /// The area of a cell. A column that is at both edges of the globe counts half at each.
    #[inline]
    pub fn cell_area(&self, pos: Pos) -> f64 {
        let area = self.row_areas.get(pos.row).copied().unwrap_or_else(|| self.measure(pos));
        let is_shared = self.repeated_col.is_some_and(|last| pos.col == 0 || pos.col == last);
        if is_shared { area / 2.0 } else { area }
    }

    /// Both kinds of curved map have even meridians, so a cell is a share of a band of latitudes.
    fn measure(&self, pos: Pos) -> f64 {
        let on_map = self.place.determinant().abs();
        let (globe, radians_per_x) = match self.surface {
            Surface::Plane(_) => return on_map,
            Surface::Geographic { globe, turn } => (globe, std::f64::consts::TAU / turn),
            Surface::WebMercator => (Globe::WGS84, 1.0 / Globe::WGS84.radius),
        };
        let y = self.place.center(pos).y;
        let height: f64 = self.place.steps().iter().map(|step| step.y.abs()).sum();
        let [south, north] = [-0.5, 0.5].map(|side| self.surface.latitude(y + side * height).sin());
        let [across, along] = globe.radii(south.midpoint(north));
        on_map / height * radians_per_x * (north - south) * across * along
    }
}
