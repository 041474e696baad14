//! The depressions that a fill raises: the top level of the tree.

use std::ops::ControlFlow;

use gridtime_nostd::{End, Lakes, Pos, Size};

use super::with_tree;
use crate::error::Result;
use crate::grid::cell_type::with_type;
use crate::{Document, Lake, Minima, Raster, Value, memory};

/// The basins of a [`Document`], deepest first.
#[derive(Clone, Debug)]
pub struct Basins {
    table: Minima,
    size: Size,
}

/// A joined patch of cells that arrive later than they unlock: a depression, or for maximin a peak.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Basin {
    /// Its lowest cell, and the first in the grid among equals.
    pub bottom: Pos,
    /// The level that it fills to.
    pub time: Value,
    /// From its bottom to that level.
    pub depth: Value,
    /// How many cells it has.
    pub cells: usize,
    /// In the units of [`Document::ground`].
    pub area: f64,
    /// Each cell's area times its depth.
    pub volume: f64,
    /// The cell beside it, at its level, over which it spills toward the starts.
    pub spill: Pos,
}

impl Document {
    /// The basins of the [`arrival_map`](Self::arrival_map), with `progress` as for that.
    pub fn basins(&self, mut progress: impl FnMut(f32) -> ControlFlow<()>) -> Result<Basins> {
        let size = self.raster.size();
        let table =
            Minima::of(self, &self.query.places(End::Start, size), Lakes::Basins, &mut progress)?;
        Ok(Basins { table, size })
    }
}

impl Basins {
    /// How many there are.
    pub fn len(&self) -> usize {
        self.table.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.table.is_empty()
    }

    /// A basin by its row, counted from 0.
    pub fn get(&self, row: usize) -> Option<Basin> {
        let minimum = self.table.get(row)?;
        let Lake { time, rise: depth, pass: spill, cells, area, volume, .. } = minimum.lake?;
        Some(Basin { bottom: minimum.pos, time, depth, cells, area, volume, spill })
    }

    /// Every basin.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Basin> + Clone {
        (0..self.len()).map(|row| self.get(row).expect("each row has a lake"))
    }

    /// Keeps those that pass a test.
    pub fn retain(&mut self, keep: impl FnMut(Basin) -> bool) -> Result<()> {
        let is_kept = memory::collected(self.iter().map(keep))?;
        self.table.retain_rows(&is_kept);
        Ok(())
    }

    /// Each cell's basin as a `u32`, numbered from 1 in their order, or 0 for none. It has no walls.
    pub fn numbers(&self) -> Result<Raster> {
        let number = |id: Option<usize>| Some(self.table.row_of(id?)? as u32 + 1);
        let numbers = with_tree!(self.table.tree, tree => {
            memory::collected(tree.basin_of_each_cell()?.map(|id| number(id).unwrap_or(0)))?
        });
        Raster::from_cells(self.size, numbers)
    }

    /// The [`numbers`](Self::numbers) as a document to export, which lies where `document` does.
    pub fn numbered(&self, document: &Document) -> Result<Document> {
        let mut numbered = Document::new(self.numbers()?);
        numbered.georeference = document.georeference;
        numbered.coordinate_system.clone_from(&document.coordinate_system);
        (numbered.query.neighbors, numbered.query.wrap) =
            (document.query.neighbors, document.query.wrap);
        Ok(numbered)
    }

    /// Gives the cells of these basins their own times again, in the document's arrival map.
    pub fn leave_unfilled(&self, arrivals: &mut Raster) -> Result<()> {
        let numbers = self.numbers()?;
        let numbers =
            numbers.as_slice::<u32>().unwrap_or_default().iter().zip(self.size.positions());
        let mut wet = numbers.enumerate().filter(|(_, (number, _))| **number != 0);
        wet.try_for_each(|(cell, (_, pos))| arrivals.set(pos, self.table.tree.value(cell)))
    }
}
