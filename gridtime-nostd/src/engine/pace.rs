//! Keeping a state machine from one step to the next.

use super::{Budget, Halt, Unlimited};
use crate::engine_list::with_engines;

/// A budget, with a place for the state machine that was at work when it ran out.
pub(crate) trait Pace<K>: Budget {
    /// Whether the route has a copy for four neighbors, with the diagonals folded away. That is quicker,
    /// and smaller too if the query is a constant.
    const FOLDS_DIAGONALS: bool = true;

    fn pause(&mut self, _machine: impl Pausable<K>) {}

    fn resume<M: Pausable<K>>(&mut self) -> Option<M> {
        None
    }
}

impl<K> Pace<K> for Unlimited {}

pub(crate) struct Stepwise<'a, K, const FOLDS_DIAGONALS: bool> {
    pub(crate) budget: &'a mut usize,
    pub(crate) paused: &'a mut Option<Paused<K>>,
}

impl<K, const FOLDS: bool> Budget for Stepwise<'_, K, FOLDS> {
    #[inline(always)]
    fn spend(&mut self) -> Result<(), Halt> {
        self.budget.spend()
    }
}

impl<K, const FOLDS: bool> Pace<K> for Stepwise<'_, K, FOLDS> {
    const FOLDS_DIAGONALS: bool = FOLDS;

    fn pause(&mut self, machine: impl Pausable<K>) {
        *self.paused = Some(machine.into_paused());
    }

    fn resume<M: Pausable<K>>(&mut self) -> Option<M> {
        M::take(self.paused)
    }
}

pub(crate) trait Pausable<K>: Sized {
    fn into_paused(self) -> Paused<K>;
    /// Leaves any other kind of machine where it is.
    fn take(paused: &mut Option<Paused<K>>) -> Option<Self>;
}

macro_rules! declare_paused {
    ($($(#[$more:meta])* $engine:ident $names:tt,)*) => {
        declare_paused!($($engine)* Shortest BottleneckPass);
    };
    ($($machine:ident)*) => {
        #[derive(Clone, Debug)]
        pub(crate) enum Paused<K> {
            $($machine(super::$machine<K>),)*
        }

        $(impl<K> Pausable<K> for super::$machine<K> {
            fn into_paused(self) -> Paused<K> {
                Paused::$machine(self)
            }

            fn take(paused: &mut Option<Paused<K>>) -> Option<Self> {
                match paused.take_if(|paused| matches!(paused, Paused::$machine(_))) {
                    Some(Paused::$machine(machine)) => Some(machine),
                    _ => None,
                }
            }
        })*
    };
}
with_engines!(declare_paused);
