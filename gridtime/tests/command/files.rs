//! Reading, converting, and the errors of both.

use std::io::Read;
use std::process::Stdio;

use snapbox::cmd::Command;

use crate::{GRIDTIME, gridtime};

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
    refused("solve -", "ncols 70000\nnrows 2\n1", "error: [..]limit[..]in chunks, on Dask\n");
    refused("generate maze --size 70000x2 -o -", "", "error: [..]limit[..]\n");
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

#[test]
fn wall_may_be_repeated() {
    gridtime("convert - -o - --wall -9999 --wall 7", "1,-9999,7,2")
        .assert()
        .stdout_eq("1,,,2\n")
        .stderr_eq(
            "note: standard input: took 1 cell of -9999 as a wall; took 1 cell of 7 as a wall\n",
        );
}

#[test]
fn convert_refuses_an_end_that_a_flag_put_on_a_wall_and_notes_a_default_one() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments| gridtime(arguments, "NA,2\n3,4").current_dir(&folder).assert();
    run("convert - -o map.rs --start 0,0")
        .code(2)
        .stderr_eq("...\nerror: [..]on a wall[..]--start\n");
    assert!(!folder.path().join("map.rs").exists());
    run("convert - -o map.gridtime").success().stderr_eq("...\nnote: [..]on a wall[..]--start\n");
}

#[cfg(target_os = "linux")]
#[test]
fn memory_that_cannot_be_had_is_an_error() {
    for (arguments, input) in [
        ("generate permutation --size 16000x16000 -o -", ""),
        ("generate terrain --size 16000x16000 -o -", ""),
        ("solve -", "row,col,v\n0,0,0.5\n15000,15000,2\n"),
    ] {
        let script = format!("ulimit -v 400000; exec \"$0\" {arguments}");
        let run = Command::new("sh").args(["-c", &script, GRIDTIME]).stdin(input).assert();
        run.code(2).stderr_eq("error: [..]there is not enough memory[..]\n");
    }
}
