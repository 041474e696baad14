//! `--pairs`.

use snapbox::cmd::OutputAssert;

use crate::gridtime;

fn answers(flags: &str, pairs: &str) -> OutputAssert {
    let folder = tempfile::tempdir().unwrap();
    let grid = "ncols 4\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 10\nnodata_value 9\n1 5 9 2";
    std::fs::write(folder.path().join("grid.asc"), grid).unwrap();
    gridtime(&format!("solve grid.asc --pairs -{flags}"), pairs).current_dir(&folder).assert()
}

#[test]
fn many_come_out_in_order() {
    let goals = || (0..3000).map(|pair| usize::from(pair % 7 == 0));
    let pairs: String = goals().map(|goal| format!("0,0,0,{goal}\n")).collect();
    let times: String = goals().map(|goal| format!("{{\"time\": {}}}\n", [1, 5][goal])).collect();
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
