//! The grids in the Examples menu.

use gridtime::Place::{self, Cell};
use gridtime::gridtime_nostd::{Neighbors, Pos, Size, Wrap};
use gridtime::{
    Document, Georeference, GridKind, MapPoint, Raster, RouteKind, generate, parse_text,
};

use super::Result;

#[derive(Debug)]
pub(crate) struct Example {
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
    make: fn() -> Result<Document>,
}

impl Example {
    pub(crate) fn document(&self) -> Result<Document> {
        (self.make)()
    }
}

pub(crate) static ALL: [Example; 8] = [
    Example {
        name: "Two valleys",
        about: "The water rises until it tops the ridge.",
        make: two_valleys,
    },
    Example {
        name: "Classroom",
        about: "Small enough to follow each engine by hand.",
        make: classroom,
    },
    Example {
        name: "Coast",
        about: "How high must the sea rise, anywhere along the shore, to reach the town?",
        make: coast,
    },
    Example {
        name: "Periodic surface",
        about: "The lowest way between two wells leaves at one edge and comes back at the other.",
        make: periodic_surface,
    },
    Example {
        name: "Robot floor",
        about: "The way with the most room. Give the robot a radius under Question.",
        make: robot_floor,
    },
    Example {
        name: "Mountain pass",
        about: "The lowest way across generated terrain.",
        make: mountain_pass,
    },
    Example {
        name: "Maze",
        about: "One way through; its latest cell sets the time.",
        make: || generated(GridKind::Maze, 31, 45, 3),
    },
    Example {
        name: "A million cells",
        about: "Every time once, shuffled.",
        make: || generated(GridKind::Permutation, 1024, 1024, 1),
    },
];

fn generated(kind: GridKind, rows: usize, cols: usize, seed: u64) -> Result<Document> {
    Ok(Document::new(generate(kind, Size::new(rows, cols), seed)?))
}

fn between(mut document: Document, start: Place, goal: Place) -> Document {
    (document.query.starts, document.query.goals) = (vec![start], vec![goal]);
    document
}

fn two_valleys() -> Result<Document> {
    let times = "
         9  7  6  8 12 19 26 28 22 17 19 24 27 23  9  8
         6  3  2  5 10 18 27 30 21 12 10 17 25 22  7  6
         5  2  1  4  9 20 29 27 16  8  7 11 21 26 20 18
         7  4  3  6 13 23 31 25 13  7  6  9 12 24 25 22
        11  8  5  9 17 26 30 22 12  9 NA NA 10 16 19 21
        18 12  7 11 20 27 26 18 11 10 NA  6  7  9 13 17
        23 16  9 10 16 21 20 16 12 13 NA  5  4  6 10 14
        26 21 13 10 11 13 14 12 11 18 NA  6  3  3  7 11
        22 24 19 15 17 22 24 21 23 22 16  8  4  2  5  9
        10 18 23 22 25 28 29 27 26 24 17 10  6  4  6 10
         7  9 20 26 28 31 32 30 28 25 20 13  9  8 10 13";
    Ok(between(parse_text(times)?.document, Cell(Pos::new(2, 2)), Cell(Pos::new(8, 13))))
}

fn classroom() -> Result<Document> {
    let times = "
         0  4 21  9  6
         3 18 23 12 20
         7 10 15  1 24
        22 19 17  8 13
         2 11 16 14  5";
    Ok(parse_text(times)?.document)
}

/// A grid on a map, from a function of each cell's center. `None` is a wall.
fn mapped(
    size: Size,
    [left, bottom]: [f64; 2],
    cell: f64,
    value: impl Fn(f64, f64) -> Option<f64>,
) -> Result<Document> {
    let transform = [left, cell, 0.0, bottom + size.rows as f64 * cell, 0.0, -cell];
    let place = Georeference::from_transform(transform, size.rows)?;
    let centers = size.positions().map(|pos| place.center(pos));
    let cells = centers
        .map(|at| value(at.x, at.y).map_or(f32::NAN, |it| (it * 100.0).round() as f32 / 100.0));
    let mut document = Document::new(Raster::from_cells(size, cells.collect())?);
    (document.georeference, document.query.neighbors) = (Some(place), Neighbors::Eight);
    Ok(document)
}

fn measuring(mut document: Document, name: &str, unit: &str) -> Document {
    (document.quantity.name, document.quantity.unit) = (name.into(), unit.into());
    document
}

fn at(x: f64, y: f64) -> Place {
    Place::Point(MapPoint { x, y })
}

/// An island, with no data for the sea: a beach, a ring of dunes, a low plain with a town, a hill.
fn coast() -> Result<Document> {
    let height = |x: f64, y: f64| {
        let (east, north) = ((x - 1750.0) / 1.45, y - 1200.0);
        let bearing = north.atan2(east);
        let shore = 1010.0 + 95.0 * (3.0 * bearing + 0.6).sin() + 45.0 * (7.0 * bearing).sin();
        let inland = shore - east.hypot(north);
        let crest = 5.4 + 1.4 * (bearing - 0.9).cos() + 0.7 * (5.0 * bearing).sin();
        let dunes = crest * (-((inland - 190.0) / 105.0).powi(2)).exp();
        let hill = 11.0 * (-((x - 1500.0).hypot(y - 1250.0) / 360.0).powi(2)).exp();
        let ripples = 0.35 * (x / 130.0 + (y / 170.0).sin()).sin() * (y / 140.0).cos();
        (inland > 0.0).then_some(0.5 + dunes + hill + ripples)
    };
    let document = measuring(mapped(Size::new(120, 175), [0.0, 0.0], 20.0, height)?, "height", "m");
    Ok(between(document, Place::Outside, at(2350.0, 1490.0)))
}

/// Wells on a torus. The chain of them that joins the two deepest crosses the edge.
fn periodic_surface() -> Result<Document> {
    let wells = [
        (-125.0, -70.0, 44.0),
        (160.0, -20.0, 27.0),
        (110.0, 45.0, 30.0),
        (40.0, 95.0, 38.0),
        (-30.0, -150.0, 20.0),
    ];
    let energy = |x: f64, y: f64| {
        let pull = |(at_x, at_y, depth): (f64, f64, f64)| {
            depth
                * (3.2 * ((x - at_x).to_radians().cos() + (y - at_y).to_radians().cos() - 2.0))
                    .exp()
        };
        Some(46.0 - wells.into_iter().map(pull).sum::<f64>())
    };
    let mut document = mapped(Size::new(90, 90), [-180.0, -180.0], 4.0, energy)?;
    (document.query.wrap, document.query.route) = (Wrap::Both, RouteKind::Lowest);
    Ok(between(measuring(document, "energy", "kJ/mol"), at(-126.0, -70.0), at(42.0, 94.0)))
}

/// Two rooms, with a narrow door on the straight way and a wide one round the shelves.
fn robot_floor() -> Result<Document> {
    // Left, bottom, right and top, in metres.
    let blocks = [
        [5.0, 0.0, 5.2, 0.7],
        [5.0, 1.9, 5.2, 4.7],
        [5.0, 5.2, 5.2, 6.4],
        [1.4, 2.4, 3.6, 3.0],
        [6.6, 1.6, 7.2, 4.2],
        [8.4, 2.6, 10.0, 3.2],
    ];
    let floor = |x: f64, y: f64| {
        let is_in = |[left, bottom, right, top]: [f64; 4]| {
            (left..right).contains(&x) && (bottom..top).contains(&y)
        };
        (is_in([0.1, 0.1, 9.9, 6.3]) && !blocks.into_iter().any(is_in)).then_some(0.0)
    };
    let mut document = mapped(Size::new(64, 100), [0.0, 0.0], 0.1, floor)?;
    document.query.set_clearance(true);
    document.query.neighbors = Neighbors::EightStrict;
    Ok(between(measuring(document, "", "m"), at(1.55, 4.95), at(8.55, 4.95)))
}

fn mountain_pass() -> Result<Document> {
    let document = generated(GridKind::Terrain, 240, 320, 7)?;
    let lowest = |cols: std::ops::Range<usize>| {
        let height = |pos: &Pos| document.raster.get(*pos).and_then(|time| time.to_i128());
        let inland = document
            .raster
            .size()
            .positions()
            .filter(|pos| cols.contains(&pos.col) && (20..220).contains(&pos.row));
        inland.min_by_key(height).unwrap_or_default()
    };
    let (start, goal) = (lowest(15..70), lowest(250..305));
    Ok(between(document, Cell(start), Cell(goal)))
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_example_has_a_route_whose_bottleneck_is_not_an_end() {
        for example in &super::ALL[..super::ALL.len() - 1] {
            let document = example.document().unwrap();
            let answer = document.solve(|_| std::ops::ControlFlow::Continue(())).unwrap().unwrap();
            let ends = [answer.route()[0], answer.route()[answer.route().len() - 1]];
            assert!(!ends.contains(&answer.bottleneck()), "{}", example.name);
        }
    }
}
