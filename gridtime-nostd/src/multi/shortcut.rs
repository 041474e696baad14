//! Telling the real pass without a flood, between two cells of a plane.
//!
//! A cell beside the pass is nearly always joined to the route close by, on one side of the pass or
//! the other, and a probe shows that in a few steps. Only a probe that fails has far to go. So one
//! heads for each side, in turns, and the first to get there decides.

use crate::Pos;
use crate::directions::Directions;
use crate::engine::{Ends, Halt, Probe, Reader, Verdict};
use crate::time::Key;

/// The steps that all probes may take together, for each cell of the route.
const STEPS_A_CELL: usize = 16;
const TURN: usize = 16;

/// The route's last cell that touches what the start reaches before `time`, or `None` if that takes
/// too long to tell. Neither end may have the time, and no step may be a strict diagonal.
pub(super) fn probed_pass<R: Reader>(
    reader: &mut R,
    route: impl Iterator<Item = Pos> + Clone,
    time: R::Key,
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
    let mut sides =
        Sides { ends: Ends { start: before?, goal: after? }, time: time.before()?, steps };
    let mut pass = None;
    for pos in route {
        if reader.key(pos) == Some(time) {
            for step in Directions::around(reader.diagonals()) {
                if sides.start_reaches(reader, pos.moved(step))? {
                    pass = Some(pos);
                    break;
                }
            }
        }
    }
    pass
}

struct Sides<K> {
    /// A cell that each end reaches, as near the latest question as is known.
    ends: Ends,
    time: K,
    steps: usize,
}

impl<K: Key> Sides<K> {
    fn start_reaches(&mut self, reader: &mut impl Reader<Key = K>, pos: Pos) -> Option<bool> {
        if reader.key(pos).is_none_or(|key| key > self.time) {
            return Some(false);
        }
        let Ends { start, goal } = &mut self.ends;
        let mut probes = [(start, true), (goal, false)].map(|(known, is_start)| {
            Some((Probe::new(Ends { start: pos, goal: *known }, self.time), known, is_start))
        });
        loop {
            for slot in &mut probes {
                let Some((probe, known, is_start)) = slot else { continue };
                self.steps = self.steps.checked_sub(TURN)?;
                match probe.run(reader, &mut { TURN }) {
                    Ok(Verdict::Joined(_)) => {
                        **known = pos;
                        return Some(*is_start);
                    }
                    Ok(Verdict::Parted(_)) if *is_start => return Some(false),
                    Ok(Verdict::Parted(_)) => *slot = None,
                    Err(Halt::OutOfBudget) => {}
                    Err(Halt::TerrainChanged) => return None,
                }
            }
        }
    }
}
