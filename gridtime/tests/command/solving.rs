//! `solve`, and the recipes.

use crate::gridtime;

#[test]
fn json_has_the_time_the_bottleneck_and_the_route() {
    gridtime("solve - --json", "[[0,9],[1,3]]").assert().success().stderr_eq("").stdout_eq(
        "{\"time\": 3, \"bottleneck\": [1, 1], \"path\": [[0, 0], [1, 0], [1, 1]], \"rows\": 2, \"cols\": 2, \"rise\": 3, \"profile\": [0, 1, 3]}\n",
    );
}

#[test]
fn a_person_gets_the_grid_with_the_route_marked() {
    gridtime("solve -", "0 nan 1\n12 4 3").assert().success().stdout_eq(
        "\
Least time:    12
Bottleneck:    1,0
Rise:          12 from the start's 0
Route:         3 steps from 0,0 to 1,2 on a grid of 2x3
Neighbors:     4
Profile:       ▁█▃▃ 0 to 12

[ 0]  #   1
<12>[ 4][ 3]

[ ] route   < > bottleneck   # wall
",
    );
}

#[test]
fn no_route_exits_1() {
    gridtime("solve - --json --wall -5", "0,-5,1").assert().code(1).stdout_eq(
        "{\"time\": null, \"bottleneck\": null, \"path\": [], \"rows\": 1, \"cols\": 3, \"rise\": null, \"profile\": []}\n",
    );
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
        .stdout_eq("[..]\"bottleneck_map\": {\"x\": 115, \"y\": 205}, \"start_map\": {\"x\": 105, \"y\": 205}, [..]\n");
}

/// Each `$` line of the page is run among the example grids, and must print what follows it.
#[test]
fn the_recipes_print_what_they_show() {
    let (root, folder) =
        (std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(".."), tempfile::tempdir().unwrap());
    for grid in root.join("examples/grids").read_dir().unwrap().map(Result::unwrap) {
        std::fs::copy(grid.path(), folder.path().join(grid.file_name())).unwrap();
    }
    let page = std::fs::read_to_string(root.join("docs/recipes.md")).unwrap();
    let recipes: Vec<_> = page.split("\n$ gridtime ").skip(1).collect();
    assert!(recipes.len() >= 4);
    for recipe in recipes {
        let mut lines = recipe.lines().take_while(|line| *line != "```");
        let run = gridtime(lines.next().unwrap(), "").current_dir(&folder).assert();
        run.success().stdout_eq(lines.map(|line| format!("{line}\n")).collect::<String>());
    }
}
