//! A grid with the question to ask of it.

use gridtime_nostd::Pos;

use crate::grid::coordinate_system::Surface;
use crate::grid::no_data::NoData;
use crate::{Colors, CoordinateSystem, Georeference, Ground, Question, Raster};

/// A raster, the question to ask of it, and where it lies on a map.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Document {
    /// The unlock times and walls.
    pub raster: Raster,
    /// What is asked of it.
    pub query: Question,
    /// The raster's place in map coordinates, if its file gave one.
    pub georeference: Option<Georeference>,
    /// What those coordinates mean, if its file said.
    pub coordinate_system: Option<CoordinateSystem>,
    /// What the cells' values are.
    pub quantity: Quantity,
    /// How the app and the command draw the cells.
    pub colors: Colors,
    /// What stood for a wall in its file, and will again in a GeoTIFF.
    pub(crate) no_data: Option<NoData>,
}

/// A name and a unit for the cells' values, such as "height" and "m". Either may be empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Quantity {
    /// Shown in place of "time".
    pub name: String,
    /// Shown after each value.
    pub unit: String,
}

impl Document {
    /// A document that asks for the way from corner to corner, by the fastest engine.
    pub fn new(raster: Raster) -> Self {
        Self {
            raster,
            query: Question::default(),
            georeference: None,
            coordinate_system: None,
            quantity: Quantity::default(),
            colors: Colors::default(),
            no_data: None,
        }
    }

    /// Whether a cell is a wall over the value that its file had for missing data.
    pub fn is_no_data(&self, pos: Pos) -> bool {
        let value = self.no_data.and_then(|it| it.cast(self.raster.cell_type())?.number());
        self.raster.is_wall(pos) && self.raster.beneath(pos) == value
    }

    /// The size of its cells on the ground, and the units of lengths, areas and volumes.
    pub fn ground(&self) -> Ground {
        let system = self.coordinate_system.as_ref();
        Ground::new(self.raster.size(), self.georeference, system, &self.quantity.unit)
    }

    /// What its coordinates measure.
    pub(crate) fn map_surface(&self) -> Surface {
        let system = self.georeference.and(self.coordinate_system.as_ref());
        system.map_or(Surface::Plane(None), |system| system.surface)
    }

    /// This document with other cells: the same question and georeferencing.
    #[must_use]
    pub fn with_raster(&self, raster: Raster) -> Self {
        Self {
            raster,
            query: self.query.clone(),
            coordinate_system: self.coordinate_system.clone(),
            quantity: self.quantity.clone(),
            ..*self
        }
    }

    /// This document with cells that were made from its [`surface`](Self::surface), such as its
    /// arrival map. The rules that made that surface are dropped, so as not to apply twice, and
    /// a cell that is too tight for the robot becomes a wall.
    #[must_use]
    pub fn with_surface(&self, raster: Raster) -> Self {
        self.with_derived(self.query.wall_off_tight_cells(raster))
    }

    /// As [`with_surface`](Self::with_surface), for cells that are no clearances.
    pub(super) fn with_derived(&self, raster: Raster) -> Self {
        let mut document = self.with_raster(raster);
        if self.query.clearance {
            let unit = self.map_surface().unit().map_or("", |unit| unit.symbol);
            document.quantity = Quantity { name: String::new(), unit: unit.into() };
        }
        document.query.objective = self.query.objective();
        document.query.neighbors = self.query.neighbors();
        (document.query.clearance, document.query.good_enough) = (false, None);
        document
    }
}
