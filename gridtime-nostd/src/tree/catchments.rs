//! Labelling each cell with the minimum that it runs down to, within its band of the grid.

use alloc::vec::Vec;
use core::hint::select_unpredictable;
use core::ops::Range;

use super::memory::{append, collected, filled, push};
use super::nodes::{NO_CELL, WALL};
use super::shape::{Run, Shape};
use super::workers::{Result, Workers, share};
use crate::time::Key;

/// Tells a label from a pointer to another cell, while a band has both. A wall has it too.
const LABELLED: u32 = 1 << 31;

pub(super) struct Catchments<K> {
    pub(super) shape: Shape,
    pub(super) keys: Vec<K>,
    pub(super) labels: Vec<u32>,
    /// The lowest cell for each label. They rise, after the one that stands for the outside.
    pub(super) bottoms: Vec<u32>,
    pub(super) bands: Vec<Band>,
}

pub(super) struct Band {
    pub(super) cells: Range<usize>,
    pub(super) labels: Range<u32>,
}

/// [`read`] for some source of times, so that only that is compiled for each.
type Read<'a, K> = &'a (dyn Fn(usize, &mut [K], &mut [u32]) + Sync);

/// Copies the keys of the cells from `first` on, and labels the walls.
pub(super) fn read<K: Key>(
    key_of: impl Fn(usize) -> Option<K>,
    first: usize,
    keys: &mut [K],
    labels: &mut [u32],
) {
    for (offset, (key, label)) in keys.iter_mut().zip(labels).enumerate() {
        (*key, *label) = key_of(first + offset).map_or((K::MAX, WALL), |key| (key, 0));
    }
}

impl<K: Key> Catchments<K> {
    pub(super) fn new(shape: Shape, read: Read<K>, workers: &mut impl Workers) -> Result<Self> {
        let (cells, band_len) = (shape.cell_count(), shape.band_len(workers.cells_a_job()));
        // First touching this much memory takes a while, so the two are made side by side.
        let (mut keys, mut labels) = (Ok(Vec::new()), Ok(Vec::new()));
        let mut tables: [&mut (dyn FnMut() + Send); 2] =
            [&mut || keys = filled(K::MIN, cells), &mut || labels = filled(0, cells)];
        workers.for_each(&mut tables, |make| make());
        let (mut keys, mut labels) = (keys?, labels?);

        let (mut bottoms, mut bands) = (filled(NO_CELL, 1)?, Vec::new());
        let jobs = keys.chunks_mut(band_len).zip(labels.chunks_mut(band_len)).enumerate();
        let label = |(index, (keys, labels)): &mut (usize, (&mut [K], &mut [u32]))| {
            let band = *index * band_len..*index * band_len + keys.len();
            read(band.start, keys, labels);
            let bottoms = point_down(&shape, &band, keys, labels)?;
            follow_pointers(labels);
            Ok((band, bottoms))
        };
        share(workers, 0.0..0.4, jobs, label, |(cells, more)| {
            let first = bottoms.len() as u32;
            append(&mut bottoms, more)?;
            push(&mut bands, Band { cells, labels: first..bottoms.len() as u32 })
        })?;

        let renumber = |(labels, band): &mut (&mut [u32], &Band)| {
            let first = band.labels.start;
            for label in labels.iter_mut() {
                *label = if *label == WALL { WALL } else { (*label ^ LABELLED) + first };
            }
            Ok(())
        };
        share(workers, 0.4..0.45, labels.chunks_mut(band_len).zip(&bands), renumber, Ok)?;
        Ok(Self { shape, keys, labels, bottoms, bands })
    }
}

/// Points each open cell at its lowest neighbor in the band, if that is earlier. The others are
/// labelled from 0 up, and returned.
fn point_down<K: Key>(
    shape: &Shape,
    band: &Range<usize>,
    keys: &[K],
    labels: &mut [u32],
) -> Result<Vec<u32>> {
    let (mut bottoms, mut lowest) = (Vec::new(), collected(keys.iter().copied())?);
    let mut targets = collected(0..keys.len() as u32)?;
    for line in shape.lines(band) {
        for Run { own, other, len } in
            shape.runs(line.start).filter(|run| band.contains(&run.other))
        {
            let (own, other) = (own - band.start, other - band.start);
            let best = lowest[own..][..len].iter_mut().zip(&mut targets[own..][..len]);
            let offered = keys[other..][..len].iter().zip(other as u32..(other + len) as u32);
            let wins_ties = other < own;
            // With no branch, this is done in vector registers.
            for ((lowest, target), (&key, cell)) in best.zip(offered) {
                let is_lower = if wins_ties { key <= *lowest } else { key < *lowest };
                *lowest = key.min(*lowest);
                *target = if is_lower { cell } else { *target };
            }
        }
    }
    for (cell, &target) in targets.iter().enumerate() {
        if labels[cell] == WALL {
            continue;
        }
        // A wall has the last key, so a cell with that key may point at one.
        if target as usize == cell || keys[cell] == K::MAX && labels[target as usize] == WALL {
            labels[cell] = LABELLED | bottoms.len() as u32;
            push(&mut bottoms, (band.start + cell) as u32)?;
        } else {
            labels[cell] = target;
        }
    }
    Ok(bottoms)
}

/// Pointer jumping: each sweep at least halves every way, and no branch depends on the ground.
fn follow_pointers(labels: &mut [u32]) {
    let cells = 0..labels.len() as u32;
    let mut jump = |all: u32, cell: u32| {
        let own = labels[cell as usize];
        labels[cell as usize] = labels[select_unpredictable(own < LABELLED, own, cell) as usize];
        all & labels[cell as usize]
    };
    while cells.clone().fold(LABELLED, &mut jump) == 0
        && cells.clone().rfold(LABELLED, &mut jump) == 0
    {}
}
