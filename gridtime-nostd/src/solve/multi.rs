//! The stages of a [`MultiQuery`]: for the shortest route, the lowest, and the timed one.

use core::hash::Hash;

use super::search::{Method, RouteQuery};
use crate::least_time::{MultiTime, TimeSearch};
use crate::memory::{Marks, Queue, Scratch};
use crate::route::{
    Cursor, FreeSteps, Lowest, ShortestOfSets, StepTime, Tracing, Trail, follow_steps,
};
use crate::traversal::{Halt, Observer, Reader};
use crate::{
    CellSet, Error, Event, LowestQuery, MultiQuery, Objective, Route, Terrain, Time, TimedQuery,
};

#[derive(Clone, Debug)]
pub(crate) enum Stage<K> {
    Time(MultiTime<K>),
    Route(ShortestOfSets<K>),
    Tracing(Tracing<K>),
}

impl<T: Time, S: CellSet, E: CellSet> RouteQuery<T> for MultiQuery<S, E> {}

impl<T: Time, S: CellSet, E: CellSet> Method<T> for MultiQuery<S, E> {
    type State = Stage<T::SortKey>;

    fn identity(&self) -> impl Hash {
        self.identity()
    }

    fn begin(
        &self,
        terrain: &(impl Terrain<Time = T> + ?Sized),
        observer: &mut impl Observer<T>,
    ) -> Result<Self::State, Error> {
        self.check(terrain)?;
        let reader = &mut self.reader(terrain, observer);
        let low = reader.first_key();
        Ok(Stage::Time(MultiTime::new(reader, self, low)))
    }

    fn run(
        &self,
        stage: &mut Self::State,
        terrain: &(impl Terrain<Time = T> + ?Sized),
        observer: &mut impl Observer<T>,
        scratch: &mut Scratch<'_, impl Queue<Key = T::SortKey>>,
        budget: &mut usize,
    ) -> Result<Option<Trail<T::SortKey>>, Halt> {
        let reader = &mut self.reader(terrain, observer);
        loop {
            *stage = match stage {
                Stage::Time(search) => {
                    let time = search.run(self, reader, scratch, budget)?;
                    let Some(time) = time else { return Ok(None) };
                    reader.report(Event::Routing { time });
                    Stage::Route(ShortestOfSets::new(self, time))
                }
                Stage::Route(search) => Stage::Tracing(search.run(self, reader, scratch, budget)?),
                Stage::Tracing(tracing) => {
                    return tracing.run::<true>(reader, &mut scratch.marks, budget).map(Some);
                }
            };
        }
    }

    fn hand_over<'w>(
        &self,
        trail: &Trail<T::SortKey>,
        marks: Marks<&'w [u8]>,
        terrain: &(impl Terrain<Time = T> + ?Sized),
        observer: impl Observer<T>,
    ) -> Result<Route<'w, T>, Error> {
        let reader = &mut self.reader(terrain, observer);
        Route::checked(trail, Cursor::turn::<true>, marks, &self.goals, reader, FreeSteps)
    }
}

/// The lowest route and the timed route differ only in their clock.
macro_rules! with_parents {
    ($($type:ty => $query:tt, $clock:ty, $checked_clock:expr;)*) => {$(
        impl<T: Time, S: CellSet, E: CellSet> RouteQuery<T> for $type {}

        impl<T: Time, S: CellSet, E: CellSet> Method<T> for $type {
            type State = Lowest<T::SortKey, $clock>;
            const MARKS_A_CELL: usize = 2;

            fn identity(&self) -> impl Hash {
                let clock: Result<$clock, Error> = $checked_clock(self);
                (self.$query.identity(), clock.ok())
            }

            fn begin(
                &self,
                terrain: &(impl Terrain<Time = T> + ?Sized),
                observer: &mut impl Observer<T>,
            ) -> Result<Self::State, Error> {
                self.$query.check(terrain)?;
                let reader = &mut self.$query.reader(terrain, observer);
                Ok(Lowest::new(&self.$query, reader, $checked_clock(self)?))
            }

            fn run(
                &self,
                search: &mut Self::State,
                terrain: &(impl Terrain<Time = T> + ?Sized),
                observer: &mut impl Observer<T>,
                scratch: &mut Scratch<'_, impl Queue<Key = T::SortKey>>,
                budget: &mut usize,
            ) -> Result<Option<Trail<T::SortKey>>, Halt> {
                search.run(&self.$query, &mut self.$query.reader(terrain, observer), scratch, budget)
            }

            fn hand_over<'w>(
                &self,
                trail: &Trail<T::SortKey>,
                marks: Marks<&'w [u8]>,
                terrain: &(impl Terrain<Time = T> + ?Sized),
                observer: impl Observer<T>,
            ) -> Result<Route<'w, T>, Error> {
                let reader = &mut self.$query.reader(terrain, observer);
                let (goals, clock) = (&self.$query.goals, $checked_clock(self)?);
                Route::checked(trail, follow_steps, marks, goals, reader, clock)
            }
        }
    )*};
}

with_parents! {
    LowestQuery<S, E> => 0, FreeSteps, free_steps;
    TimedQuery<T, S, E> => query, StepTime<T>, step_time;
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
