//! A watched search, told a step at a time from its events.

use std::collections::{BTreeMap, VecDeque};

use gridtime::gridtime_nostd::{Engine, Event, Objective, Pos, Size, Totals};
use gridtime::{Answer, Document, Error, Solver, Value};

/// Scan can make a probe for every cell.
const PROBES_KEPT: usize = 12;

/// Sorts as a time does: by its float, and then by the digits that a float drops.
type Rank = (i64, i128);

/// What a search knows of a cell. Later variants outrank earlier ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Mark {
    Unseen,
    Read,
    Queued,
    Reached,
}

const MARKS: [Mark; 4] = [Mark::Unseen, Mark::Read, Mark::Queued, Mark::Reached];

#[derive(Default)]
struct Marks {
    size: Size,
    /// `floor` plus a cell's mark. Raising `floor` forgets every mark without touching one.
    cells: Vec<u16>,
    floor: u16,
}

impl Marks {
    fn get(&self, pos: Pos) -> Mark {
        let stored = self.size.index_of(pos).map_or(0, |index| self.cells[index]);
        MARKS[usize::from(stored.saturating_sub(self.floor))]
    }

    fn raise(&mut self, pos: Pos, mark: Mark) {
        if let Some(index) = self.size.index_of(pos) {
            self.cells[index] = self.cells[index].max(self.floor + mark as u16);
        }
    }

    fn clear(&mut self) {
        self.floor = self.floor.wrapping_add(MARKS.len() as u16);
        if self.floor == 0 {
            self.cells.fill(0);
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Phase {
    #[default]
    Starting,
    Probing(Value),
    Rising(Value),
    /// The least time is known, and the cells still show how.
    Found(Value),
    Routing(Value),
    Solved(Value),
    NoRoute,
    Failed(String),
}

/// What one step did.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum StepKind {
    /// Began the last of [`Run::probes`].
    Probe,
    /// Gave that probe its verdict.
    Verdict,
    Reached {
        pos: Pos,
        queued: usize,
    },
    /// Pushed [`Run::pushed`].
    Pushed,
    /// `raises` if the cell is later than all before it.
    Popped {
        pos: Pos,
        time: Value,
        raises: bool,
    },
    /// Moved the time on, in a search from both ends.
    Raised,
    Heading {
        target: Pos,
        onto: Option<Pos>,
    },
    Followed,
    Turn(Engine),
    /// The least time is known.
    Found,
    Routing,
    Ended,
}

/// What is known of the least time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bounds {
    pub(crate) earliest: Value,
    pub(crate) latest: Option<Value>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Probe {
    pub(crate) time: Value,
    /// As they were when it began.
    pub(crate) bounds: Bounds,
    /// Whether it joined the ends, once it is over.
    pub(crate) verdict: Option<bool>,
}

#[derive(Default)]
pub(crate) struct Run {
    pub(crate) phase: Phase,
    pub(crate) totals: Totals,
    pub(crate) steps: u64,
    pub(crate) last_step: Option<StepKind>,
    /// The cell reached or popped last.
    pub(crate) head: Option<Pos>,
    /// The contour engine's two, the one that moved last first.
    pub(crate) followers: Option<[Pos; 2]>,
    /// The latest few.
    pub(crate) probes: VecDeque<Probe>,
    /// `None` before the first probe, and once there is known to be no route.
    pub(crate) bounds: Option<Bounds>,
    /// The cells in the heap, with their times, in the order that they would be popped.
    pub(crate) heap: BTreeMap<(Rank, Pos), Value>,
    /// The cells that the last step pushed.
    pub(crate) pushed: Vec<Pos>,
    marks: Marks,
    objective: Objective,
    /// `None` once it has finished, and then `ending` says how.
    solver: Option<Solver>,
    ending: Phase,
    /// Events that belong to a later step.
    pending: VecDeque<Event<Value>>,
}

impl Run {
    pub(super) fn new(document: &Document, engine: Engine) -> Self {
        let size = document.raster.size();
        let marks = Marks { size, cells: vec![0; size.cell_count()], floor: 0 };
        let run = Self { marks, objective: document.query.objective(), ..Self::default() };
        match solver_for(document, engine) {
            Ok(solver) => Self { solver: Some(solver), ..run },
            Err(cause) => Self { ending: Phase::Failed(cause.to_string()), ..run },
        }
    }

    pub(crate) fn mark(&self, pos: Pos) -> Mark {
        self.marks.get(pos)
    }

    pub(crate) fn time(&self) -> Option<Value> {
        use Phase::*;
        match self.phase {
            Probing(time) | Rising(time) | Found(time) | Routing(time) | Solved(time) => Some(time),
            Starting | NoRoute | Failed(_) => None,
        }
    }

    pub(crate) fn is_over(&self) -> bool {
        self.last_step == Some(StepKind::Ended)
    }

    /// Does at most one unit of the solver's work, which may complete a step. The same document
    /// and engine always give the same steps.
    pub(super) fn work(&mut self, document: &Document) {
        if let (Some(solver), true) = (&mut self.solver, needs_more(&self.pending)) {
            match solver.step(document, 1, |event| self.pending.push_back(event)) {
                Ok(false) => {}
                Ok(true) => {
                    let time = solver.answer().map(Answer::time);
                    (self.solver, self.ending) = (None, time.map_or(Phase::NoRoute, Phase::Solved));
                }
                Err(cause) => (self.solver, self.ending) = (None, Phase::Failed(cause.to_string())),
            }
        }
        if let Some(step) = self.next_step() {
            self.last_step = Some(step);
            self.steps += 1;
        }
    }

    fn next_step(&mut self) -> Option<StepKind> {
        let mut step = None;
        while let Some(&event) = self.pending.front() {
            if step.is_some_and(|step| !is_part_of(step, event))
                || self.solver.is_some() && needs_more(&self.pending)
            {
                return step;
            }
            // What found the time stays in sight for a step of its own, before the route wipes it.
            if let Event::Routing { time, .. } = event
                && !matches!(self.phase, Phase::Found(_))
            {
                (self.phase, self.bounds) =
                    (Phase::Found(time), self.bounds.and(bounds_after(event)));
                return Some(StepKind::Found);
            }
            self.pending.pop_front();
            self.totals.record(&event);
            step = self.record(event, step).or(step);
        }
        if step.is_some() || self.solver.is_some() {
            return step;
        }
        self.phase = self.ending.clone();
        Some(StepKind::Ended)
    }

    /// Takes in an event, and gives the step so far if that has changed.
    fn record(&mut self, event: Event<Value>, step: Option<StepKind>) -> Option<StepKind> {
        Some(match event {
            Event::Read { pos, .. } => {
                // The check of the ends is no part of the method.
                if self.phase != Phase::Starting {
                    self.marks.raise(pos, Mark::Read);
                }
                return None;
            }
            Event::Queued { pos: cell, .. } => {
                self.marks.raise(cell, Mark::Queued);
                let StepKind::Reached { pos, queued } = step? else { return None };
                StepKind::Reached { pos, queued: queued + 1 }
            }
            Event::Reached { pos, .. } => {
                self.reach(pos);
                let Some(StepKind::Heading { target, .. }) = step else {
                    return step.or(Some(StepKind::Reached { pos, queued: 0 }));
                };
                self.followers = None;
                StepKind::Heading { target, onto: Some(pos) }
            }
            Event::Pushed { pos, time, .. } => {
                self.marks.raise(pos, Mark::Queued);
                self.heap.insert((self.rank(time), pos), time);
                self.pushed.truncate(step.map_or(0, |_| usize::MAX));
                self.pushed.push(pos);
                if self.phase == Phase::Starting {
                    self.phase = Phase::Rising(time);
                }
                StepKind::Pushed
            }
            Event::Popped { pos, time, .. } => {
                self.reach(pos);
                self.heap.remove(&(self.rank(time), pos));
                StepKind::Popped { pos, time, raises: false }
            }
            Event::Raised { time, .. } => {
                let raises = self.phase != Phase::Rising(time);
                self.phase = Phase::Rising(time);
                let Some(StepKind::Popped { pos, .. }) = step else {
                    return Some(StepKind::Raised);
                };
                StepKind::Popped { pos, time, raises }
            }
            Event::Heading { from, target, .. } => {
                self.marks.raise(from, Mark::Reached);
                self.followers = Some([from; 2]);
                StepKind::Heading { target, onto: None }
            }
            Event::Followed { moved, waiting, .. } => {
                self.followers = Some([moved, waiting]);
                StepKind::Followed
            }
            Event::Bounded { .. } => {
                self.bounds = bounds_after(event);
                return None;
            }
            Event::Probe { time, .. } => {
                let bounds = *self.bounds.get_or_insert(Bounds { earliest: time, latest: None });
                if self.probes.len() == PROBES_KEPT {
                    self.probes.pop_front();
                }
                self.probes.push_back(Probe { time, bounds, verdict: None });
                self.begin(Phase::Probing(time));
                StepKind::Probe
            }
            Event::Verdict { joined, .. } => {
                self.bounds = self.pending.iter().copied().find_map(bounds_after);
                self.probes.back_mut()?.verdict = Some(joined);
                StepKind::Verdict
            }
            Event::Turn { engine, .. } => {
                if let (Engine::Contour, Some(probe)) = (engine, self.probes.back()) {
                    self.phase = Phase::Probing(probe.time);
                }
                self.followers = None;
                StepKind::Turn(engine)
            }
            Event::Routing { time, .. } => {
                self.begin(Phase::Routing(time));
                self.heap.clear();
                StepKind::Routing
            }
            _ => return None,
        })
    }

    fn rank(&self, time: Value) -> Rank {
        let bits = (time.to_f64() + 0.0).to_bits().cast_signed();
        let (float, digits) =
            (if bits < 0 { bits ^ i64::MAX } else { bits }, time.to_i128().unwrap_or(0));
        if self.objective == Objective::Minimax { (float, digits) } else { (!float, !digits) }
    }

    fn reach(&mut self, pos: Pos) {
        self.marks.raise(pos, Mark::Reached);
        self.head = Some(pos);
    }

    fn begin(&mut self, phase: Phase) {
        (self.phase, self.head, self.followers) = (phase, None, None);
        self.marks.clear();
    }
}

pub(super) fn solver_for(document: &Document, engine: Engine) -> Result<Solver, Error> {
    let mut question = document.query.clone();
    question.engine = engine;
    Solver::new(document, &question)
}

/// A verdict is told with the bounds that follow from it, which come later.
fn needs_more(pending: &VecDeque<Event<Value>>) -> bool {
    let has_bounds = || pending.iter().any(|&event| bounds_after(event).is_some());
    pending.front().is_none_or(|event| matches!(event, Event::Verdict { .. }) && !has_bounds())
}

/// Whether an event goes on with a step, and does not begin the next.
fn is_part_of(step: StepKind, event: Event<Value>) -> bool {
    use StepKind::*;
    match event {
        Event::Read { .. } | Event::Queued { .. } => {
            matches!(step, Reached { .. } | Pushed | Raised | Heading { .. } | Followed)
        }
        Event::Reached { .. } => matches!(step, Heading { onto: None, .. } | Followed | Raised),
        Event::Pushed { .. } => step == Pushed,
        Event::Raised { .. } => matches!(step, Popped { .. }),
        _ => false,
    }
}

/// If an event turns to another time, what that says of the least one. An engine that reports no
/// bounds probes at the earliest time that is left.
fn bounds_after(event: Event<Value>) -> Option<Bounds> {
    match event {
        Event::Bounded { earliest, latest, .. } => Some(Bounds { earliest, latest }),
        Event::Probe { time, .. } => Some(Bounds { earliest: time, latest: None }),
        Event::Routing { time, .. } => Some(Bounds { earliest: time, latest: Some(time) }),
        _ => None,
    }
}
