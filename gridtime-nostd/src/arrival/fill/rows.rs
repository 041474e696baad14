//! Lowering one row of a tile. The arrays have a fixed length and the loops no exit, so that the
//! compiler turns them into vector instructions.

use super::{higher, lower};
use crate::Time;

pub(super) const SIDE: usize = 64;
/// A row of a tile, with a cell of the rim at each end.
pub(super) type Row<T> = [T; SIDE + 2];

/// Along a row each cell waits for the one before it, so only stretches that need it are gone over.
const STRETCH: usize = 8;

/// Lowers each cell from the row above or below it, and returns whether any changed.
#[inline(always)]
pub(super) fn lower_from<T: Time, const DIAGONALS: bool>(
    row: &mut Row<T>,
    beside: &Row<T>,
    ground: &[T; SIDE],
) -> bool {
    let [_, cells @ .., _] = row;
    let ([lefts @ .., _, _], [_, middles @ .., _], [_, _, rights @ ..]) = (beside, beside, beside);
    let mut has_changed = false;
    for ((cell, &ground), ((&left, &middle), &right)) in
        cells.iter_mut().zip(ground).zip(lefts.iter().zip(middles).zip(rights))
    {
        let offered = if DIAGONALS { lower(lower(left, middle), right) } else { middle };
        let level = higher(offered, ground);
        has_changed |= level < *cell;
        *cell = lower(level, *cell);
    }
    has_changed
}

/// Lowers each cell from those of its own row, and returns whether any changed.
#[inline(always)]
pub(super) fn lower_along<T: Time>(row: &mut Row<T>, ground: &[T; SIDE]) -> bool {
    let stretches = ground.as_chunks::<STRETCH>().0.iter().enumerate();
    let mut has_changed = false;
    for (index, ground) in stretches.clone() {
        if let Some(window) = window(row, index)
            && let ([befores @ .., _, _], [_, cells @ .., _]) = (&*window, &*window)
            && is_lowered(cells, befores, ground)
        {
            let [before, cells @ .., _] = window;
            carry(*before, cells.iter_mut().zip(ground));
            has_changed = true;
        }
    }
    for (index, ground) in stretches.rev() {
        if let Some(window) = window(row, index)
            && let ([_, _, afters @ ..], [_, cells @ .., _]) = (&*window, &*window)
            && is_lowered(cells, afters, ground)
        {
            let [_, cells @ .., after] = window;
            carry(*after, cells.iter_mut().zip(ground).rev());
            has_changed = true;
        }
    }
    has_changed
}

/// A stretch, with the cell before it and the cell after.
fn window<T>(row: &mut Row<T>, index: usize) -> Option<&mut [T; STRETCH + 2]> {
    row.get_mut(index.wrapping_mul(STRETCH)..)?.first_chunk_mut()
}

fn is_lowered<T: Time>(cells: &[T; STRETCH], offers: &[T; STRETCH], ground: &[T; STRETCH]) -> bool {
    let each = cells.iter().zip(offers).zip(ground);
    each.fold(false, |any, ((&cell, &offered), &ground)| any | (higher(offered, ground) < cell))
}

#[inline(always)]
fn carry<'a, T: Time>(mut level: T, cells: impl Iterator<Item = (&'a mut T, &'a T)>) {
    for (cell, &ground) in cells {
        level = lower(higher(level, ground), *cell);
        *cell = level;
    }
}
