//! The lowest passes between catchments that touch.

use alloc::vec::Vec;

use super::catchments::{Band, Catchments};
use super::memory::{RecentEntries, append, collected, push};
use super::nodes::{NO_CELL, WALL};
use super::shape::Run;
use super::workers::{Result, Workers, share};
use crate::time::Key;

/// Two neighbors in different catchments, or a drain and [`NO_CELL`].
#[derive(Clone, Copy)]
pub(super) struct Pass<K> {
    /// That of the later cell.
    pub(super) key: K,
    pub(super) cells: [u32; 2],
}

/// Passes that join the catchments as early as all would, lowest first.
pub(super) fn find<K: Key>(
    catchments: &Catchments<K>,
    drains: &[usize],
    workers: &mut impl Workers,
) -> Result<Vec<Pass<K>>> {
    let Catchments { keys, labels, bands, .. } = catchments;
    let mut passes = Vec::new();
    let of_band = |band: &mut &Band| without_cycles(lowest(catchments, band)?, labels, band);
    share(workers, 0.45..0.8, bands.iter(), of_band, |more| append(&mut passes, more))?;
    for &cell in drains.iter().filter(|&&cell| labels.get(cell).is_some_and(|&label| label != WALL))
    {
        push(&mut passes, Pass { key: keys[cell], cells: [cell as u32, NO_CELL] })?;
    }
    passes.sort_unstable_by_key(|pass| pass.key);
    Ok(passes)
}

/// The lowest pass for each pair of catchments, and a few more, from the band's cells to later ones.
fn lowest<K: Key>(catchments: &Catchments<K>, band: &Band) -> Result<Vec<Pass<K>>> {
    let Catchments { shape, keys, labels, .. } = catchments;
    let mut passes = RecentEntries::for_cells(band.cells.len())?;
    let runs = shape.lines(&band.cells).flat_map(|line| shape.runs(line.start));
    for Run { own, other, len } in runs.filter(|run| run.own < run.other) {
        for start in (0..len).step_by(64) {
            let (own, other, len) = (own + start, other + start, 64.min(len - start));
            let mut differing = differing(&labels[own..][..len], &labels[other..][..len]);
            while differing != 0 {
                let at = differing.trailing_zeros() as usize;
                differing &= differing - 1;
                let (a, b) = (own + at, other + at);
                let (first, second) = (labels[a].min(labels[b]), labels[a].max(labels[b]));
                if second != WALL {
                    let pass = Pass { key: keys[a].max(keys[b]), cells: [a as u32, b as u32] };
                    let kept = passes.entry(u64::from(first) << 32 | u64::from(second), pass)?;
                    *kept = core::hint::select_unpredictable(pass.key < kept.key, pass, *kept);
                }
            }
        }
    }
    Ok(passes.entries)
}

/// A bit for each of up to 64 places where the labels differ. That spares a branch for each.
#[inline(always)]
fn differing(a: &[u32], b: &[u32]) -> u64 {
    let mut flags = [0_u8; 64];
    flags.iter_mut().zip(a.iter().zip(b)).for_each(|(flag, (a, b))| *flag = u8::from(a != b));
    // The product gathers the lowest bit of each byte in its top byte.
    let gather = |flags: &[u8; 8]| u64::from_le_bytes(*flags).wrapping_mul(0x0102_0408_1020_4080);
    flags.as_chunks().0.iter().rev().fold(0, |bits, flags| bits << 8 | gather(flags) >> 56)
}

/// Drops each pass between catchments that lower passes within the band already join. That leaves
/// about a third of them for the one thread that merges.
fn without_cycles<K: Key>(
    mut passes: Vec<Pass<K>>,
    labels: &[u32],
    band: &Band,
) -> Result<Vec<Pass<K>>> {
    passes.sort_unstable_by_key(|pass| pass.key);
    let mut sets = DisjointSets::new(band.labels.len())?;
    passes.retain(|pass| {
        let [own, other] = pass.cells.map(|cell| labels[cell as usize]);
        if !band.labels.contains(&other) {
            return true;
        }
        let [own, other] = [own, other].map(|label| sets.root(label - band.labels.start));
        sets.attach(own.max(other), own.min(other));
        own != other
    });
    Ok(passes)
}

/// Union-find, with path halving.
pub(super) struct DisjointSets(Vec<u32>);

impl DisjointSets {
    pub(super) fn new(len: usize) -> Result<Self> {
        collected(0..len as u32).map(Self)
    }

    #[inline]
    pub(super) fn root(&mut self, mut member: u32) -> u32 {
        while self.0[member as usize] != member {
            let above = self.0[self.0[member as usize] as usize];
            self.0[member as usize] = above;
            member = above;
        }
        member
    }

    #[inline]
    pub(super) fn attach(&mut self, root: u32, new_root: u32) {
        self.0[root as usize] = new_root;
    }
}
