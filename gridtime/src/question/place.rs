//! The ways to name a start or a goal.

use std::fmt::{self, Display};
use std::str::FromStr;

use gridtime_nostd::Pos;

use super::problem::Problem;
use crate::error::{Error, Result};
use crate::{Document, MapPoint};

/// A start or a goal: one cell, or all the open cells of a kind. Its text is that of the command line.
///
/// ```
/// use gridtime::{MapPoint, Place};
///
/// assert_eq!("xy:-1.5,20".parse::<Place>()?, Place::Point(MapPoint { x: -1.5, y: 20.0 }));
/// assert_eq!(Place::Outside.to_string(), "outside");
/// # Ok::<(), gridtime::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Place {
    /// That cell.
    Cell(Pos),
    /// The cell that holds that point of the map.
    Point(MapPoint),
    /// The cells of the border.
    Edge,
    /// The border, and the cells beside any wall that walls join to it: where a catchment drains.
    Outside,
    /// The cells beside any wall.
    Walls,
    /// As a goal, any cell below every start.
    Lower,
    /// As a goal, any cell above every start.
    Higher,
}

const NAMED: [(Place, &str); 5] = [
    (Place::Edge, "edge"),
    (Place::Outside, "outside"),
    (Place::Walls, "walls"),
    (Place::Lower, "lower"),
    (Place::Higher, "higher"),
];

impl Place {
    /// The one cell that this names, if it is a cell or a point and lies in the document's grid.
    pub fn cell(self, document: &Document) -> Option<Pos> {
        let pos = match self {
            Self::Cell(pos) => pos,
            Self::Point(point) => Problem::of(document, &document.query).cell_at(point).ok()?,
            _ => return None,
        };
        document.raster.size().contains(pos).then_some(pos)
    }
}

impl Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cell(pos) => write!(f, "{pos}"),
            Self::Point(MapPoint { x, y }) => write!(f, "xy:{x},{y}"),
            _ => NAMED
                .iter()
                .filter(|(place, _)| place == self)
                .try_for_each(|(_, name)| f.pad(name)),
        }
    }
}

impl FromStr for Place {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let lower = text.trim().to_ascii_lowercase();
        let (place, expected) = match lower.strip_prefix("xy:") {
            Some(point) => (
                pair(point)
                    .filter(|&(x, y): &(f64, f64)| x.is_finite() && y.is_finite())
                    .map(|(x, y)| Self::Point(MapPoint { x, y })),
                "two map coordinates with decimal points, such as xy:623325.5,5167850",
            ),
            None => (
                NAMED
                    .iter()
                    .find(|(_, name)| *name == lower)
                    .map(|&(place, _)| place)
                    .or_else(|| pair(&lower).map(|(row, col)| Self::Cell(Pos::new(row, col)))),
                "a row and a column, counted from 0, such as 3,7; xy:X,Y for a point of the map; \
                 or edge, outside, walls, lower or higher",
            ),
        };
        place.ok_or_else(|| Error::unexpected(expected, text))
    }
}

fn pair<T: FromStr>(text: &str) -> Option<(T, T)> {
    let (first, second) = text.trim().trim_matches(['(', ')', '[', ']']).split_once(',')?;
    Some((first.trim().parse().ok()?, second.trim().parse().ok()?))
}
