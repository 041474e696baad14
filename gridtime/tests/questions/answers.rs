use gridtime::gridtime_nostd::{End, Engine, Pos, Query, Size, Wrap};
use gridtime::{Document, GridKind, Place, Question, Raster, RouteKind, Solver, generate};
use proptest::prelude::*;
use proptest::sample::select;

use crate::naive::{arrivals, documents, indices, seeded, sign, unwatched};

fn asked(document: &Document, change: impl FnOnce(&mut Question)) -> Document {
    let mut document = document.clone();
    change(&mut document.query);
    document
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn every_road_gives_the_earliest_arrival_at_a_goal(
        document in documents(9, 9),
        engine in select(Engine::ALL),
        route in select(vec![RouteKind::Shortest, RouteKind::Lowest]),
        named in 0..4,
    ) {
        let document = asked(&document, |question| {
            (question.engine, question.route) = (engine, route);
            question.starts.extend((named == 0).then_some(Place::Outside));
            question.goals.extend((named == 1).then_some(Place::Outside));
        });
        prop_assume!(document.check_ends().is_ok());
        let (levels, question) = (arrivals(&document), &document.query);
        let shown = |level: f64| level.is_finite().then(|| (level * sign(&document)).into());
        let map = document.arrival_map(unwatched).unwrap();
        prop_assert!(map.values().eq(levels.iter().copied().map(shown)));

        let time = shown(indices(&document, End::Goal).iter().fold(f64::INFINITY, |time, &goal| time.min(levels[goal])));
        let answer = document.solve(unwatched).unwrap();
        prop_assert_eq!(answer.as_ref().map(|answer| answer.time()), time);
        prop_assert_eq!(question.least_time(&document).unwrap(), time);
        let mut solver = Solver::new(&document, question).unwrap();
        while !solver.step(&document, 3, |_| {}).unwrap() {}
        prop_assert_eq!(solver.answer(), answer.as_ref());
        if let Some(answer) = answer {
            for (end, cell) in [(End::Start, answer.route().first()), (End::Goal, answer.route().last())] {
                prop_assert!(document.cells_of(end).unwrap().contains(cell.unwrap()));
            }
            let profile = answer.route().iter().map(|&pos| document.raster.get(pos).unwrap());
            prop_assert!(profile.eq(answer.profile().iter().copied()));
            prop_assert_eq!(document.raster.get(answer.bottleneck()), time);
        }
    }

    #[test]
    fn a_cell_that_is_good_enough_counts_as_that(document in documents(6, 6), halves in 0..20) {
        let (enough, sign) = (f64::from(halves) / 2.0, sign(&document));
        let document = asked(&document, |question| question.good_enough = Some(enough.into()));
        let wanted = document.raster.values().map(|cell| Some(((cell?.to_f64() * sign).max(enough * sign) * sign).into()));
        prop_assert!(document.surface().unwrap().values().eq(wanted));
    }

    #[test]
    fn clearance_is_the_distance_to_the_nearest_wall_or_border(document in documents(12, 12), height in 1..4) {
        let (size, wrap) = (document.raster.size(), document.query.wrap);
        let header = format!("ncols 1\nnrows 1\nxllcorner 0\nyllcorner 0\ndx 2\ndy {height}\n0");
        let mut document = asked(&document, |question| question.clearance = true);
        document.georeference = gridtime::parse_text(&header).unwrap().document.georeference;
        let apart = |a: usize, b: usize, count: usize, wraps: bool| {
            (if wraps { a.abs_diff(b).min(count - a.abs_diff(b)) } else { a.abs_diff(b) }) as f64 - 0.5
        };
        let to_border = |at: usize, count: usize, wraps: bool| {
            if wraps { f64::INFINITY } else { at.min(count - 1 - at) as f64 + 0.5 }
        };
        let surface = document.surface().unwrap();
        for pos in size.positions() {
            let distances = size.positions().filter(|&wall| document.raster.is_wall(wall)).map(|wall| {
                let rows = apart(pos.row, wall.row, size.rows, wrap.rows()).max(0.0);
                (rows * f64::from(height)).hypot(2.0 * apart(pos.col, wall.col, size.cols, wrap.cols()).max(0.0))
            });
            let border = (to_border(pos.row, size.rows, wrap.rows()) * f64::from(height))
                .min(2.0 * to_border(pos.col, size.cols, wrap.cols()));
            let (wanted, found) = (distances.fold(border, f64::min), surface.get(pos).map_or(0.0, |time| time.to_f64()));
            prop_assert!(found == wanted || (found - wanted).abs() < 1e-9, "{pos}: {found}, not {wanted}");
        }
    }
}

/// Between near ends the heap gets its turn soon, and which engine knows the time first varies.
#[test]
fn auto_gives_the_same_answer_whichever_engine_wins() {
    for kind in [GridKind::Terrain, GridKind::Permutation, GridKind::Spiral, GridKind::Serpentine] {
        let document = Document::new(generate(kind, Size::new(90, 90), 5).unwrap());
        for at in (0..80).step_by(2) {
            let query =
                Query::new().with_start(Pos::new(at, 40)).with_goal(Pos::new(at + at % 3, 44));
            let [auto, bisect] = [Engine::Auto, Engine::Bisect].map(|engine| {
                let question = Question::from(query.with_engine(engine));
                (
                    question.least_time(&document).unwrap(),
                    question.solve(&document, unwatched).unwrap(),
                )
            });
            assert_eq!(auto, bisect, "{kind:?} from row {at}");
        }
    }
}

#[test]
fn the_bottleneck_is_the_pass_that_cannot_be_walked_round() {
    let document = gridtime::parse_text("0 5 0 5 0\n0 0 0 9 9").unwrap().document;
    let document = asked(&document, |question| question.goals = vec![Place::Cell(Pos::new(0, 4))]);
    assert_eq!(document.solve(unwatched).unwrap().unwrap().bottleneck(), Pos::new(0, 3));
    let round =
        asked(&document, |question| question.wrap = Wrap::Cols).solve(unwatched).unwrap().unwrap();
    assert_eq!((round.time(), round.route().len()), (0.into(), 2));
}

#[test]
fn higher_ground_is_found_by_maximin_among_the_cells_own_values() {
    let mut document = gridtime::parse_text("[[90,40,60,80,70]]").unwrap().document;
    document.query.starts = vec![Place::Cell(Pos::new(0, 3))];
    document.query.set_places(End::Goal, vec![Place::Higher]);
    for good_enough in [None, Some(50.into())] {
        document.query.good_enough = good_enough;
        let answer = document.solve(unwatched).unwrap().unwrap();
        assert_eq!((answer.time(), answer.route().last()), (40.into(), Some(&Pos::new(0, 0))));
    }
}

#[test]
fn the_deepest_pit_spills_off_the_map_though_no_cell_is_lower() {
    let mut document = gridtime::parse_text("[[9,7,9],[8,1,9],[9,9,9]]").unwrap().document;
    document.query.starts = vec![Place::Cell(Pos::new(1, 1))];
    document.query.goals = vec![Place::Lower, Place::Outside];
    assert_eq!(document.solve(unwatched).unwrap().unwrap().time(), 7.into());
}

#[test]
fn a_good_enough_value_leaves_f32_cells_f32() {
    let mut document =
        Document::new(Raster::from_cells(Size::new(1, 2), vec![0.0_f32, 1.5]).unwrap());
    document.query.good_enough = Some(0.1.into());
    assert_eq!(document.surface().unwrap().as_slice(), Some(&[0.1_f32, 1.5][..]));
}

#[test]
fn arrivals_outgrow_the_cell_type_and_never_wrap() {
    let timed = |cells: &str, step: &str| {
        let mut document = gridtime::parse_text(cells).unwrap().document;
        document.query.step_time = Some(step.parse().unwrap());
        let answer = document.solve(|_| std::ops::ControlFlow::Continue(()))?.unwrap();
        assert_eq!(document.query.least_time(&document)?, Some(answer.time()));
        let arrivals: Vec<_> = answer.arrivals().iter().map(ToString::to_string).collect();
        Ok::<_, gridtime::Error>((arrivals.join(" "), answer.bottleneck().col))
    };
    assert_eq!(timed("[[250,0,0,0]]", "3").unwrap(), ("250 253 256 259".into(), 0));
    assert_eq!(timed("[[-9,0,4,0]]", "2").unwrap(), ("-9 0 4 6".into(), 2));
    assert_eq!(timed("[[0,2,0]]", "0.25").unwrap(), ("0 2 2.25".into(), 1));
    let (arrivals, _) = timed("[[9223372036854775807,0]]", "2").unwrap();
    assert_eq!(arrivals, "9223372036854775807 9223372036854775809");
    let error = timed("[[18446744073709551615,0]]", "1").unwrap_err();
    assert_eq!(error.to_string(), "the arrival time is too large for its type");
}

/// A watched solver searches the whole grid, and an unwatched one begins with a window.
#[test]
fn the_lowest_route_between_near_ends_is_the_whole_grids() {
    use gridtime::gridtime_nostd::{Neighbors, Objective, Pos, Size};
    use gridtime::{Document, GridKind, Place, RouteKind, Solver};

    let size = Size::new(200, 260);
    let mut document = Document::new(gridtime::generate(GridKind::Permutation, size, 3).unwrap());
    for pos in size.positions().filter(|pos| pos.row % 2 == 1 && (pos.row + 3 * pos.col) % 11 == 0)
    {
        document.raster.set_wall(pos, true).unwrap();
    }
    document.query.route = RouteKind::Lowest;
    for case in 0..30 {
        let start = Pos::new(case * 38 % 196, case * 71 % 255);
        document.query.starts = vec![Place::Cell(start)];
        document.query.goals = vec![Place::Cell(Pos::new(start.row + 2, start.col + case % 5))];
        document.query.neighbors = Neighbors::ALL[case % 3];
        document.query.objective = [Objective::Minimax, Objective::Maximin][case % 2];
        let mut whole = Solver::new(&document, &document.query).unwrap();
        while !whole.step(&document, 1 << 16, |_| {}).unwrap() {}
        let answer = document.solve(|_| std::ops::ControlFlow::Continue(())).unwrap();
        assert_eq!(answer.as_ref(), whole.answer(), "{case}");
    }
}
