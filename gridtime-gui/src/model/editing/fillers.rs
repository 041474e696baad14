//! Erasing a wall that covers no real value, as a file's no-data does.

use std::collections::HashMap;

use gridtime::gridtime_nostd::{Pos, Size};
use gridtime::{Document, Raster, Value};

use super::{Area, EditBudget};
use crate::model::Result;

/// No file marks its walls in more ways than this.
const MOST_FILLERS: usize = 8;

/// The values that lie under a wall only because something must.
#[derive(Clone, Default)]
pub(crate) struct Fillers {
    values: Vec<Value>,
    /// The cells that really had such a value when the user covered them: a bit each, in words of
    /// 64 columns.
    real: HashMap<(usize, usize), u64>,
}

impl Fillers {
    /// Every wall of an imported grid stands for missing data.
    pub(crate) fn of_import(raster: &Raster) -> Self {
        let mut fillers = Self::default();
        let walls = raster.size().positions().filter(|&pos| raster.is_wall(pos));
        let values = walls.take(raster.wall_count()).filter_map(|pos| raster.beneath(pos));
        values.for_each(|value| fillers.add(value));
        fillers
    }

    /// A saved document also has walls that were drawn. A missing value has left a zero, which is
    /// taken as real only in a table of numbers that come down to it.
    pub(crate) fn of_saved(document: &Document) -> Self {
        let mut values = document.raster.values().flatten();
        let is_real = document.georeference.is_none() && values.any(|it| it.to_f64().abs() <= 1.0);
        Self { values: Vec::from_iter((!is_real).then(Value::default)), ..Self::default() }
    }

    pub(super) fn add(&mut self, value: Value) {
        if self.values.len() < MOST_FILLERS && !self.values.contains(&value) {
            self.values.push(value);
        }
    }

    /// Notes that the user has put a wall over a cell of this value.
    pub(super) fn cover(&mut self, pos: Pos, value: Value) {
        // A paste over the edge can make zero a filler later.
        if value == Value::default() || self.values.contains(&value) {
            *self.real.entry((pos.row, pos.col / 64)).or_default() |= 1 << (pos.col % 64);
        }
    }

    /// The value for a cell whose wall is erased: its own, or else the median of the nearest open
    /// cells.
    pub(super) fn uncover(
        &self,
        document: &Document,
        pos: Pos,
        budget: &mut EditBudget,
    ) -> Result<Value> {
        let word = self.real.get(&(pos.row, pos.col / 64)).copied().unwrap_or(0);
        let raster = &document.raster;
        let own = raster.beneath(pos).unwrap_or_default();
        if word >> (pos.col % 64) & 1 == 1
            || !(self.values.contains(&own) || document.is_no_data(pos))
        {
            return Ok(own);
        }
        let size = raster.size();
        for reach in (0..=size.rows.max(size.cols).ilog2() + 1).map(|power| 1 << power) {
            let around = Area::cell(pos).grown(Size::new(reach, reach), size);
            budget.claim(around.size().cell_count())?;
            let mut values: Vec<_> = around.positions().filter_map(|pos| raster.get(pos)).collect();
            if !values.is_empty() {
                values.sort_by(|a, b| a.to_f64().total_cmp(&b.to_f64()));
                return Ok(values[(values.len() - 1) / 2]);
            }
        }
        Err("This wall covers no value, and no open cell has one to lend. Type one.".into())
    }
}
