//! The lowest route's frontier: a binary heap that hands out equal cells in the order that they came.

use crate::memory::Queue;

/// Its records are in the workspace's queue, and compare by key and then by turn.
#[derive(Clone, Debug)]
pub(super) struct Frontier {
    len: usize,
    turns: u32,
}

impl Frontier {
    pub(super) const fn new() -> Self {
        Self { len: 0, turns: 0 }
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// `None` if there is no room.
    #[inline]
    pub(super) fn push<Q: Queue>(&mut self, queue: &mut Q, key: Q::Key, cell: u32) -> Option<()> {
        let (record, mut gap) = ((key, self.turns, cell), self.len);
        while let Some(above) = gap.checked_sub(1).map(|before| before / 2)
            && let Some(parent) = queue.record(above).filter(|parent| key < parent.0)
        {
            queue.set_record(gap, parent)?;
            gap = above;
        }
        queue.set_record(gap, record)?;
        (self.len, self.turns) = (self.len.wrapping_add(1), self.turns.wrapping_add(1));
        Some(())
    }

    #[inline]
    pub(super) fn pop<Q: Queue>(&mut self, queue: &mut Q) -> Option<(Q::Key, u32)> {
        self.len = self.len.checked_sub(1)?;
        let ((key, _, cell), last, mut gap) = (queue.record(0)?, queue.record(self.len)?, 0_usize);
        loop {
            let children = [gap << 1 | 1, (gap << 1).wrapping_add(2)].into_iter();
            let least = children
                .filter(|&child| child < self.len)
                .filter_map(|child| Some((queue.record(child)?, child)))
                .min();
            let Some((record, child)) = least.filter(|&(record, _)| record < last) else { break };
            queue.set_record(gap, record)?;
            gap = child;
        }
        queue.set_record(gap, last)?;
        Some((key, cell))
    }
}
