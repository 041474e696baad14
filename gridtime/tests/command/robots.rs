//! `--radius` and `--step-time`.

use crate::gridtime;

#[test]
fn with_a_step_time_json_has_the_arrivals_and_what_cannot_honor_it_refuses() {
    let json = gridtime("solve - --step-time 3 --json", "[[250,0,255,0]]").assert().success();
    json.stdout_eq("{\"time\": 259, [..], \"arrivals\": [250, 253, 256, 259]}\n");
    for (arguments, says) in [
        ("solve - --step-time -1", "not negative"),
        ("solve - --step-time 1 --maximin", "maximin"),
        ("solve - --step-time 1 --radius 1", "radius"),
        ("solve - --step-time inf", "finite"),
        ("map - --step-time 1 -o -", "step time"),
        ("convert - --step-time 1 -o -", "step time"),
        ("solve - --clearance --good-enough -1", "negative"),
        ("basins - --step-time 1", "step time"),
    ] {
        let refusal = gridtime(arguments, "[[0,2],[1,3]]").assert().code(2).stdout_eq("");
        refusal.stderr_eq(format!("error: [..]{says}[..]\n"));
    }
}

/// Two rooms, with a door of three cells in column 5.
const ROOMS: &str = "0 0 0 0 0 nan 0 0 0 0 0
0 0 0 0 0 0 0 0 0 0 0
0 0 0 0 0 0 0 0 0 0 0
0 0 0 0 0 0 0 0 0 0 0
0 0 0 0 0 nan 0 0 0 0 0";

#[test]
fn a_robot_that_is_too_wide_hears_what_would_pass_and_gets_no_export() {
    let question = "--start 2,2 --goal 2,8 --radius 1.6";
    let why =
        "the robot does not fit: the widest radius that passes is 1.5, and it is tightest at 2,5";
    let solve = |flags| gridtime(&format!("solve - {question}{flags}"), ROOMS).assert().code(1);
    solve("").stdout_eq(format!("No route, since {why}.\n...\n"));
    solve(" --json")
        .stdout_eq("{\"time\": null, [..], \"widest_radius\": 1.5, \"tightest\": [2, 5]}\n")
        .stderr_eq(format!("...\nnote: standard input: {why}\n"));
    let folder = tempfile::tempdir().unwrap();
    for name in ["map.rs", "map.h", "map.csv"] {
        let convert = gridtime(&format!("convert - {question} -o {name}"), ROOMS);
        convert
            .current_dir(folder.path())
            .assert()
            .code(1)
            .stderr_eq(format!("...\nerror: [..]: {why}\n"));
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn each_of_a_robots_pairs_gets_the_line_that_it_would_alone() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("rooms.txt"), ROOMS).unwrap();
    let run = |flags: String, pairs: &str| {
        let solve = gridtime(&format!("solve rooms.txt --radius 1.6 {flags}"), pairs);
        String::from_utf8(solve.current_dir(&folder).output().unwrap().stdout).unwrap()
    };
    for (start, goal) in [("2,2", "2,3"), ("0,2", "2,3"), ("2,2", "2,8"), ("2,2", "0,2")] {
        let alone = run(format!("--json --start {start} --goal {goal}"), "");
        assert!(alone.contains("tight"), "{alone}");
        assert_eq!(run("--pairs -".into(), &format!("{start},{goal}")), alone);
    }
}

#[test]
fn a_parked_robot_first_moves_away() {
    let question = "solve - --start 0,2 --goal 2,8 --radius 1.5";
    gridtime(question, ROOMS).assert().success().stdout_eq(
        "Radius:        1.5: the robot fits, after 1 tight step away from its start\n...\n",
    );
    let json = gridtime(&format!("{question} --json"), ROOMS).assert().success();
    json.stdout_eq("{\"time\": 1.5, [..], \"tight_steps\": 1}\n");
}

#[test]
fn by_default_clearance_finds_no_way_through_a_diagonal_wall() {
    let grid = "ncols 2\nnrows 2\nxllcorner 5\nyllcorner 5\ncellsize 2\n0 nan\nnan 0";
    gridtime("solve - --clearance", grid).assert().code(1);
    gridtime("solve - --clearance --neighbors 8", grid).assert().success();
}

#[test]
fn a_documents_good_enough_time_does_not_become_a_radius() {
    let document = r#"{"gridtime": 3, "good_enough": 50, "cells": [[1, 2]]}"#;
    let answer = gridtime("solve - --clearance --json", document).assert().success();
    answer.stdout_eq("{\"time\": 0.5, [..]\n");
}

#[test]
fn a_ros_map_for_a_radius_is_occupied_where_the_robot_does_not_fit() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments, input| gridtime(arguments, input).current_dir(&folder).assert();
    run("convert - --radius 2 -o rooms.yaml", ROOMS).success();
    run("convert rooms.yaml -o -", "").stdout_eq("...\n,,0,0,,,,0,0,,\n...\n");
}

#[test]
fn a_robot_that_fits_nowhere_gets_no_export_though_its_ends_are_on_walls() {
    let folder = tempfile::tempdir().unwrap();
    let convert = gridtime("convert - --radius 5 -o map.rs", "NA,0\n0,NA").current_dir(&folder);
    convert.assert().code(1).stderr_eq("...\nerror: [..]does not fit[..]\n");
}
