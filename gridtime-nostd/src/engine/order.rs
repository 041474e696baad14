//! The order of a search: the query's engine, the contour engine if that one gave up, the route,
//! and its bottleneck. One call and a stepped search both run this, and differ only in their [`Pace`].

use super::pace::{Pace, Pausable};
use super::{
    BottleneckPass, Contour, Ends, Found, Halt, KeyOf, Observer, Outcome, Reader, Shortest,
    TerrainReader, TimeSearch,
};
use crate::engine_list::with_engines;
use crate::memory::{Queue, Scratch};
use crate::time::{Key, Keyed};
use crate::{Engine, Event, Neighbors, Query, Terrain};

/// What a search does next, with the key that it has come to.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Stage<K> {
    Engine(K),
    Contour(K),
    Route(K),
    NoRoute,
}

impl<K: Key> Stage<K> {
    /// Runs this stage and those after it. With no loop here, a constant `engine` links no other.
    #[inline(always)]
    pub(crate) fn run<G: Terrain<Time: Keyed<SortKey = K>> + ?Sized, P: Pace<K>>(
        &mut self,
        terrain: &G,
        query: &Query,
        engine: Engine,
        observer: &mut impl Observer<G::Time>,
        scratch: &mut Scratch<'_, impl Queue<Key = K>>,
        pace: &mut P,
    ) -> Result<Option<Found<K>>, Halt> {
        if let Self::Engine(low) = *self {
            macro_rules! choose {
                ($($(#[$more:meta])* $engine:ident $names:tt,)*) => {
                    match engine {
                        _ if engine == Engine::Contour => Self::Contour(low),
                        $(Engine::$engine => {
                            find_time::<super::$engine<K>, G>(terrain, query, observer, scratch, pace, low)?
                        })*
                    }
                };
            }
            *self = with_engines!(choose);
        }
        if let Self::Contour(low) = *self {
            *self = find_time::<Contour<K>, G>(terrain, query, observer, scratch, pace, low)?;
        }
        let Self::Route(time) = *self else { return Ok(None) };
        match query.neighbors() {
            Neighbors::Four if P::FOLDS_DIAGONALS => {
                find_route(terrain, query, observer, scratch, pace, || Neighbors::Four, time)
            }
            other => find_route(terrain, query, observer, scratch, pace, || other, time),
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
    pace: &mut impl Pace<KeyOf<G>>,
    low: KeyOf<G>,
) -> Result<Stage<KeyOf<G>>, Halt> {
    let reader = &mut TerrainReader::new(terrain, query, observer);
    let ends = Ends::of(query, terrain.size());
    let mut engine = pace.resume().unwrap_or_else(|| E::new(reader, ends, low));
    Ok(match engine.run(reader, scratch, pace).inspect_err(|_| pace.pause(engine))? {
        Outcome::QueueFull(low) => Stage::Contour(low),
        Outcome::Finished(time) => time.map_or(Stage::NoRoute, Stage::Route),
    })
}

/// As [`find_time`]. `neighbors` is a closure so that each caller gets a copy of its own.
#[inline(never)]
fn find_route<G: Terrain + ?Sized>(
    terrain: &G,
    query: &Query,
    observer: &mut impl Observer<G::Time>,
    scratch: &mut Scratch<'_, impl Queue>,
    pace: &mut impl Pace<KeyOf<G>>,
    neighbors: impl Fn() -> Neighbors,
    time: KeyOf<G>,
) -> Result<Found<KeyOf<G>>, Halt> {
    let reader = &mut TerrainReader::new(terrain, query, observer);
    let mut pass = match pace.resume() {
        Some(pass) => pass,
        None => {
            let ends = Ends::of(query, terrain.size());
            let mut search = pace.resume().unwrap_or_else(|| {
                reader.report(Event::Routing { time });
                Shortest::new(reader, ends, neighbors(), time)
            });
            // A search that was paused has them already, but the compiler does not know which.
            search.neighbors = neighbors();
            search.run(reader, scratch, pace).inspect_err(|_| pace.pause(search))?
        }
    };
    BottleneckPass::run(&mut pass, reader, &mut scratch.marks, pace)
        .inspect_err(|_| pace.pause(pass))
}
