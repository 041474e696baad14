//! The `gridtime` command, as scripts and people meet it.
#![cfg(feature = "cli")]

use std::io::Read;
use std::process::Stdio;

use snapbox::cmd::Command;

const GRIDTIME: &str = env!("CARGO_BIN_EXE_gridtime");

fn gridtime(arguments: &str, input: &str) -> Command {
    Command::new(GRIDTIME).args(arguments.split(' ')).stdin(input)
}

#[test]
fn json_has_the_time_the_bottleneck_and_the_route() {
    gridtime("solve - --json", "[[0,9],[1,3]]").assert().success().stderr_eq("").stdout_eq(
        "{\"time\": 3, \"bottleneck\": [1, 1], \"path\": [[0, 0], [1, 0], [1, 1]], \"rows\": 2, \"cols\": 2}\n",
    );
}

#[test]
fn a_person_gets_the_grid_with_the_route_marked() {
    gridtime("solve -", "0 nan 1\n12 4 3").assert().success().stdout_eq(
        "\
Least time:    12
Bottleneck:    1,0
Route:         3 steps from 0,0 to 1,2 on a grid of 2x3

[ 0]  #   1
<12>[ 4][ 3]

[ ] route   < > bottleneck   # wall
",
    );
}

#[test]
fn no_route_exits_1() {
    gridtime("solve - --json --wall -5", "0,-5,1").assert().code(1).stdout_eq(
        "{\"time\": null, \"bottleneck\": null, \"path\": [], \"rows\": 1, \"cols\": 3}\n",
    );
}

#[test]
fn bad_input_exits_2_and_names_the_cause() {
    let refused = |arguments, input, says: &str| {
        gridtime(arguments, input).assert().code(2).stdout_eq("").stderr_eq(says);
    };
    refused(
        "solve -",
        "1,2\n3,x",
        "error: standard input: line 2: cell 1,1: expected a number, found \"x\"\n",
    );
    refused(
        "solve - --wall 1",
        "1,2",
        "note: [..]\nerror: standard input: the start 0,0 is on a wall; choose another cell with --start\n",
    );
    refused("map - -o -", "NA,2", "note: [..]\nerror: [..]wall; choose another cell with --from\n");
    refused("solve - --goal 5,0", "1,2", "error: [..]the goal 5,0 is outside the grid[..]\n");
    refused("solve missing.csv", "", "error: missing.csv: [..]\n");
    refused("convert - -o grid.xlsx", "", "error: grid.xlsx: [..]expected one of[..]\n");
    refused("generate maze --size 70000x2 -o -", "", "error: [..]limit[..]\n");
}

#[test]
fn flags_override_a_document() {
    let document =
        r#"{"gridtime": 1, "goal": [0, 1], "objective": "maximin", "cells": [[5, 7, 9]]}"#;
    gridtime("solve - --json", document).assert().stdout_eq("{\"time\": 5, [..]\n");
    gridtime("solve - --json --minimax", document).assert().stdout_eq("{\"time\": 7, [..]\n");
    gridtime("solve - --json --minimax --goal 0,2", document)
        .assert()
        .stdout_eq("{\"time\": 9, [..]\n");
}

#[test]
fn georeferenced_input_gives_the_bottleneck_on_the_map() {
    let grid = "ncols 2\nnrows 1\nxllcorner 100\nyllcorner 200\ncellsize 10\n1 2\n";
    gridtime("solve - --json", grid)
        .assert()
        .stdout_eq("[..]\"bottleneck_map\": {\"x\": 115, \"y\": 205}}\n");
}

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
fn a_picture_shows_the_route_and_the_bottleneck() {
    let folder = tempfile::tempdir().unwrap();
    gridtime("solve - --picture out.png", "0,9,1\n2,5,3")
        .current_dir(folder.path())
        .assert()
        .success();
    let file = std::fs::read(folder.path().join("out.png")).unwrap();
    let mut reader = png::Decoder::new(std::io::Cursor::new(file)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut pixels).unwrap();
    let pixel = |row: u32, col: u32| &pixels[3 * (row * frame.width + col) as usize..][..3];
    let margin = (frame.width - 3 * 96) / 2;
    assert_eq!(pixel(margin + 144, margin + 144), [255, 64, 32]);
    assert_eq!(pixel(margin + 96, margin + 48), [255, 255, 255]);
}

#[test]
fn a_closed_pipe_is_no_error() {
    let mut child = std::process::Command::new(GRIDTIME)
        .args("generate terrain --size 500x500 -o -".split(' '))
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 8]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr.len()), (Some(0), 0));
}
