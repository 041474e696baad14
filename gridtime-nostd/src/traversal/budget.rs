//! Pausing a search after a given amount of work.

use crate::Error;

/// Where a search stands after a bounded amount of work. It is not a step of a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[must_use]
pub enum Step<A> {
    /// The budget is spent, and there is more to do.
    Pending,
    /// The answer.
    Solved(A),
    /// Walls separate the start from the goal.
    NoRoute,
}

impl<A> Step<A> {
    /// Whether there is more to do.
    pub const fn is_pending(&self) -> bool {
        matches!(self, Self::Pending)
    }

    /// The same step, with its answer converted.
    pub fn map<B>(self, convert: impl FnOnce(A) -> B) -> Step<B> {
        match self {
            Self::Pending => Step::Pending,
            Self::Solved(answer) => Step::Solved(convert(answer)),
            Self::NoRoute => Step::NoRoute,
        }
    }

    #[inline(always)]
    pub(crate) fn of(result: Result<Option<A>, Halt>, capacity: usize) -> Result<Self, Error> {
        match result {
            Ok(answer) => Ok(answer.map_or(Self::NoRoute, Self::Solved)),
            Err(Halt::OutOfBudget) => Ok(Self::Pending),
            Err(Halt::QueueFull) => Err(Error::QueueFull { capacity }),
            Err(Halt::TerrainChanged) => Err(Error::TerrainChanged),
        }
    }
}

/// Why a search returned without a result. Only after `OutOfBudget` can it go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
// A single byte would split the result beside it, and firmware would link `memcpy` to move that.
#[repr(u32)]
pub(crate) enum Halt {
    OutOfBudget,
    QueueFull,
    TerrainChanged,
}

impl From<Halt> for Error {
    /// For searches that have no limit, and work with any queue.
    fn from(_: Halt) -> Self {
        Self::TerrainChanged
    }
}

/// How much work a search may do before it returns.
pub(crate) trait Budget {
    fn spend(&mut self) -> Result<(), Halt>;

    /// Lets `work` spend at most `share`, and takes what it spends off both.
    fn lend<R>(&mut self, share: &mut usize, work: impl FnOnce(&mut usize) -> R) -> R;
}

/// The units of work left in this step.
impl Budget for usize {
    #[inline(always)]
    fn spend(&mut self) -> Result<(), Halt> {
        *self = self.checked_sub(1).ok_or(Halt::OutOfBudget)?;
        Ok(())
    }

    #[inline(always)]
    fn lend<R>(&mut self, share: &mut usize, work: impl FnOnce(&mut usize) -> R) -> R {
        let lent = (*self).min(*share);
        let mut left = lent;
        let result = work(&mut left);
        let spent = lent.wrapping_sub(left);
        (*self, *share) = (self.wrapping_sub(spent), share.wrapping_sub(spent));
        result
    }
}

/// Costs nothing to keep, and lets the compiler drop the code that would resume a search.
pub(crate) struct Unlimited;

impl Budget for Unlimited {
    #[inline(always)]
    fn spend(&mut self) -> Result<(), Halt> {
        Ok(())
    }

    fn lend<R>(&mut self, share: &mut usize, work: impl FnOnce(&mut usize) -> R) -> R {
        work(share)
    }
}
