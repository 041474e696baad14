//! Finding the patches of a whole grid: a band of rows on each core, then joining those that touch.

use gridtime_nostd::{Neighbors, Pos, Size};

use super::Lakes;
use super::patches::{Band, Patch, Patches};
use crate::error::Result;
use crate::progress::Progress;
use crate::{CellValue, workers};

/// It is fixed, so that sums are rounded alike on any number of cores. Each band begins at a whole
/// word of bits.
const ROWS: usize = 64;

pub(super) fn patches<T: CellValue>(
    lakes: Lakes<T>,
    progress: &mut Progress,
) -> Result<Patches<T>> {
    let Size { rows, cols } = lakes.size;
    let mut bands: Vec<_> = (0..rows).step_by(ROWS).map(|_| Band::default()).collect();
    let jobs = bands.iter_mut().zip((0..rows).step_by(ROWS));
    let jobs = jobs.map(|(band, top)| progress.report_count(top, rows).map(|()| (band, top)));
    workers::share(jobs, |(band, top)| {
        *band = Band::of(lakes, top..rows.min(top + ROWS));
        Ok(())
    })?;

    let (mut all, mut edges) = (Patches::default(), Vec::new());
    for Band { own, edges: own_edges } in bands {
        let (first, shift) = (all.patches.len() as u32, all.shores.len() as u32);
        edges.push((first, own_edges));
        let shifted = |patch: Patch<T>| Patch {
            shore: patch.shore.start + shift..patch.shore.end + shift,
            ..patch
        };
        all.patches.extend(own.patches.into_iter().map(shifted));
        all.shores.extend(own.shores);
    }
    let mut parents: Vec<u32> = (0..all.patches.len() as u32).collect();
    let reach = isize::from(lakes.question.neighbors == Neighbors::Eight);
    let below = edges.iter().skip(1).chain(edges.first().filter(|_| lakes.question.wrap.rows()));
    for ((upper_first, [_, upper]), (lower_first, [lower, _])) in edges.iter().zip(below) {
        for (col, upper) in (0..cols).filter_map(|col| Some((col, upper[col]?))) {
            let beside = |step| {
                lakes.question.wrap.fold(lakes.size, Pos::new(0, col.wrapping_add_signed(step)))
            };
            for lower in (-reach..=reach).filter_map(|step| *lower.get(beside(step).col)?) {
                let roots = [upper_first + upper, lower_first + lower]
                    .map(|patch| root(&mut parents, patch));
                parents[roots[0].max(roots[1]) as usize] = roots[0].min(roots[1]);
            }
        }
    }
    Ok(joined(&lakes, all, parents))
}

fn root(parents: &mut [u32], mut patch: u32) -> u32 {
    while parents[patch as usize] != patch {
        parents[patch as usize] = parents[parents[patch as usize] as usize];
        patch = parents[patch as usize];
    }
    patch
}

/// Adds each patch to its root.
fn joined<T: CellValue>(lakes: &Lakes<T>, all: Patches<T>, mut parents: Vec<u32>) -> Patches<T> {
    let Patches { mut patches, mut shores } = all;
    let mut parts: Vec<(u32, u32)> = (0..parents.len() as u32)
        .map(|part| (root(&mut parents, part), part))
        .filter(|(root, part)| root != part)
        .collect();
    parts.sort_unstable();
    for parts in parts.chunk_by(|one, next| one.0 == next.0) {
        let (root, start) = (parts[0].0 as usize, shores.len() as u32);
        let mut whole = patches[root].clone();
        shores.extend_from_within(whole.shore());
        for &(_, part) in parts {
            let part = &mut patches[part as usize];
            shores.extend_from_within(part.shore());
            whole.deepen(lakes, part.bottom, part.lowest);
            whole.cells += std::mem::take(&mut part.cells);
            whole.depths += part.depths;
            whole.drain = whole.drain.or(part.drain);
        }
        patches[root] = Patch { shore: start..shores.len() as u32, ..whole };
    }
    patches.retain(|patch| patch.cells > 0);
    Patches { patches, shores }
}
