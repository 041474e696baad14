//! What a watched search knows of each cell.

use gridtime::gridtime_nostd::{Pos, Size};

/// Later variants outrank earlier ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Mark {
    Unseen,
    Read,
    Queued,
    Reached,
}

const MARKS: [Mark; 4] = [Mark::Unseen, Mark::Read, Mark::Queued, Mark::Reached];

pub(super) struct Marks {
    size: Size,
    /// `floor` plus a cell's mark. Raising `floor` forgets every mark without touching one.
    cells: Vec<u16>,
    floor: u16,
}

impl Marks {
    pub(super) fn new(size: Size) -> Self {
        Self { size, cells: vec![0; size.cell_count()], floor: 0 }
    }

    pub(super) fn get(&self, pos: Pos) -> Mark {
        let stored = self.size.index_of(pos).map_or(0, |index| self.cells[index]);
        MARKS[usize::from(stored.saturating_sub(self.floor))]
    }

    pub(super) fn raise(&mut self, pos: Pos, mark: Mark) {
        if let Some(index) = self.size.index_of(pos) {
            self.cells[index] = self.cells[index].max(self.floor + mark as u16);
        }
    }

    pub(super) fn clear(&mut self) {
        self.floor = self.floor.wrapping_add(MARKS.len() as u16);
        if self.floor == 0 {
            self.cells.fill(0);
        }
    }
}
