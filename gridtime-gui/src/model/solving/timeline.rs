//! The time slider: the times that it stops at, the one that it shows, and playing them.

use std::cmp::Ordering;
use std::time::Duration;

use gridtime::gridtime_nostd::{Objective, Pos};
use gridtime::{Raster, Value};

use crate::model::Result;
use crate::model::job::Progress;

/// A grid of up to this many cells stops at every unlock time; a larger one at a sample.
const SAMPLES: usize = 4096;
/// Playing takes about this long from the first stop to the last, unless that would be a crawl.
const PLAY_SECONDS: f64 = 10.0;
const SLOWEST_STOPS_A_SECOND: f64 = 2.5;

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
    pub(crate) times: Vec<Value>,
    pub(crate) answer: Option<usize>,
    objective: Objective,
    /// Whether the times are the whole grid's.
    pub(super) is_scanned: bool,
}

impl Stops {
    fn new(mut times: Vec<Value>, objective: Objective, answer: Option<Value>) -> Self {
        times.extend(answer);
        times.sort_by(|&a, &b| order(objective, a, b));
        times.dedup();
        let answer = times.iter().position(|&time| Some(time) == answer);
        Self { times, answer, objective, is_scanned: false }
    }

    /// The answer alone, which is enough to show the route while the grid is scanned.
    pub(super) fn only(objective: Objective, answer: Option<Value>) -> Self {
        Self::new(Vec::new(), objective, answer)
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
        times.retain(|&time| first <= time && time <= last);
        Self::new(times, Objective::Minimax, Some(last))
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
        let times = sample.chain([first, last, just_before]).flatten().collect();
        Ok(Self { is_scanned: true, ..Self::new(times, objective, answer) })
    }

    /// Whether the grid is known to have only one time.
    pub(crate) fn is_flat(&self) -> bool {
        self.is_scanned && self.times.len() <= 1
    }

    pub(crate) fn last(&self) -> Option<usize> {
        self.times.len().checked_sub(1)
    }

    pub(crate) fn has_infinite(&self) -> bool {
        let mut ends = self.times.first().into_iter().chain(self.times.last());
        ends.any(|time| time.to_f64().is_infinite())
    }

    pub(crate) fn is_after_the_last(&self, time: Value) -> bool {
        self.times.last().is_some_and(|&last| !is_unlocked(self.objective, time, last))
    }

    /// The time at `stop`, or past the end the last one.
    fn time_at(&self, stop: usize) -> Option<Value> {
        self.times.get(stop).or(self.times.last()).copied()
    }

    /// The latest stop that is not after `time`.
    fn index_of(&self, time: Value) -> usize {
        let passed = |&stop: &Value| is_unlocked(self.objective, stop, time);
        self.times.partition_point(passed).saturating_sub(1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Scrub {
    ToStop(usize),
    By(isize),
    ToAnswer,
    ToJustBefore,
    PlayOrPause,
    ToggleWater,
}

#[derive(Default)]
pub(crate) struct Timeline {
    /// `None` follows the answer from edit to edit.
    pinned: Option<Value>,
    /// While playing, how far it is to the next stop, from 0 to 1.
    playing: Option<f64>,
    /// Whether the grid is a plain heat map, and not as it is at the slider's time.
    pub(crate) hides_water: bool,
}

impl Timeline {
    pub(crate) fn is_playing(&self) -> bool {
        self.playing.is_some()
    }

    pub(crate) fn stop(&self, stops: &Stops) -> Option<usize> {
        let last = stops.last()?;
        Some(self.pinned.map_or(stops.answer.unwrap_or(last), |time| stops.index_of(time)))
    }

    pub(crate) fn time(&self, stops: &Stops) -> Option<Value> {
        stops.time_at(self.stop(stops)?)
    }

    /// Whether the slider is short of the answer, or there is none.
    pub(crate) fn is_early(&self, stops: &Stops) -> bool {
        stops.answer.is_none_or(|answer| self.stop(stops) < Some(answer))
    }

    pub(crate) fn apply(&mut self, scrub: Scrub, stops: &Stops) {
        let was_playing = self.playing.take().is_some();
        self.hides_water = scrub == Scrub::ToggleWater && !self.hides_water;
        let (Some(stop), Some(last)) = (self.stop(stops), stops.last()) else { return };
        match scrub {
            Scrub::ToStop(stop) => self.pin(stop, stops),
            Scrub::By(notches) => self.pin(stop.saturating_add_signed(notches), stops),
            Scrub::ToAnswer | Scrub::ToggleWater => self.pinned = None,
            Scrub::ToJustBefore => {
                self.pin(stops.answer.unwrap_or(last).saturating_sub(1), stops);
            }
            Scrub::PlayOrPause if was_playing => {}
            Scrub::PlayOrPause => {
                if stop == last || Some(stop) == stops.answer {
                    self.pin(0, stops);
                }
                self.playing = Some(0.0);
            }
        }
    }

    /// Plays on, and pauses at the answer or the end.
    pub(crate) fn advance(&mut self, elapsed: Duration, stops: &Stops) {
        let (Some(part), Some(stop), Some(last)) = (self.playing, self.stop(stops), stops.last())
        else {
            return;
        };
        let end = stops.answer.filter(|&answer| answer >= stop).unwrap_or(last);
        let notches =
            part + elapsed.as_secs_f64() * (last as f64 / PLAY_SECONDS).max(SLOWEST_STOPS_A_SECOND);
        let next = end.min(stop + notches as usize);
        self.pin(next, stops);
        self.playing = (next < end).then_some(notches.fract());
    }

    fn pin(&mut self, stop: usize, stops: &Stops) {
        let time = stops.time_at(stop);
        self.pinned = time.filter(|_| Some(stop) != stops.answer);
    }
}
