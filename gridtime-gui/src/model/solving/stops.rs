//! The times that the slider stops at.

use std::cmp::Ordering;

use gridtime::gridtime_nostd::{Objective, Pos};
use gridtime::{Raster, Value};

use crate::model::Result;
use crate::model::job::Progress;

/// A grid of up to this many cells stops at every unlock time; a larger one at a sample.
const SAMPLES: usize = 4096;

/// The order in which times pass: maximin counts down.
fn order(objective: Objective, a: Value, b: Value) -> Ordering {
    let rising = a.partial_cmp(&b).unwrap_or(Ordering::Equal);
    match objective {
        Objective::Minimax => rising,
        Objective::Maximin => rising.reverse(),
    }
}

pub(crate) fn is_unlocked(objective: Objective, unlock_time: Value, now: Value) -> bool {
    order(objective, unlock_time, now).is_le()
}

/// Unlock times in the order that they pass. The slider moves by rank, so an outlier takes one
/// notch and not most of the rail. The first, the last, the answer and the time just before the
/// answer are always among them.
#[derive(Default)]
pub(crate) struct Stops {
    times: Vec<Value>,
    answer: Option<usize>,
    objective: Objective,
    /// Whether the grid has been scanned, and has only one time.
    pub(crate) is_flat: bool,
}

impl Stops {
    /// The answer alone, which is enough to show the route while the grid is scanned.
    pub(super) fn only(objective: Objective, answer: Option<Value>) -> Self {
        Self { times: Vec::from_iter(answer), answer: answer.map(|_| 0), objective, is_flat: false }
    }

    /// The clock of a timed route: its arrivals, and a tick for each step's time while it waits.
    pub(super) fn along(arrivals: &[Value], step_time: Value) -> Self {
        let (first, last) = (arrivals[0], arrivals[arrivals.len() - 1]);
        let tick = step_time.to_f64().max((last.to_f64() - first.to_f64()) / SAMPLES as f64);
        let mut times =
            Vec::from_iter(arrivals.iter().copied().step_by(arrivals.len().div_ceil(SAMPLES)));
        for &[from, to] in arrivals.array_windows().filter(|_| tick > 0.0 && tick.is_finite()) {
            let ticks = (1..).map(|count| from.to_f64() + f64::from(count) * tick);
            let waited = ticks.take_while(|&time| time + tick / 2.0 < to.to_f64());
            times.extend(waited.take(SAMPLES).map(|time| Value::from(time).rounded()));
        }
        times.push(last);
        times.retain(|&time| first <= time && time <= last);
        times.sort_by(|&a, &b| order(Objective::Minimax, a, b));
        times.dedup();
        Self { answer: Some(times.len() - 1), times, ..Self::default() }
    }

    pub(super) fn of(
        raster: &Raster,
        objective: Objective,
        answer: Option<Value>,
        progress: &Progress,
    ) -> Result<Self> {
        let size = raster.size();
        // An odd stride does not fall on the same columns of every row of a power-of-two grid.
        let stride = size.cell_count().div_ceil(SAMPLES) | 1;
        let is_earlier = |a, b| order(objective, a, b).is_lt();
        let (mut first, mut last, mut just_before) = (None, None, None);
        for row in 0..size.rows {
            progress.check(row as f32 / size.rows as f32)?;
            for time in (0..size.cols).filter_map(|col| raster.get(Pos::new(row, col))) {
                if first.is_none_or(|first| is_earlier(time, first)) {
                    first = Some(time);
                }
                if last.is_none_or(|last| is_earlier(last, time)) {
                    last = Some(time);
                }
                if just_before.is_none_or(|before| is_earlier(before, time))
                    && answer.is_some_and(|answer| is_earlier(time, answer))
                {
                    just_before = Some(time);
                }
            }
        }
        let sample = (0..size.cell_count())
            .step_by(stride)
            .map(|index| raster.get(Pos::new(index / size.cols, index % size.cols)));
        let mut times: Vec<_> =
            sample.chain([first, last, just_before, answer]).flatten().collect();
        times.sort_by(|&a, &b| order(objective, a, b));
        times.dedup();
        let answer = times.iter().position(|&time| Some(time) == answer);
        Ok(Self { times, answer, objective, is_flat: first == last })
    }

    pub(crate) fn last(&self) -> Option<usize> {
        self.times.len().checked_sub(1)
    }

    pub(crate) fn answer(&self) -> Option<usize> {
        self.answer
    }

    pub(crate) fn last_time(&self) -> Option<Value> {
        self.times.last().copied()
    }

    pub(crate) fn has_infinite(&self) -> bool {
        let mut ends = self.times.first().into_iter().chain(self.times.last());
        ends.any(|time| time.to_f64().is_infinite())
    }

    pub(crate) fn is_after_the_last(&self, time: Value) -> bool {
        self.times.last().is_some_and(|&last| !is_unlocked(self.objective, time, last))
    }

    /// The time at `stop`, or past the end the last one.
    pub(super) fn time_at(&self, stop: usize) -> Option<Value> {
        self.times.get(stop).or(self.times.last()).copied()
    }

    /// The latest stop that is not after `time`.
    pub(super) fn index_of(&self, time: Value) -> usize {
        let passed = |&stop: &Value| is_unlocked(self.objective, stop, time);
        self.times.partition_point(passed).saturating_sub(1)
    }
}
