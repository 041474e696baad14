//! A round robot must fit: the answers against plain geometry.

use gridtime::gridtime_nostd::*;
use gridtime::{CellType, Document, ErrorKind, Format, Place, Raster, Verdict};
use proptest::prelude::*;
use proptest::sample::select;

use crate::naive::{seeded, unwatched};

/// Floors with a few walls and blocks, two open ends, and a radius in tenths of a cell.
fn floors(cols: usize) -> impl Strategy<Value = (Document, u16)> {
    let (cell, block) = (|| (0..99_usize, 0..999_usize), (0..12_usize, 0..3_usize));
    let blocks = prop::collection::vec((cell(), block, any::<bool>()), 0..5);
    ((6..18_usize, 6..cols), blocks, [cell(), cell()], select(Neighbors::ALL), 0..28_u16).prop_map(
        |((rows, cols), blocks, ends, neighbors, tenths)| {
            let at = |(row, col)| Pos::new(row % rows, col % cols);
            let mut raster = Raster::filled(Size::new(rows, cols), CellType::U8, 0.into()).unwrap();
            for ((row, col), (long, short), is_upright) in blocks {
                let size = if is_upright { (long, short) } else { (short, long) };
                for pos in Size::new(size.0 + 1, size.1 + 1).positions() {
                    raster.set_wall(at((row + pos.row, col + pos.col)), true).unwrap();
                }
            }
            // A start is often parked by a wall, but a goal at the border would seldom fit.
            let [start, goal] =
                [at(ends[0]), at((2 + ends[1].0 % (rows - 4), 2 + ends[1].1 % (cols - 4)))];
            [start, goal].iter().for_each(|&end| raster.set_wall(end, false).unwrap());
            (
                asking(Document::new(raster), [start, goal], neighbors, f64::from(tenths) / 10.0),
                tenths,
            )
        },
    )
}

fn asking(mut document: Document, ends: [Pos; 2], neighbors: Neighbors, radius: f64) -> Document {
    let question = &mut document.query;
    [question.starts, question.goals] = ends.map(|end| vec![Place::Cell(end)]);
    (question.clearance, question.good_enough) = (true, Some(radius.into()));
    question.neighbors = neighbors;
    document
}

/// From a point, in cells from the first center, to the nearest point of a wall or the border.
fn room_at(raster: &Raster, [row, col]: [f64; 2]) -> f64 {
    let size = raster.size();
    let border = row.min(col).min(size.rows as f64 - 1.0 - row).min(size.cols as f64 - 1.0 - col);
    let gap = |at: f64, wall: usize| ((at - wall as f64).abs() - 0.5).max(0.0);
    let walls = size.positions().filter(|&pos| raster.is_wall(pos));
    let squares = walls.map(|wall| gap(row, wall.row).powi(2) + gap(col, wall.col).powi(2));
    squares.map(f64::sqrt).fold(border + 0.5, f64::min)
}

fn walls_of(document: &Document) -> impl Terrain<Time = u8> {
    from_fn(document.raster.size(), |pos| (!document.raster.is_wall(pos)).then_some(0))
}

fn center(pos: Pos) -> [f64; 2] {
    [pos.row as f64, pos.col as f64]
}

/// The least room of a disc that moves straight from each cell to the next.
fn room_along(raster: &Raster, cells: &[Pos]) -> f64 {
    let points = cells.windows(2).flat_map(|leg| {
        let ([from, to], parts) = (
            [leg[0], leg[1]].map(center),
            4 * (leg[0].row.abs_diff(leg[1].row) + leg[0].col.abs_diff(leg[1].col)),
        );
        (0..=parts).map(move |part| {
            [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * part as f64 / parts as f64)
        })
    });
    points.map(|point| room_at(raster, point)).fold(f64::INFINITY, f64::min)
}

/// Whether some sequence of allowed steps ends on the goal, with the robot fitting there.
fn passes(document: &Document, radius: f64) -> bool {
    let (raster, size) = (&document.raster, document.raster.size());
    let rooms: Vec<_> = size.positions().map(|pos| room_at(raster, center(pos))).collect();
    let room = |row: usize, col: usize| rooms[row * size.cols + col].min(radius);
    let [mut reached, goals] = [End::Start, End::Goal].map(|end| document.cells_of(end).unwrap());
    let mut next = 0;
    while let Some(&from) = reached.get(next) {
        let here = room(from.row, from.col);
        for to in size.positions() {
            let apart = (from.row.abs_diff(to.row), from.col.abs_diff(to.col));
            let is_step = matches!(apart, (0, 1) | (1, 0))
                || apart == (1, 1)
                    && (document.query.neighbors != Neighbors::Four || here < radius);
            if is_step
                && (room(to.row, to.col) > here || room(to.row, to.col) == radius)
                && [(from.row, to.col), (to.row, from.col)].iter().all(|&(row, col)| {
                    room(row, col) >= here && !raster.is_wall(Pos::new(row, col))
                })
                && !raster.is_wall(to)
                && !reached.contains(&to)
            {
                reached.push(to);
            }
        }
        next += 1;
    }
    reached.contains(&goals[0]) && room(goals[0].row, goals[0].col) == radius
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn a_disc_on_the_route_touches_no_wall_once_it_has_left_a_tight_start((document, tenths) in floors(20)) {
        let (raster, radius) = (&document.raster, f64::from(tenths) / 10.0);
        let answer = document.solve(unwatched).unwrap();
        prop_assert_eq!(answer.is_some(), passes(&document, radius));
        let Some(answer) = answer else { return Ok(()) };
        prop_assert_eq!(answer.time(), radius.into());
        prop_assert_eq!(&answer.route()[..1], &document.cells_of(End::Start).unwrap()[..]);
        let rooms: Vec<_> = answer.route().iter().map(|&pos| room_at(raster, center(pos)).min(radius)).collect();
        prop_assert!(answer.profile().iter().map(|room| room.to_f64()).eq(rooms.iter().copied()));
        if document.query.neighbors == Neighbors::Four {
            let steps = answer.route().windows(2);
            prop_assert!(steps.into_iter().all(|step| step[0].row.abs_diff(step[1].row) + step[0].col.abs_diff(step[1].col) == 1));
            prop_assert!(rooms.iter().all(|&room| room >= rooms[0]));
        } else {
            prop_assert!(rooms[..=answer.tight_steps()].is_sorted_by(|from, to| from < to));
        }
        prop_assert!(room_along(raster, &answer.route()[answer.tight_steps()..]) >= radius - 1e-9);
    }

    #[test]
    fn with_a_radius_every_kind_of_question_takes_8_as_8_strict((mut document, _) in floors(20), wrap in select(Wrap::ALL)) {
        let asked = &mut document.query;
        (asked.goals, asked.wrap) = (asked.goals.repeat(2), wrap);
        let [loose, strict] = [Neighbors::Eight, Neighbors::EightStrict].map(|neighbors| {
            document.query.neighbors = neighbors;
            let minima = document.minima(&[], unwatched).unwrap();
            (document.solve(unwatched).unwrap(), document.arrival_map(unwatched).unwrap(), Vec::from_iter(minima.iter()))
        });
        prop_assert_eq!(loose, strict);
    }

    #[test]
    fn the_chip_finds_room_where_the_host_does((document, tenths) in floors(100)) {
        let (size, surface) = (document.raster.size(), document.surface().unwrap());
        let mut words = vec![!0; free_space_words_for(size.rows, size.cols)];
        let space = FreeSpace::new(&walls_of(&document), Radius::new(tenths, 10), &mut words).unwrap();
        for pos in size.positions() {
            let fits = surface.get(pos).is_some_and(|room| !document.query.is_too_tight(room));
            prop_assert_eq!(space.is_open(pos), fits, "{}", pos);
        }
    }

    #[test]
    fn a_disc_on_the_chips_legs_touches_no_wall_once_it_has_left_a_tight_start((document, tenths) in floors(30)) {
        let (raster, radius, floor) = (&document.raster, f64::from(tenths) / 10.0, walls_of(&document));
        let [start, goal] = [End::Start, End::Goal].map(|end| document.cells_of(end).unwrap()[0]);
        let (mut words, mut workspace) = ([0; free_space_words_for(18, 30)], VecWorkspace::new());
        let mut space = FreeSpace::new(&floor, Radius::new(tenths, 10), &mut words).unwrap();
        let is_tight = !space.is_open(start);
        if !space.is_open(goal) || space.open_way_out(&floor, start).is_none() {
            return Ok(());
        }
        let query = Query::new().with_start(start).with_goal(goal).with_neighbors(Neighbors::EightStrict);
        let Some(route) = solve(&space, &query, &mut workspace).unwrap() else {
            prop_assert!(is_tight || !passes(&document, radius));
            return Ok(());
        };
        prop_assert!(passes(&document, radius));
        for cells in [route.cells().collect::<Vec<_>>(), route.any_angle_waypoints(&space).collect()] {
            prop_assert!(room_along(raster, &cells) >= room_at(raster, center(start)).min(radius) - 1e-9);
            let tight = cells.iter().take_while(|&&pos| room_at(raster, center(pos)) < radius).count();
            prop_assert!(room_along(raster, &cells[tight..]) >= radius - 1e-9);
        }
    }

    #[test]
    fn the_widest_radius_passes_and_no_wider_one_does((document, _) in floors(20)) {
        let answer = document.solve(unwatched).unwrap();
        match document.query.verdict(&document, answer.as_ref()).unwrap().unwrap() {
            Verdict::Fits { .. } => prop_assert!(document.check_fit().is_ok()),
            Verdict::CutOff => prop_assert!(!passes(&document, 0.1)),
            Verdict::TooWide { widest, tightest } => {
                let widest = widest.to_f64();
                prop_assert!(passes(&document, widest) && !passes(&document, widest + 1e-6));
                prop_assert_eq!(room_at(&document.raster, center(tightest)), widest);
                let refusal = gridtime::write(&document, Vec::new(), Format::Rust, unwatched);
                prop_assert_eq!(refusal.unwrap_err().kind(), ErrorKind::NoRoute);
            }
        }
    }
}

/// Two rooms of 7x7 cells, joined by a door of 3.
fn two_rooms() -> Document {
    let row = |row| {
        if (2..5).contains(&row) { "0 ".repeat(15) } else { format!("{0}nan {0}", "0 ".repeat(7)) }
    };
    gridtime::parse_text(&(0..7).map(row).collect::<Vec<_>>().join("\n")).unwrap().document
}

#[test]
fn of_several_ends_those_that_are_too_tight_or_cut_off_do_not_count() {
    let mut document = asking(two_rooms(), [Pos::new(3, 3), Pos::new(0, 0)], Neighbors::Eight, 2.0);
    document.query.starts.push(Place::Cell(Pos::new(0, 11)));
    document.query.goals.push(Place::Cell(Pos::new(3, 11)));
    let answer = document.solve(unwatched).unwrap().unwrap();
    assert_eq!(answer.route(), [0, 1, 2, 3].map(|row| Pos::new(row, 11)));
    assert_eq!(answer.tight_steps(), 2);

    // A joined edge is no border.
    document.query.wrap = Wrap::Both;
    assert_eq!(document.solve(unwatched).unwrap().unwrap().tight_steps(), 0);
}

#[test]
fn of_equally_short_ways_out_the_robot_takes_the_one_toward_its_goal() {
    for goal in [4, 10] {
        let mut rooms = two_rooms();
        [2, 4].iter().for_each(|&row| rooms.raster.set_wall(Pos::new(row, 7), true).unwrap());
        rooms.query.wrap = Wrap::Cols;
        let parked = asking(rooms, [Pos::new(3, 7), Pos::new(3, goal)], Neighbors::Four, 1.5);
        assert_eq!(parked.solve(unwatched).unwrap().unwrap().route().len(), 4);
    }
}

#[test]
fn an_arrival_map_has_only_the_cells_that_the_robot_gets_to_and_fits_on() {
    let document = asking(two_rooms(), [Pos::new(0, 0); 2], Neighbors::Eight, 2.5);
    let map = document.arrival_map(unwatched).unwrap();
    let open: Vec<_> = map.size().positions().filter(|&pos| !map.is_wall(pos)).collect();
    let room = Size::new(3, 3).positions().map(|pos| Pos::new(pos.row + 2, pos.col + 2));
    assert_eq!(open, room.collect::<Vec<_>>());

    let depths = document.depth_map(&map).unwrap().raster;
    assert!(depths.values().eq(map.values().map(|time| time.map(|_| 0.into()))));

    let mut stuck = document.clone();
    stuck.query.good_enough = Some(4.into());
    assert_eq!(stuck.arrival_map(unwatched).unwrap().wall_count(), 7 * 15);
}

/// When it was saved, the door counted as 2 cells clear, and this robot was sent through.
#[test]
fn an_older_document_that_asks_for_clearance_gets_the_corrected_answer() {
    let cells = ["[0, 0, 0, 0, 0, 0, 0, 0, 0]"; 5].join(",");
    let text = format!(
        r#"{{"gridtime": 2, "start": ["2,1"], "goal": ["2,7"], "clearance": true, "good_enough": 2, "cells": [{cells}],
        "walls": ["....#....", ".........", ".........", ".........", "....#...."]}}"#
    );
    let mut document = gridtime::parse_text(&text).unwrap().document;
    assert_eq!(document.query.radius(), Some(2.into()));
    assert_eq!(document.solve(unwatched).unwrap(), None);
    document.query.good_enough = None;
    assert_eq!(document.query.least_time(&document).unwrap(), Some(1.5.into()));
}
