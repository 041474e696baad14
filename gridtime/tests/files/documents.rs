use gridtime::gridtime_nostd::{Engine, Neighbors, Objective, Pos, Query};
use gridtime::{CellType, Format, MapPoint};

use crate::support::{assert_reads, assert_refused, written};

const VERSION_1: &str = include_str!("samples/version-1.gridtime");

#[test]
fn a_document_of_version_1_opens_whole() {
    let document = assert_reads(VERSION_1, "1.5 # 3 / 4 inf -6").document;
    let query = Query::new()
        .with_start(Pos::new(1, 0))
        .with_goal(Pos::new(0, 2))
        .with_neighbors(Neighbors::EightStrict)
        .with_objective(Objective::Maximin)
        .with_engine(Engine::Bisect);
    assert_eq!(document.query, query);
    assert_eq!(document.raster.cell_type(), CellType::F32);
    assert_eq!(document.raster.beneath(Pos::new(0, 1)), Some(7.into()));
    assert_eq!(
        document.georeference.unwrap().center(Pos::new(0, 0)),
        MapPoint { x: 1005.0, y: 490.0 }
    );
    let saved = written(&document, Format::Document).unwrap();
    assert_eq!(String::from_utf8(saved).unwrap(), VERSION_1.replace("\r\n", "\n"));
}

#[test]
fn a_script_need_only_write_the_version_and_the_cells() {
    assert_reads(r#"{"cells": [[1, null]], "gridtime": 1}"#, "1 #");
}

#[test]
fn a_document_that_is_not_understood_is_refused() {
    assert_refused(VERSION_1.replace("\"gridtime\": 1", "\"gridtime\": 3"), "version 3");
    assert_refused(VERSION_1.replace("start", "Start"), "unknown field `Start`");
    assert_refused(VERSION_1.replace("f32", "u8"), "u8 cannot hold 1.5");
    assert_refused(VERSION_1.replace(".#.", ".#"), "2 strings of 3 characters");
    assert_refused(VERSION_1.replace("bisect", "fast"), "expected one of heap");
}
