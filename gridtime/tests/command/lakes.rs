//! `map`, `basins`, `minima` and `peaks`.

use crate::gridtime;

#[test]
fn map_gives_arrival_times_from_a_cell_or_the_edge() {
    let crater = "9,8,9\n9,1,6\n9,9,2\n";
    gridtime("map - -o - --from 1,1", crater).assert().success().stdout_eq("9,8,9\n9,1,6\n9,9,6\n");
    gridtime("map - -o - --from edge", crater).assert().stdout_eq("9,8,9\n9,6,6\n9,9,2\n");
    gridtime("map - -o - --from edge --neighbors 8", crater)
        .assert()
        .stdout_eq("9,8,9\n9,2,6\n9,9,2\n");
}

#[test]
fn basins_lists_depressions_deepest_first() {
    gridtime("basins -", "9,9,9,9,9\n4,2,8,1,9\n9,9,9,9,9").assert().success().stdout_eq(
        "row,col,time,depth,cells,area,volume,spill_row,spill_col\n1,3,8,7,1,1,7,1,2\n1,1,4,2,1,1,2,1,0\n",
    );
}

#[test]
fn minima_and_peaks_list_those_that_rise_far_enough() {
    let header = "id,row,col,value,time,rise,pass_row,pass_col,parent,cells,area,volume\n";
    for (arguments, rows) in [
        ("minima - --min-rise 4", "1,0,4,0,,,,,,,,\n2,0,0,1,9,8,0,3,1,3,3,19\n"),
        ("minima - --from 0,4 --min-rise 8", "1,0,0,1,9,8,0,3,,3,3,19\n"),
        ("peaks -", "1,0,3,9,,,,,,,,\n2,0,1,5,2,3,0,2,1,1,1,3\n"),
    ] {
        gridtime(arguments, "1,5,2,9,0").assert().success().stdout_eq(format!("{header}{rows}"));
    }
}

#[test]
fn a_basin_over_a_limit_is_left_wholly_as_it_is() {
    let run = |arguments: &str| gridtime(&format!("{arguments} --from 0,0"), "5,1,4,3,6,5,7,0");
    for (flags, cells) in [
        ("--max-area 1", "5,1,4,3,6,6,7,7\n"),
        ("--max-depth 4", "5,5,5,5,6,6,7,0\n"),
        ("--max-depth 4 --max-area 2 --depth", "0,0,0,0,0,1,0,0\n"),
        ("--depth", "0,4,1,2,0,1,0,7\n"),
    ] {
        run(&format!("map - -o - {flags}")).assert().success().stdout_eq(cells);
    }
    let folder = tempfile::tempdir().unwrap();
    run("basins - -o numbers.npy --max-depth 4").current_dir(&folder).assert().success();
    let numbers = gridtime("convert numbers.npy -o -", "").current_dir(&folder).assert();
    numbers.stdout_eq("0,1,1,1,0,2,0,0\n");
}

#[test]
fn a_depth_may_outgrow_a_signed_cell_type() {
    gridtime("map - -o - --depth", "127,-128").assert().success().stdout_eq("0,255\n");
}

#[test]
fn a_flag_that_makes_no_sense_for_a_list_is_refused() {
    for (arguments, says) in [
        ("minima - --maximin", "use gridtime peaks"),
        ("minima - --clearance", "use gridtime peaks"),
        ("peaks - --minimax", "use gridtime minima"),
        ("peaks - -o peaks.tif", ".csv or a .geojson"),
        ("peaks - --min-rise -1", "not negative"),
        ("minima - --max-area 3", "--max-area"),
        ("basins - --radius 1", "no basins"),
        ("basins - -o lakes.shp", "ogr2ogr"),
    ] {
        let refusal = gridtime(arguments, "1,5,2").assert().code(2).stdout_eq("");
        refusal.stderr_eq(format!("error: [..]{says}[..]\n...\n"));
    }
}

#[test]
fn a_table_of_lakes_names_its_units() {
    let map = r#"{"gridtime": 3, "cells": [[2, 2, 2], [2, 1, 2], [2, 2, 2]], "unit": "kJ",
        "georeference": {"transform": [0, 1, 0, 0, 0, 1]}, "coordinate_system": {"wkt": "GEOGCS[]"}}"#;
    for verb in ["basins -", "minima -"] {
        let says = "note: areas are in m², and volumes in m²·kJ\n";
        gridtime(verb, map).assert().success().stderr_eq(says);
    }
}
