//! Finding again the cells that the queue had no room for.
//!
//! The grid is cut into strips, each 8 cells of one row, and these are counted down the columns. A
//! tile is a run of strips, and has a bit for each lane, which says that it has lost a cell. The bits
//! are kept in the heap, which is idle meanwhile, and tiles are as tall as it takes for them to fit.

use core::num::NonZero;

use crate::Pos;
use crate::memory::{Heap, Lane, Queue, Scratch, Strip};
use crate::time::Key;
use crate::traversal::{Context, Halt};

/// With lower tiles, going over the bits would cost more than going over the marks.
const LEAST_HEIGHT: usize = 2;
const BITS: usize = 32;

#[derive(Clone, Debug, Default)]
pub(super) struct LostCells {
    /// The strips in a tile, less one.
    height: usize,
    /// How many bits each lane has set.
    tiles: [usize; 2],
    /// Where to look for a bit first: where one was set last.
    word: usize,
    /// The left end of the strip that is being gone over, and how many more its tile has.
    strip: Pos,
    strips_left: usize,
    /// The strip's cells that are still to be given out.
    cells: u32,
}

impl LostCells {
    /// Fills the empty heap with as many clear bits as the tiles need.
    #[inline(always)]
    pub(super) fn make_room(&mut self, cx: &mut impl Context) -> Result<(), Halt> {
        let size = cx.marks().size;
        let strips = size.rows.wrapping_mul(size.cols.div_ceil(Strip::WIDTH));
        let last_word = strips.wrapping_sub(1) / BITS;
        let height = last_word.checked_div(cx.queue().capacity()).unwrap_or(0);
        self.height = height.max(LEAST_HEIGHT.wrapping_sub(1));
        while cx.queue().heap_len() <= tile_of(last_word, self.height) {
            cx.spend()?;
            cx.queue().push_ordered(Key::MIN, 0);
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn has_any(&self, lane: Lane) -> bool {
        lane.of(self.tiles) != 0
    }

    #[inline(always)]
    pub(super) fn add(&mut self, scratch: &mut Scratch<'_, impl Queue>, lane: Lane, pos: Pos) {
        let left_of = (pos.col / Strip::WIDTH).wrapping_mul(scratch.marks.size.rows);
        let is_new;
        (self.word, is_new) = note(scratch.queue, lane, left_of.wrapping_add(pos.row), self.height);
        self.count(lane, is_new.into());
    }

    /// By value: a reference to one of the two would keep the whole search out of registers.
    #[inline(always)]
    fn count(&mut self, lane: Lane, more: isize) {
        let [first, second] = self.tiles;
        let add = |tiles: usize| tiles.wrapping_add_signed(more);
        self.tiles = lane.of([[add(first), second], [first, add(second)]]);
    }

    /// Looks at one word of bits and one strip at most.
    #[inline(always)]
    pub(super) fn next(
        &mut self,
        scratch: &mut Scratch<'_, impl Queue>,
        lane: Lane,
        may_be_lost: impl FnOnce(Strip) -> u32,
    ) -> Option<Pos> {
        if self.cells == 0 {
            let rows = NonZero::new(scratch.marks.size.rows)?;
            if let Some(strips_left) = self.strips_left.checked_sub(1) {
                (self.strips_left, self.strip.row) = (strips_left, self.strip.row.wrapping_add(1));
                if self.strip.row == rows.get() {
                    self.strip = Pos::new(0, self.strip.col.wrapping_add(Strip::WIDTH));
                }
            } else {
                self.has_any(lane).then_some(())?;
                let bits =
                    update(scratch.queue, lane, self.word, |bits| bits & bits.wrapping_sub(1));
                if bits == 0 {
                    let after = if self.word == 0 { scratch.queue.heap_len() } else { self.word };
                    self.word = after.wrapping_sub(1);
                    return Some(Pos::OUTSIDE);
                }
                self.count(lane, -1);
                let tile = self.word.wrapping_mul(BITS) | bits.trailing_zeros() as usize;
                let first = tile.wrapping_mul(self.height.wrapping_add(1));
                self.strip = Pos::new(first % rows, (first / rows).wrapping_mul(Strip::WIDTH));
                self.strips_left = self.height;
            }
            self.cells = scratch.marks.strip(self.strip).map_or(!0, may_be_lost) & Strip::CELLS;
        }
        let Some(cells) = NonZero::new(self.cells) else { return Some(Pos::OUTSIDE) };
        self.cells &= self.cells.wrapping_sub(1);
        Some(Pos::new(self.strip.row, self.strip.col | (cells.trailing_zeros() / 2) as usize))
    }
}

#[inline(always)]
fn tile_of(strip: usize, height: usize) -> usize {
    strip / NonZero::<usize>::MIN.saturating_add(height)
}

/// Sets the bit of a strip's tile. Returns its word, and whether it was clear.
#[inline(never)]
fn note(heap: &mut impl Heap, lane: Lane, strip: usize, height: usize) -> (usize, bool) {
    let tile = tile_of(strip, height);
    let bit = 1 << (tile % BITS);
    (tile / BITS, update(heap, lane, tile / BITS, |bits| bits | bit) & bit == 0)
}

/// Changes a word of a lane's bits, and returns what it was.
#[inline(always)]
fn update(heap: &mut impl Heap, lane: Lane, word: usize, change: impl FnOnce(u32) -> u32) -> u32 {
    let Some((key, cell)) = heap.heap_entry(word) else { return 0 };
    let bits = lane.of([key.folded(), *cell]);
    let changed = change(bits);
    match lane {
        Lane::First => *key = changed.into(),
        Lane::Second => *cell = changed,
    }
    bits
}
