//! The bisect engine: what is joined at one time is joined at all later ones, so a flood at the middle
//! of a range tells which half holds the least time.

use core::ops::ControlFlow::Break;

use super::TimeSearch;
use crate::time::Key;
use crate::traversal::{Bounds, Context, Ends, Flood, Halt, Reader, STARTS, Verdict};
use crate::{CellSet, Event, Pos};

#[derive(Clone, Debug)]
pub(crate) struct Bisect<K> {
    bounds: Bounds<K>,
    /// The next cell to read for the greatest time.
    unread: Pos,
    flood: Option<Flood<K>>,
}

impl<K: Key, E: Ends> TimeSearch<K, E> for Bisect<K> {
    fn new(reader: &mut impl Reader<Key = K>, ends: &E, low: K) -> Self {
        let low = match ends.side(STARTS).listed() {
            Some(&[start]) => reader.key(start).unwrap_or(low),
            _ => low,
        };
        Self { bounds: Bounds::new(low, low), unread: Pos::new(0, 0), flood: None }
    }

    fn run(&mut self, ends: &E, cx: &mut impl Context<Key = K>) -> Result<Option<K>, Halt> {
        while cx.size().contains(self.unread) {
            cx.spend()?;
            self.bounds.high = self.bounds.high.max(cx.key(self.unread).unwrap_or(K::MIN));
            self.unread = cx.size().after(self.unread);
        }
        let [from, to] = [ends.first_side(), ends.first_side().other()].map(|side| ends.side(side));
        loop {
            let (Bounds { low, high, .. }, middle) = (self.bounds, self.bounds.middle());
            let flood = self.flood.get_or_insert_with(|| {
                cx.report(Event::Bounded { earliest: low, latest: Some(high) });
                cx.report(Event::Probe { time: middle });
                Flood::new(middle)
            });
            let verdict = flood.run(&from, &to, cx)?;
            cx.report(Event::Verdict { joined: verdict.is_joined() });
            // A float has no next time, so a bound moves to the nearest that the flood has read.
            let verdict = match (verdict, cx.next_whole_time(middle)) {
                (Verdict::Separated(Some(key)), _) if key > high => {
                    return Err(Halt::TerrainChanged);
                }
                (Verdict::Joined(_), Some(_)) => Verdict::Joined(middle),
                (Verdict::Separated(Some(_)), next @ Some(_)) => Verdict::Separated(next),
                _ => verdict,
            };
            if let Break(time) = self.bounds.narrow(verdict)? {
                return Ok(time);
            }
            self.flood = None;
        }
    }
}
