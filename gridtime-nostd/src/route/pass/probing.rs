//! Telling the pass without a flood, on a plane.
//!
//! A cell beside the pass is nearly always joined to the route close by, on one side of the pass or
//! the other, and a probe shows that in a few steps. Only a probe that fails has far to go. So one
//! heads for each side, in turns, and the first to get there decides.

use crate::Pos;
use crate::least_time::Probe;
use crate::time::Key;
use crate::traversal::{Halt, Pair, Reader, Verdict};

/// The steps that all probes may take together, for each cell of the route.
const STEPS_A_CELL: usize = 16;
const TURN: usize = 16;

/// The route's last cell that touches what the starts reach before `time`, or `None` if probes cannot
/// soon tell. No step may be a strict diagonal.
pub(super) fn probed_pass<R: Reader>(
    reader: &mut R,
    route: impl Iterator<Item = Pos> + Clone,
    time: R::Key,
    has_one_start: bool,
) -> Option<Pos> {
    let (mut before, mut after, mut has_passed, mut steps) = (None, None, false, 0_usize);
    for pos in route.clone() {
        steps = steps.saturating_add(STEPS_A_CELL);
        match reader.key(pos) == Some(time) {
            true => (after, has_passed) = (None, true),
            false if has_passed => after = after.or(Some(pos)),
            false => before = Some(pos),
        }
    }
    // A cell that each end reaches, as near the latest question as is known.
    let (mut known, earlier) = ([before?, after?], time.before()?);
    let mut start_reaches = |reader: &mut R, pos: Pos| {
        if !reader.is_unlocked(pos, earlier) {
            return Some(false);
        }
        let mut probes = known.map(|goal| Some(Probe::new(Pair { start: pos, goal }, earlier)));
        while probes.iter().any(Option::is_some) {
            for ((slot, known), is_start) in probes.iter_mut().zip(&mut known).zip([true, false]) {
                let Some(probe) = slot else { continue };
                steps = steps.checked_sub(TURN)?;
                match probe.run(reader, &mut { TURN }) {
                    Ok(Verdict::Joined(_)) => {
                        *known = pos;
                        return Some(is_start);
                    }
                    // With several, a cell that is cut off from this start may be joined to another.
                    Ok(Verdict::Separated(_)) if is_start && has_one_start => return Some(false),
                    Ok(Verdict::Separated(_)) => *slot = None,
                    Err(Halt::OutOfBudget) => {}
                    Err(_) => return None,
                }
            }
        }
        None
    };
    let mut pass = None;
    for pos in route {
        if reader.key(pos) == Some(time) {
            for step in reader.topology().joining_steps() {
                if start_reaches(reader, pos.moved(step))? {
                    pass = Some(pos);
                    break;
                }
            }
        }
    }
    pass
}
