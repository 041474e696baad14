//! The search that `least_time` is compared with: one heap, and cells marked when pushed.

use gridtime_nostd::Grid;
use heapless::binary_heap::{BinaryHeap, Min};

const SIDE: usize = 64;
const GOAL: usize = SIDE * SIDE - 1;

/// From corner to corner. The heap is as large as a micro:bit allows; `None` if that is too small.
#[inline(never)]
pub fn least_time(grid: &Grid<u16, SIDE, SIDE>) -> Option<u16> {
    let cells = grid.cells().as_flattened();
    let mut heap = BinaryHeap::<(u16, u16), Min, 2048>::new();
    let mut is_seen = [false; SIDE * SIDE];
    let (mut time, mut at) = (cells[0].max(cells[GOAL]), 0);
    is_seen[0] = true;
    loop {
        let mut visit = |is_inside: bool, next: usize| {
            if is_inside && !core::mem::replace(&mut is_seen[next], true) {
                heap.push((cells[next], next as u16)).ok()?;
            }
            Some(())
        };
        visit(at >= SIDE, at.wrapping_sub(SIDE))?;
        visit(at % SIDE > 0, at.wrapping_sub(1))?;
        visit(at % SIDE < SIDE - 1, at + 1)?;
        visit(at + SIDE <= GOAL, at + SIDE)?;
        if is_seen[GOAL] {
            return Some(time);
        }
        let (unlock_time, next) = heap.pop()?;
        (time, at) = (time.max(unlock_time), next.into());
    }
}
