//! Two bits for each cell.

use crate::terrain::{Directions, Topology};
use crate::{Pos, Size, Wrap};

/// The bytes of marks that a grid needs, at two bits a cell: a [`Workspace`](crate::Workspace)'s
/// `MARKS`.
///
/// ```
/// assert_eq!(gridtime_nostd::marks_for(64, 64), 1024);
/// assert_eq!(gridtime_nostd::marks_for(3, 3), 3);
/// ```
pub const fn marks_for(rows: usize, cols: usize) -> usize {
    rows.saturating_mul(cols).div_ceil(4)
}

/// What a search has noted about a cell. Each search gives 1, 2 and 3 its own meanings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mark(pub(crate) u8);

impl Mark {
    pub(crate) const UNSEEN: Self = Self(0);
}

/// The marks of a grid, in bytes that are borrowed mutably by a search and shared by its result.
#[derive(Clone, Copy)]
pub(crate) struct Marks<B> {
    pub(crate) bytes: B,
    pub(crate) size: Size,
}

impl<B: AsRef<[u8]>> Marks<B> {
    pub(crate) fn shared(&self) -> Marks<&[u8]> {
        Marks { bytes: self.bytes.as_ref(), size: self.size }
    }

    /// `None` outside the grid.
    #[inline(always)]
    pub(crate) fn get(&self, pos: Pos) -> Option<Mark> {
        self.at(self.size.index_of(pos)?)
    }

    /// `index` counts the cells row by row.
    #[inline(always)]
    pub(crate) fn at(&self, index: usize) -> Option<Mark> {
        let (byte, shift) = locate(index);
        Some(Mark(self.bytes.as_ref().get(byte)? >> shift & 3))
    }

    pub(crate) fn is_marked(&self, pos: Pos) -> bool {
        self.get(pos).is_some_and(|mark| mark != Mark::UNSEEN)
    }

    /// A cell's four bits, for a search that has taken two marks a cell.
    pub(crate) fn nibble(&self, pos: Pos) -> Option<u8> {
        let (byte, shift) = locate(self.size.index_of(pos)? << 1);
        Some(self.bytes.as_ref().get(byte)? >> shift & 15)
    }

    /// The marks of `pos` and its neighbors. Reading them all at once spares a branch for each.
    #[inline(always)]
    pub(crate) fn around(&self, pos: Pos, steps: Directions, wrap: Wrap) -> Surroundings {
        let (bits, inside) = match self.rows_around(pos) {
            Some(bits) => (bits, Directions::ALL),
            None if wrap == Wrap::None => self.shared().around_edge(pos, |pos| pos),
            None => self.shared().around_edge(pos, |pos| wrap.fold(self.size, pos)),
        };
        Surroundings { bits, steps: inside & steps }
    }

    /// The steps that join `pos` to a cell with no mark.
    #[inline(always)]
    pub(crate) fn unseen_around(&self, grid: &Topology, pos: Pos) -> Directions {
        self.around(pos, grid.joining_steps(), grid.wrap).with(Mark::UNSEEN)
    }

    /// `None` at the edge of the grid.
    #[inline(always)]
    fn rows_around(&self, pos: Pos) -> Option<u32> {
        let Size { rows, cols } = self.size;
        let is_inner = |at: usize, count: usize| at.wrapping_sub(1) < count.saturating_sub(2);
        if !is_inner(pos.row, rows) || !is_inner(pos.col, cols) {
            return None;
        }
        let (bytes, left) =
            (self.bytes.as_ref(), pos.row.wrapping_mul(cols).wrapping_add(pos.col).wrapping_sub(1));
        let above = three_from(bytes, left.wrapping_sub(cols))?;
        let below = three_from(bytes, left.wrapping_add(cols))?;
        Some(above | three_from(bytes, left)? << 8 | below << 16)
    }
}

impl<'a> Marks<&'a mut [u8]> {
    /// Sets the bits of `mark`, and leaves those already set.
    #[inline(always)]
    pub(crate) fn add(&mut self, pos: Pos, mark: Mark) {
        self.replace_bits(self.size.index_of(pos), 0, mark.0);
    }

    #[inline(always)]
    pub(crate) fn set_at(&mut self, index: usize, mark: Mark) {
        self.replace_bits(Some(index), 3, mark.0);
    }

    #[inline(always)]
    pub(crate) fn clear(&mut self, pos: Pos) {
        self.replace_bits(self.size.index_of(pos), 3, 0);
    }

    #[inline(always)]
    pub(crate) fn set_nibble(&mut self, pos: Pos, nibble: u8) {
        self.replace_bits(self.size.index_of(pos).map(|index| index << 1), 15, nibble);
    }

    #[inline(always)]
    fn replace_bits(&mut self, index: Option<usize>, cleared: u8, set: u8) {
        if let Some((byte, shift)) = index.map(locate)
            && let Some(byte) = self.bytes.get_mut(byte)
        {
            *byte = *byte & !(cleared << shift) | set << shift;
        }
    }

    pub(crate) fn into_shared(self) -> Marks<&'a [u8]> {
        Marks { bytes: self.bytes, size: self.size }
    }
}

impl Marks<&[u8]> {
    #[cold]
    fn around_edge(&self, pos: Pos, fold: impl Fn(Pos) -> Pos) -> (u32, Directions) {
        let (mut bits, mut inside) = (0, 0);
        for step in Directions::BLOCK {
            if let Some(mark) = self.get(fold(pos.moved(step))) {
                let bit = Directions::only(step).0;
                (bits, inside) = (bits | bit.wrapping_mul(mark.0.into()), inside | bit);
            }
        }
        (bits, Directions(inside))
    }

    /// The marks of no cells.
    pub(crate) fn none() -> Self {
        Self { bytes: &[], size: Size::new(0, 0) }
    }
}

/// The byte that holds the mark at `index`, and the bit at which it begins.
#[inline(always)]
pub(super) fn locate(index: usize) -> (usize, usize) {
    (index / 4, (index % 4) << 1)
}

/// The marks at `index` and the two after it.
#[inline(always)]
fn three_from(bytes: &[u8], index: usize) -> Option<u32> {
    let (byte, shift) = locate(index);
    let pair = bytes.get(byte..byte.wrapping_add(2))?.try_into().ok()?;
    Some(u32::from(u16::from_le_bytes(pair)) >> shift & 0b11_11_11)
}

/// The marks of a cell and its neighbors, laid out as in [`Directions`].
#[derive(Clone, Copy)]
pub(crate) struct Surroundings {
    bits: u32,
    steps: Directions,
}

impl Surroundings {
    /// The steps to the neighbors that have exactly this mark.
    #[inline(always)]
    pub(crate) fn with(self, mark: Mark) -> Directions {
        let differences = self.bits ^ u32::from(mark.0).wrapping_mul(Directions::BLOCK.0);
        self.steps & !Directions(differences | differences >> 1)
    }

    /// The steps to the neighbors whose marks lack `bit`, which is 1 or 2.
    #[inline(always)]
    pub(crate) fn without(self, bit: Mark) -> Directions {
        self.steps & !Directions(self.bits >> (bit.0 >> 1 & 1))
    }
}
