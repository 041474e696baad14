//! The lowest passes between catchments that touch.

use alloc::vec::Vec;

use super::catchments::{Band, Catchments};
use super::memory::{DisjointSets, RecentEntries, append, collected, push};
use super::nodes::{NO_CELL, OUTSIDE, WALL};
use super::shape::Run;
use super::workers::{Result, Workers, share};
use crate::time::Key;

/// Where two catchments meet, or a drain's and the outside. It has all that merging needs, which
/// would otherwise wait for the memory of cells all over the grid.
#[derive(Clone, Copy)]
pub(super) struct Pass<K> {
    pub(super) key: K,
    pub(super) labels: [u32; 2],
    /// For each catchment, the cell beside its lake that it would spill over.
    pub(super) shores: [u32; 2],
}

/// Two neighbors in different catchments, after the key of the later one.
type Contact<K> = (K, [u32; 2]);

/// Passes that join the catchments as early as all would, lowest first.
pub(super) fn find<K: Key>(
    catchments: &Catchments<K>,
    drains: &[usize],
    workers: &mut impl Workers,
) -> Result<Vec<Pass<K>>> {
    let Catchments { keys, labels, bands, bottoms, .. } = catchments;
    let mut passes = Vec::new();
    passes.try_reserve_exact(bottoms.len() + bottoms.len() / 4)?;
    let of_band = |band: &mut &Band| {
        let contacts = without_cycles(lowest_contacts(catchments, band)?, labels, band)?;
        collected(contacts.into_iter().map(|(key, [a, b])| Pass {
            key,
            labels: [a, b].map(|cell| labels[cell as usize]),
            shores: [(a, b), (b, a)].map(|(near, far)| {
                if keys[near as usize] < key { far } else { shore_below(catchments, near as usize) }
            }),
        }))
    };
    share(workers, 0.45..0.8, bands.iter(), of_band, |more| append(&mut passes, more))?;
    for &cell in drains {
        if let Some(&label) = labels.get(cell).filter(|&&label| label != WALL) {
            let shores = [shore_below(catchments, cell), NO_CELL];
            push(&mut passes, Pass { key: keys[cell], labels: [label, OUTSIDE], shores })?;
        }
    }
    passes.sort_unstable_by_key(|pass| pass.key);
    Ok(passes)
}

/// A catchment may reach over a flat. This follows it from `cell` until lower ground is next.
fn shore_below<K: Key>(catchments: &Catchments<K>, mut cell: usize) -> u32 {
    let Catchments { shape, keys, labels, .. } = catchments;
    loop {
        let own = shape.neighbors(cell).filter(|&next| labels[next] == labels[cell]);
        match own.map(|next| (keys[next], next)).min() {
            Some((key, next)) if key == keys[cell] && next < cell => cell = next,
            _ => return cell as u32,
        }
    }
}

/// The lowest for each pair of catchments, and a few more, from the band's cells to later ones.
fn lowest_contacts<K: Key>(catchments: &Catchments<K>, band: &Band) -> Result<Vec<Contact<K>>> {
    let Catchments { shape, keys, labels, .. } = catchments;
    let mut contacts = RecentEntries::for_cells(band.cells.len())?;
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
                    let new = (keys[a].max(keys[b]), [a as u32, b as u32]);
                    let kept = contacts.entry(u64::from(first) << 32 | u64::from(second), new)?;
                    *kept = core::hint::select_unpredictable(new.0 < kept.0, new, *kept);
                }
            }
        }
    }
    Ok(contacts.entries)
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

/// Drops each contact between catchments that lower ones within the band already join. That leaves
/// about a third of them for the one thread that merges.
fn without_cycles<K: Key>(
    mut contacts: Vec<Contact<K>>,
    labels: &[u32],
    band: &Band,
) -> Result<Vec<Contact<K>>> {
    contacts.sort_unstable_by_key(|&(key, _)| key);
    let mut sets = DisjointSets::new(band.labels.len())?;
    contacts.retain(|(_, cells)| {
        let [own, other] = cells.map(|cell| labels[cell as usize]);
        if !band.labels.contains(&other) {
            return true;
        }
        let [own, other] = [own, other].map(|label| sets.root(label - band.labels.start));
        sets.attach(own.max(other), own.min(other));
        own != other
    });
    Ok(contacts)
}
