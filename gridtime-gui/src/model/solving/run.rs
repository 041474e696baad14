//! The state of a watched search, as its events tell it.

use gridtime::Value;
use gridtime::gridtime_nostd::{Pos, Size, Totals};

use super::stepper::{Mark, Phase, SearchEvent};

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

    pub(super) fn new(size: Size) -> Self {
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

    pub(super) fn record(&mut self, event: SearchEvent) {
        match event {
            SearchEvent::Cell(pos, mark) => {
                self.raise_mark(pos, mark);
                if mark == Mark::Reached {
                    self.head = Some(pos);
                    self.cells_reached += 1;
                }
            }
            SearchEvent::Phase(phase @ (Phase::Probing(_) | Phase::Routing(_))) => {
                self.begin(phase);
            }
            SearchEvent::Phase(phase) => self.phase = phase,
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
