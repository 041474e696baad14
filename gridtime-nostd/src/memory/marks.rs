//! Two bits for each cell.

use crate::geometry::{Pos, Size};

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
    bytes: B,
    size: Size,
}

impl<B: AsRef<[u8]>> Marks<B> {
    pub(super) fn new(bytes: B, size: Size) -> Self {
        Self { bytes, size }
    }

    #[inline(always)]
    pub(crate) fn size(&self) -> Size {
        self.size
    }

    /// `None` outside the grid.
    #[inline(always)]
    pub(crate) fn get(&self, pos: Pos) -> Option<Mark> {
        let (byte, shift) = self.locate(pos)?;
        Some(Mark(self.bytes.as_ref().get(byte)? >> shift & 3))
    }

    #[inline(always)]
    pub(crate) fn is_unseen(&self, pos: Pos) -> bool {
        self.get(pos) == Some(Mark::UNSEEN)
    }

    #[inline(always)]
    pub(crate) fn is_marked(&self, pos: Pos) -> bool {
        self.get(pos).is_some_and(|mark| mark != Mark::UNSEEN)
    }

    #[inline(always)]
    fn locate(&self, pos: Pos) -> Option<(usize, usize)> {
        let index = self.size.index_of(pos)?;
        Some((index / 4, (index % 4) << 1))
    }
}

impl<'a> Marks<&'a mut [u8]> {
    /// Sets the bits of `mark`, and leaves those already set.
    #[inline(always)]
    pub(crate) fn add(&mut self, pos: Pos, mark: Mark) {
        if let Some((byte, shift)) = self.locate(pos)
            && let Some(byte) = self.bytes.get_mut(byte)
        {
            *byte |= mark.0 << shift;
        }
    }

    pub(super) fn bytes_mut(&mut self) -> &mut [u8] {
        self.bytes
    }

    pub(crate) fn into_shared(self) -> Marks<&'a [u8]> {
        Marks::new(self.bytes, self.size)
    }
}

impl Marks<&[u8]> {
    /// The marks of no cells.
    pub(crate) fn none() -> Self {
        Self::new(&[], Size::new(0, 0))
    }
}
