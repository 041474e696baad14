//! A watched search, told a step at a time from its events.

use std::collections::VecDeque;

use gridtime::gridtime_nostd::{Engine, Event, Objective, Pos, Totals};
use gridtime::{Answer, Document, Error, Solver, Value};

use super::is_unlocked;
use super::marks::{Mark, Marks};

/// Scan can make a probe for every cell.
const PROBES_KEPT: usize = 12;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Phase {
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
pub(crate) enum Deed {
    /// Began the last of [`Run::probes`].
    Probed,
    /// Gave that probe its verdict.
    Judged,
    Began,
    Raised {
        unlocked: Option<Pos>,
    },
    Met,
    Reached {
        pos: Pos,
        queued: usize,
    },
    Headed {
        target: Pos,
        onto: Option<Pos>,
    },
    Followed,
    BeganRoute,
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

pub(crate) struct Run {
    pub(crate) phase: Phase,
    pub(crate) totals: Totals,
    pub(crate) steps: u64,
    pub(crate) last_deed: Option<Deed>,
    /// The cell reached last.
    pub(crate) head: Option<Pos>,
    /// The contour engine's two, the one that moved last first.
    pub(crate) followers: Option<[Pos; 2]>,
    /// The latest few.
    pub(crate) probes: VecDeque<Probe>,
    /// `None` before the first probe, and once there is known to be no route.
    pub(crate) bounds: Option<Bounds>,
    marks: Marks,
    objective: Objective,
    /// The solver, or once it is over, how it ended.
    search: Result<Solver, Phase>,
    /// Events that belong to a later step.
    pending: VecDeque<Event<Value>>,
}

impl Run {
    pub(super) fn new(document: &Document, engine: Engine) -> Self {
        let solver = solver_for(document, engine);
        Self {
            phase: Phase::Starting,
            totals: Totals::default(),
            steps: 0,
            last_deed: None,
            head: None,
            followers: None,
            probes: VecDeque::new(),
            bounds: None,
            marks: Marks::new(document.raster.size()),
            objective: document.query.objective(),
            search: solver.map_err(|cause| Phase::Failed(cause.to_string())),
            pending: VecDeque::new(),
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
        self.last_deed == Some(Deed::Ended)
    }

    /// Does at most one unit of the solver's work, which may complete a step. The same document
    /// and engine always give the same steps.
    pub(super) fn work(&mut self, document: &Document) {
        if let (Ok(solver), true) = (&mut self.search, self.pending.is_empty()) {
            match solver.step(document, 1, |event| self.pending.push_back(event)) {
                Ok(false) => {}
                Ok(true) => {
                    let time = solver.answer().map(Answer::time);
                    self.search = Err(time.map_or(Phase::NoRoute, Phase::Solved));
                }
                Err(cause) => self.search = Err(Phase::Failed(cause.to_string())),
            }
        }
        if let Some(deed) = self.tell_pending().or_else(|| self.tell_ending()) {
            self.last_deed = Some(deed);
            self.steps += 1;
        }
    }

    fn tell_pending(&mut self) -> Option<Deed> {
        let mut deed = None;
        while let Some(&event) = self.pending.front() {
            // What a time has shown stays in sight for a step of its own, before the next wipes it.
            if let Some(next) = bounds_after(event)
                && let Some(closing) = deed.or_else(|| self.close(next, event))
            {
                return Some(closing);
            }
            self.pending.pop_front();
            self.totals.record(&event);
            deed = self.record(event, deed);
            if matches!(deed, Some(Deed::Probed | Deed::BeganRoute)) {
                break;
            }
        }
        deed
    }

    fn tell_ending(&mut self) -> Option<Deed> {
        let ending = self.search.as_ref().err()?.clone();
        if ending == Phase::NoRoute && self.judge(None) {
            return Some(Deed::Judged);
        }
        self.phase = ending;
        Some(Deed::Ended)
    }

    /// Ends the work at the present time, unless that has been done.
    fn close(&mut self, next: Bounds, event: Event<Value>) -> Option<Deed> {
        match (&self.phase, event) {
            (Phase::Rising(_), Event::Routing { time, .. }) => {
                self.phase = Phase::Found(time);
                Some(Deed::Met)
            }
            _ => self.judge(Some(next)).then_some(Deed::Judged),
        }
    }

    /// A probe that failed moves the earliest time past its own. Returns whether one was under way.
    fn judge(&mut self, next: Option<Bounds>) -> bool {
        let Some(probe) = self.probes.back_mut().filter(|probe| probe.verdict.is_none()) else {
            return false;
        };
        let is_joined = |next: Bounds| is_unlocked(self.objective, next.earliest, probe.time);
        (probe.verdict, self.bounds) = (Some(next.is_some_and(is_joined)), next);
        true
    }

    /// Takes in an event, and gives the step's deed so far.
    fn record(&mut self, event: Event<Value>, deed: Option<Deed>) -> Option<Deed> {
        match event {
            Event::Read { pos, .. } => self.marks.raise(pos, Mark::Read),
            Event::Queued { pos: cell, .. } => {
                self.marks.raise(cell, Mark::Queued);
                match deed {
                    Some(Deed::Reached { pos, queued }) => {
                        return Some(Deed::Reached { pos, queued: queued + 1 });
                    }
                    Some(Deed::Raised { unlocked: None }) => {
                        return Some(Deed::Raised { unlocked: Some(cell) });
                    }
                    _ => {}
                }
            }
            Event::Reached { pos, .. } => {
                self.marks.raise(pos, Mark::Reached);
                self.head = Some(pos);
                return match deed {
                    Some(Deed::Headed { target, .. }) => {
                        self.followers = None;
                        Some(Deed::Headed { target, onto: Some(pos) })
                    }
                    _ => deed.or(Some(Deed::Reached { pos, queued: 0 })),
                };
            }
            Event::Heading { from, target, .. } => {
                self.marks.raise(from, Mark::Reached);
                self.followers = Some([from; 2]);
                return Some(Deed::Headed { target, onto: None });
            }
            Event::Followed { moved, waiting, .. } => {
                self.followers = Some([moved, waiting]);
                return Some(Deed::Followed);
            }
            Event::Raised { time, .. } => {
                let is_first = self.phase == Phase::Starting;
                self.phase = Phase::Rising(time);
                return Some(if is_first { Deed::Began } else { Deed::Raised { unlocked: None } });
            }
            Event::Bounded { .. } => self.bounds = bounds_after(event),
            Event::Probe { time, .. } => {
                let bounds = *self.bounds.get_or_insert(Bounds { earliest: time, latest: None });
                if self.probes.len() == PROBES_KEPT {
                    self.probes.pop_front();
                }
                self.probes.push_back(Probe { time, bounds, verdict: None });
                self.begin(Phase::Probing(time));
                return Some(Deed::Probed);
            }
            Event::Routing { time, .. } => {
                self.begin(Phase::Routing(time));
                return Some(Deed::BeganRoute);
            }
            _ => {}
        }
        deed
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
