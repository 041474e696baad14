//! Finding the patches of a grid: a band of rows on each core, then joining those that touch.

use std::ops::Range;

use gridtime_nostd::Size;

use super::Lakes;
use super::patches::{Joins, NONE, Outlet, Patches};
use super::runs::{Run, Touch, find_runs};
use crate::error::Result;
use crate::grid::raster::ones;
use crate::progress::Progress;
use crate::{CellValue, Value, workers};

/// It is fixed, so that sums are rounded alike on any number of cores.
const ROWS: usize = 64;

pub(super) fn patches<T: CellValue>(
    lakes: &Lakes<T>,
    progress: &mut Progress,
) -> Result<Patches<T>> {
    let (rows, touch) = (lakes.size.rows, Touch::new(lakes.question, lakes.size));
    let (mut all, mut edges) = (Patches::default(), Vec::new());
    let find = |top| Band::of(lakes, touch, top..rows.min(top + ROWS));
    workers::in_order((0..rows).step_by(ROWS), find, |Band { own, edges: mut own_edges }| {
        let first = all.patches.len() as u32;
        own_edges.iter_mut().flatten().for_each(|run| run.patch += first);
        edges.extend(own_edges);
        all.patches.extend(own.patches);
        all.shores.extend(own.shores.into_iter().map(|(patch, cell)| (first + patch, cell)));
        progress.report_count(edges.len() / 2, rows.div_ceil(ROWS))
    })?;
    all.joins = Joins::none(all.patches.len());
    // Each band's last row, then the next one's first.
    edges.rotate_left(1);
    edges.truncate(edges.len() - usize::from(!lakes.question.wrap.rows()));
    for [above, row] in edges.as_chunks_mut().0 {
        touch.join_rows(&mut all.joins, above, row);
        touch.join_over_seam(&mut all.joins, above, row);
    }
    all.merge(lakes);
    Ok(all)
}

struct Band<T> {
    own: Patches<T>,
    /// The first row, and the last.
    edges: [Vec<Run>; 2],
}

impl<T: CellValue> Band<T> {
    fn of(lakes: &Lakes<T>, touch: Touch, rows: Range<usize>) -> Self {
        let Size { cols, .. } = lakes.size;
        let (mut own, mut raised) = (Patches::default(), vec![0; cols / 64 + 1]);
        let (mut top, mut above, mut runs) = (None, Vec::new(), Vec::new());
        for first in rows.map(|row| row * cols) {
            for (word, col) in raised.iter_mut().zip((0..cols).step_by(64)) {
                *word = lakes.raised(first + col, 64.min(cols - col));
            }
            find_runs(&raised, &mut runs);
            touch.join_rows(&mut own.joins, &above, &mut runs);
            runs.iter_mut().for_each(|run| add_run(&mut own, lakes, first, run));
            touch.join_over_seam(&mut own.joins, &above, &runs);
            add_shores(&mut own, lakes, first, &raised, &runs);
            top.get_or_insert_with(|| runs.clone());
            std::mem::swap(&mut above, &mut runs);
        }
        let (numbers, mut edges) = (own.merge(lakes), [top.unwrap_or_default(), above]);
        edges.iter_mut().flatten().for_each(|run| run.patch = numbers[run.patch as usize]);
        Self { own, edges }
    }
}

/// For the row that begins at the cell `first`.
#[inline(always)]
fn add_run<T: CellValue>(own: &mut Patches<T>, lakes: &Lakes<T>, first: usize, run: &mut Run) {
    let start = first + run.start as usize;
    let (ground, level) = (&lakes.ground[start..first + run.end as usize], lakes.levels[start]);
    if run.patch == NONE {
        run.patch = own.add(level);
    }
    let patch = &mut own.patches[run.patch as usize];
    let (mut bottom, mut lowest, mut depths) = (start, level, 0.0);
    for (&time, cell) in ground.iter().zip(start..) {
        let is_lower = lakes.is_earlier(time, lowest);
        bottom = std::hint::select_unpredictable(is_lower, cell, bottom);
        lowest = if is_lower { time } else { lowest };
        depths += depth(level, time);
    }
    patch.deepen(lakes, bottom as u32, lowest);
    patch.cells += ground.len() as u32;
    patch.depths += depths;
}

fn add_shores<T: CellValue>(
    own: &mut Patches<T>,
    lakes: &Lakes<T>,
    first: usize,
    raised: &[u64],
    mut runs: &[Run],
) {
    for (&word, col) in raised.iter().zip((0..).step_by(64)).filter(|&(&word, _)| word != 0) {
        for col in ones(word & lakes.near_shore(first, col)).map(|at| col + at as usize) {
            while runs[0].end as usize <= col {
                runs = &runs[1..];
            }
            let (patch, level) = (runs[0].patch, lakes.levels[first + col]);
            for cell in lakes.round(first + col, |cell| lakes.ground[cell] == level) {
                let outlet = own.patches[patch as usize].outlet;
                if cell != outlet.cell {
                    own.add_shore(
                        patch,
                        Outlet { cell, drains: !outlet.drains && lakes.drains(cell) },
                    );
                }
            }
        }
    }
}

/// An `f64` holds any narrower time exactly, and subtracts far quicker.
#[inline(always)]
fn depth<T: CellValue>(level: T, ground: T) -> f64 {
    match size_of::<T>() {
        ..8 => (level.nearest_f64() - ground.nearest_f64()).abs(),
        _ => Into::<Value>::into(level).distance_to(ground.into()).to_f64(),
    }
}
