//! The memory that cells are kept in.

use std::fmt::{self, Debug};
use std::ops::Deref;
use std::sync::Arc;

/// A vector, or a caller's array, which is copied when it is first changed.
#[allow(unreachable_pub, reason = "the sealed bound of `CellValue` names it")]
#[derive(Clone)]
pub enum Buffer<T> {
    Owned(Vec<T>),
    /// It may hold NaN, beneath a wall, which counts as zero.
    Borrowed(Arc<dyn AsRef<[T]> + Send + Sync>),
}

impl<T: Copy + Default + PartialOrd> Buffer<T> {
    #[inline]
    pub(crate) fn at(&self, index: usize) -> T {
        zero_for_nan(self[index])
    }

    #[inline]
    pub(crate) fn to_mut(&mut self) -> &mut Vec<T> {
        if let Self::Borrowed(_) = self {
            *self = Self::Owned(self.iter().copied().map(zero_for_nan).collect());
        }
        let Self::Owned(cells) = self else { unreachable!("it has just been copied") };
        cells
    }
}

#[inline]
pub(crate) fn is_nan<T: PartialOrd>(cell: T) -> bool {
    cell.partial_cmp(&cell).is_none()
}

#[inline]
fn zero_for_nan<T: Copy + Default + PartialOrd>(cell: T) -> T {
    if is_nan(cell) { T::default() } else { cell }
}

impl<T> Deref for Buffer<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        match self {
            Self::Owned(cells) => cells,
            Self::Borrowed(owner) => (**owner).as_ref(),
        }
    }
}

impl<T: Copy + Default + PartialOrd> PartialEq for Buffer<T> {
    fn eq(&self, other: &Self) -> bool {
        self.len() == other.len() && (0..self.len()).all(|index| self.at(index) == other.at(index))
    }
}

impl<T: Debug> Debug for Buffer<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}
