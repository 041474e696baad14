//! The least time between sets of cells, or across joined edges.
//!
//! Following the edge of locked ground needs a plane and one pair of ends. So a few pairs on a plane
//! are each given to the contour engine, in a race with the bidirectional search. Otherwise that
//! works alone, and if it fills the queue, the bisect engine takes over.

use super::bidirectional::Bidirectional;
use super::race::Race;
use super::{Bisect, Contour, TimeSearch};
use crate::time::Key;
use crate::traversal::{Context, Ends, GOALS, Halt, Pair, Reader, STARTS};
use crate::{CellSet, Wrap};

const MOST_PAIRS: usize = 64;

#[derive(Clone, Debug)]
pub(crate) enum MultiTime<K> {
    /// Few of the bidirectional search's cells go through its heap.
    FewPairs(Race<EachPair<K>, Bidirectional<K>, 0>),
    Bidirectional(Bidirectional<K>),
    Bisect(Bisect<K>),
}

impl<K: Key, E: Ends> TimeSearch<K, E> for MultiTime<K> {
    fn new(reader: &mut impl Reader<Key = K>, ends: &E, low: K) -> Self {
        let count = |side| ends.side(side).listed().map_or(usize::MAX, <[_]>::len);
        let pairs = count(STARTS).saturating_mul(count(GOALS));
        if (1..=MOST_PAIRS).contains(&pairs) && reader.topology().wrap == Wrap::None {
            Self::FewPairs(Race::new(reader, ends, low))
        } else {
            Self::Bidirectional(Bidirectional::new(reader, ends, low))
        }
    }

    fn run(&mut self, ends: &E, cx: &mut impl Context<Key = K>) -> Result<Option<K>, Halt> {
        loop {
            match self {
                Self::FewPairs(race) => return race.run(ends, cx),
                Self::Bisect(bisect) => return bisect.run(ends, cx),
                Self::Bidirectional(search) => match search.run(ends, cx) {
                    Err(Halt::QueueFull) => {
                        let low = search.time;
                        *self = Self::Bisect(Bisect::new(cx, ends, low));
                    }
                    result => return result,
                },
            }
        }
    }
}

/// The contour engine on one pair after another. Each looks only for a route earlier than the best so
/// far, which a few probes settle.
#[derive(Clone, Debug)]
pub(crate) struct EachPair<K> {
    pairs_begun: usize,
    contour: Option<Contour<K>>,
    best: Option<K>,
}

impl<K: Key, E: Ends> TimeSearch<K, E> for EachPair<K> {
    fn new(_: &mut impl Reader<Key = K>, _: &E, _: K) -> Self {
        Self { pairs_begun: 0, contour: None, best: None }
    }

    fn run(&mut self, ends: &E, cx: &mut impl Context<Key = K>) -> Result<Option<K>, Halt> {
        loop {
            if let Some(contour) = &mut self.contour {
                let (reader, _, budget) = cx.split();
                self.best = contour.least_key(reader, budget)?.or(self.best);
                self.contour = None;
            }
            cx.spend()?;
            let Some(pair) = nth_pair(ends, self.pairs_begun) else { return Ok(self.best) };
            self.pairs_begun = self.pairs_begun.wrapping_add(1);
            let keys = cx.key(pair.start).zip(cx.key(pair.goal));
            let low = keys.map(|(start, goal)| start.max(goal)).ok_or(Halt::TerrainChanged)?;
            let high = self.best.map_or(Some(cx.last_key()), Key::before);
            if let Some(high) = high.filter(|&high| low <= high) {
                self.contour = Some(Contour::new(cx, &pair, low).no_later_than(high));
            }
        }
    }
}

fn nth_pair(ends: &impl Ends, index: usize) -> Option<Pair> {
    let [starts, goals] = [STARTS, GOALS].map(|side| ends.side(side));
    let (starts, goals) = (starts.listed()?, goals.listed()?);
    let start = *starts.get(index.checked_div(goals.len())?)?;
    Some(Pair { start, goal: *goals.get(index.checked_rem(goals.len())?)? })
}
