use gridtime::gridtime_nostd::{End, Engine, Neighbors, Objective, Pos, Query, Wrap};
use gridtime::{CellType, Format, MapPoint, Named, Place, RouteKind, Value};
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::{assert_reads, assert_refused, for_all, read, written};

const VERSION_1: &str = include_str!("samples/version-1.gridtime");
const VERSION_2: &str = include_str!("samples/version-2.gridtime");
const VERSION_3: &str = include_str!("samples/version-3.gridtime");

fn as_version_3(text: &str) -> String {
    let (_, rest) = text.split_once(',').unwrap();
    format!("{{\n  \"gridtime\": 3,{}", rest.replace("\r\n", "\n"))
}

#[test]
fn a_document_of_version_1_opens_whole() {
    let document = assert_reads(VERSION_1, "1.5 # 3 / 4 inf -6").document;
    let query = Query::new()
        .with_start(Pos::new(1, 0))
        .with_goal(Pos::new(0, 2))
        .with_neighbors(Neighbors::EightStrict)
        .with_objective(Objective::Maximin)
        .with_engine(Engine::Bisect);
    assert_eq!(document.query, query.into());
    assert_eq!(document.raster.cell_type(), CellType::F32);
    assert_eq!(document.raster.beneath(Pos::new(0, 1)), Some(7.into()));
    assert_eq!(
        document.georeference.unwrap().center(Pos::new(0, 0)),
        MapPoint { x: 1005.0, y: 490.0 }
    );
    let saved = written(&document, Format::Document).unwrap();
    assert_eq!(String::from_utf8(saved).unwrap(), as_version_3(VERSION_1));
}

#[test]
fn a_document_of_version_2_opens_whole() {
    let document = assert_reads(VERSION_2, "1 7 # / 4 5 -6").document;
    let (question, point) = (&document.query, MapPoint { x: 500_045.0, y: 4_099_985.5 });
    assert_eq!(question.starts, [Place::Cell(Pos::new(1, 0)), Place::Point(point)]);
    assert_eq!(question.goals, [Place::Outside, Place::Lower]);
    assert_eq!((question.wrap, question.route), (Wrap::Cols, RouteKind::Lowest));
    assert_eq!((question.good_enough, question.clearance), (Some(2.5.into()), true));
    assert_eq!((&*document.quantity.name, &*document.quantity.unit), ("height", "m"));
    assert_eq!(document.coordinate_system.as_ref().unwrap().epsg(), Some(32632));
    let saved = written(&document, Format::Document).unwrap();
    assert_eq!(String::from_utf8(saved).unwrap(), as_version_3(VERSION_2));
}

#[test]
fn a_document_of_version_3_opens_whole() {
    let document = assert_reads(VERSION_3, "100.5 # 3 / 4 5 -6").document;
    assert_eq!(document.cells_of(End::Goal).unwrap(), [Pos::new(1, 2)]);
    assert_eq!(document.coordinate_system.as_ref().unwrap().epsg(), Some(32632));
    assert_eq!(document.query.step_time, Some(0.5.into()));
    assert_eq!(document.ground().volume_factor, 0.3048);
    let saved = written(&document, Format::Document).unwrap();
    assert_eq!(String::from_utf8(saved).unwrap(), as_version_3(VERSION_3));
}

#[test]
fn contour_meant_auto_before_version_3() {
    for (version, engine) in [(1, Engine::Auto), (2, Engine::Auto), (3, Engine::Contour)] {
        let text = format!(r#"{{"gridtime": {version}, "engine": "contour", "cells": [[1, 2]]}}"#);
        assert_eq!(assert_reads(&text, "1 2").document.query.engine, engine);
    }
}

#[test]
fn any_question_comes_back() {
    fn any_of<T: Named + std::fmt::Debug>() -> impl Strategy<Value = T> {
        select(T::NAMES).prop_map(|(value, _)| value)
    }
    let place = prop_oneof![
        4 => (0..2_usize, 0..2_usize).prop_map(|(row, col)| Place::Cell(Pos::new(row, col))),
        1 => (-1e7..1e7, -1e-7..1e-7).prop_map(|(x, y)| Place::Point(MapPoint { x, y })),
        1 => select(&[Place::Edge, Place::Outside, Place::Walls, Place::Lower, Place::Higher][..]),
    ];
    let places = || prop::collection::vec(place.clone(), 0..3);
    let values = [u64::MAX.into(), Value::from(0.1_f32), f64::NEG_INFINITY.into()];
    let good_enough = prop::option::weighted(0.2, select(values.to_vec()));
    let rules = (any_of(), any_of(), any_of(), any_of(), any_of(), prop::bool::weighted(0.2));
    for_all(
        2000,
        (places(), places(), good_enough, rules),
        |(starts, goals, good_enough, rules)| {
            let mut document = read("1,2\n3,4").unwrap().document;
            let asked = &mut document.query;
            (asked.starts, asked.goals, asked.good_enough) = (starts, goals, good_enough);
            (
                asked.neighbors,
                asked.objective,
                asked.engine,
                asked.wrap,
                asked.route,
                asked.clearance,
            ) = rules;
            asked.starts = asked.places(End::Start, document.raster.size()).into();
            let text = String::from_utf8(written(&document, Format::Document).unwrap()).unwrap();
            assert_eq!(read(text).unwrap().document, document);
        },
    );
}

#[test]
fn a_script_need_only_write_the_version_and_the_cells() {
    assert_reads(r#"{"cells": [[1, null]], "gridtime": 1}"#, "1 #");
}

#[test]
fn a_document_that_is_not_understood_is_refused() {
    assert_refused(VERSION_1.replace("\"gridtime\": 1", "\"gridtime\": 4"), "version 4");
    assert_refused(VERSION_1.replace("start", "Start"), "unknown field `Start`");
    assert_refused(VERSION_1.replace("f32", "u8"), "u8 cannot hold 1.5");
    assert_refused(VERSION_1.replace(".#.", ".#"), "2 strings of 3 characters");
    assert_refused(VERSION_1.replace("bisect", "fast"), "expected one of auto");
    assert_refused(VERSION_2.replace("bottom", "Bottom"), "expected a georeference of");
}
