//! The depressions that a fill raises.

mod bands;
mod lakes;
mod outlets;
mod patches;

use std::cmp::Reverse;
use std::ops::ControlFlow;

use gridtime_nostd::{End, Pos};

use super::problem::Problem;
use crate::error::Result;
use crate::grid::cell_type::with_type;
use crate::progress::Progress;
use crate::{CellValue, Document, Value, workers};
use lakes::Lakes;
use patches::Patch;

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
    /// In map units if there are any, and otherwise in cells.
    pub area: f64,
    /// Each cell's area times its depth.
    pub volume: f64,
    /// The cell beside it, at its level, over which it spills toward the starts.
    pub spill: Pos,
}

impl Document {
    /// The basins of the [`arrival_map`](Self::arrival_map), deepest first.
    pub fn basins(&self, mut progress: impl FnMut(f32) -> ControlFlow<()>) -> Result<Vec<Basin>> {
        let question = self.question();
        Problem::of(self, &question).basins(&mut progress)
    }
}

impl Problem<'_, '_> {
    fn basins(&self, progress: &mut dyn FnMut(f32) -> ControlFlow<()>) -> Result<Vec<Basin>> {
        let (starts, surface) = (self.ends(End::Start, None)?, self.surface()?);
        let filled = self.arrivals(
            &surface,
            starts.clone(),
            &mut Progress::new(&mut |done| progress(0.6 * done)),
        )?;
        let mut rest = |done| progress(0.6 + 0.4 * done);
        with_type!(surface.cell_type(), T => {
            let lakes = Lakes::<T>::new(self.question, &starts, &surface, &filled);
            survey(lakes, self.cell_size(), &mut Progress::new(&mut rest))
        })
    }
}

fn survey<T: CellValue>(
    lakes: Lakes<T>,
    [width, height]: [f64; 2],
    progress: &mut Progress,
) -> Result<Vec<Basin>> {
    let all = bands::patches(lakes, progress)?;
    let depth =
        |patch: &Patch<T>| Into::<Value>::into(patch.level).distance_to(patch.lowest.into());
    // The bits of a depth, which is positive, rise with it. Only wide integers tie as floats.
    let rank = |(patch, index): (&Patch<T>, u32)| {
        let exact = depth(patch).to_i128().map_or(u64::MAX, |depth| depth as u64);
        (Reverse((depth(patch).to_f64().to_bits(), exact)), patch.bottom, index)
    };
    let without_spill = |index: u32| {
        let patch = &all.patches[index as usize];
        Basin {
            bottom: lakes.pos(patch.bottom as usize),
            time: patch.level.into(),
            depth: depth(patch),
            cells: patch.cells as usize,
            area: f64::from(patch.cells) * width * height,
            volume: patch.depths * width * height,
            spill: Pos::new(0, 0),
        }
    };
    let (mut order, mut basins, mut spills) = (Vec::new(), Vec::new(), Vec::new());
    let mut list = || {
        let mut ranks: Vec<_> = all.patches.iter().zip(0..).map(rank).collect();
        ranks.sort_unstable();
        order.extend(ranks.into_iter().map(|(.., index)| index));
        basins.extend(order.iter().copied().map(without_spill));
    };
    let mut find_spills = || spills = outlets::spills(&lakes, &all);
    let jobs: [&mut (dyn FnMut() + Send); 2] = [&mut list, &mut find_spills];
    workers::each(jobs.into_iter(), |job| job());
    for (basin, index) in basins.iter_mut().zip(order) {
        basin.spill = lakes.pos(spills[index as usize] as usize);
    }
    Ok(basins)
}
