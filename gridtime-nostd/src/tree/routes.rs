//! The ways between cells: a shortest route, its bottleneck, and the passes among many cells.

use alloc::vec::Vec;

use super::memory::{filled, push};
use super::nodes::{NO_CELL, Nodes};
use super::workers::{Result, Workers, report};
use crate::time::Key;

const CELLS_A_REPORT: usize = 1 << 16;

/// Breadth first from the goal, so that the way back reads from the start.
pub(super) fn shortest<K: Key>(
    nodes: &Nodes<K>,
    start: usize,
    goal: usize,
    level: K,
    workers: &mut impl Workers,
) -> Result<Option<Vec<usize>>> {
    let (total, mut reached) = (nodes.keys.len(), 0);
    let mut toward_goal = filled(NO_CELL, total)?;
    toward_goal[goal] = goal as u32;
    nodes.shape.flood(&mut filled(goal as u32, 1)?, |from, to| {
        let is_wanted = toward_goal[to] == NO_CELL && toward_goal[start] == NO_CELL;
        let enters = is_wanted && nodes.key(to).is_some_and(|key| key <= level);
        if enters {
            toward_goal[to] = from as u32;
            reached += 1;
            if reached % CELLS_A_REPORT == 0 {
                report(workers, &(0.0..1.0), reached, total)?;
            }
        }
        Ok(enters)
    })?;
    if toward_goal[start] == NO_CELL {
        return Ok(None);
    }
    let (mut cell, mut route) = (start, filled(start, 1)?);
    while cell != goal {
        cell = toward_goal[cell] as usize;
        push(&mut route, cell)?;
    }
    Ok(Some(route))
}

/// Among the route's cells at `level`, one that cannot be walked round.
pub(super) fn bottleneck<K: Key>(nodes: &Nodes<K>, route: &[usize], level: K) -> usize {
    let start = route[0];
    let Some(before) = level.before().filter(|_| nodes.keys[start] < level) else { return start };
    let lake = nodes.eldest(start, before);
    let is_in_lake = |cell| nodes.is_joined_before(lake, cell, level);
    let is_pass = |&cell: &usize| {
        nodes.keys[cell] == level
            && (Some(&cell) == route.last() || nodes.shape.neighbors(cell).any(is_in_lake))
    };
    route.iter().copied().rfind(is_pass).unwrap_or(start)
}

/// Replays the merges in order, with one of the chosen cells standing for each lake that has any.
pub(super) fn spanning_forest<K: Key>(
    nodes: &Nodes<K>,
    cells: &[usize],
) -> Result<Vec<(usize, usize, K)>> {
    // At a level, a cell comes to the eldest node that it is joined to.
    let mut events = Vec::new();
    for (cell, key) in cells.iter().filter_map(|&cell| Some((cell, nodes.key(cell)?))) {
        push(&mut events, (key, cell as u32))?;
    }
    events.sort_unstable();
    events.dedup();
    let (mut edges, mut chosen) = (Vec::new(), filled(NO_CELL, nodes.all.len())?);
    let (mut events, mut spilled) =
        (events.into_iter().peekable(), nodes.spilled.iter().peekable());
    loop {
        let next_spill = spilled.peek().map_or(K::MAX, |&&id| nodes.all[id as usize].spill);
        let (key, cell, id) = match events.next_if(|&(key, _)| key <= next_spill) {
            Some((key, cell)) => (key, cell, nodes.eldest(cell as usize, key)),
            None => match spilled.next() {
                Some(&id) => (next_spill, chosen[id as usize], nodes.all[id as usize].parent),
                None => return Ok(edges),
            },
        };
        match chosen[id as usize] {
            NO_CELL => chosen[id as usize] = cell,
            other if cell != NO_CELL => push(&mut edges, (other as usize, cell as usize, key))?,
            _ => {}
        }
    }
}
