//! A question with the grid that it is asked of: what every answer is worked out from.

use std::borrow::Cow;

use gridtime_nostd::{GoodEnough, Objective, Pos, Terrain};

use super::clearance::clearance;
use crate::error::{Error, Result};
use crate::grid::cell_type::with_type;
use crate::grid::coordinate_system::Surface;
use crate::{CellType, CellValue, Document, Georeference, Question, Raster, Value, memory};

#[derive(Clone, Copy)]
pub(super) struct Problem<'a, 'q> {
    pub(super) raster: &'a Raster,
    pub(super) georeference: Option<Georeference>,
    /// What its coordinates measure.
    pub(super) map: Surface,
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
        let (georeference, map) = (document.georeference, document.map_surface());
        Self { raster: &document.raster, georeference, map, question }
    }

    pub(super) fn bare(raster: &'a Raster, question: &'q Question) -> Self {
        Self { raster, georeference: None, map: Surface::Plane(None), question }
    }

    /// The width and the height of a row's cells on the ground. Fails unless they are rectangles.
    fn cell_size(&self, row: usize) -> Result<[f64; 2]> {
        let Some(place) = &self.georeference else { return Ok([1.0; 2]) };
        let [across, down] = self.map.steps(place, Pos::new(row, self.raster.size().cols / 2));
        let [width, height] = [across, down].map(|step| step.x.hypot(step.y));
        if (across.x * down.x + across.y * down.y).abs() > 1e-3 * width * height {
            let error = Error::inexact("clearance needs rectangular cells, and these are sheared");
            return Err(error.advise("`gdalwarp in.tif out.tif` makes them so"));
        }
        Ok([width, height])
    }

    /// It has the raster's walls.
    pub(super) fn surface(&self) -> Result<Cow<'a, Raster>> {
        if self.question.clearance {
            let enough = self.question.radius().map_or(f64::INFINITY, Value::to_f64);
            let wrap = self.question.wrap;
            return clearance(self.raster, |row| self.cell_size(row), wrap, enough).map(Cow::Owned);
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
