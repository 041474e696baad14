//! The depressions that a fill raises.

mod bands;
mod outlets;
mod patches;

use std::cmp::Reverse;
use std::ops::ControlFlow;

use gridtime_nostd::{End, Objective, Pos, Size};

use super::Question;
use super::ends::Ends;
use super::problem::Problem;
use crate::error::Result;
use crate::grid::cell_type::with_type;
use crate::grid::raster::CellBits;
use crate::progress::Progress;
use crate::{CellValue, Document, Raster, Value};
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
            let lakes = Lakes::<T>::new(self.question, &surface, &filled);
            survey(lakes, &starts, self.cell_size(), &mut Progress::new(&mut rest))
        })
    }
}

/// A grid and its fill, by row-major index. Raised neighbors have one level, so a basin lies within
/// one plateau of the fill.
#[derive(Clone, Copy)]
struct Lakes<'a, T> {
    question: &'a Question,
    is_maximin: bool,
    size: Size,
    ground: &'a [T],
    levels: &'a [T],
    unreached: &'a CellBits,
}

impl<'a, T: CellValue> Lakes<'a, T> {
    fn new(question: &'a Question, surface: &'a Raster, filled: &'a Raster) -> Self {
        Self {
            question,
            is_maximin: question.rules().objective() == Objective::Maximin,
            size: surface.size(),
            ground: surface.as_slice().unwrap_or_default(),
            levels: filled.as_slice().unwrap_or_default(),
            unreached: filled.walls(),
        }
    }

    #[inline(always)]
    fn pos(&self, index: usize) -> Pos {
        let (index, cols) = (index as u32, self.size.cols as u32);
        Pos::new((index / cols) as usize, (index % cols) as usize)
    }

    #[inline(always)]
    fn is_earlier(&self, a: T, b: T) -> bool {
        if self.is_maximin { a > b } else { a < b }
    }
}

fn survey<T: CellValue>(
    lakes: Lakes<T>,
    starts: &Ends,
    [width, height]: [f64; 2],
    progress: &mut Progress,
) -> Result<Vec<Basin>> {
    let all = bands::patches(lakes, progress)?;
    let spills = outlets::spills(&lakes, starts, &all);
    let depth =
        |patch: &Patch<T>| Into::<Value>::into(patch.level).distance_to(patch.lowest.into());
    // The bits of a depth, which is positive, rise with it. Only wide integers tie as floats.
    let rank = |(patch, index): (&Patch<T>, u32)| {
        let exact = depth(patch).to_i128().map_or(u64::MAX, |depth| depth as u64);
        (Reverse((depth(patch).to_f64().to_bits(), exact)), patch.bottom, index)
    };
    let mut order: Vec<_> = all.patches.iter().zip(0..).map(rank).collect();
    order.sort_unstable();
    let basin = |index: usize| {
        let patch = &all.patches[index];
        Basin {
            bottom: lakes.pos(patch.bottom as usize),
            time: patch.level.into(),
            depth: depth(patch),
            cells: patch.cells as usize,
            area: f64::from(patch.cells) * width * height,
            volume: patch.depths * width * height,
            spill: lakes.pos(spills[index] as usize),
        }
    };
    Ok(order.into_iter().map(|(.., index)| basin(index as usize)).collect())
}
