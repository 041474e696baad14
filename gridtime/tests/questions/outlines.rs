use std::collections::HashSet;

use gridtime::{CoordinateSystem, Document, Georeference, parse_text, save_basins, save_minima};
use proptest::prelude::*;
use serde_json::{Value as Json, json};

use crate::naive::{documents, seeded, unwatched};

type Ring = Vec<[f64; 2]>;

fn features(save: impl Fn(&std::path::Path)) -> Vec<Json> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.geojson");
    save(&path);
    let collection: Json = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    collection["features"].as_array().unwrap().clone()
}

/// The polygons of each basin.
fn outlines(document: &Document) -> Vec<Vec<Vec<Ring>>> {
    let basins = document.basins(unwatched).unwrap();
    let polygons = |feature: Json| {
        let coordinates = &feature["geometry"]["coordinates"];
        let is_one = feature["geometry"]["type"] == "Polygon";
        serde_json::from_value(if is_one { json!([coordinates]) } else { json!(coordinates) })
            .unwrap()
    };
    features(|path| save_basins(document, &basins, path).unwrap())
        .into_iter()
        .map(polygons)
        .collect()
}

/// How many times a ring runs counterclockwise round a point.
fn winding(ring: &Ring, [x, y]: [f64; 2]) -> i32 {
    let crossing =
        |[a, b]: &[[f64; 2]; 2]| i32::from(a[0] > x) * (i32::from(b[1] > y) - i32::from(a[1] > y));
    ring.array_windows().map(crossing).sum()
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_polygons_cover_their_basins_with_rings_that_never_touch_themselves(document in documents(12, 12)) {
        let (numbers, size) = (document.basins(unwatched).unwrap().numbers().unwrap(), document.raster.size());
        for (polygons, number) in outlines(&document).iter().zip(1_u32..) {
            for ring in polygons.iter().flatten() {
                let corners: HashSet<_> = ring.iter().map(|corner| corner.map(f64::to_bits)).collect();
                prop_assert_eq!((corners.len() + 1, ring.first()), (ring.len(), ring.last()));
            }
            for pos in size.positions() {
                let center = [pos.col as f64 + 0.5, (size.rows - pos.row) as f64 - 0.5];
                let turns: i32 = polygons.iter().flatten().map(|ring| winding(ring, center)).sum();
                prop_assert_eq!(turns, i32::from(numbers.get(pos) == Some(number.into())));
            }
        }
    }
}

#[test]
fn an_island_is_a_hole_and_cells_that_meet_at_a_corner_are_two_polygons() {
    let grid = "9 9 9 9 9 9\n9 9 1 1 9 9\n9 1 9 1 9 9\n9 1 1 1 9 9\n9 9 9 9 1 9\n9 9 9 9 9 9";
    let mut document = parse_text(grid).unwrap().document;
    document.query.neighbors = gridtime::gridtime_nostd::Neighbors::Eight;
    let corners = |rings: &Vec<Ring>| Vec::from_iter(rings.iter().map(|ring| ring.len() - 1));
    let [basin] = &outlines(&document)[..] else { panic!("one basin") };
    assert_eq!(Vec::from_iter(basin.iter().map(corners)), [vec![6, 4], vec![4]]);
}

#[test]
fn on_the_globe_a_lake_is_cut_at_the_antimeridian_and_nowhere_else() {
    let spans = |west: f64, step: f64, middle: &str| {
        let rim = middle.replace('1', "9");
        let mut document = parse_text(&format!("{rim}\n{middle}\n{rim}")).unwrap().document;
        let place = Georeference::from_transform([west, step, 0.0, 3.0, 0.0, -1.0], 3);
        document.georeference = Some(place.unwrap());
        document.coordinate_system = Some(CoordinateSystem::wgs84());
        document.query.wrap = gridtime::gridtime_nostd::Wrap::new(false, step.abs() == 90.0);
        document.query.starts = vec![gridtime::Place::Edge];
        let span = |rings: &Vec<Ring>| {
            let xs = rings[0].iter().map(|corner| corner[0]);
            let [west, east] = [f64::min, f64::max].map(|pick| xs.clone().reduce(pick).unwrap());
            assert_eq!(winding(&rings[0], [west.midpoint(east), 1.5]), 1);
            [west, east]
        };
        Vec::from_iter(outlines(&document).concat().iter().map(span))
    };
    assert_eq!(spans(0.0, 90.0, "1 9 9 1"), [[-90.0, 90.0]]);
    assert_eq!(spans(360.0, -90.0, "1 9 9 1"), [[-90.0, 90.0]]);
    assert_eq!(spans(-45.0, 90.0, "1 9 9 9 1"), [[-45.0, 45.0]]);
    assert_eq!(spans(177.5, 1.0, "9 1 1 1 9"), [[-180.0, -178.5], [178.5, 180.0]]);
}

#[test]
fn a_minimum_is_a_point_with_its_columns() {
    let document = parse_text("1,5,2").unwrap().document;
    let minima = document.minima(&[], unwatched).unwrap();
    let found = features(|path| save_minima(&document, &minima, path).unwrap());
    assert_eq!(found[0]["properties"].get("time"), Some(&Json::Null));
    assert_eq!(found[1]["geometry"], json!({"type": "Point", "coordinates": [2.5, 0.5]}));
    let columns = json!({
        "id": 2, "row": 0, "col": 2, "value": 2, "time": 5, "rise": 3, "pass_row": 0, "pass_col": 1,
        "parent": 1, "cells": 1, "area": 1, "volume": 3,
    });
    assert_eq!(found[1]["properties"], columns);
}
