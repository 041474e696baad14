//! The depressions that a fill raises.

use std::collections::VecDeque;
use std::ops::ControlFlow;

use gridtime_nostd::{CellSet, End, Objective, Pos, Size};

use super::around;
use super::ends::Ends;
use super::problem::Problem;
use crate::error::Result;
use crate::grid::cell_type::with_type;
use crate::grid::raster::CellBits;
use crate::progress::Progress;
use crate::{CellValue, Document, Raster, Value};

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
        let mut basins = with_type!(surface.cell_type(), T => {
            Survey::<T>::new(self, &surface, &filled, &starts).run(&mut Progress::new(&mut rest))?
        });
        basins.sort_unstable_by(|a, b| {
            b.depth
                .partial_cmp(&a.depth)
                .unwrap_or(std::cmp::Ordering::Equal)
                .then(a.bottom.cmp(&b.bottom))
        });
        Ok(basins)
    }
}

/// Neighbors that are both raised have one level, so a basin lies within one plateau of the map.
struct Survey<'a, T> {
    problem: &'a Problem<'a, 'a>,
    size: Size,
    ground: &'a [T],
    levels: &'a [T],
    unreached: &'a CellBits,
    starts: &'a Ends,
    is_measured: CellBits,
    stack: Vec<usize>,
    /// The cells beside the last basin that have its level, with repeats.
    shore: Vec<usize>,
}

impl<'a, T: CellValue> Survey<'a, T> {
    fn new(
        problem: &'a Problem<'a, 'a>,
        surface: &'a Raster,
        filled: &'a Raster,
        starts: &'a Ends,
    ) -> Self {
        let size = surface.size();
        Self {
            problem,
            size,
            ground: surface.as_slice().unwrap_or_default(),
            levels: filled.as_slice().unwrap_or_default(),
            unreached: filled.walls(),
            starts,
            is_measured: CellBits::none(size.cell_count()),
            stack: Vec::new(),
            shore: Vec::new(),
        }
    }

    fn run(mut self, progress: &mut Progress) -> Result<Vec<Basin>> {
        let (mut basins, mut outlets) = (Vec::new(), Outlets::default());
        for row in 0..self.size.rows {
            progress.report_count(row, self.size.rows)?;
            for index in row * self.size.cols..(row + 1) * self.size.cols {
                if self.is_raised(index) && !self.is_measured.contains(index) {
                    let mut basin = self.measure(index);
                    let is_only = self.shore.iter().all(|&cell| cell == self.shore[0]);
                    let plain =
                        self.shore.iter().copied().find(|&cell| is_only || self.drains(cell));
                    basin.spill = self.pos(plain.unwrap_or_else(|| outlets.nearest(&self, index)));
                    basins.push(basin);
                }
            }
        }
        Ok(basins)
    }

    fn pos(&self, index: usize) -> Pos {
        let (index, cols) = (index as u32, self.size.cols as u32);
        Pos::new((index / cols) as usize, (index % cols) as usize)
    }

    #[inline(always)]
    fn is_raised(&self, index: usize) -> bool {
        self.levels[index] != self.ground[index] && !self.unreached.contains(index)
    }

    #[inline(always)]
    fn is_earlier(&self, a: T, b: T) -> bool {
        if self.problem.question.rules().objective() == Objective::Minimax { a < b } else { a > b }
    }

    #[inline(always)]
    fn around(&self, index: usize) -> impl Iterator<Item = usize> + use<'a, T> {
        let (question, unreached) = (self.problem.question, self.unreached);
        around(self.size, question.wrap, question.neighbors, self.pos(index))
            .filter(|&next| !unreached.contains(next))
    }

    /// Whether water leaves its level at this cell.
    fn drains(&self, index: usize) -> bool {
        !self.is_raised(index)
            && (self.starts.includes(self.pos(index))
                || self
                    .around(index)
                    .any(|next| self.is_earlier(self.levels[next], self.levels[index])))
    }

    fn measure(&mut self, first: usize) -> Basin {
        let level = self.levels[first];
        let time: Value = level.into();
        let (mut bottom, mut cells, mut depths) = (first, 0, 0.0);
        self.shore.clear();
        self.stack.push(first);
        self.is_measured.set(first, true);
        while let Some(index) = self.stack.pop() {
            let ground = self.ground[index];
            (cells, depths) = (cells + 1, depths + time.distance_to(ground.into()).to_f64());
            if self.is_earlier(ground, self.ground[bottom])
                || ground == self.ground[bottom] && index < bottom
            {
                bottom = index;
            }
            for next in self.around(index) {
                if self.levels[next] != level || self.is_measured.contains(next) {
                    continue;
                }
                if self.ground[next] == level {
                    self.shore.push(next);
                } else {
                    self.is_measured.set(next, true);
                    self.stack.push(next);
                }
            }
        }
        let [width, height] = self.problem.cell_size();
        Basin {
            bottom: self.pos(bottom),
            time,
            depth: time.distance_to(self.ground[bottom].into()),
            cells,
            area: cells as f64 * width * height,
            volume: depths * width * height,
            spill: self.pos(first),
        }
    }
}

/// For basins with a flat shore: the order in which a flood from the drains covers their plateau.
#[derive(Default)]
struct Outlets(std::collections::HashMap<usize, usize>);

impl Outlets {
    /// The shore cell that the flood comes to first, which is not by way of the basin. Each plateau
    /// is flooded once.
    fn nearest<T: CellValue>(&mut self, survey: &Survey<T>, inside: usize) -> usize {
        if !self.0.contains_key(&survey.shore[0]) {
            let level = survey.levels[inside];
            let on_plateau =
                |index| survey.around(index).filter(move |&next| survey.levels[next] == level);
            let (mut seen, mut stack) = (std::collections::HashSet::from([inside]), vec![inside]);
            let mut queue = VecDeque::new();
            while let Some(index) = stack.pop() {
                stack.extend(on_plateau(index).filter(|&next| seen.insert(next)));
                queue.extend(survey.drains(index).then_some(index));
            }
            queue.iter().for_each(|index| _ = seen.remove(index));
            while let Some(index) = queue.pop_front() {
                self.0.insert(index, self.0.len());
                queue.extend(on_plateau(index).filter(|next| seen.remove(next)));
            }
        }
        survey.shore.iter().copied().min_by_key(|cell| self.0.get(cell)).unwrap_or(inside)
    }
}
