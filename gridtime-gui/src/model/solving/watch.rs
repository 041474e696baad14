//! One engine at work, a few cells at a time, through the core's resumable search.

use std::time::{Duration, Instant};

use gridtime::gridtime_nostd::{Engine, Pos, Size, Totals};
use gridtime::{Document, Value};

use super::stepper::{Mark, News, Phase, Stepper};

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

/// The state of a search, as its events tell it.
pub(crate) struct Run {
    pub(crate) phase: Phase,
    pub(crate) totals: Totals,
    /// The cell reached last.
    pub(crate) head: Option<Pos>,
    pub(crate) cells_reached: u64,
    size: Size,
    /// `floor` plus a cell's mark. Raising `floor` forgets every mark without touching one.
    marks: Vec<u16>,
    floor: u16,
}

impl Run {
    const MARKS: [Mark; 4] = [Mark::Unseen, Mark::Read, Mark::Queued, Mark::Reached];

    fn new(size: Size) -> Self {
        let marks = vec![0; size.cell_count()];
        Self {
            phase: Phase::Starting,
            totals: Totals::default(),
            head: None,
            cells_reached: 0,
            size,
            marks,
            floor: 0,
        }
    }

    pub(crate) fn mark(&self, pos: Pos) -> Mark {
        let stored = self.size.index_of(pos).map_or(0, |index| self.marks[index]);
        Self::MARKS[usize::from(stored.saturating_sub(self.floor))]
    }

    pub(crate) fn time(&self) -> Option<Value> {
        match self.phase {
            Phase::Probing(time)
            | Phase::Rising(time)
            | Phase::Routing(time)
            | Phase::Solved(time) => Some(time),
            Phase::Starting | Phase::NoRoute | Phase::Failed(_) => None,
        }
    }

    pub(crate) fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Solved(_) | Phase::NoRoute | Phase::Failed(_))
    }

    fn record(&mut self, news: News) {
        match news {
            News::Cell(pos, mark) => {
                self.raise_mark(pos, mark);
                if mark == Mark::Reached {
                    self.head = Some(pos);
                    self.cells_reached += 1;
                }
            }
            News::Phase(phase @ (Phase::Probing(_) | Phase::Routing(_))) => self.begin(phase),
            News::Phase(phase) => self.phase = phase,
        }
    }

    fn raise_mark(&mut self, pos: Pos, mark: Mark) {
        if let Some(index) = self.size.index_of(pos) {
            self.marks[index] = self.marks[index].max(self.floor + mark as u16);
        }
    }

    fn begin(&mut self, phase: Phase) {
        (self.phase, self.head) = (phase, None);
        self.floor = self.floor.wrapping_add(Self::MARKS.len() as u16);
        if self.floor == 0 {
            self.marks.fill(0);
        }
    }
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
            search.step(&document.raster, budget, &mut |news| run.record(news));
            run.totals = search.totals;
            self.steps_taken += 1;
        }
        if run.is_over() || is_there(run) && !matches!(self.motion, Motion::Playing(_)) {
            self.pause();
        }
    }
}
