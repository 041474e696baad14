//! The time that the slider shows, and playing it.

use std::time::Duration;

use gridtime::Value;

use super::stops::Stops;

/// Playing takes about this long from the first stop to the last, unless that would be a crawl.
const PLAY_SECONDS: f64 = 10.0;
const SLOWEST_STOPS_A_SECOND: f64 = 2.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Scrub {
    ToStop(usize),
    By(isize),
    ToAnswer,
    ToJustBefore,
    PlayOrPause,
    ToggleShading,
}

pub(crate) struct Timeline {
    /// `None` follows the answer from edit to edit.
    pinned: Option<Value>,
    /// While playing, how far it is to the next stop, from 0 to 1.
    playing: Option<f64>,
    /// Whether the grid is drawn as it is at the slider's time, or as a plain heat map.
    pub(crate) is_shading: bool,
}

impl Default for Timeline {
    fn default() -> Self {
        Self { pinned: None, playing: None, is_shading: true }
    }
}

impl Timeline {
    pub(crate) fn is_playing(&self) -> bool {
        self.playing.is_some()
    }

    pub(crate) fn stop(&self, stops: &Stops) -> Option<usize> {
        let last = stops.last()?;
        Some(self.pinned.map_or(stops.answer().unwrap_or(last), |time| stops.index_of(time)))
    }

    pub(crate) fn time(&self, stops: &Stops) -> Option<Value> {
        stops.time_at(self.stop(stops)?)
    }

    /// Whether the slider is short of the answer, or there is none.
    pub(crate) fn is_early(&self, stops: &Stops) -> bool {
        stops.answer().is_none_or(|answer| self.stop(stops) < Some(answer))
    }

    pub(crate) fn apply(&mut self, scrub: Scrub, stops: &Stops) {
        let was_playing = self.playing.take().is_some();
        self.is_shading = scrub != Scrub::ToggleShading || !self.is_shading;
        let (Some(stop), Some(last)) = (self.stop(stops), stops.last()) else { return };
        match scrub {
            Scrub::ToStop(stop) => self.pin(stop, stops),
            Scrub::By(notches) => self.pin(stop.saturating_add_signed(notches), stops),
            Scrub::ToAnswer | Scrub::ToggleShading => self.pinned = None,
            Scrub::ToJustBefore => {
                self.pin(stops.answer().unwrap_or(last).saturating_sub(1), stops);
            }
            Scrub::PlayOrPause if was_playing => {}
            Scrub::PlayOrPause => {
                if stop == last || Some(stop) == stops.answer() {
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
        let end = stops.answer().filter(|&answer| answer >= stop).unwrap_or(last);
        let notches =
            part + elapsed.as_secs_f64() * (last as f64 / PLAY_SECONDS).max(SLOWEST_STOPS_A_SECOND);
        let next = end.min(stop + notches as usize);
        self.pin(next, stops);
        self.playing = (next < end).then_some(notches.fract());
    }

    fn pin(&mut self, stop: usize, stops: &Stops) {
        let time = stops.time_at(stop);
        self.pinned = time.filter(|_| Some(stop) != stops.answer());
    }
}
