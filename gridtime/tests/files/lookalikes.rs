//! Text formats that only look like tables.

use gridtime::gridtime_nostd::Pos;
use gridtime::{Choice, Format, Layout, MapPoint, Place, ReadOptions};

use crate::support::{assert_notes, assert_reads, assert_refused, read, read_with, written};

pub(crate) const GRASS: &str =
    "north: 220\nsouth: 200\neast: 130\nwest: 100\nrows: 2\ncols: 3\nnull: -1\n0 2.5 *\n-1 5 0\n";
pub(crate) const SURFER: &str =
    "DSAA\r\n3 2\r\n105 125\r\n205 215\r\n0 5\r\n1.70141e+38 5\r\n0\r\n\r\n0 2.5 1.70141E+038\r\n";
pub(crate) const XPM: &str = r#"/* XPM */
static char *gromacs_xpm[] = {
"3 2   4 1",
"{  c #000000 " /* "0" */,
"B  c #808080 " /* "2.5" */,
"C  c #FFFFFF " /* "5" */,
"1  c #FFFFFF " /* "nan" */,
/* x-axis:  100 110 */
/* x-axis:  120 130 */
/* y-axis:  205 215 */
"{B1",
"1C{"
"#;
pub(crate) const MOVING_AI: &str = "type octile\nheight 2\nwidth 3\nmap\n.G@\nTS.\n";

#[test]
fn grids_of_other_programs_are_read_with_their_place() {
    for (text, format) in [(GRASS, Format::Grass), (SURFER, Format::Surfer), (XPM, Format::Xpm)] {
        let opened = assert_reads(text, "0 2.5 # / # 5 0");
        let center = opened.document.georeference.unwrap().center(Pos::new(0, 2));
        assert_eq!((opened.format, center), (format, MapPoint { x: 125.0, y: 215.0 }));
        assert!(read(&text[..text.len() - 16]).is_err(), "{format}");
    }
    assert_reads(MOVING_AI, "0 0 # / # 0 0");
    assert_refused(MOVING_AI.replace("height 2", "height 3"), "MovingAI");
}

#[test]
fn formats_that_are_not_read_are_refused_by_name() {
    assert_refused("! by hand\n@GRID FILE, GRID, 4\n20, 1E30, , 7, 1\n@\n1 2 3 4\n", "ZMap");
    assert_refused(
        "%%MatrixMarket matrix coordinate real general\n2 2 1\n1 1 5\n",
        "Matrix Market",
    );
    assert_refused(XPM.replace("/* \"2.5\" */", ""), "XPM image gives no number");
}

#[test]
fn a_matrix_is_read_as_matlab_types_it() {
    for text in [
        "[1 2 3; 4 NaN 6]",
        "[1,2,3;4,NaN,6;]",
        "[1 2 3\n4 NaN 6]",
        "% heights\nA = [\n  1, 2, 3; % north; top\n  4, ...\n NaN, 6\n];\ndisp(A)",
    ] {
        assert_reads(text, "1 2 3 / 4 # 6");
    }
    assert_reads("[\n  1,\n  2\n]", "1 2");
    let wrapped = format!("[{}\n 7 7]", ["7"; 36].join(" "));
    assert_reads(wrapped, &["7"; 38].join(" "));
    assert_reads("size = [2 2]\n1 5\n3 4\n", "1 5 / 3 4");
    assert_refused("[2 2]\n1 5\n3 4\n", "line 2: expected a row in brackets");
    assert_refused("[1 2 ... 8 9]", "cut short");
    assert_refused("[[1 2; 3 4]]", "expected a comma");
    assert_reads("let seen = [[0; 2]; 2];\nlet grid = [[1, 2], [3, 4]];", "1 2 / 3 4");
    assert_refused("[1 2 3\n4 5]", "line 2: row 1 has 2 cells, expected 3");
    assert_refused("[1,,2; 3,4]", "one comma");
    assert_refused("[1 2; 3 4]'", "transposed");
    assert_refused("[1 2; 3 4", "closing bracket");
}

#[test]
fn rows_of_digits_are_cells_unless_they_could_well_be_a_column() {
    assert_notes("029\n138\n", "0 2 9 / 1 3 8", "Layout(Table)");
    assert_reads("30373\n25512\n65332\n", "3 0 3 7 3 / 2 5 5 1 2 / 6 5 3 3 2");
    assert_reads("2 3\n129\n138\n", "1 2 9 / 1 3 8");
    assert_reads("12#\n#38\n", "1 2 # / # 3 8");
    assert_reads("129\n138\n", "129 / 138");
    assert_refused("129\n138\n472\n", "[Layout(Digits), Layout(Table)]");
    let with =
        |text, layout| read_with(text, ReadOptions::default().with(Choice::Layout(layout))).0;
    assert_eq!(with("129\n138\n", Layout::Digits), "1 2 9 / 1 3 8");
    assert_eq!(with("029\n138\n", Layout::Table), "29 / 138");
    let column = read("[[30373],[25512],[65332]]").unwrap().document;
    assert_reads(written(&column, Format::Csv).unwrap(), "30373 / 25512 / 65332");
}

#[test]
fn a_maze_is_read_with_its_start_and_goal() {
    for text in ["#..\n..#\n###\n", "# a maze\n3 3\n# . .\n. . #\n# # #\n", "#  \n  #\n###\n"] {
        assert_reads(text, "# 0 0 / 0 0 # / # # #");
    }
    let document = assert_reads("#.G\n.S#\n", "# 0 0 / 0 0 #").document;
    let ends = (
        document.query.starts[0].cell(&document).unwrap(),
        document.query.goals[0].cell(&document).unwrap(),
    );
    assert_eq!(ends, (Pos::new(1, 1), Pos::new(0, 2)));
    assert_refused("..#\n#.\n", "line 2: expected 3 cells as on line 1");
    assert_refused("S.#\n#.S\n", "a further S");
}

#[test]
fn a_maze_drawn_with_lines_has_a_cell_for_each_room_side_and_post() {
    let ends = |text: &str, cells| {
        let document = assert_reads(text, cells).document;
        let cells = |places: &[Place]| {
            Vec::from_iter(places.iter().map(|place| place.cell(&document).unwrap().to_string()))
        };
        [&document.query.starts, &document.query.goals].map(|places| cells(places).join(" "))
    };
    let cells = "# # # # # / # 0 0 0 # / # 0 # # # / # 0 # 0 # / # # # # #";
    let contest = "o---o---o\n| G   G |\no   o---o\n|   | S |\no---o---o\n";
    assert_eq!(ends(contest, cells), ["3,3", "1,1 1,3"]);
    let narrow = "+-+-+\r\n|   |\r\n+ +-+\r\n| | |\r\n+-+-+\r\n";
    assert_eq!(ends(narrow, cells), ["3,1", "1,1 1,3 3,1 3,3"]);
    assert_reads("+--+--+\n S   E\n+--+--+", "# # # # # / 0 0 0 0 0 / # # # # #");
    assert_refused(&contest[..40], "line 4: expected the maze's posts");
    assert_refused(
        contest.replace("|   | S |\n", ""),
        "line 4: expected a row of the maze's rooms",
    );
}
