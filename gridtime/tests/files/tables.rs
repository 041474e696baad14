use gridtime::{DecimalMark, ReadOptions};

use crate::support::{assert_reads, assert_refused, read, shown, unwatched};

#[test]
fn any_usual_way_to_save_a_table_gives_the_same_grid() {
    for text in [
        "7,2.5,-1\n4,6,1200\n",
        "7,2.5,-1\r4,6,1200",
        "\u{FEFF}7;2.5;-1\r\n4;6;1200\r\n",
        "7\t2.5\t-1\n4\t6\t1200\n",
        "  7  2.5 \t-1\n  4  6   1.2e3\n",
        "7, 2.5, -1\n4,\t6, 1200\n",
        "\"7\",\"2.5\",\"-1\",\"\"\n\"4\",\"6\",\"1,200\",\"\"\n",
        "\"7\", \"2.5\", \"-1\"\n\"4\", \"6\", \"1200\"\n",
        "7,2.5,−1,\n\n   \n4,6,1200,\n,,,\n",
        "7;2,5;-1\n4;6;1.200\n",
        "7;2,5;-1\n4;6;1 200\n",
        "7\t2,5\t-1\n4\t6\t1200\n",
        "7 2,5 -1\n4 6 1200\n",
        "7,\"2,5\",-1\n4,6,1200\n",
        "sep=;\n7;2.5;-1\n4;6;1200\n",
        "# x, \"y\n// z\n7,2.5,-1\n# more\n4,6,1200\n",
        "```csv\n7,2.5,-1\n4,6,1200\n```\n",
        "| a | b | c |\n|---|---|---|\n| 7 | 2.5 | -1 |\n| 4 | 6 | 1200 |\n",
        "Survey of 2019\n7 2.5 -1\n4 6 1200\n",
        "Report; final,,\nYear,2019,\n,,\nA,B,C\nm,m,m\n7,2.5,-1\n4,6,1200\n",
        "\"two\nlines\",B,C\n7,2.5,-1\n4,6,1200\n",
        "P1,P2,P3\n7,2.5,-1\n4,6,1200\n",
        "dx dy dz\n7 2.5 -1\n4 6 1200\n",
        ",0,1,2\n0,7,2.5,-1\n1,4,6,1200\n",
        ",10,20,30\nnorth,7,2.5,-1\nsouth,4,6,1200\n",
        "y\\x,0.1,0.2,0.3\n0,7,2.5,-1\n1,4,6,1200\n",
        "0,1,2\n7.0,2.5,-1.0\n4.0,6.0,1200.0\n",
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",7,2.5,-1\n\"2\",4,6,1200\n",
        "\"V1\" \"V2\" \"V3\"\n\"1\" 7 2.5 -1\n\"2\" 4 6 1200\n",
        "\"1\" \"2\" \"3\"\n\"1\" 7 2.5 -1\n\"2\" 4 6 1200\n",
        "     [,1] [,2] [,3]\n[1,]    7  2.5   -1\n[2,]    4  6.0 1200\n",
        "X,V1,V2,V3\n1,7,2.5,-1\n2,4,6,1200\n",
        "#,A,B,C\n1,7,2.5,-1\n2,4,6,1200\n",
        "Row 1\t7\t2.5\t-1\nRow 2\t4\t6\t1200\n",
        "Row 1 | 7 | 2.5 | -1\nRow 2 | 4 | 6 | 1200\n",
        "Site A 1, 7, 2.5, -1\nSite B 2, 4, 6, 1200\n",
        "7\t2,5\t-1\n4\t6\t1 200\n",
        "north,7,2.5,-1\nsouth,4,6,1200\n",
        "2 3\n7 2.5 -1\n4 6 1200\n",
        "3 2\n7 2.5 -1\n4 6 1200\n",
    ] {
        assert_reads(text, "7 2.5 -1 / 4 6 1200");
    }
    assert_reads(include_bytes!("samples/excel-unicode.txt"), "0 2 / 1 3");
    assert_reads(b"H\xF6he,B\n0,2\n1,3\n", "0 2 / 1 3");
}

#[test]
fn cells_that_only_look_like_labels_are_kept() {
    assert_reads("0,1,2\n1,2,3\n2,3,4\n", "0 1 2 / 1 2 3 / 2 3 4");
    assert_reads("0,1,2\n0.5,1.5,2.5\n", "0 1 2 / 0.5 1.5 2.5");
    assert_reads("A,B\n0,5\n1,8\n", "0 5 / 1 8");
    assert_reads("My grid\n1 5 6\n2 7 8\n", "1 5 6 / 2 7 8");
    assert_reads(",5,1\n4,6,2\n", "# 5 1 / 4 6 2");
    assert_reads("2,2\n1,2\n3,4\n", "2 2 / 1 2 / 3 4");
    assert_reads("2\n5\n6\n", "2 / 5 / 6");
    assert_reads("2,,\n5,1,3\n6,1,3\n", "2 # # / 5 1 3 / 6 1 3");
}

#[test]
fn a_first_line_may_give_the_side_of_a_square() {
    assert_reads("2\n0 2\n1 3\n", "0 2 / 1 3");
    assert_refused("3\n0 2\n1 3\n", "line 2");
}

#[test]
fn empty_and_missing_cells_are_walls() {
    assert_reads("0,,NA\nnan,N/A,2\n#N/A,1,null\n", "0 # # / # # 2 / # 1 #");
    assert_reads("A,B,C\n1,2,\n3,4,\n", "1 2 # / 3 4 #");
    assert_reads("NA,NA\n1,2\n", "# # / 1 2");
}

#[test]
fn wide_integers_stay_exact() {
    assert_reads("18446744073709551615,9007199254740993", "18446744073709551615 9007199254740993");
    assert_refused("18446744073709551615,-1", "never rounded");
    assert_refused("9007199254740993,0.5", "never rounded");
}

#[test]
fn a_typo_is_an_error_that_names_its_place() {
    assert_refused("0,2,x\n1,3,4\n", "line 1: cell 0,2: expected a number, found \"x\"");
    assert_refused("x,2,5\n1,3,4\n", "line 1: cell 0,0");
    assert_refused("x,2,\n1,3,4\n", "line 1: cell 0,0");
    assert_refused("O,2\n1,3\n", "line 1: cell 0,0");
    assert_refused("x,1,2\n4,9,3\n5,7,7\n", "line 1: cell 0,0");
    assert_refused("1\tabout 2\n3\t4\n", "line 1: cell 0,1: expected a number, found \"about 2\"");
    assert_refused("1x\n2\n", "line 1: cell 0,0");
    assert_refused("#DIV/0!,2\n1,3\n", "#DIV/0!");
    assert_refused("1,2\n####,2\n1,3\n", "####");
    assert_refused("\n1,2\r\n\r\n3,4,5\r\n", "line 4: expected 2 cells as on line 2, found 3");
    assert_refused("1,2\n3,4\nTotal,6\n", "line 3");
    assert_refused("1,5;2.5\n1;2\n", "2.5");
    assert_refused("A,B\n", "line 1");
    assert_refused("1,\"2\n3,4\n5,6\n", "closing quote");
    assert_refused("\n\n", "empty");
}

#[test]
fn what_is_ambiguous_is_refused_until_an_option_settles_it() {
    let with = |text: &str, options: ReadOptions| {
        shown(&gridtime::read(text.as_bytes(), &options, unwatched).unwrap().document.raster)
    };
    let usual = ReadOptions::new();
    assert_refused("1.200;5\n3;4\n", "--decimal");
    assert_eq!(with("1.200;5\n3;4\n", usual.with_decimal_mark(DecimalMark::Comma)), "1200 5 / 3 4");
    assert_refused("\"1,200\",5\n3,4\n", "--decimal");
    assert_eq!(
        with("\"1,200\",5\n3,4\n", usual.with_decimal_mark(DecimalMark::Point)),
        "1200 5 / 3 4"
    );
    assert_eq!(with("1,5\n2,5\n", usual.with_decimal_mark(DecimalMark::Comma)), "1.5 / 2.5");
    assert_refused("2 2\n0 2\n1 3\n", "--header");
    assert_eq!(with("2 2\n0 2\n1 3\n", usual.with_header(true)), "0 2 / 1 3");
    assert_eq!(with("2 2\n0 2\n1 3\n", usual.with_header(false)), "2 2 / 0 2 / 1 3");
    assert_eq!(with("1,5\n2,6\n", usual.with_row_names(true)), "5 / 6");
    assert_refused("1,2\n,\n3,4\n", "line 2: a row of bare separators");
}

#[test]
fn spaces_between_tabs_that_could_part_cells_are_refused() {
    assert_refused("100 200\t300\n400\t500 600\n", "line 1: \"100 200\" may be one number or two");
    assert_reads("100 200\t300\n400\t500\n", "100200 300 / 400 500");
    assert_reads("1\u{A0}200\t3\n4\t5\u{A0}600\n", "1200 3 / 4 5600");
    assert_reads("1 2\t3\n4\t5 6\n", "1 2 3 / 4 5 6");
}

#[test]
fn notes_say_what_was_skipped_or_doubted_and_a_clean_table_has_none() {
    let notes = |text| read(text).unwrap().notes.join("; ");
    assert_eq!(notes("5,2\n1,3\n\n"), "");
    assert_eq!(
        notes("# c\n,A,B\nx,1,\ny,2,3\n"),
        "skipped 1 comment line; skipped line 2 (\",A,B\") as a header; skipped a column of row names; took 1 empty or NA cell as a wall"
    );
    assert!(notes("0,1,2\n7,8,3\n").contains("--header"));
    assert!(notes("5,-9999\n1,3\n").contains("--wall -9999"));
}

#[test]
fn a_table_past_the_limit_is_refused() {
    assert_refused("1,".repeat(65_535) + "1", "limit");
    assert_refused("1\n".repeat(65_536), "limit");
    assert_eq!(read("1,".repeat(65_534) + "1").unwrap().document.raster.size().cols, 65_535);
}
