//! One engine at work, a few cells at a time, through the core's resumable search.

use std::time::{Duration, Instant};

use gridtime::gridtime_nostd::Engine;
use gridtime::{Document, Value};

use super::Run;
use super::stepper::Stepper;

/// The most that one frame spends searching, whatever the speed.
const FRAME_SHARE: Duration = Duration::from_millis(8);
const LARGEST_BUDGET: u64 = 4096;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum WatchCommand {
    Choose(Engine),
    /// In cells reached a second.
    SetSpeed(f64),
    PlayOrPause,
    Step,
    /// Plays at full speed until the time under test changes.
    NextTime,
    Restart,
}

enum Motion {
    Paused,
    /// Holds the cells that are due and not yet reached.
    Playing(f64),
    UntilCellsExceed(u64),
    UntilTimeLeaves(Option<Value>),
}

pub(crate) struct Watch {
    engine: Engine,
    speed: f64,
    motion: Motion,
    run: Option<Run>,
    search: Option<Stepper>,
    steps_taken: u64,
}

impl Default for Watch {
    fn default() -> Self {
        Self {
            engine: Engine::Heap,
            speed: 20.0,
            motion: Motion::Paused,
            run: None,
            search: None,
            steps_taken: 0,
        }
    }
}

impl Watch {
    pub(crate) fn engine(&self) -> Engine {
        self.engine
    }

    pub(crate) fn speed(&self) -> f64 {
        self.speed
    }

    pub(crate) fn is_playing(&self) -> bool {
        !matches!(self.motion, Motion::Paused)
    }

    /// `None` before the first step.
    pub(crate) fn run(&self) -> Option<&Run> {
        self.run.as_ref()
    }

    /// Grows whenever [`Self::run`] may have changed.
    pub(crate) fn steps_taken(&self) -> u64 {
        self.steps_taken
    }

    pub(crate) fn restart(&mut self) {
        (self.motion, self.run, self.search) = (Motion::Paused, None, None);
    }

    pub(crate) fn pause(&mut self) {
        self.motion = Motion::Paused;
    }

    pub(crate) fn apply(&mut self, command: WatchCommand) {
        match command {
            WatchCommand::Choose(engine) => {
                self.engine = engine;
                self.restart();
            }
            WatchCommand::SetSpeed(speed) => self.speed = speed,
            WatchCommand::Restart => self.restart(),
            WatchCommand::PlayOrPause if self.is_playing() => self.pause(),
            WatchCommand::PlayOrPause => {
                if self.run().is_some_and(Run::is_over) {
                    self.restart();
                }
                self.motion = Motion::Playing(1.0);
            }
            WatchCommand::Step => {
                self.motion =
                    Motion::UntilCellsExceed(self.run().map_or(0, |run| run.cells_reached));
            }
            WatchCommand::NextTime => {
                self.motion = Motion::UntilTimeLeaves(self.run().and_then(Run::time));
            }
        }
    }

    pub(crate) fn advance(&mut self, elapsed: Duration, document: &Document) {
        if !self.is_playing() {
            return;
        }
        let deadline = Instant::now() + FRAME_SHARE;
        let run = self.run.get_or_insert_with(|| Run::new(document.raster.size()));
        let last_cell = match &mut self.motion {
            Motion::Playing(due) => {
                let cells = *due + self.speed * elapsed.as_secs_f64();
                *due = cells.fract();
                run.cells_reached + cells as u64
            }
            Motion::UntilCellsExceed(cells) => *cells + 1,
            Motion::UntilTimeLeaves(_) | Motion::Paused => u64::MAX,
        };
        let is_there = |run: &Run| match self.motion {
            Motion::UntilTimeLeaves(time) => run.time() != time,
            _ => run.cells_reached >= last_cell,
        };
        let search = self
            .search
            .get_or_insert_with(|| Stepper::new(document.query.with_engine(self.engine)));
        while !is_there(run) && !run.is_over() && Instant::now() < deadline {
            let budget = match self.motion {
                Motion::UntilTimeLeaves(_) => 1,
                _ => (last_cell - run.cells_reached).min(LARGEST_BUDGET) as usize,
            };
            search.step(&document.raster, budget, &mut |event| run.record(event));
            run.totals = search.totals;
            self.steps_taken += 1;
        }
        if run.is_over() || is_there(run) && !matches!(self.motion, Motion::Playing(_)) {
            self.pause();
        }
    }
}
