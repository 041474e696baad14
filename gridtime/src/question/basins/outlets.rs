//! Which cell of its shore a basin spills over.

use gridtime_nostd::CellSet;

use super::Lakes;
use crate::CellValue;
use crate::question::around;
use crate::question::ends::Ends;

const UNSEEN: u32 = 0;
const ON_PLATEAU: u32 = u32::MAX;

pub(super) struct Outlets<'a> {
    starts: &'a Ends,
    /// For each cell of the plateaus that have been needed, when a flood from their drains comes to it.
    turns: Vec<u32>,
}

impl<'a> Outlets<'a> {
    pub(super) fn new(starts: &'a Ends) -> Self {
        Self { starts, turns: Vec::new() }
    }

    /// On a flat shore it is the cell nearest to a drain, whose way there is not back through the basin.
    pub(super) fn spill<T: CellValue>(
        &mut self,
        lakes: &Lakes<T>,
        shore: &[usize],
    ) -> Option<usize> {
        let &first = shore.first()?;
        if shore.iter().all(|&cell| cell == first) {
            return Some(first);
        }
        shore.iter().copied().find(|&cell| self.drains(lakes, cell)).or_else(|| {
            self.flood_plateau(lakes, first);
            shore.iter().copied().min_by_key(|&cell| self.turns[cell])
        })
    }

    /// Whether water leaves its level at this cell.
    #[inline(always)]
    fn drains<T: CellValue>(&self, lakes: &Lakes<T>, cell: usize) -> bool {
        let level = lakes.levels[cell];
        lakes.ground[cell] == level
            && (self.starts.includes(lakes.pos(cell))
                || reached_round(lakes, cell)
                    .any(|next| lakes.is_earlier(lakes.levels[next], level)))
    }

    fn flood_plateau<T: CellValue>(&mut self, lakes: &Lakes<T>, inside: usize) {
        if self.turns.is_empty() {
            self.turns = vec![UNSEEN; lakes.levels.len()];
        }
        if self.turns[inside] != UNSEEN {
            return;
        }
        let (level, mut stack, mut queue) = (lakes.levels[inside], vec![inside], Vec::new());
        self.turns[inside] = ON_PLATEAU;
        while let Some(cell) = stack.pop() {
            for next in reached_round(lakes, cell) {
                if lakes.levels[next] == level && self.turns[next] == UNSEEN {
                    self.turns[next] = ON_PLATEAU;
                    stack.push(next);
                }
            }
            queue.extend(self.drains(lakes, cell).then_some(cell));
        }
        queue.iter().for_each(|&cell| self.turns[cell] = 1);
        for done in 0.. {
            let Some(&cell) = queue.get(done) else { break };
            for next in reached_round(lakes, cell) {
                if self.turns[next] == ON_PLATEAU {
                    self.turns[next] = self.turns[cell] + 1;
                    queue.push(next);
                }
            }
        }
    }
}

#[inline(always)]
fn reached_round<T: CellValue>(lakes: &Lakes<T>, cell: usize) -> impl Iterator<Item = usize> {
    around(lakes.size, lakes.question.wrap, lakes.question.neighbors, lakes.pos(cell))
        .filter(|&next| !lakes.unreached.contains(next))
}
