//! One engine at work, a few steps at a time.

use std::time::{Duration, Instant};

use gridtime::Document;
use gridtime::gridtime_nostd::Engine;

use super::{Run, StepKind};

/// The most that one frame spends searching, whatever the speed.
const FRAME_SHARE: Duration = Duration::from_millis(8);
const UNITS_BETWEEN_CLOCKS: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum WatchCommand {
    Choose(Engine),
    /// In steps a second.
    SetSpeed(f64),
    PlayOrPause,
    Step,
    /// A search cannot run backward, so this runs it again up to the step before.
    StepBack,
    /// Plays at full speed until a time has had its verdict, or a pop raises it.
    NextTime,
    Restart,
}

#[derive(Clone, Copy, PartialEq)]
enum Motion {
    Paused,
    /// Holds the part of a step that is due.
    Playing(f64),
    ToStep(u64),
    ToNextTimeAfter(u64),
}

pub(crate) struct Watch {
    pub(crate) engine: Engine,
    pub(crate) speed: f64,
    motion: Motion,
    /// `None` before the first step.
    pub(crate) run: Option<Run>,
    /// Grows whenever [`Self::run`] may have changed.
    pub(crate) revision: u64,
}

impl Default for Watch {
    fn default() -> Self {
        Self { engine: Engine::Heap, speed: 20.0, motion: Motion::Paused, run: None, revision: 0 }
    }
}

impl Watch {
    pub(crate) fn is_playing(&self) -> bool {
        self.motion != Motion::Paused
    }

    pub(crate) fn restart(&mut self) {
        (self.motion, self.run) = (Motion::Paused, None);
    }

    pub(crate) fn pause(&mut self) {
        self.motion = Motion::Paused;
    }

    pub(crate) fn apply(&mut self, command: WatchCommand) {
        let steps = match self.motion {
            Motion::ToStep(steps) => steps,
            _ => self.run.as_ref().map_or(0, |run| run.steps),
        };
        match command {
            WatchCommand::Choose(engine) => {
                self.engine = engine;
                self.restart();
            }
            WatchCommand::SetSpeed(speed) => self.speed = speed,
            WatchCommand::Restart => self.restart(),
            WatchCommand::PlayOrPause if self.is_playing() => self.pause(),
            WatchCommand::PlayOrPause => {
                self.run.take_if(|run| run.is_over());
                self.motion = Motion::Playing(1.0);
            }
            WatchCommand::Step => self.motion = Motion::ToStep(steps + 1),
            WatchCommand::StepBack if steps <= 1 => self.restart(),
            WatchCommand::StepBack => {
                self.run.take_if(|run| run.steps >= steps);
                self.motion = Motion::ToStep(steps - 1);
            }
            WatchCommand::NextTime => self.motion = Motion::ToNextTimeAfter(steps),
        }
    }

    pub(crate) fn advance(&mut self, elapsed: Duration, document: &Document) {
        if !self.is_playing() {
            return;
        }
        let run = self.run.get_or_insert_with(|| Run::new(document, self.engine));
        let deadline = Instant::now() + FRAME_SHARE;
        let goal = match &mut self.motion {
            Motion::Playing(due) => {
                let steps = *due + self.speed * elapsed.as_secs_f64();
                *due = steps.fract();
                Motion::ToStep(run.steps + steps as u64)
            }
            motion => *motion,
        };
        let is_there = |run: &Run| match goal {
            _ if run.is_over() => true,
            Motion::ToStep(steps) => run.steps >= steps,
            Motion::ToNextTimeAfter(steps) => run.steps > steps && settles_a_time(run.last_step),
            Motion::Paused | Motion::Playing(_) => false,
        };
        for units in 1.. {
            if is_there(run) || units % UNITS_BETWEEN_CLOCKS == 0 && Instant::now() > deadline {
                break;
            }
            run.work(document);
            self.revision += 1;
        }
        if run.is_over() || is_there(run) && goal == self.motion {
            self.pause();
        }
    }
}

fn settles_a_time(step: Option<StepKind>) -> bool {
    use StepKind::*;
    matches!(step, Some(Verdict | Popped { raises: true, .. } | Raised | Found))
}
