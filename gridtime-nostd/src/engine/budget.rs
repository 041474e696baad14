//! Pausing an engine after a given amount of work.

use crate::Error;

/// Why an engine returned without a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    OutOfBudget,
    TerrainChanged,
}

impl From<Halt> for Error {
    /// For searches with no limit, which cannot run out of budget.
    fn from(_: Halt) -> Self {
        Self::TerrainChanged
    }
}

/// How much work an engine may do before it returns.
pub(crate) trait Budget {
    fn spend(&mut self) -> Result<(), Halt>;
}

/// The units of work left in this step.
impl Budget for usize {
    #[inline(always)]
    fn spend(&mut self) -> Result<(), Halt> {
        *self = self.checked_sub(1).ok_or(Halt::OutOfBudget)?;
        Ok(())
    }
}

/// Costs nothing to keep, and lets the compiler drop the code that would resume an engine.
pub(crate) struct Unlimited;

impl Budget for Unlimited {
    #[inline(always)]
    fn spend(&mut self) -> Result<(), Halt> {
        Ok(())
    }
}
