//! A set of a grid's cells, such as its walls or a question's starts.

use std::ops::Range;

use gridtime_nostd::{Pos, Size};

use crate::error::Result;
use crate::{memory, workers};

/// One bit a cell, by row-major index.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct CellBits {
    words: Vec<u64>,
    count: usize,
}

impl CellBits {
    pub(crate) fn none(cells: usize) -> Result<Self> {
        Ok(Self { words: memory::zeroed(cells.div_ceil(64))?, count: 0 })
    }

    pub(crate) fn all(cells: usize) -> Result<Self> {
        // Bits past the last cell stay clear, so that equal sets compare equal.
        let words =
            (0..cells).step_by(64).map(|first| u64::MAX >> (first + 64).saturating_sub(cells));
        Ok(Self { words: memory::collected(words)?, count: cells })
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

    #[inline]
    pub(crate) fn set(&mut self, index: usize, is_member: bool) {
        if self.contains(index) != is_member {
            self.words[index / 64] ^= 1 << (index % 64);
            self.count = if is_member { self.count + 1 } else { self.count - 1 };
        }
    }

    /// The cells that pass a test.
    pub(crate) fn passing<T: Copy + Sync>(
        cells: &[T],
        test: impl Fn(T) -> bool + Sync,
    ) -> Result<Self> {
        let mut bits = Self::none(cells.len())?;
        bits.add_passing(cells, test);
        Ok(bits)
    }

    /// The first cell that is no member, which may lie past the last.
    pub(crate) fn first_other(&self) -> usize {
        let full = self.words.iter().take_while(|&&word| word == u64::MAX).count();
        64 * full + self.words.get(full).map_or(0, |word| word.trailing_ones() as usize)
    }

    /// These, without those.
    pub(crate) fn without(mut self, other: &Self) -> Self {
        self.words.iter_mut().zip(&other.words).for_each(|(own, other)| *own &= !other);
        Self::of_words(self.words)
    }

    fn of_words(words: Vec<u64>) -> Self {
        Self { count: words.iter().map(|word| word.count_ones() as usize).sum(), words }
    }

    pub(crate) fn indices(&self) -> impl Iterator<Item = usize> {
        self.offsets_in(0..64 * self.words.len())
    }

    pub(crate) fn positions(&self, size: Size) -> impl Iterator<Item = Pos> {
        let cols = size.cols as u32;
        self.indices().map(move |index| {
            Pos::new((index as u32 / cols) as usize, (index as u32 % cols) as usize)
        })
    }

    /// The members among the 64 cells of a run, as bits.
    pub(crate) fn of_run(&self, index: usize) -> u64 {
        self.words[index]
    }

    /// Adds the cells that pass a test, on all cores.
    pub(crate) fn add_passing<T: Copy + Sync>(
        &mut self,
        cells: &[T],
        test: impl Fn(T) -> bool + Sync,
    ) {
        const WORDS: usize = 1 << 13;
        let jobs = self.words.chunks_mut(WORDS).zip(cells.chunks(64 * WORDS));
        workers::each(jobs, |(words, cells)| {
            for (word, run) in words.iter_mut().zip(cells.chunks(64)) {
                *word |= passing(run, &test);
            }
        });
        *self = Self::of_words(std::mem::take(&mut self.words));
    }

    /// Whether a cell of a run passes a test and is no member.
    pub(crate) fn leaves_open<T: Copy>(
        &self,
        index: usize,
        run: &[T],
        test: impl Fn(T) -> bool,
    ) -> bool {
        passing(run, test) & !self.words[index] != 0
    }

    /// Where the members in a range of cells are, counted from its start.
    pub(crate) fn offsets_in(
        &self,
        Range { start, end }: Range<usize>,
    ) -> impl Iterator<Item = usize> {
        (start / 64..end.div_ceil(64)).flat_map(move |index| {
            let first = 64 * index;
            let from_start = u64::MAX << start.saturating_sub(first);
            let word =
                self.words[index] & from_start & u64::MAX >> (first + 64).saturating_sub(end);
            ones(word).map(move |at| first + at as usize - start)
        })
    }
}

/// A bit for each cell that passes. Most runs have none, which is far quicker to tell.
#[inline]
fn passing<T: Copy>(run: &[T], test: impl Fn(T) -> bool) -> u64 {
    if !run.iter().fold(false, |any, &cell| any | test(cell)) {
        return 0;
    }
    gathered(run.iter().map(|&cell| test(cell)))
}

/// Where a word's set bits are, lowest first.
#[inline]
fn ones(mut word: u64) -> impl Iterator<Item = u32> {
    (0..word.count_ones()).map(move |_| {
        let at = word.trailing_zeros();
        word &= word - 1;
        at
    })
}

/// A bit for each of up to 64 flags.
#[inline]
fn gathered(flags: impl Iterator<Item = bool>) -> u64 {
    let mut bytes = [0_u8; 64];
    bytes.iter_mut().zip(flags).for_each(|(byte, flag)| *byte = flag.into());
    // The product gathers the lowest bit of each byte in its top byte.
    let eight =
        |bytes: &[u8; 8]| u64::from_le_bytes(*bytes).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    bytes.as_chunks().0.iter().rev().fold(0, |bits, bytes| bits << 8 | eight(bytes))
}
