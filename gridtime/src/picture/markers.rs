//! The cells that a picture points out, and their symbols.

use std::f32::consts::{SQRT_2, TAU};

use ecolor::Color32;
use emath::{Pos2, Vec2};
use gridtime_nostd::{End, Pos};

use super::drawing::Backend;
use crate::{Answer, Document, Minima, Minimum, Place};

/// The route and its ends.
pub const ROUTE: Color32 = Color32::WHITE;
/// The bottleneck, or a pass.
pub const BOTTLENECK: Color32 = Color32::from_rgb(255, 64, 32);
/// Round every mark, so that it stands out on any color.
pub const OUTLINE: Color32 = Color32::from_gray(16);

/// More markers than this would hide the map under their names.
pub const MOST_LABELS: usize = 12;
/// More minima than this would bury the map.
pub(super) const MOST_MINIMA: usize = 5000;
/// More would leave no room for their numbers, on the map and in the tree.
pub const MOST_NUMBERED: usize = 30;
const MOST_POCKETS: usize = 5;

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

impl Symbol {
    /// What it is filled with.
    pub fn color(self) -> Color32 {
        if self == Self::Bottleneck { BOTTLENECK } else { ROUTE }
    }

    /// How far it reaches from its center, at a nominal radius. The diamond shows round an end that
    /// shares its cell.
    pub fn reach(self, radius: f32) -> f32 {
        radius
            * match self {
                Self::Start => 0.75,
                Self::Goal => 0.6,
                Self::Bottleneck => 1.3,
            }
    }

    /// Its shape, as a regular polygon.
    pub fn corners(self, center: Pos2, reach: f32) -> Vec<Pos2> {
        let (count, first, distance) = match self {
            Self::Start => (24_u8, 0.0, reach),
            Self::Goal => (4, 0.5, reach * SQRT_2),
            Self::Bottleneck => (4, 0.0, reach),
        };
        let angle = |corner| TAU * (first + f32::from(corner)) / f32::from(count);
        (0..count).map(|corner| center + distance * Vec2::angled(angle(corner))).collect()
    }

    /// Draws it filled and outlined.
    pub fn draw(self, backend: &mut impl Backend, center: Pos2, radius: f32) {
        let corners = self.corners(center, self.reach(radius));
        backend.polygon(&corners, (radius / 12.0).max(1.0), OUTLINE);
        backend.polygon(&corners, 0.0, self.color());
    }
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
        let size = document.raster.size();
        let route = answer.map_or(&[][..], Answer::route);
        let mut markers = Vec::from_iter(answer.map(|answer| Self {
            symbol: Symbol::Bottleneck,
            pos: answer.bottleneck(),
            label: "Bottleneck".into(),
        }));
        for (end, symbol, name, met) in [
            (End::Goal, Symbol::Goal, "Goal", route.last()),
            (End::Start, Symbol::Start, "Start", route.first()),
        ] {
            let places = document.query.places(end, size);
            let (first, mut names) = (markers.len(), Vec::new());
            for (number, place) in (1..).zip(&*places) {
                let label = if places.len() > 1 { format!("{name} {number}") } else { name.into() };
                match *place {
                    Place::Cell(_) | Place::Point(_) => {
                        markers.extend(place.cell(document).map(|pos| Self { symbol, pos, label }));
                    }
                    named => names.push(named.to_string()),
                }
            }
            let is_unmarked = |&&met: &&Pos| markers[first..].iter().all(|it| it.pos != met);
            if let Some(&pos) = met.filter(is_unmarked).filter(|_| !names.is_empty()) {
                markers.push(Self { symbol, pos, label: format!("{name}: {}", names.join(", ")) });
            }
        }
        markers
    }

    /// The passes as diamonds, and over them the minima as circles. Only the [`numbered`] ones have
    /// a label, and they are on top.
    pub(super) fn of_minima(minima: &Minima) -> Vec<Self> {
        let plain = |symbol, pos| Self { symbol, pos, label: String::new() };
        let (numbered, first) = (numbered(minima), minima.iter().take(MOST_MINIMA));
        let all = first.chain(numbered.iter().map(|&(_, minimum)| minimum));
        let passes = all.clone().filter_map(|it| Some(plain(Symbol::Bottleneck, it.lake?.pass)));
        let labelled = numbered.iter().map(|(row, minimum)| Self {
            label: (row + 1).to_string(),
            ..plain(Symbol::Start, minimum.pos)
        });
        passes.chain(all.map(|it| plain(Symbol::Start, it.pos))).chain(labelled).collect()
    }
}

/// The first rows of the table, but only a few of the pockets that walls seal off and nothing listed
/// joins. A robot's map has hundreds of those.
pub(super) fn numbered(minima: &Minima) -> Vec<(usize, Minimum)> {
    let lakes = minima.iter().filter_map(|minimum| minimum.lake).take(MOST_NUMBERED);
    let parents: Vec<_> = lakes.filter_map(|lake| lake.parent).collect();
    let is_joined = |(row, it): &(usize, Minimum)| it.lake.is_some() || parents.contains(row);
    let rows = minima.iter().enumerate();
    let alone = rows.clone().filter(|row| !is_joined(row)).take(MOST_POCKETS);
    rows.filter(is_joined).chain(alone).take(MOST_NUMBERED).collect()
}
