//! Going round the four sides of a cell.

use crate::geometry::{Offset, Pos, Size};

/// Eight copies of a step, four for each axis, are quicker than a loop, but too large for flash.
const IS_UNROLLED: bool = !cfg!(target_os = "none");

/// Visits the four neighbors of `pos`, and says which of them are nearer the target.
#[inline(always)]
pub(super) fn each_side(size: Size, pos: Pos, target: Pos, mut visit: impl FnMut(Pos, bool)) {
    // Never so, but ruling it out lets each step check only the axis that it moves along.
    if IS_UNROLLED && !size.contains(pos) {
        return;
    }
    each_step::<IS_UNROLLED>(
        pos.offset_to(target),
        #[inline(always)]
        |step, is_toward| visit(pos.moved(step), is_toward),
    );
}

/// Visits the four steps, and says which of them lead `onward`. Those come last, so that the one
/// straight ahead is expanded next.
#[inline(always)]
fn each_step<const UNROLL: bool>(onward: Offset, mut visit: impl FnMut(Offset, bool)) {
    let [ahead, aside] = onward.unit_steps();
    if !UNROLL {
        let steps_toward = if onward.is_diagonal() { 2 } else { 1 };
        let (mut step, mut step_after) = (aside.reversed(), ahead.reversed());
        for steps_left in (1..5u8).rev() {
            visit(step, steps_left <= steps_toward);
            (step, step_after) = (step_after, step.reversed());
        }
    } else if ahead.rows == 0 {
        // The zeros are spelled out for the compiler, which folds away half of the arithmetic.
        unrolled(Offset::new(0, ahead.cols), Offset::new(aside.rows, 0), onward.rows != 0, visit);
    } else {
        unrolled(Offset::new(ahead.rows, 0), Offset::new(0, aside.cols), onward.cols != 0, visit);
    }
}

#[inline(always)]
fn unrolled(
    ahead: Offset,
    aside: Offset,
    aside_leads_on: bool,
    mut visit: impl FnMut(Offset, bool),
) {
    visit(aside.reversed(), false);
    visit(ahead.reversed(), false);
    visit(aside, aside_leads_on);
    visit(ahead, true);
}

#[test]
fn the_loop_that_chips_run_visits_what_the_unrolled_steps_do() {
    for onward in (-2..3).flat_map(|rows| (-2..3).map(move |cols| Offset::new(rows, cols))) {
        let [mut looped, mut unrolled] = [const { heapless::Vec::<_, 8>::new() }; 2];
        each_step::<false>(onward, |step, is_toward| looped.extend([(step, is_toward)]));
        each_step::<true>(onward, |step, is_toward| unrolled.extend([(step, is_toward)]));
        assert_eq!((looped.len(), looped), (4, unrolled));
    }
}
