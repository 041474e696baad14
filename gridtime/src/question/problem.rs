//! A question with the grid that it is asked of: what every answer is worked out from.

use std::borrow::Cow;

use gridtime_nostd::{GoodEnough, Objective, Terrain};

use super::clearance::clearance;
use crate::error::Result;
use crate::grid::cell_type::with_type;
use crate::{CellType, CellValue, Document, Georeference, Question, Raster, Value, memory};

#[derive(Clone, Copy)]
pub(super) struct Problem<'a, 'q> {
    pub(super) raster: &'a Raster,
    pub(super) georeference: Option<Georeference>,
    /// How far x runs once round the globe.
    pub(super) turn: Option<f64>,
    pub(super) question: &'q Question,
}

impl Document {
    /// The cells as the question sees them, with its clearance and its good-enough value applied.
    /// It has the raster's walls: [`Question::is_too_tight`] tells which other cells a robot avoids.
    /// Fails if no cell type holds that value beside the cells.
    pub fn surface(&self) -> Result<Cow<'_, Raster>> {
        Problem::of(self, &self.query).surface()
    }
}

impl<'a, 'q> Problem<'a, 'q> {
    pub(super) fn of(document: &'a Document, question: &'q Question) -> Self {
        let turn = document.coordinate_system.as_ref().and_then(|system| system.surface.turn());
        Self { raster: &document.raster, georeference: document.georeference, turn, question }
    }

    pub(super) fn bare(raster: &'a Raster, question: &'q Question) -> Self {
        Self { raster, georeference: None, turn: None, question }
    }

    /// The width and the height of a cell, in map units if there are any.
    pub(super) fn cell_size(&self) -> [f64; 2] {
        self.georeference.map_or([1.0; 2], |place| place.cell_size())
    }

    /// It has the raster's walls.
    pub(super) fn surface(&self) -> Result<Cow<'a, Raster>> {
        if self.question.clearance {
            let enough = self.question.radius().map_or(f64::INFINITY, Value::to_f64);
            let wrap = self.question.wrap;
            return clearance(self.raster, self.cell_size(), wrap, enough).map(Cow::Owned);
        }
        let mut surface = Cow::Borrowed(self.raster);
        if let Some(mut time) = self.question.good_enough.filter(|time| !time.is_nan()) {
            // It is typed in decimal, and names the nearest `f32` in a raster of those.
            let nearest = time.to_f64() as f32;
            if surface.cell_type() == CellType::F32 && nearest.is_finite() {
                time = nearest.into();
            }
            if !surface.cell_type().holds(time) {
                surface = Cow::Owned(surface.converted(surface.type_to_hold(time)?)?);
            }
            let objective = self.question.objective();
            surface = Cow::Owned(
                with_type!(surface.cell_type(), T => clamped::<T>(&surface, time, objective)?),
            );
        }
        Ok(surface)
    }
}

fn clamped<T: CellValue>(raster: &Raster, time: Value, objective: Objective) -> Result<Raster> {
    let terrain =
        GoodEnough::new(raster.terrain(), T::from_value(time).unwrap_or_default(), objective);
    let mut cells = memory::with_capacity(raster.size().cell_count())?;
    raster
        .size()
        .positions()
        .for_each(|pos| cells.push(terrain.unlock_time(pos).unwrap_or_default()));
    Ok(Raster::from_parts(raster.size(), cells, raster.walls().clone()))
}
