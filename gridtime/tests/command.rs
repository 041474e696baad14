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
fn each_picture_flag_changes_the_picture_and_needs_one() {
    let folder = tempfile::tempdir().unwrap();
    let mut pictures = Vec::new();
    for flags in [
        "--relief off",
        "--relief on",
        "--colors magma",
        "--color-range -5,5",
        "--figure",
        "--figure --name height --unit m",
    ] {
        let command = gridtime(&format!("solve - --picture out.png {flags}"), "0,9,1,2,5,3");
        command.current_dir(folder.path()).assert().success();
        let picture = std::fs::read(folder.path().join("out.png")).unwrap();
        assert!(!pictures.contains(&picture), "{flags}");
        pictures.push(picture);
    }
    gridtime("solve - --figure", "0,1").assert().code(2);
    gridtime("solve - --picture out.png --color-range 5,1", "0,1").assert().code(2);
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
fn a_long_list_of_pairs_gets_the_times_of_a_short_one() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str, input: &str| {
        let output = gridtime(arguments, input).current_dir(&folder).output().unwrap();
        (String::from_utf8(output.stdout).unwrap(), output.status.code())
    };
    run("generate permutation --size 20x20 -o grid.npy", "");
    let pairs = ["0,0,19,19\n", "3,17,12,1\n", "5,5,5,5\n", "1,1,20,0\n", "9,9,10,18\n"];
    for rules in ["--neighbors 8", "--maximin --wrap cols", "--good-enough 300 --wall 7"] {
        let solve = format!("solve grid.npy --pairs - --times-only {rules}");
        let alone = pairs.map(|pair| run(&solve, pair).0.replace("\"line\": 1", "\"line\": 4"));
        assert!(alone[0].starts_with("{\"time\""));
        assert_eq!(run(&solve, &pairs.concat()), (alone.concat(), Some(2)));
    }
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

mod pairs {
    use snapbox::cmd::OutputAssert;

    use super::*;

    fn answers(flags: &str, pairs: &str) -> OutputAssert {
        let folder = tempfile::tempdir().unwrap();
        let grid =
            "ncols 4\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 10\nnodata_value 9\n1 5 9 2";
        std::fs::write(folder.path().join("grid.asc"), grid).unwrap();
        gridtime(&format!("solve grid.asc --pairs -{flags}"), pairs).current_dir(&folder).assert()
    }

    #[test]
    fn many_come_out_in_order() {
        let goals = || (0..3000).map(|pair| usize::from(pair % 7 == 0));
        let pairs: String = goals().map(|goal| format!("0,0,0,{goal}\n")).collect();
        let times: String =
            goals().map(|goal| format!("{{\"time\": {}}}\n", [1, 5][goal])).collect();
        answers(" --times-only", &pairs).success().stdout_eq(times);
    }

    #[test]
    fn a_bad_row_is_named_and_the_others_are_answered() {
        answers("", "0,0,0,1\n0,0,0,3\n")
            .code(1)
            .stdout_eq("{\"time\": 5, \"bottleneck\": [0, 1], [..]\n{\"time\": null, [..]\n");
        answers(" --times-only", "0,0,0,2\n0,x,0,1\n0,0,0\n0,1,0,0\n").code(2).stdout_eq(
            "{\"line\": 1, \"error\": \"[..]wall\"}\n{\"line\": 2, [..]\n{\"line\": 3, [..]\n{\"time\": 5}\n",
        );
    }

    #[test]
    fn a_quoted_field_may_hold_line_breaks() {
        let header = "remark,start_row,start_col,goal_row,goal_col,more\n";
        let rows = "\"one\r\n0,0,0,0,0\",0,0,0,1,\"a \"\"b\"\"\n\"\n\n\nc,0,x,0,1,\"\n\"";
        answers(" --times-only", &format!("{header}{rows}"))
            .stdout_eq("{\"time\": 5}\n{\"line\": 7, [..]\n");
        answers(" --times-only", &format!("{header}a,0,0,0,1,\"open\nb,0,0,0,0,\n"))
            .code(2)
            .stderr_eq("...\nerror: [..]line 2: expected a closing quote\n");
    }

    #[test]
    fn a_list_reads_as_people_save_it() {
        for list in [
            "\u{feff}Start Row;Start Col;Goal Row;Goal Col\r\n\r\n0;0;0;1\r\n;;;\r\n",
            "Survey\n,goal_col,goal_row,start_col,start_row\n7,1.0,0.0,0.0,0.0\n",
            "start_x;start_y;goal_x;goal_y\n2,5;5;12,5;5\n",
            "  0 0   0 1",
            "0, 0, \"0\", 1\r",
        ] {
            answers(" --times-only", list).success().stdout_eq("{\"time\": 5}\n");
        }
    }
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

#[cfg(unix)]
mod writing {
    use std::fs::{self, File};
    use std::os::unix::fs::symlink;
    use std::os::unix::process::ExitStatusExt;

    use super::*;

    #[test]
    fn an_output_that_would_lose_the_input_is_refused_under_any_name() {
        let folder = tempfile::tempdir().unwrap();
        let run = |arguments, input| gridtime(arguments, input).current_dir(&folder).assert();
        let path = |name| folder.path().join(name);
        run("convert - -o a.png", "1,9\n2,3").success();
        fs::write(path("named.csv"), "A,B\n1,2\n").unwrap();
        symlink("a.png", path("soft.png")).unwrap();
        symlink(".", path("here")).unwrap();
        fs::hard_link(path("a.png"), path("hard.png")).unwrap();
        let before = fs::read(path("a.png")).unwrap();
        for arguments in [
            "solve a.png --picture a.png",
            "solve a.png --picture here/./a.png",
            "solve a.png --picture soft.png",
            "solve soft.png --picture hard.png",
            "map a.png -o a.png",
            "convert named.csv -o named.csv",
        ] {
            run(arguments, "").code(2).stderr_eq("...\nerror: [..]this file is the input[..]\n");
        }
        let redirected = std::process::Command::new(GRIDTIME)
            .args(["map", "-", "-o"])
            .arg(path("a.png"))
            .stdin(File::open(path("a.png")).unwrap())
            .output();
        assert_eq!(redirected.unwrap().status.code(), Some(2));
        assert_eq!(fs::read(path("a.png")).unwrap(), before);
    }

    #[test]
    fn only_a_document_may_be_converted_onto_itself() {
        let folder = tempfile::tempdir().unwrap();
        let run = |arguments: &str, input| gridtime(arguments, input).current_dir(&folder).assert();
        run("convert - -o a.gridtime", "1,2,9").success();
        run("convert a.gridtime -o a.gridtime --goal 0,1", "").success();
        run("solve a.gridtime", "").stdout_eq("Least time:    2\n...");
        run("map a.gridtime -o a.gridtime", "").code(2);
        for name in ["a.png", "a.npy", "a.csv"] {
            run(&format!("convert - -o {name}"), "1,2,9").success();
            run(&format!("convert {name} -o {name}"), "").code(2);
        }
        fs::write(folder.path().join("table.gridtime"), "A,B\n1,2").unwrap();
        run("convert table.gridtime -o table.gridtime", "").code(2);
    }

    #[test]
    fn the_files_beside_an_input_or_an_output_count_too() {
        let folder = tempfile::tempdir().unwrap();
        let run = |arguments, input| gridtime(arguments, input).current_dir(&folder).assert();
        run("convert - -o floor.yaml", "0,NA,0").success();
        let image = fs::read(folder.path().join("floor.pgm")).unwrap();
        for arguments in
            ["convert floor.yaml -o floor.pgm", "convert floor.pgm -o floor.yaml --wall 0"]
        {
            run(arguments, "")
                .code(2)
                .stderr_eq("...\nerror: floor.pgm: this file is the input[..]\n");
        }
        assert_eq!(fs::read(folder.path().join("floor.pgm")).unwrap(), image);
    }

    #[test]
    fn a_bad_output_is_refused_before_the_input_is_read() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("bad.csv"), "1,x").unwrap();
        fs::create_dir(folder.path().join("folder.csv")).unwrap();
        let refused = |arguments: String, says: &str| {
            let run = gridtime(&arguments, "").current_dir(&folder).assert();
            run.code(2).stderr_eq(format!("error: [..]{says}[..]\n..."));
        };
        let subcommands = ["map", "basins", "minima", "peaks", "convert"].map(|verb| (verb, "-o"));
        for (verb, flag) in subcommands.into_iter().chain([("solve", "--save-route")]) {
            for (output, says) in [
                ("no/a.csv", "there is no folder no"),
                ("folder.csv", "this is a folder"),
                ("bad.csv", "this file is the input"),
                ("a.shp", "a.shp"),
                ("a.docx", "a.docx"),
            ] {
                refused(format!("{verb} bad.csv {flag} {output}"), says);
            }
        }
        refused("solve bad.csv --picture no/a.png".into(), "there is no folder no");
        refused("generate maze --size 70000x2 -o no/a.csv".into(), "there is no folder no");
    }

    #[test]
    fn a_write_through_a_dangling_link_makes_its_target() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        symlink("made.csv", path("link.csv")).unwrap();
        symlink("loop.csv", path("loop.csv")).unwrap();
        gridtime("convert - -o link.csv", "1 2").current_dir(&folder).assert().success();
        gridtime("convert - -o loop.csv", "1 2").current_dir(&folder).assert().code(2);
        assert_eq!(fs::read_to_string(path("made.csv")).unwrap(), "1,2\n");
        assert!(path("link.csv").is_symlink() && path("loop.csv").is_symlink());
    }

    /// Sends a signal during a long write. Returns the signal that ended it, and the files left.
    #[cfg(target_os = "linux")]
    fn interrupted(handling: &str, signal: i32) -> (Option<i32>, usize) {
        let folder = tempfile::tempdir().unwrap();
        let files = || folder.path().read_dir().unwrap().count();
        let mut child = std::process::Command::new("env")
            .args([handling, GRIDTIME])
            .args("generate serpentine --size 2000x2000 -o a.csv".split(' '))
            .current_dir(&folder)
            .spawn()
            .unwrap();
        while files() == 0 && child.try_wait().unwrap().is_none() {
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
        let kill = format!("kill -{signal} {}", child.id());
        Command::new("sh").args(["-c", &kill]).assert().success();
        (child.wait().unwrap().signal(), files())
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_write_that_is_interrupted_leaves_no_file() {
        for signal in [1, 2, 15] {
            assert_eq!(interrupted("--default-signal", signal), (Some(signal), 0));
        }
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_hang_up_that_nohup_ignores_stays_ignored() {
        assert_eq!(interrupted("--ignore-signal=HUP", 1), (None, 1));
    }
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

#[test]
fn a_table_of_lakes_names_its_units() {
    let map = r#"{"gridtime": 3, "cells": [[2, 2, 2], [2, 1, 2], [2, 2, 2]], "unit": "kJ",
        "georeference": {"transform": [0, 1, 0, 0, 0, 1]}, "coordinate_system": {"wkt": "GEOGCS[]"}}"#;
    for verb in ["basins -", "minima -"] {
        let says = "note: areas are in m², and volumes in m²·kJ\n";
        gridtime(verb, map).assert().success().stderr_eq(says);
    }
}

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
