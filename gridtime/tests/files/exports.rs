//! Each sample is both compiled here and compared with what the export writes.

use gridtime::gridtime_nostd::*;
use gridtime::{Document, ExportedWorkspace, Format, GridKind, Place, Question, RouteKind};

use crate::support::{read, written};

/// Asserts that `$document` is exported as `$source`, and gives the time and the route of the latter.
macro_rules! solved_export {
    ($document:expr, $source:literal, $solve:ident($($borrow:tt)?) $(, $more:ident)?) => {{
        mod exported {
            #![allow(unreachable_pub)]
            include!($source);
        }
        assert_eq!(export(&$document, "map.rs"), include_str!($source));
        let mut workspace = exported::MapWorkspace::new();
        let route = $solve(&exported::MAP, $($borrow)? exported::QUERY, $(exported::$more,)? &mut workspace).unwrap().unwrap();
        (route.time(), route.cells().map(|pos| pos.to_string()).collect::<Vec<_>>().join(" "))
    }};
}

fn with_query(table: &str, query: Query) -> Document {
    let mut document = read(table).unwrap().document;
    document.query = query.into();
    document
}

fn asked(table: &str, ask: impl FnOnce(&mut Question)) -> Document {
    let mut document = read(table).unwrap().document;
    ask(&mut document.query);
    document
}

fn places(texts: &[&str]) -> Vec<Place> {
    texts.iter().map(|text| text.parse().unwrap()).collect()
}

fn export(document: &Document, name: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    crate::support::export(document, folder.path().join(name)).unwrap();
    std::fs::read_to_string(folder.path().join(name)).unwrap()
}

#[test]
fn integers_take_the_narrowest_type_and_a_spare_value_for_walls() {
    let query = Query::new().with_goal(Pos::new(0, 2)).with_engine(Engine::Contour);
    let answer = solved_export!(with_query("[[1,null,2],[-3,127,4]]", query), "samples/export-i8.rs", solve(&));
    assert_eq!(answer, (127_i8, "0,0 1,0 1,1 1,2 0,2".into()));
}

#[test]
fn floats_keep_every_digit_and_the_query_comes_along() {
    let query = Query::new().with_objective(Objective::Maximin).with_neighbors(Neighbors::Eight);
    let query = query.with_engine(Engine::Heap);
    let table = "inf,nan,-inf\n1e-300,0.1234567890123,7";
    let answer = solved_export!(with_query(table, query), "samples/export-f64.rs", solve(&));
    assert_eq!(answer, (0.1234567890123_f64, "0,0 1,1 1,2".into()));
}

#[test]
fn a_map_that_an_earlier_release_exported_for_a_robot_still_solves() {
    mod exported {
        #![allow(unreachable_pub)]
        include!("samples/export-clearance.rs");
    }
    let mut workspace = exported::MapWorkspace::new();
    let route = solve(&exported::MAP, &exported::QUERY, &mut workspace).unwrap().unwrap();
    assert_eq!((route.time(), route.steps()), (2, 6));
}

/// A floor of open cells, with coordinates.
fn floor(rows: usize, cols: usize, cell_size: f64) -> String {
    let head =
        format!("ncols {cols}\nnrows {rows}\nxllcorner 1\nyllcorner 2\ncellsize {cell_size}");
    format!("{head}\n{}", "0 ".repeat(rows * cols))
}

/// The robot needs 2.4 cells, and is parked in a corner. One of its goals is too tight.
#[test]
fn a_cell_that_is_too_tight_is_a_wall_but_for_the_way_out() {
    let document = asked(&floor(6, 8, 0.5), |question| {
        (question.starts, question.goals) = (places(&["xy:1.2,4.7"]), places(&["3,5", "0,1"]));
        (question.clearance, question.good_enough) = (true, Some(1.2.into()));
        question.neighbors = Neighbors::Eight;
    });
    let (time, route) = solved_export!(document, "samples/export-radius.rs", solve_multi());
    assert_eq!((time, route.split(' ').count()), (1_u8, 6));
    assert!(route.starts_with("0,0 1,1 2,2") && route.ends_with("3,5"), "{route}");
}

#[test]
fn clearance_loses_no_cell_to_map_units_and_stops_at_254() {
    for cell_size in [0.05, 0.1, 0.03, 7.0] {
        let document = asked(&floor(1, 600, cell_size), |question| {
            (question.clearance, question.wrap) = (true, Wrap::Rows);
        });
        let row: Vec<_> = (0..600).map(|col| col.min(599 - col).min(254)).collect();
        assert!(export(&document, "map.rs").contains(&format!("{row:?}")));
    }
}

#[test]
fn several_ends_wrap_and_good_enough_come_along() {
    let table = "9,9,9,9,9,9,9,9,9\n1,9,2,9,9,9,9,9,3\n9,9,9,9,9,9,9,9,5";
    let document = asked(table, |question| {
        (question.starts, question.goals) = (places(&["1,2", "1,0"]), places(&["edge"]));
        (question.wrap, question.good_enough) = (Wrap::Cols, Some(6.into()));
    });
    let answer = solved_export!(document, "samples/export-multi.rs", solve_multi());
    assert_eq!(answer, (6_u8, "1,0 1,8 2,8".into()));
}

#[test]
fn the_lowest_route_comes_along_with_twice_the_marks() {
    let document = asked("6,5,1\n1,1,1", |question| {
        (question.goals, question.route) = (places(&["0,2"]), RouteKind::Lowest);
    });
    let answer = solved_export!(document, "samples/export-lowest.rs", lowest_route());
    assert_eq!(answer, (6_u8, "0,0 1,0 1,1 1,2 0,2".into()));
}

#[test]
fn the_queue_suits_the_map_and_holds_the_frontier_of_a_lowest_route() {
    let queue_of = |document: &Document| -> usize {
        let source = export(document, "map.rs");
        let workspace = ExportedWorkspace::of(document).unwrap();
        assert!(source.contains(&format!("takes {} bytes", workspace.bytes())));
        assert!(source.ends_with(&format!(", {}>;\n", workspace.queue)));
        workspace.queue
    };
    let size = Size::new(200, 200);
    let mut document = Document::new(gridtime::generate(GridKind::Permutation, size, 1).unwrap());
    assert_eq!(queue_of(&document), 128);

    document.query.route = RouteKind::Lowest;
    let (entries, mut marks) = (queue_of(&document), vec![0; marks_for(200, 400)]);
    let map = from_fn(size, |pos| document.raster.get(pos).map(|time| time.to_f64()));
    let fits = [entries, entries - 1].map(|entries| {
        let mut queue = vec![QueueEntry::EMPTY; entries];
        let workspace = &mut SliceWorkspace::new(&mut marks, &mut queue).unwrap();
        lowest_route(&map, MultiQuery::new(Pos::new(0, 0), Pos::new(199, 199)), workspace).is_ok()
    });
    assert_eq!(fits, [true, false]);
}

#[test]
fn a_step_time_comes_along_in_a_type_that_holds_the_arrivals() {
    let timed = |table, step: &str| asked(table, |question| question.step_time = step.parse().ok());
    let document = timed("[[250,0,0],[null,254,0]]", "3");
    let answer = solved_export!(document, "samples/export-timed.rs", timed_route(), STEP_TIME);
    assert_eq!(answer, (259_u32, "0,0 0,1 0,2 1,2".into()));

    for (table, step, cells, arrivals) in [
        ("-1,0", "2", "i8", "i32 = 2"),
        ("4294967295,0", "1", "u32", "u64 = 1"),
        ("1,0", "0.25", "u8", "f64 = 0.25"),
        ("0.5,0", "1", "f32", "f64 = 1.0"),
        ("9007199254740991,0", "0.5", "f64", "f64 = 0.5"),
    ] {
        let source = export(&timed(table, step), "map.rs");
        assert!(source.contains(&format!("Grid<{cells},")), "{source}");
        assert!(source.contains(&format!("STEP_TIME: {arrivals};")), "{source}");
    }
    assert!(written(&timed("9007199254740993,0", "0.5"), Format::Rust).is_err());
}

/// So many ends are exported as a test, which a search goes through in another way than a list.
#[test]
fn the_queue_holds_the_frontier_for_many_ends_and_for_steps_that_take_time() {
    let size = Size::new(90, 90);
    for (seed, step) in (0..6).zip([None, Some(40.0)].into_iter().cycle()) {
        let mut document =
            Document::new(gridtime::generate(GridKind::Permutation, size, seed).unwrap());
        let question = &mut document.query;
        (question.starts, question.goals) = (places(&["45,45"]), places(&["edge"]));
        // The two differ most if the goals themselves set the time.
        for goal in document.cells_of(End::Goal).unwrap() {
            document.raster.set(goal, Some(7000.into())).unwrap();
        }
        let question = &mut document.query;
        question.step_time = step.map(Into::into);
        question.route = if step.is_some() { RouteKind::Shortest } else { RouteKind::Lowest };
        let (entries, mut marks) =
            (ExportedWorkspace::of(&document).unwrap().queue, [0; marks_for(90, 180)]);
        let map = from_fn(size, |pos| document.raster.get(pos).map(|time| time.to_f64()));
        let query = MultiQuery::new(Pos::new(45, 45), |pos: Pos| {
            pos.row.is_multiple_of(89) || pos.col.is_multiple_of(89)
        });
        let fits = [entries, entries - 1].map(|entries| {
            let mut queue = vec![QueueEntry::EMPTY; entries];
            let workspace = &mut SliceWorkspace::new(&mut marks, &mut queue).unwrap();
            match step {
                Some(step) => timed_route(&map, query, step, workspace).is_ok(),
                None => lowest_route(&map, query, workspace).is_ok(),
            }
        });
        assert_eq!(fits, [true, false], "seed {seed}");
    }
}

#[test]
fn c_refuses_by_name_what_its_library_cannot_ask() {
    let refusal = |ask: fn(&mut Question)| {
        written(&asked("1,2\n3,4", ask), Format::C).unwrap_err().to_string()
    };
    assert!(
        refusal(|question| question.starts = places(&["0,0", "0,1"]))
            .contains("has several starts;")
    );
    assert!(refusal(|question| question.goals = places(&["edge"])).contains("has several goals;"));
    assert!(refusal(|question| question.step_time = Some(1.into())).contains("has a step time;"));
    assert!(refusal(|question| question.wrap = Wrap::Rows).contains("has wrap;"));
    assert!(
        refusal(|question| question.route = RouteKind::Lowest).contains("has the lowest route;")
    );
}

#[test]
#[cfg(unix)]
fn no_text_of_the_users_is_part_of_the_source() {
    let plain = with_query("1,2", Query::new());
    let mut named = plain.clone();
    named.quantity.name = "*/\n#error".into();
    for extension in ["rs", "h"] {
        let name = format!("9 fn\ncompile_error!(\"\"); *.{extension}");
        assert_eq!(export(&named, &name), export(&plain, &format!("map.{extension}")));
    }
}
