//! The lake of a minimum: the cells that are joined to it just before it spills.

use alloc::vec::Vec;
use core::ops::Range;

use super::memory::{RecentEntries, filled};
use super::nodes::{Nodes, WALL};
use super::workers::{Result, Workers, share};
use crate::time::Key;

/// The size of a lake, with the smaller lakes in it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct LakeSize {
    /// How many cells it covers.
    pub cells: usize,
    /// The sum of their areas.
    pub area: f64,
    /// The sum of each one's area times its depth.
    pub volume: f64,
}

impl LakeSize {
    #[inline]
    fn add(&mut self, other: Self) {
        self.cells += other.cells;
        self.area += other.area;
        self.volume += other.volume;
    }
}

/// Which lakes [`MergeTree::lake_sizes`](crate::MergeTree::lake_sizes) measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lakes {
    /// That of every minimum.
    All,
    /// Only those that spill to the drains, which is quicker. The others get a size of zero.
    Basins,
}

/// Each cell adds to the smallest lake that covers it, and then each lake to its parent's.
pub(super) fn sizes<K: Key>(
    nodes: &Nodes<K>,
    lakes: Lakes,
    cell_area: impl Fn(usize, usize) -> f64 + Sync,
    depth: impl Fn(K, K) -> f64 + Sync,
    workers: &mut impl Workers,
) -> Result<Vec<LakeSize>> {
    let mut sizes = filled(LakeSize::default(), nodes.all.len())?;
    let (cells, band_len) = (nodes.keys.len(), nodes.shape.band_len(workers.cells_a_job()));
    let bands = (0..cells).step_by(band_len).map(|first| first..cells.min(first + band_len));
    let tops = if lakes == Lakes::Basins { nodes.tops()? } else { Vec::new() };
    let of_band =
        |band: &mut Range<usize>| parts_in(nodes, &tops, band.clone(), &cell_area, &depth);
    share(workers, 0.0..1.0, bands, of_band, |parts| {
        parts.into_iter().for_each(|(id, part)| sizes[id as usize].add(part));
        Ok(())
    })?;
    for &id in &nodes.spilled {
        let (node, mut size) = (nodes.all[id as usize], sizes[id as usize]);
        if size.cells > 0 && !nodes.is_root(node.parent) {
            size.volume += size.area * depth(nodes.all[node.parent as usize].spill, node.spill);
            sizes[node.parent as usize].add(size);
        }
    }
    Ok(sizes)
}

/// A climb begins at a label's entry in `tops`, if that has any.
fn parts_in<K: Key>(
    nodes: &Nodes<K>,
    tops: &[u32],
    band: Range<usize>,
    cell_area: impl Fn(usize, usize) -> f64,
    depth: impl Fn(K, K) -> f64,
) -> Result<Vec<(u32, LakeSize)>> {
    let (mut parts, row_len) = (RecentEntries::for_cells(band.len())?, nodes.shape.row_len());
    for first in band.step_by(row_len) {
        let (keys, labels) = (&nodes.keys[first..][..row_len], &nodes.labels[first..][..row_len]);
        let (row, mut col) = (first / row_len, 0);
        while col < row_len {
            let (start, label) = (col, labels[col]);
            col += 1;
            if label == WALL {
                continue;
            }
            // The next cells mostly lie in the same lake, which spares climbing for each.
            let (id, since) = nodes.climb(*tops.get(label as usize).unwrap_or(&label), keys[start]);
            let level = nodes.all[id as usize].spill;
            while col < row_len && labels[col] == label && (since..level).contains(&keys[col]) {
                col += 1;
            }
            if !nodes.is_root(id) {
                let mut part = LakeSize::default();
                for (&key, col) in keys[start..col].iter().zip(start..) {
                    let area = cell_area(row, col);
                    part.add(LakeSize { cells: 1, area, volume: area * depth(level, key) });
                }
                parts.entry(id.into(), (id, LakeSize::default()))?.1.add(part);
            }
        }
    }
    Ok(parts.entries)
}
