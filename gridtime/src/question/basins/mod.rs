//! The depressions that a fill raises.

mod bands;
mod banks;
mod lakes;
mod outlets;
mod patches;
mod runs;

use std::ops::ControlFlow;

use gridtime_nostd::{End, Pos};

use super::problem::Problem;
use crate::error::Result;
use crate::grid::cell_type::with_type;
use crate::progress::Progress;
use crate::{CellValue, Document, Value, workers};
use lakes::Lakes;
use patches::Patch;

/// The basins that a core describes at a time.
const PIECE: usize = 1 << 13;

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

impl Basin {
    fn blank() -> Self {
        let (pos, zero) = (Pos::new(0, 0), Value::default());
        Self { bottom: pos, time: zero, depth: zero, cells: 0, area: 0.0, volume: 0.0, spill: pos }
    }
}

impl Document {
    /// The basins of the [`arrival_map`](Self::arrival_map), deepest first.
    pub fn basins(&self, mut progress: impl FnMut(f32) -> ControlFlow<()>) -> Result<Vec<Basin>> {
        Problem::of(self, &self.query).basins(&mut progress)
    }
}

impl Problem<'_, '_> {
    fn basins(&self, progress: &mut dyn FnMut(f32) -> ControlFlow<()>) -> Result<Vec<Basin>> {
        let (starts, surface) = (self.ends(End::Start)?, self.surface()?);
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
    let all = bands::patches(&lakes, progress)?;
    let depth =
        |patch: &Patch<T>| Into::<Value>::into(patch.level).distance_to(patch.lowest.into());
    // One number, which sorts quickest. The bits of a positive float rise with it.
    let rank = |(patch, index): (&Patch<T>, u32)| {
        let whole = depth(patch).to_i128().filter(|_| !T::TYPE.is_float());
        let depth = whole.map_or(depth(patch).to_f64().to_bits(), |depth| depth as u64);
        u128::from(!depth) << 64 | u128::from(patch.bottom) << 32 | u128::from(index)
    };
    let (mut outlets, mut ranks, mut basins) = (Vec::new(), Vec::new(), Vec::new());
    let mut find_spills = || {
        let own = all.patches.iter().map(|patch| patch.outlet).collect();
        outlets = outlets::spills(&lakes, own, &all.shores);
    };
    let mut sort = || {
        ranks.extend(all.patches.iter().zip(0..).map(rank));
        ranks.sort_unstable();
    };
    let mut make_room = || basins.resize(all.patches.len(), Basin::blank());
    let mut jobs: [&mut (dyn FnMut() + Send); 3] = [&mut find_spills, &mut make_room, &mut sort];
    let at_once = if all.patches.len() < PIECE { jobs.len() } else { 1 };
    workers::each(jobs.chunks_mut(at_once), |jobs| jobs.iter_mut().for_each(|job| job()));

    workers::each(basins.chunks_mut(PIECE).zip(ranks.chunks(PIECE)), |(basins, ranks)| {
        // In a loop of their own, these scattered fetches do not wait for each other.
        let fetch = |at: usize| Patch { outlet: outlets[at], ..all.patches[at] };
        let fetched: Vec<_> = ranks.iter().map(|&rank| fetch(rank as u32 as usize)).collect();
        for (basin, patch) in basins.iter_mut().zip(&fetched) {
            *basin = Basin {
                bottom: lakes.pos(patch.bottom as usize),
                time: patch.level.into(),
                depth: depth(patch),
                cells: patch.cells as usize,
                area: f64::from(patch.cells) * width * height,
                volume: patch.depths * width * height,
                spill: lakes.pos(patch.outlet.cell as usize),
            };
        }
    });
    Ok(basins)
}
