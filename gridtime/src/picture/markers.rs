//! The cells that a picture points out.

use gridtime_nostd::{Pos, Size};

use crate::{Answer, Document, Place, Question};

/// What a marked cell is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    /// A circle.
    Start,
    /// A square.
    Goal,
    /// A diamond.
    Bottleneck,
}

/// A marked cell.
#[derive(Clone, Debug, PartialEq)]
pub struct Marker {
    /// What it is.
    pub symbol: Symbol,
    /// Where it is.
    pub pos: Pos,
    /// Its name, which tells it from the others.
    pub label: String,
}

impl Marker {
    /// The bottleneck, and each end that is one cell. An end that names many cells, such as the
    /// edge, is marked where the route meets it.
    pub fn all(document: &Document, answer: Option<&Answer>) -> Vec<Self> {
        Self::of(&document.query, document.raster.size(), |it| it.cell(document), answer)
    }

    /// `locate` gives the cell of a point of the map.
    pub(super) fn of(
        question: &Question,
        size: Size,
        locate: impl Fn(Place) -> Option<Pos>,
        answer: Option<&Answer>,
    ) -> Vec<Self> {
        let route = answer.map_or(&[][..], Answer::route);
        let mut markers = Vec::from_iter(answer.map(|answer| Self {
            symbol: Symbol::Bottleneck,
            pos: answer.bottleneck(),
            label: "Bottleneck".into(),
        }));
        let last = Pos::new(size.rows - 1, size.cols - 1);
        for (symbol, name, places, corner, met) in [
            (Symbol::Goal, "Goal", &question.goals, last, route.last()),
            (Symbol::Start, "Start", &question.starts, Pos::new(0, 0), route.first()),
        ] {
            let places = if places.is_empty() { &[Place::Cell(corner)] } else { &places[..] };
            let (first, mut names) = (markers.len(), Vec::new());
            for (number, place) in (1..).zip(places) {
                let label = if places.len() > 1 { format!("{name} {number}") } else { name.into() };
                match *place {
                    Place::Cell(pos) => markers.push(Self { symbol, pos, label }),
                    Place::Point(_) => {
                        markers.extend(locate(*place).map(|pos| Self { symbol, pos, label }));
                    }
                    named => names.push(named.to_string()),
                }
            }
            let is_unmarked = |&&met: &&Pos| markers[first..].iter().all(|it| it.pos != met);
            if let Some(&pos) = met.filter(is_unmarked).filter(|_| !names.is_empty()) {
                markers.push(Self { symbol, pos, label: format!("{name}: {}", names.join(", ")) });
            }
        }
        markers.retain(|marker| size.contains(marker.pos));
        markers
    }
}
