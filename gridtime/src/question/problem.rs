//! A question with the grid that it is asked of: what every answer is worked out from.

use std::borrow::Cow;

use gridtime_nostd::{GoodEnough, Objective, Pos, Terrain};

use super::clearance::clearance;
use crate::error::{Error, Result};
use crate::grid::cell_type::with_type;
use crate::grid::coordinate_system::Surface;
use crate::grid::steps::moved;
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

    /// The cell one step away, which may be across a joined edge.
    #[inline]
    pub(super) fn moved(&self, pos: Pos, step: [isize; 2]) -> Pos {
        self.question.wrap.fold(self.raster.size(), moved(pos, step))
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
            if enough < 0.0 {
                return Err(Error::malformed("a radius must not be negative"));
            }
            let wrap = self.question.wrap;
            return clearance(self.raster, |row| self.cell_size(row), wrap, enough).map(Cow::Owned);
        }
        let mut raster = Cow::Borrowed(self.raster);
        let Some(mut time) = self.question.good_enough.filter(|time| !time.is_nan()) else {
            return Ok(raster);
        };
        // It is typed in decimal, and names the nearest `f32` in a raster of those.
        let nearest = time.to_f64() as f32;
        if raster.cell_type() == CellType::F32 && nearest.is_finite() {
            time = nearest.into();
        }
        if !raster.cell_type().holds(time) {
            raster = Cow::Owned(raster.converted(raster.type_to_hold(time)?)?);
        }
        let objective = self.question.objective();
        with_type!(raster.cell_type(), T => clamped::<T>(&raster, time, objective)).map(Cow::Owned)
    }

    /// The [`surface`](Self::surface), with a wall over each cell that is too tight for the robot.
    pub(super) fn open_surface(&self) -> Result<Cow<'a, Raster>> {
        Ok(match self.surface()? {
            Cow::Owned(surface) => Cow::Owned(self.question.wall_off_tight_cells(surface)),
            unchanged => unchanged,
        })
    }
}

fn clamped<T: CellValue>(raster: &Raster, time: Value, objective: Objective) -> Result<Raster> {
    let terrain =
        GoodEnough::new(raster.terrain(), T::from_value(time).unwrap_or_default(), objective);
    let cells =
        memory::per_cell(raster.size(), |pos| terrain.unlock_time(pos).unwrap_or_default())?;
    Ok(raster.with_cells(cells))
}
