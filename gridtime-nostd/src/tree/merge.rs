//! Joining the catchments by Kruskal's method. Where two lakes meet, the elder minimum survives.
//!
//! Many lakes may meet at one level. The passes that join them then form a tree, and each lake
//! spills over the one that leads toward the eldest, so its way out is never back through itself.

use alloc::vec::Vec;

use super::catchments::Catchments;
use super::memory::{collected, filled, push};
use super::nodes::{NO_CELL, Node, Nodes, OUTSIDE};
use super::passes::{DisjointSets, Pass};
use super::workers::{Result, Workers, report};
use crate::time::Key;

const LEVELS_A_REPORT: usize = 1 << 16;

pub(super) fn join<K: Key>(
    Catchments { shape, keys, labels, bottoms, .. }: Catchments<K>,
    passes: Vec<Pass<K>>,
    workers: &mut impl Workers,
) -> Result<Nodes<K>> {
    let count = bottoms.len();
    let all =
        collected(bottoms.into_iter().enumerate().map(|(id, bottom)| Node::root(id, bottom)))?;
    let mut nodes = Nodes { shape, keys, labels, all, spilled: Vec::new() };
    nodes.spilled.try_reserve_exact(count)?;
    let (sets, links) = (DisjointSets::new(count)?, filled(Links::default(), count)?);
    let mut merger = Merger { nodes, sets, links, lakes: Vec::new() };
    for (index, level) in passes.chunk_by(|a, b| a.key == b.key).enumerate() {
        if index % LEVELS_A_REPORT == 0 {
            report(workers, &(0.85..1.0), merger.nodes.spilled.len(), count)?;
        }
        merger.join_level(level)?;
    }
    let mut nodes = merger.finish();
    drop(passes);
    nodes.add_jumps()?;
    Ok(nodes)
}

struct Merger<K> {
    nodes: Nodes<K>,
    /// Each root is the eldest of its set.
    sets: DisjointSets,
    /// For each node.
    links: Vec<Links>,
    /// For each pass of this level, the two lakes that it joins.
    lakes: Vec<[u32; 2]>,
}

/// A lake's passes at this level. When one is left, the XOR of their numbers is its number.
#[derive(Clone, Copy, Default)]
struct Links {
    count: u32,
    xor: u32,
}

impl<K: Key> Merger<K> {
    fn finish(self) -> Nodes<K> {
        self.nodes
    }

    fn join_level(&mut self, passes: &[Pass<K>]) -> Result<()> {
        let Self { nodes, sets, links, lakes } = self;
        lakes.clear();
        for pass in passes {
            push(lakes, pass.cells.map(|cell| sets.root(nodes.label_or_outside(cell))))?;
        }

        let first_spilled = nodes.spilled.len();
        for (index, pair) in lakes.iter().enumerate() {
            let [a, b] = pair.map(|lake| sets.root(lake));
            if a != b {
                let (elder, younger) = if nodes.age(a) < nodes.age(b) { (a, b) } else { (b, a) };
                sets.attach(younger, elder);
                nodes.spilled.push(younger);
                for &lake in pair {
                    links[lake as usize].count += 1;
                    links[lake as usize].xor ^= index as u32;
                }
            }
        }

        // Peel the tree from its leaves, so that the pass that each has left leads to the eldest.
        for at in first_spilled..nodes.spilled.len() {
            let mut lake = nodes.spilled[at];
            let eldest = sets.root(lake);
            while lake != eldest && links[lake as usize].count == 1 {
                let index = core::mem::take(&mut links[lake as usize]).xor as usize;
                let (Pass { key, cells }, near) =
                    (passes[index], usize::from(lakes[index][1] == lake));
                let pass = shore(nodes, lake, key, cells[near], cells[1 - near]);
                let node = &mut nodes.all[lake as usize];
                (node.spill, node.pass, node.parent) = (key, pass, eldest);
                lake = lakes[index][1 - near];
                links[lake as usize].count -= 1;
                links[lake as usize].xor ^= index as u32;
            }
        }
        Ok(())
    }
}

/// What [`Node::pass`] holds for a lake that spills at `level`, from its `near` cell to `far`.
fn shore<K: Key>(nodes: &Nodes<K>, lake: u32, level: K, near: u32, far: u32) -> u32 {
    let Nodes { shape, keys, labels, .. } = nodes;
    if keys[near as usize] < level || nodes.age(lake).0 == level {
        return far;
    }
    // The catchment may reach over a flat, so go down it until the lake is next.
    let mut cell = near as usize;
    loop {
        let own = shape.neighbors(cell).filter(|&next| labels[next] == labels[cell]);
        match own.map(|next| (keys[next], next)).min() {
            Some((key, next)) if key == level && next < cell => cell = next,
            _ => return cell as u32,
        }
    }
}

impl<K: Key> Nodes<K> {
    fn label_or_outside(&self, cell: u32) -> u32 {
        if cell == NO_CELL { OUTSIDE } else { self.labels[cell as usize] }
    }

    /// Less for the elder. The outside is the eldest of all.
    fn age(&self, id: u32) -> (K, u32) {
        (self.keys.get(self.all[id as usize].bottom as usize).copied().unwrap_or(K::MIN), id)
    }
}
