//! Keeping a state machine from one step to the next. While it works it is a local variable, so that
//! it can stay in registers.

use crate::least_time::*;
use crate::query::with_engines;
use crate::route::{Shortest, Tracing};
use crate::traversal::{Budget, Unlimited};

/// A budget, with a place for the state machine that was at work when it ran out.
pub(super) trait Checkpoint<K> {
    /// Whether the route has a copy for four neighbors, with the diagonals folded away. That is quicker,
    /// and smaller too if the query is a constant.
    const FOLDS_DIAGONALS: bool = true;

    fn budget(&mut self) -> &mut impl Budget;

    fn pause(&mut self, _machine: impl Pausable<K>) {}

    fn resume<M: Pausable<K>>(&mut self) -> Option<M> {
        None
    }
}

impl<K> Checkpoint<K> for Unlimited {
    fn budget(&mut self) -> &mut impl Budget {
        self
    }
}

pub(super) struct Stepwise<'a, K> {
    pub(super) budget: &'a mut usize,
    pub(super) paused: &'a mut Option<Paused<K>>,
}

impl<K> Checkpoint<K> for Stepwise<'_, K> {
    const FOLDS_DIAGONALS: bool = !cfg!(target_os = "none");

    fn budget(&mut self) -> &mut impl Budget {
        self.budget
    }

    fn pause(&mut self, machine: impl Pausable<K>) {
        *self.paused = Some(machine.into_paused());
    }

    fn resume<M: Pausable<K>>(&mut self) -> Option<M> {
        M::take(self.paused)
    }
}

pub(super) trait Pausable<K>: Sized {
    fn into_paused(self) -> Paused<K>;
    /// Leaves any other kind of machine where it is.
    fn take(paused: &mut Option<Paused<K>>) -> Option<Self>;
}

macro_rules! declare_paused {
    ($($(#[$more:meta])* $engine:ident $names:tt,)*) => {
        declare_paused!($($engine)* Shortest Tracing);
    };
    ($($machine:ident)*) => {
        #[derive(Clone, Debug)]
        pub(crate) enum Paused<K> {
            $($machine($machine<K>),)*
        }

        $(impl<K> Pausable<K> for $machine<K> {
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
