//! Joining the catchments by Kruskal's method. Where two lakes meet, the elder minimum survives.
//!
//! Many lakes may meet at one level. The passes that join them then form a tree, and each lake
//! spills over the one that leads toward the eldest, so its way out is never back through itself.

use alloc::vec::Vec;

use super::catchments::Catchments;
use super::memory::{DisjointSets, collected, filled};
use super::nodes::{Node, Nodes};
use super::passes::Pass;
use super::workers::{Result, Workers, report};
use crate::time::Key;

const LEVELS_A_REPORT: usize = 1 << 16;

pub(super) fn join<K: Key>(
    Catchments { shape, keys, labels, bottoms, .. }: Catchments<K>,
    mut passes: Vec<Pass<K>>,
    workers: &mut impl Workers,
) -> Result<Nodes<K>> {
    let count = bottoms.len();
    // The outside has no cell, and is the eldest of all.
    let floor = |bottom: u32| keys.get(bottom as usize).copied().unwrap_or(K::MIN);
    let root = |(id, bottom)| Node::root(id, bottom, floor(bottom));
    let all = collected(bottoms.into_iter().enumerate().map(root))?;
    let mut nodes = Nodes { shape, keys, labels, all, spilled: Vec::new() };
    nodes.spilled.try_reserve_exact(count)?;

    let (mut sets, mut links) = (DisjointSets::new(count)?, filled(Links::default(), count)?);
    for (index, level) in passes.chunk_by_mut(|a, b| a.key == b.key).enumerate() {
        if index % LEVELS_A_REPORT == 0 {
            report(workers, &(0.85..1.0), nodes.spilled.len(), count)?;
        }
        join_level(&mut nodes, &mut sets, &mut links, level);
    }
    drop((passes, sets, links));
    nodes.add_jumps()?;
    Ok(nodes)
}

/// A lake's passes at this level. When one is left, the XOR of their numbers is its number.
#[derive(Clone, Copy, Default)]
struct Links {
    count: u32,
    xor: u32,
}

/// The root of each set is its eldest node.
fn join_level<K: Key>(
    Nodes { all, spilled, .. }: &mut Nodes<K>,
    sets: &mut DisjointSets,
    links: &mut [Links],
    passes: &mut [Pass<K>],
) {
    // From here on, a pass joins two lakes as they were below this level.
    passes.iter_mut().for_each(|pass| pass.labels = pass.labels.map(|label| sets.root(label)));

    let first_spilled = spilled.len();
    for (pass, index) in passes.iter().zip(0..) {
        let [a, b] = pass.labels.map(|lake| sets.root(lake));
        if a != b {
            let [a, b] = [a, b].map(|id| (all[id as usize].floor, id));
            let (elder, younger) = (a.min(b).1, a.max(b).1);
            sets.attach(younger, elder);
            spilled.push(younger);
            for lake in pass.labels {
                links[lake as usize].count += 1;
                links[lake as usize].xor ^= index;
            }
        }
    }

    // Peel the tree from its leaves, so that the pass that each has left leads to the eldest.
    for &leaf in &spilled[first_spilled..] {
        let (mut lake, eldest) = (leaf, sets.root(leaf));
        while lake != eldest && links[lake as usize].count == 1 {
            let index = core::mem::take(&mut links[lake as usize]).xor;
            let Pass { key, labels, shores } = passes[index as usize];
            let near = usize::from(labels[1] == lake);
            let node = &mut all[lake as usize];
            let side = if node.floor < key { near } else { 1 - near };
            (node.spill, node.pass, node.parent) = (key, shores[side], eldest);
            lake = labels[1 - near];
            links[lake as usize].count -= 1;
            links[lake as usize].xor ^= index;
        }
    }
}
