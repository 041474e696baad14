//! The grids in the Examples menu.

use gridtime::gridtime_nostd::{Neighbors, Objective, Pos, Size};
use gridtime::{Document, GridKind, generate, parse_text};

use super::Failure;

#[derive(Debug)]
pub(crate) struct Example {
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
    make: fn() -> Result<Document, Failure>,
}

impl Example {
    pub(crate) fn document(&self) -> Result<Document, Failure> {
        (self.make)()
    }
}

pub(crate) static ALL: [Example; 6] = [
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
        name: "Robot floor",
        about: "Maximin: each cell is the room to spare, and the robot wants the most.",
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

fn generated(kind: GridKind, rows: usize, cols: usize, seed: u64) -> Result<Document, Failure> {
    Ok(Document::new(generate(kind, Size::new(rows, cols), seed)?))
}

fn between(mut document: Document, start: Pos, goal: Pos) -> Document {
    document.query = document.query.with_start(start).with_goal(goal);
    document
}

fn two_valleys() -> Result<Document, Failure> {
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
    Ok(between(parse_text(times)?.document, Pos::new(2, 2), Pos::new(8, 13)))
}

fn classroom() -> Result<Document, Failure> {
    let times = "
         0  4 21  9  6
         3 18 23 12 20
         7 10 15  1 24
        22 19 17  8 13
         2 11 16 14  5";
    Ok(parse_text(times)?.document)
}

fn robot_floor() -> Result<Document, Failure> {
    let plan = [
        "########################",
        "#.........#............#",
        "#.........#............#",
        "#......................#",
        "#.........#.....##.....#",
        "#.........#.....##.....#",
        "#.........#............#",
        "#.........#............#",
        "#......................#",
        "#......................#",
        "#......................#",
        "#.........#............#",
        "########################",
    ];
    let size = Size::new(plan.len(), plan[0].len());
    let walls: Vec<_> =
        size.positions().filter(|pos| plan[pos.row].as_bytes()[pos.col] == b'#').collect();
    let apart = |a: Pos, b: &Pos| a.row.abs_diff(b.row).max(a.col.abs_diff(b.col)) as u8;
    let room = |pos| walls.iter().map(|wall| apart(pos, wall)).min().unwrap_or(0);
    let mut raster = gridtime::Raster::from_cells(size, size.positions().map(room).collect())?;
    walls.iter().try_for_each(|&wall| raster.set_wall(wall, true))?;
    let mut document = between(Document::new(raster), Pos::new(3, 4), Pos::new(3, 20));
    document.query =
        document.query.with_objective(Objective::Maximin).with_neighbors(Neighbors::EightStrict);
    Ok(document)
}

fn mountain_pass() -> Result<Document, Failure> {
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
    Ok(between(document, start, goal))
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_example_has_a_route_whose_bottleneck_is_not_an_end() {
        for example in &super::ALL[..5] {
            let document = example.document().unwrap();
            let answer = gridtime::solve(&document.raster, &document.query).unwrap().unwrap();
            let ends = [document.query.start(), document.query.goal(document.raster.size())];
            assert!(!ends.contains(&answer.bottleneck()), "{}", example.name);
        }
    }
}
