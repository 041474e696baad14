//! The memory that cells are kept in.

use std::fmt::{self, Debug};
use std::ops::{Deref, DerefMut};
use std::sync::mpsc;
use std::{io, thread};

use bytemuck::Pod;
use memmap2::MmapMut;

use crate::error::Result;

const SMALL_PAGE: usize = 4 << 10;
const HUGE_PAGE: usize = 2 << 20;

/// A vector, or pages straight from the system. First touching a vector's small pages takes three
/// times as long as reading a file into them, and only mapped pages can be asked to be huge.
#[allow(unreachable_pub, reason = "the sealed bound of `CellValue` names it")]
pub enum Buffer<T> {
    Vector(Vec<T>),
    Mapped(MmapMut),
}

impl<T: Pod> Buffer<T> {
    /// Memory is taken only as the cells are written.
    pub(crate) fn zeroed(len: usize) -> io::Result<Self> {
        let bytes = len * size_of::<T>();
        if bytes < HUGE_PAGE {
            return Ok(Self::Vector(vec![T::zeroed(); len]));
        }
        let pages = MmapMut::map_anon(bytes)?;
        // Only advice: small pages work too.
        #[cfg(target_os = "linux")]
        let _ = pages.advise(memmap2::Advice::HugePage);
        Ok(Self::Mapped(pages))
    }

    #[inline]
    pub(crate) fn push(&mut self, cell: T) {
        self.extend([cell]);
    }

    #[inline]
    pub(crate) fn extend(&mut self, more: impl IntoIterator<Item = T>) {
        match self {
            Self::Vector(cells) => cells.extend(more),
            Self::Mapped(_) => *self = Self::Vector(self.iter().copied().chain(more).collect()),
        }
    }

    pub(crate) fn shrink_to_fit(&mut self) {
        if let Self::Vector(cells) = self {
            cells.shrink_to_fit();
        }
    }
}

/// Hands new memory to `write` in order, while another thread has the system clear the pages ahead.
pub(crate) fn write_fresh(
    bytes: &mut [u8],
    write: &mut dyn FnMut(&mut [u8]) -> Result<()>,
) -> Result<()> {
    if bytes.len() <= 2 * HUGE_PAGE {
        return write(bytes);
    }
    thread::scope(|scope| {
        let (sender, ready) = mpsc::sync_channel(4);
        thread::Builder::new().spawn_scoped(scope, move || {
            bytes.chunks_mut(HUGE_PAGE).try_for_each(|pages| {
                pages.chunks_mut(SMALL_PAGE).for_each(|page| page[0] = 0);
                sender.send(pages)
            })
        })?;
        ready.into_iter().try_for_each(write)
    })
}

impl<T: Pod> Deref for Buffer<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        match self {
            Self::Vector(cells) => cells,
            Self::Mapped(pages) => bytemuck::cast_slice(pages),
        }
    }
}

impl<T: Pod> DerefMut for Buffer<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        match self {
            Self::Vector(cells) => cells,
            Self::Mapped(pages) => bytemuck::cast_slice_mut(pages),
        }
    }
}

impl<T: Pod> Clone for Buffer<T> {
    fn clone(&self) -> Self {
        Self::Vector(self.to_vec())
    }
}

impl<T: Pod + PartialEq> PartialEq for Buffer<T> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl<T: Pod + Debug> Debug for Buffer<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}
