//! Whether two cells are joined at one time, decided in a few words of state.
//!
//! The probe heads for its target. When the next cell is locked, it follows that edge both ways
//! until it finds a cell nearer the target than the one where it was stopped, and heads on from
//! there. If the two followers meet without finding one, the edge is a closed loop that separates the
//! ends: a straight way on from the locked cell never crosses it again.
//!
//! Seen from outside, a pocket round the target has no way round, and its edge may run on round the
//! whole grid. So the first time that a detour strays far, the probe sets out from the other end.

use core::mem;

use super::Follower;
use crate::time::Key;
use crate::traversal::{Budget, Halt, Pair, Reader, Threshold, Verdict};
use crate::{Event, Pos};

/// How much farther from the target a follower may stray than the other before they take turns.
const LEEWAY: usize = 2;
/// How far past twice its distance from the target a detour may stray before the probe turns round.
const MAX_STRAY: usize = 12;

#[derive(Clone, Debug)]
pub(crate) struct Probe<K> {
    /// The nearest cell to the target that has been reached.
    pub(crate) at: Pos,
    pub(crate) target: Pos,
    threshold: Threshold<K>,
    /// The followers' steps on earlier detours.
    pub(super) steps: usize,
    /// Otherwise it stays on the way from its start.
    pub(crate) may_turn_round: bool,
    detour: Option<Detour>,
}

/// The search for a way round one stretch of locked ground.
#[derive(Clone, Debug)]
struct Detour {
    leader: Follower,
    waiting: Follower,
    /// The distance to the target from where the probe was stopped.
    stopped_at: usize,
    steps: usize,
}

impl<K: Key> Probe<K> {
    /// Both ends must be unlocked at `time`.
    #[inline(always)]
    pub(crate) fn new(ends: Pair, time: K) -> Self {
        Self {
            at: ends.start,
            target: ends.goal,
            threshold: Threshold::new(time),
            steps: 0,
            may_turn_round: true,
            detour: None,
        }
    }

    #[inline(always)]
    pub(crate) fn run(
        &mut self,
        reader: &mut impl Reader<Key = K>,
        budget: &mut impl Budget,
    ) -> Result<Verdict<K>, Halt> {
        while self.at != self.target {
            if !self.move_nearer(reader, budget)? {
                return Ok(self.threshold.separated());
            }
        }
        Ok(self.threshold.joined())
    }

    /// Takes one straight step or one whole detour, or turns round. Returns `false` if the ends are
    /// separated.
    #[inline(always)]
    pub(crate) fn move_nearer(
        &mut self,
        reader: &mut impl Reader<Key = K>,
        budget: &mut impl Budget,
    ) -> Result<bool, Halt> {
        let target = self.target;
        let distance = |pos: Pos| pos.offset_to(target).manhattan();
        let mut nearest = distance(self.at);

        let mut detour = match self.detour.take() {
            Some(detour) => detour,
            None => {
                budget.spend()?;
                reader.report(Event::Heading { from: self.at, target });
                let way = self.at.offset_to(target);
                let pos = self.at.moved(way.first_step());
                self.threshold.forget_locked();
                if self.threshold.is_unlocked(reader.key(pos)) {
                    reader.report(Event::Reached { pos });
                    self.at = pos;
                    return Ok(true);
                }
                let [leader, waiting] = Follower::both_ways(self.at, way);
                Detour { leader, waiting, stopped_at: nearest, steps: 0 }
            }
        };

        // Leaving at the first nearer cell is quickest, but can follow one edge again and again. So
        // once that has cost a step for every cell, each edge is followed all round and left at its
        // nearest cell. No edge is then met more than twice, which keeps a probe linear.
        let cells = reader.size().cell_count();
        let near_enough = if self.steps < cells { nearest } else { 1 };
        let mut take_turns_at = distance(detour.waiting.pos).wrapping_add(LEEWAY);
        loop {
            if let Err(halt) = budget.spend() {
                self.detour = Some(detour);
                return Err(halt);
            }
            // An edge has at most four sides for each cell.
            if detour.steps / 4 >= cells {
                return Err(Halt::TerrainChanged);
            }
            detour.steps = detour.steps.wrapping_add(1);

            detour.leader.advance(reader.diagonals(), |pos| {
                let is_unlocked = self.threshold.is_unlocked(reader.key(pos));
                if is_unlocked {
                    reader.report(Event::Reached { pos });
                }
                is_unlocked
            });
            reader
                .report(Event::Followed { moved: detour.leader.pos, waiting: detour.waiting.pos });
            let now = distance(detour.leader.pos);
            if now < nearest {
                (self.at, nearest) = (detour.leader.pos, now);
                if now < near_enough {
                    break;
                }
            }
            if detour.leader.meets(&detour.waiting) {
                break;
            }
            if now > take_turns_at {
                if self.may_turn_round && now.saturating_sub(MAX_STRAY) / 2 > detour.stopped_at {
                    (self.at, self.target, self.may_turn_round) = (target, self.at, false);
                    return Ok(true);
                }
                mem::swap(&mut detour.leader, &mut detour.waiting);
                take_turns_at = now.wrapping_add(LEEWAY);
            }
        }
        self.steps = self.steps.saturating_add(detour.steps);
        Ok(nearest < detour.stopped_at)
    }
}
