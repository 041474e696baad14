//! Which cells are walls. Every value of a cell type is a legal time, so none can stand for one.

/// One bit a cell, by row-major index.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Walls {
    words: Vec<u64>,
    count: usize,
}

impl Walls {
    pub(crate) fn none(cells: usize) -> Self {
        let mut walls = Self::default();
        walls.grow_to(cells);
        walls
    }

    pub(crate) fn all(cells: usize) -> Self {
        let mut words = vec![u64::MAX; cells / 64];
        // Bits past the last cell stay clear, so that equal walls compare equal.
        if !cells.is_multiple_of(64) {
            words.push((1 << (cells % 64)) - 1);
        }
        Self { words, count: cells }
    }

    pub(crate) fn grow_to(&mut self, cells: usize) {
        self.words.resize(cells.div_ceil(64), 0);
    }

    pub(crate) fn count(&self) -> usize {
        self.count
    }

    #[inline]
    pub(crate) fn contains(&self, index: usize) -> bool {
        self.words[index / 64] >> (index % 64) & 1 == 1
    }

    pub(crate) fn set(&mut self, index: usize, is_wall: bool) {
        if self.contains(index) != is_wall {
            self.words[index / 64] ^= 1 << (index % 64);
            self.count = if is_wall { self.count + 1 } else { self.count - 1 };
        }
    }
}
