use gridtime::{Choice, DecimalMark, ReadOptions};
use proptest::prelude::prop;

use crate::support::{
    assert_notes, assert_reads, assert_refused, choices, for_all, read, read_with, unwatched,
    with_choices,
};

#[test]
fn line_ends_are_told_by_characters_and_not_by_bytes() {
    // In UTF-16 the title holds the bytes of a Windows line end.
    let text = || "\u{FEFF}\u{D0A}\u{D33}\n7,2\r\n4,6\r1,3".encode_utf16();
    assert_reads(text().flat_map(u16::to_le_bytes).collect::<Vec<_>>(), "7 2 / 4 6 / 1 3");
    assert_reads(text().flat_map(u16::to_be_bytes).collect::<Vec<_>>(), "7 2 / 4 6 / 1 3");
    assert_reads(b"H\xF6he\r\n7,2\r\n4,6\r\n", "7 2 / 4 6");
}

#[test]
fn any_usual_way_to_save_a_table_gives_the_same_grid() {
    for text in [
        "7,2.5,-1\n4,6,1200\n",
        "7,2.5,-1\r4,6,1200",
        "\r\n\r7,2.5,-1\r\r\n4,6,1200\r",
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
        "|   | 0 | 1 | 2 |\n|--:|--:|--:|--:|\n| 0 | 7 | 2.5 | -1 |\n| 1 | 4 | 6 | 1200 |\n",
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
        "id,A,B,C\n-,m,m,m\n8,7,2.5,-1\n3,4,6,1200\n",
        ",0,1,2\n17,7,2.5,-1\n3,4,6,1200\n",
        "#,A,B,C\n1,7,2.5,-1\n2,4,6,1200\n",
        "Row 1\t7\t2.5\t-1\nRow 2\t4\t6\t1200\n",
        "Row 1 | 7 | 2.5 | -1\nRow 2 | 4 | 6 | 1200\n",
        "Site A 1, 7, 2.5, -1\nSite B 2, 4, 6, 1200\n",
        "7\t2,5\t-1\n4\t6\t1 200\n",
        "north,7,2.5,-1\nsouth,4,6,1200\n",
        "7,2.5,–1\n4,6,1200\n",
        "   0    1     2\n0  7  2.5    -1\n1  4  6.0  1200\n\n[2 rows x 3 columns]",
        "0    1     2\n0  7  2.5    -1\n1  4  6.0  1200\n",
        "    a    b     c\nid              \n17  7  2.5    -1\n3   4  6.0  1200\n",
        "x  600  630   660\ny\n1    7  2.5    -1\n2    4  6.0  1200\n",
        "index,1,2,5\n17,7,2.5,-1\n3,4,6,1200\n",
        "\"\" 0 1 2\n0 7 2.5 -1\n1 4 6 1200\n",
        "# 2 3\n7 2.5 -1\n4 6 1200\n",
        "#1,7,2.5,-1\n#2,4,6,1200\n",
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
    assert_refused("1 2\n3 4\n5", "line 3: expected 2 cells");
    assert_refused("1,\"2\n3,4\n5,6\n", "closing quote");
    assert_refused("\n\n", "empty");
}

#[test]
fn what_is_ambiguous_is_refused_until_an_option_settles_it() {
    let with = |text, options| read_with(text, options).0;
    let usual = ReadOptions::default;
    assert_refused("1.200;5\n3;4\n", "DecimalMark");
    assert_eq!(
        with("1.200;5\n3;4\n", usual().with(Choice::DecimalMark(DecimalMark::Comma))),
        "1200 5 / 3 4"
    );
    assert_refused("\"1,200\",5\n3,4\n", "DecimalMark");
    assert_eq!(
        with("\"1,200\",5\n3,4\n", usual().with(Choice::DecimalMark(DecimalMark::Point))),
        "1200 5 / 3 4"
    );
    assert_eq!(
        with("1,5\n2,5\n", usual().with(Choice::DecimalMark(DecimalMark::Comma))),
        "1.5 / 2.5"
    );
    assert_refused("2 2\n0 2\n1 3\n", "Header(true)");
    assert_eq!(with("2 2\n0 2\n1 3\n", usual().with(Choice::Header(true))), "0 2 / 1 3");
    assert_eq!(with("2 2\n0 2\n1 3\n", usual().with(Choice::Header(false))), "2 2 / 0 2 / 1 3");
    assert_eq!(with("1,5\n2,6\n", usual().with(Choice::RowNames(true))), "5 / 6");
    assert_eq!(with("1,5,7\n2,6,3\n", usual().with(Choice::RowNames(true))), "5 7 / 6 3");
    assert_refused("1,2\n,\n3,4\n", "line 2: a row of bare separators");
    assert_eq!(with("1,2\n,\n3,4\n", usual().with(Choice::KeepAll)), "1 2 / # # / 3 4");
    assert_eq!(choices("2 2\n0 2\n1 3\n"), [true, false].map(Choice::Header));
    assert_eq!(choices("2 x\n0 2\n1 3\n"), []);
}

#[test]
fn spaces_between_tabs_that_could_part_cells_are_refused() {
    assert_refused("100 200\t300\n400\t500 600\n", "line 1: \"100 200\" may be one number or two");
    assert_reads("100 200\t300\n400\t500\n", "100200 300 / 400 500");
    assert_reads("1\u{A0}200\t3\n4\t5\u{A0}600\n", "1200 3 / 4 5600");
    assert_reads("1 2\t3\n4\t5 6\n", "1 2 3 / 4 5 6");
}

#[test]
fn notes_say_what_was_skipped_and_a_clean_table_has_none() {
    let notes = |text| with_choices(&read(text).unwrap().notes);
    assert_eq!(notes("5,2\n1,3\n\n"), "");
    assert_eq!(
        notes("# c\n,A,B\nx,1,\ny,2,3\n"),
        "skipped 1 comment line; skipped line 2 (\",A,B\") as a header; skipped a column of row names; took 1 empty or NA cell as a wall"
    );
}

#[test]
fn a_table_past_the_limit_is_refused() {
    assert_refused("1,".repeat(65_535) + "1", "limit");
    assert_refused("1\n".repeat(65_536), "limit");
    assert_refused("1".repeat(70_000), "limit");
    assert_eq!(read("1,".repeat(65_534) + "1").unwrap().document.raster.size().cols, 65_535);
}

#[test]
fn a_first_column_of_numbers_gone_wrong_is_not_taken_for_names() {
    for cell in ["#DIV/0!", "#WERT!", "Err:502", "$5", "(5)", "<0.1", "12m", "?", "####"] {
        assert_refused(format!("{cell},1,2\n{cell},4,5\n"), &format!("found \"{cell}\""));
    }
    assert_reads("–1,2\n‐3,4\n", "-1 2 / -3 4");
    assert_reads("name,A,B\nnorth,NA,NA\nsouth,1,2\n", "# # / 1 2");
}

#[test]
fn a_row_that_begins_with_a_hash_is_kept_if_it_is_as_wide_as_the_others() {
    assert_reads("5 9 2\n# 8 6\n7 # 9\n", "5 9 2 / # 8 6 / 7 # 9");
    assert_reads("# 8 6\n5 9 2\n", "# 8 6 / 5 9 2");
    assert_reads("#\t#\t#\n#\t1\t#\n", "# # # / # 1 #");
    assert_reads("# 2024\n1 5\n# by hand\n3 4\n", "1 5 / 3 4");
    let commented = "1,2\n# 5,6\n3,4\n";
    assert_notes(commented, "1 2 / 3 4", "with cells on line 2 [KeepAll]");
    assert_eq!(
        read_with(commented, ReadOptions::default().with(Choice::KeepAll)).0,
        "1 2 / 5 6 / 3 4"
    );
}

#[test]
fn a_number_too_wide_for_its_spreadsheet_column_is_an_error() {
    for separator in [",", ";", "\t", " "] {
        for text in [
            "1,2,3\n####,####,4\n7,6,5",
            "####,####,4\n1,2,3\n7,6,5",
            "1,2,3\n7,6,5\n####,####,####",
            "a,b,c\n###,###,###\n7,6,5",
            "x,y,z\n0,0,1\n1,0,2\n0,1,3\n###,1,4\n0,2,3\n1,2,4",
        ] {
            assert_refused(text.replace(',', separator), "too narrow");
        }
    }
    assert_refused("1\n####\n3\n", "too narrow");
    assert_refused("#VALUE!,#VALUE!,4\n1,2,3\n", "#VALUE!");
    assert_reads("########\n## A grid ##\n1,2\n3,4\n########\n", "1 2 / 3 4");
}

#[test]
fn a_print_that_leaves_cells_out_is_refused() {
    for text in [
        "     0   1\n0    3  12\n..  ..  ..\n99   9  61\n",
        "   a  ...  z\nx  3  ...  1\ny  9  ...  6\n",
        "   0   1\n0  3  12\n1  9  61\n\n[50 rows x 2 columns]\n",
        "# A tibble: 50 × 2\n      a     b\n1     3    12\n2     9    61\n# ℹ 48 more rows\n",
        "3 12\n9 61\n [ reached getOption(\"max.print\") -- omitted 48 rows ]\n",
        "[[1 2 ... 8 9]\n [1 2 ... 8 9]]",
    ] {
        assert_refused(text, "cut short");
    }
    assert_reads("Loading part 1 ...\n3 12\n9 61\n", "3 12 / 9 61");
}

#[test]
fn a_print_that_is_wrapped_or_scaled_is_refused_by_name() {
    assert_refused("A =\n\n   1.0e+03 *\n\n  0.5  1.2\n  0.7  0.1\n", "common factor");
    assert_refused(" Columns 1 through 2\n\n 5 8\n 7 8\n\n Column 3\n\n 1\n 2\n", "blocks");
    assert_refused("   a  b  \\\n0  5  8\n1  7  8\n\n   c\n0  1\n1  2\n", "blocks");
}

#[test]
fn spaces_in_row_names_lose_no_row() {
    assert_reads("Oslo,4\nRome,3\nSite 1,6\nSite 2,7\n", "4 / 3 / 6 / 7");
    assert_reads(";a;b;c\nnorth;1,5;2,5;3,5\n", "1.5 2.5 3.5");
    assert_refused("Oslo 4 5 6\n\nSite 1 7 8 9\nSite 2 1 2 3\n", "as on line 1");
    assert_refused(
        "        col a  col b\nsite x      1      2\nOslo        3      4\n",
        "hold spaces",
    );
}

#[test]
fn a_short_decimal_is_the_nearest_f64() {
    let decimal = "-?[0-9]{0,9}\\.?[0-9]{1,9}([eE][+-][01][0-9]0?)?";
    for_all(2000, decimal, |text| {
        let cell = read(format!("[[{text}]]")).unwrap().document.raster.values().next();
        assert_eq!(cell, Some(Some(text.parse().unwrap())), "{text}");
    });
}

/// Plain rows take a quicker way through the reader than quoted ones.
#[test]
fn quotes_round_each_cell_change_nothing() {
    let cell = "-?[0-9]{1,3}|-?[0-9]{0,9}\\.[0-9]{1,9}|[0-9]{16,17}|[0-9]e-?[0-9]{1,2}|-0|NA|-inf";
    let rows = prop::collection::vec(prop::collection::vec(cell, 3), 1..4);
    let separators = prop::sample::select(&[",", ", ", " ;", "\t", " ", " \t "][..]);
    for_all(500, (rows, separators), |(rows, separator)| {
        let grid = |quote: &str| {
            let between = format!("{quote}{separator}{quote}");
            let lines = rows
                .iter()
                .map(|row| format!("{quote}name{between}{}{quote}\n", row.join(&between)));
            let options = ReadOptions::default()
                .with(Choice::DecimalMark(DecimalMark::Point))
                .with(Choice::RowNames(true))
                .with(Choice::Header(false));
            let opened = options.read(lines.collect::<String>().as_bytes(), unwatched);
            opened.ok().map(|opened| opened.document.raster)
        };
        assert_eq!(grid(""), grid("\""));
    });
}

/// It is parsed in batches and searched in pieces, and each oddity here lies past the first of them.
#[test]
fn the_end_of_a_large_table_is_read_as_its_beginning_is() {
    let (rows, cols) = (700, 701);
    let cell = |index: usize| (index % 9973 != 5).then_some(100_000_000 + index);
    let line = |row: usize| {
        let fields = (row * cols..(row + 1) * cols).map(cell);
        let field = |cell: Option<usize>| cell.map_or("NA".into(), |cell| cell.to_string());
        fields.map(field).collect::<Vec<_>>().join(",")
    };
    let top = (0..rows - 2).map(line).collect::<Vec<_>>().join("\n");
    let (above, last) = (line(rows - 2), line(rows - 1));
    let quoted = format!("\"{}\"", last.replace(',', "\",\""));
    let raster = read(format!("{top}\r{above}\n{quoted}")).unwrap().document.raster;
    let cells = raster.values().map(|cell| cell.map(|value| value.to_f64() as usize));
    assert!(raster.size().cols == cols && cells.eq((0..rows * cols).map(cell)));

    let error = read(format!("{top}\n{above}x\n{last}")).unwrap_err().to_string();
    assert!(error.contains("line 699: cell 698,700"), "{error}");
}
