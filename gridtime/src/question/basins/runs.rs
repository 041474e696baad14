//! Runs of raised cells in a row, and which of them touch.

use gridtime_nostd::{Neighbors, Size};

use super::patches::{Joins, NONE};
use crate::Question;
use crate::grid::raster::ones;

#[derive(Clone, Copy)]
pub(super) struct Run {
    pub(super) start: u32,
    pub(super) end: u32,
    pub(super) patch: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Touch {
    /// 1 if runs touch at their corners.
    reach: u32,
    /// The number of columns, if the last is joined to the first.
    seam: Option<u32>,
}

impl Touch {
    pub(super) fn new(question: &Question, size: Size) -> Self {
        let reach = u32::from(question.neighbors == Neighbors::Eight);
        Self { reach, seam: question.wrap.cols().then_some(size.cols as u32) }
    }

    /// Joins each run to those above it. One that has no patch yet takes the first of theirs.
    pub(super) fn join_rows(self, joins: &mut Joins, mut above: &[Run], row: &mut [Run]) {
        for run in row {
            while let [first, rest @ ..] = above
                && first.end + self.reach <= run.start
            {
                above = rest;
            }
            for other in above.iter().take_while(|other| other.start < run.end + self.reach) {
                if run.patch == NONE {
                    run.patch = other.patch;
                } else if run.patch != other.patch {
                    joins.join(run.patch, other.patch);
                }
            }
        }
    }

    /// For runs that all have a patch.
    pub(super) fn join_over_seam(self, joins: &mut Joins, above: &[Run], row: &[Run]) {
        let pairs = [(row, row), (above, row), (row, above)];
        for (left, right) in &pairs[..1 + 2 * self.reach as usize] {
            if let (Some(left), Some(right)) = (left.first(), right.last())
                && left.start == 0
                && Some(right.end) == self.seam
            {
                joins.join(left.patch, right.patch);
            }
        }
    }
}

/// Replaces `runs` with those of a row of bits, whose last bit is clear.
pub(super) fn find_runs(words: &[u64], runs: &mut Vec<Run>) {
    runs.clear();
    let (mut carry, mut ended) = (0, 0);
    for (&word, first) in words.iter().zip((0..).step_by(64)) {
        let before = word << 1 | std::mem::replace(&mut carry, word >> 63);
        runs.extend(ones(word & !before).map(|at| Run { start: first + at, end: 0, patch: NONE }));
        for at in ones(before & !word) {
            runs[ended].end = first + at;
            ended += 1;
        }
    }
}
