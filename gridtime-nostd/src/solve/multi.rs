//! The stages of a [`MultiQuery`]: for the shortest route, the lowest, and the timed one.

use core::hash::Hash;

use super::search::{Method, RouteQuery};
use crate::least_time::{MultiTime, TimeSearch};
use crate::memory::{Marks, Queue, Scratch};
use crate::route::{Cursor, FreeSteps, Lowest, ShortestOfSets, StepTime, Tracing, Trail, Turn};
use crate::time::Key;
use crate::traversal::{Context, Ends, Halt, Observer, Reader};
use crate::{
    CellSet, Error, Event, LowestQuery, MultiQuery, Objective, Route, Terrain, Time, TimedQuery,
};

#[derive(Clone, Debug)]
pub(crate) enum Stage<K> {
    Time(MultiTime<K>),
    Route(ShortestOfSets<K>),
    Tracing(Tracing<K>),
}

impl<K: Key> Stage<K> {
    const MARKS_A_CELL: usize = 1;
    const TURN: Turn = Cursor::turn::<true>;

    fn new(ends: &impl Ends, reader: &mut impl Reader<Key = K>, _: FreeSteps) -> Self {
        let low = reader.first_key();
        Self::Time(MultiTime::new(reader, ends, low))
    }

    #[inline(always)]
    fn run(
        &mut self,
        ends: &impl Ends,
        cx: &mut impl Context<Key = K>,
    ) -> Result<Option<Trail<K>>, Halt> {
        loop {
            *self = match self {
                Self::Time(search) => {
                    let Some(time) = search.run(ends, cx)? else { return Ok(None) };
                    cx.report(Event::Routing { time });
                    Self::Route(ShortestOfSets::new(ends, time))
                }
                Self::Route(search) => Self::Tracing(search.run(ends, cx)?),
                Self::Tracing(tracing) => return tracing.run::<true>(cx).map(Some),
            };
        }
    }
}

/// Each kind of query names its search, where its `MultiQuery` is, and what checks its clock.
macro_rules! methods {
    ($($type:ty => $search:ty, [$($query:tt)*], $clock:ident;)*) => {$(
        impl<T: Time, S: CellSet, E: CellSet> RouteQuery<T> for $type {}

        impl<T: Time, S: CellSet, E: CellSet> Method<T> for $type {
            type State = $search;
            const MARKS_A_CELL: usize = <$search>::MARKS_A_CELL;

            fn identity(&self) -> impl Hash {
                (MultiQuery::identity(&self $($query)*), <$search>::MARKS_A_CELL, $clock(self).ok())
            }

            fn begin(
                &self,
                terrain: &(impl Terrain<Time = T> + ?Sized),
                observer: &mut impl Observer<T>,
            ) -> Result<Self::State, Error> {
                let query: &MultiQuery<S, E> = &self $($query)*;
                query.check(terrain)?;
                Ok(<$search>::new(query, &mut query.reader(terrain, observer), $clock(self)?))
            }

            fn run(
                &self,
                search: &mut Self::State,
                terrain: &(impl Terrain<Time = T> + ?Sized),
                observer: &mut impl Observer<T>,
                scratch: &mut Scratch<'_, impl Queue<Key = T::SortKey>>,
                budget: &mut usize,
            ) -> Result<Option<Trail<T::SortKey>>, Halt> {
                let query: &MultiQuery<S, E> = &self $($query)*;
                search.run(query, &mut (&mut query.reader(terrain, observer), scratch, budget))
            }

            fn hand_over<'w>(
                &self,
                trail: &Trail<T::SortKey>,
                marks: Marks<&'w [u8]>,
                terrain: &(impl Terrain<Time = T> + ?Sized),
                observer: impl Observer<T>,
            ) -> Result<Route<'w, T>, Error> {
                let query: &MultiQuery<S, E> = &self $($query)*;
                let reader = &mut query.reader(terrain, observer);
                Route::checked(trail, <$search>::TURN, marks, &query.goals, reader, $clock(self)?)
            }
        }
    )*};
}

methods! {
    MultiQuery<S, E> => Stage<T::SortKey>, [], free_steps;
    LowestQuery<S, E> => Lowest<T::SortKey, FreeSteps>, [.query], free_steps;
    TimedQuery<T, S, E> => Lowest<T::SortKey, StepTime<T>>, [.query], step_time;
}

fn free_steps<Q>(_: &Q) -> Result<FreeSteps, Error> {
    Ok(FreeSteps)
}

fn step_time<T: Time>(
    timed: &TimedQuery<T, impl CellSet, impl CellSet>,
) -> Result<StepTime<T>, Error> {
    let step = timed.step_time;
    let is_finite = T::IS_INTEGER || step.key() < T::HIGHEST.key();
    let is_minimax = Objective::from(&timed.query) == Objective::Minimax;
    let is_good = is_minimax && is_finite && step.key() >= T::default().key();
    is_good.then_some(StepTime(step)).ok_or(Error::BadStepTime)
}
