//! Each sample is both compiled here and compared with what the export writes.

use gridtime::gridtime_nostd::{Engine, Neighbors, Objective, Pos, Query, solve};

use crate::support::read;

/// Asserts that `$table` is exported as `$source`, and gives the time and the route of the latter.
macro_rules! solved_export {
    ($table:expr, $query:expr, $source:literal) => {{
        mod exported {
            #![allow(unreachable_pub)]
            include!($source);
        }
        assert_eq!(export($table, $query, "map.rs"), include_str!($source));
        let mut workspace = exported::MapWorkspace::new();
        let route = solve(&exported::MAP, &exported::QUERY, &mut workspace).unwrap().unwrap();
        (route.time(), route.cells().map(|pos| pos.to_string()).collect::<Vec<_>>().join(" "))
    }};
}

fn export(table: &str, query: Query, name: &str) -> String {
    let mut document = read(table).unwrap().document;
    document.query = query;
    let folder = tempfile::tempdir().unwrap();
    gridtime::export(&document, folder.path().join(name)).unwrap();
    std::fs::read_to_string(folder.path().join(name)).unwrap()
}

#[test]
fn integers_take_the_narrowest_type_and_a_spare_value_for_walls() {
    let query = Query::new().with_goal(Pos::new(0, 2)).with_engine(Engine::Contour);
    let answer = solved_export!("[[1,null,2],[-3,127,4]]", query, "samples/export-i8.rs");
    assert_eq!(answer, (127_i8, "0,0 1,0 1,1 1,2 0,2".into()));
}

#[test]
fn floats_keep_every_digit_and_the_query_comes_along() {
    let query = Query::new().with_objective(Objective::Maximin).with_neighbors(Neighbors::Eight);
    let table = "inf,nan,-inf\n1e-300,0.1234567890123,7";
    let answer = solved_export!(table, query, "samples/export-f64.rs");
    assert_eq!(answer, (0.1234567890123_f64, "0,0 1,1 1,2".into()));
}

#[test]
#[cfg(unix)]
fn the_name_of_the_file_is_no_part_of_the_source() {
    let named = |name| export("1,2", Query::new(), name);
    assert_eq!(named("9 fn\ncompile_error!(\"\"); *.rs"), named("map.rs"));
}
