//! The stages of a [`Query`]: its engine, the contour engine if that one filled the queue, and the
//! route. One call and a stepped search both run this, and differ only in their [`Checkpoint`].

use core::hash::Hash;

use super::checkpoint::{Checkpoint, Pausable, Paused, Stepwise};
use super::search::{Method, RouteQuery};
use crate::least_time::{self, Contour, TimeSearch};
use crate::memory::{Marks, Queue, Scratch};
use crate::query::with_engines;
use crate::route::{Cursor, FreeSteps, Shortest, Trail};
use crate::time::{Key, Keyed};
use crate::traversal::{Halt, KeyOf, Observer, Pair, Reader};
use crate::{Engine, Error, Event, Neighbors, Query, Route, Terrain, Time};

/// What a search does next, with the key that it has come to.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Stage<K> {
    Engine(K),
    QueueFull(K),
    Route(K),
    NoRoute,
}

impl<K: Key> Stage<K> {
    /// Runs this stage and those after it. With no loop here, a constant engine links no other.
    #[inline(always)]
    pub(super) fn run<G: Terrain<Time: Keyed<SortKey = K>> + ?Sized, C: Checkpoint<K>>(
        &mut self,
        terrain: &G,
        query: &Query,
        observer: &mut impl Observer<G::Time>,
        scratch: &mut Scratch<'_, impl Queue<Key = K>>,
        checkpoint: &mut C,
    ) -> Result<Option<Trail<K>>, Halt> {
        if let Self::Engine(low) = *self
            && query.engine() != Engine::Contour
        {
            macro_rules! choose {
                ($($(#[$more:meta])* $engine:ident $names:tt,)*) => {
                    match query.engine() {
                        $(Engine::$engine => {
                            let find = find_time::<least_time::$engine<K>, G>;
                            find(terrain, query, observer, scratch, checkpoint, low)?
                        })*
                    }
                };
            }
            *self = with_engines!(choose);
        }
        // The race holds a contour engine of its own.
        if let Self::Engine(low) | Self::QueueFull(low) = *self
            && query.engine() != Engine::Auto
        {
            *self = find_time::<Contour<K>, G>(terrain, query, observer, scratch, checkpoint, low)?;
        }
        let Self::Route(time) = *self else { return Ok(None) };
        match query.neighbors() {
            Neighbors::Four if C::FOLDS_DIAGONALS => {
                find_route(terrain, query, observer, scratch, checkpoint, || Neighbors::Four, time)
            }
            other => find_route(terrain, query, observer, scratch, checkpoint, || other, time),
        }
        .map(Some)
    }
}

/// Never inlined, so that the stages take turns on the stack. The terrain is an argument of its own,
/// so that the compiler knows that writing a mark leaves it alone.
#[inline(never)]
fn find_time<E: TimeSearch<KeyOf<G>> + Pausable<KeyOf<G>>, G: Terrain + ?Sized>(
    terrain: &G,
    query: &Query,
    observer: &mut impl Observer<G::Time>,
    scratch: &mut Scratch<'_, impl Queue<Key = KeyOf<G>>>,
    checkpoint: &mut impl Checkpoint<KeyOf<G>>,
    low: KeyOf<G>,
) -> Result<Stage<KeyOf<G>>, Halt> {
    let reader = &mut query.reader(terrain, observer);
    let ends = Pair::of(query, terrain.size());
    let mut engine = checkpoint.resume().unwrap_or_else(|| E::new(reader, &ends, low));
    let result = engine.run(&ends, &mut (reader, scratch, checkpoint.budget()));
    match result {
        Ok(time) => Ok(time.map_or(Stage::NoRoute, Stage::Route)),
        Err(Halt::QueueFull) => Ok(Stage::QueueFull(low)),
        Err(halt) => {
            checkpoint.pause(engine);
            Err(halt)
        }
    }
}

/// As [`find_time`]. `neighbors` is a closure so that each caller gets a copy of its own.
#[inline(never)]
fn find_route<G: Terrain + ?Sized>(
    terrain: &G,
    query: &Query,
    observer: &mut impl Observer<G::Time>,
    scratch: &mut Scratch<'_, impl Queue<Key = KeyOf<G>>>,
    checkpoint: &mut impl Checkpoint<KeyOf<G>>,
    neighbors: impl Fn() -> Neighbors,
    time: KeyOf<G>,
) -> Result<Trail<KeyOf<G>>, Halt> {
    let reader = &mut query.with_neighbors(neighbors()).reader(terrain, observer);
    let mut tracing = match checkpoint.resume() {
        Some(tracing) => tracing,
        None => {
            let mut search = checkpoint.resume().unwrap_or_else(|| {
                reader.report(Event::Routing { time });
                Shortest::new(reader, Pair::of(query, terrain.size()), time)
            });
            let result = search.run(&mut (&mut *reader, &mut *scratch, checkpoint.budget()));
            result.inspect_err(|_| checkpoint.pause(search))?
        }
    };
    let result = tracing.run::<false>(&mut (reader, scratch, checkpoint.budget()));
    result.inspect_err(|_| checkpoint.pause(tracing))
}

/// As [`find_time`]. `wrap` lets it build the caller's result in place, which spares a copy on the stack.
#[inline(never)]
pub(super) fn hand_over<'w, G: Terrain + ?Sized, R>(
    trail: &Trail<KeyOf<G>>,
    marks: Marks<&'w [u8]>,
    terrain: &G,
    query: &Query,
    observer: impl Observer<G::Time>,
    wrap: impl FnOnce(Route<'w, G::Time>) -> R,
) -> Result<R, Error> {
    let (reader, goal) = (&mut query.reader(terrain, observer), query.goal(terrain.size()));
    Route::checked(trail, Cursor::turn::<false>, marks, &goal, reader, FreeSteps).map(wrap)
}

/// A [`Query`], or a closure that gives one.
pub(crate) trait Plain {
    fn query(&self) -> Query;
}

impl Plain for Query {
    #[inline(always)]
    fn query(&self) -> Query {
        *self
    }
}

impl<F: Fn() -> Query> Plain for F {
    fn query(&self) -> Query {
        self()
    }
}

impl<T: Time> RouteQuery<T> for Query {}
impl<T: Time, F: Fn() -> Query> RouteQuery<T> for F {}

impl<T: Time, Q: Plain> Method<T> for Q {
    type State = (Stage<T::SortKey>, Option<Paused<T::SortKey>>);

    fn identity(&self) -> impl Hash {
        self.query()
    }

    #[inline(always)]
    fn begin(
        &self,
        terrain: &(impl Terrain<Time = T> + ?Sized),
        observer: &mut impl Observer<T>,
    ) -> Result<Self::State, Error> {
        let query = &self.query();
        Ok((Stage::Engine(query.reader(terrain, observer).key_of_ends(query)?), None))
    }

    fn run(
        &self,
        (stage, paused): &mut Self::State,
        terrain: &(impl Terrain<Time = T> + ?Sized),
        observer: &mut impl Observer<T>,
        scratch: &mut Scratch<'_, impl Queue<Key = T::SortKey>>,
        budget: &mut usize,
    ) -> Result<Option<Trail<T::SortKey>>, Halt> {
        stage.run(terrain, &self.query(), observer, scratch, &mut Stepwise { budget, paused })
    }

    fn hand_over<'w>(
        &self,
        trail: &Trail<T::SortKey>,
        marks: Marks<&'w [u8]>,
        terrain: &(impl Terrain<Time = T> + ?Sized),
        observer: impl Observer<T>,
    ) -> Result<Route<'w, T>, Error> {
        hand_over(trail, marks, terrain, &self.query(), observer, |route| route)
    }
}
