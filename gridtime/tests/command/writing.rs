//! Writes that must lose nothing.

use std::fs::{self, File};
use std::os::unix::fs::symlink;
use std::os::unix::process::ExitStatusExt;

use snapbox::cmd::Command;

use crate::{GRIDTIME, gridtime};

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
    for arguments in ["convert floor.yaml -o floor.pgm", "convert floor.pgm -o floor.yaml --wall 0"]
    {
        run(arguments, "").code(2).stderr_eq("...\nerror: floor.pgm: this file is the input[..]\n");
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
