//! Making sure that a stepped search finds its workspace as it left it.
//!
//! A search is a function of its question, the cells that it has read and the work that it has done.
//! After each step it keeps a digest of these, and stamps the workspace with the same. So a workspace
//! with the right stamp holds the right marks, wherever it has been moved and whoever filled it.

use core::hash::{Hash, Hasher};
use core::num::NonZero;

use super::Observer;
use crate::memory::{Heap, Scratch};
use crate::time::Key;
use crate::{Error, Event, Memory, Size, Terrain, Time};

#[derive(Clone, Copy, Debug)]
pub(crate) enum WorkspaceGuard {
    New,
    Held {
        size: Size,
        digest: Digest,
    },
    /// A read failed, so the search has seen walls that may not be there.
    ReadFailed,
}

impl WorkspaceGuard {
    /// Runs one step's `work`, which reads the terrain through the watcher. The first step takes the
    /// workspace over. `question` must tell this search from every other on the same terrain.
    #[expect(clippy::too_many_arguments)]
    #[inline]
    pub(crate) fn step<'w, G: Terrain + ?Sized, M: Memory<G::Time>, O, R>(
        &mut self,
        terrain: &G,
        question: impl Hash,
        marks_a_cell: usize,
        workspace: &'w mut M,
        budget: usize,
        observer: O,
        work: impl FnOnce(Scratch<'w, M::Queue>, &mut usize, &mut Watcher<O>) -> Result<R, Error>,
    ) -> Result<R, Error> {
        let size = terrain.size();
        let held = match *self {
            Self::New => None,
            Self::Held { size: held, digest } if held == size => Some(digest),
            Self::Held { .. } | Self::ReadFailed => return Err(Error::TerrainChanged),
        };
        let (scratch, stamp) = Scratch::with_stamp(size, marks_a_cell, workspace)?;
        if held.is_some_and(|digest| *stamp != Some(digest.stamp())) {
            return Err(Error::WorkspaceChanged);
        }
        let digest = held.unwrap_or_else(|| Digest::of((question, size, scratch.queue.capacity())));
        // If the caller's terrain or observer unwinds, the marks are left half changed.
        *stamp = None;
        let (mut watcher, mut left) = (Watcher { digest, observer }, budget);
        let result = work(scratch, &mut left, &mut watcher);
        if terrain.has_failed() {
            *self = Self::ReadFailed;
            return Err(Error::TerrainChanged);
        }
        let mut digest = watcher.digest;
        if left != budget {
            digest.add(budget.wrapping_sub(left) as u32);
        }
        (*self, *stamp) = (Self::Held { size, digest }, Some(digest.stamp()));
        result
    }
}

/// Takes each cell that a step reads into the digest, and passes events on to the caller's observer.
pub(crate) struct Watcher<O> {
    digest: Digest,
    observer: O,
}

impl<O> Watcher<O> {
    /// For reads that leave the workspace as it is.
    pub(crate) fn new(observer: O) -> Self {
        Self { digest: Digest(0), observer }
    }
}

impl<T: Time, O: FnMut(Event<T>)> Observer<T> for Watcher<O> {
    fn event(&mut self, event: Event<T>) {
        (self.observer)(event);
    }

    fn cell(&mut self, key: Option<T::SortKey>) {
        self.digest.add(key.map_or(WALL, Key::folded));
    }
}

/// Stands for a wall in the digest. It is no key of a narrow type, nor of an `f32`.
const WALL: u32 = 0xFFC5_A5A5;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Digest(u32);

impl Digest {
    fn of(value: impl Hash) -> Self {
        let mut digest = Self(WALL);
        value.hash(&mut digest);
        digest
    }

    /// Each word gives a different result, so two runs that differ in one word never agree.
    #[inline(always)]
    fn add(&mut self, word: u32) {
        self.0 = (self.0 ^ word).wrapping_mul(0x9E37_79B1).rotate_left(13);
    }

    fn stamp(self) -> NonZero<u32> {
        NonZero::new(self.0).unwrap_or(NonZero::<u32>::MAX)
    }
}

impl Hasher for Digest {
    #[inline(never)]
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.add(byte.into()));
    }

    fn finish(&self) -> u64 {
        self.0.into()
    }
}
