//! A table's totals, and its numbers that may be labels.

use gridtime::{Choice, ReadOptions};

use crate::support::{assert_notes, assert_reads, assert_refused, choices, read_with, unwatched};

#[test]
fn totals_are_skipped_with_a_note() {
    let pivot = ",0,1,All\n0,1,2,3\n1,4,5,9\nAll,5,7,12\n";
    assert_notes(pivot, "1 2 / 4 5", "line 4 (\"All\") as totals [KeepAll]");
    assert_notes("a,b,Sum\n1,2,3\n4,5,9\n", "1 2 / 4 5", "the column \"Sum\"");
    let (grid, _) = read_with(pivot, ReadOptions::default().with(Choice::KeepAll));
    assert_eq!(grid, "1 2 3 / 4 5 9 / 5 7 12");
}

#[test]
fn totals_under_no_known_name_are_refused_until_they_are_kept() {
    for (text, last) in [
        ("a,1,7\nb,4,5\nSumma,5,12\n", "row"),
        ("0.1,0.2,0.3\n4,,4\n2.5,1,3.5\n", "column"),
        ("120,7\n40,51\n160,58\n", "row"),
    ] {
        assert_refused(text, &format!("the last {last} is the sum of the others"));
        assert_eq!(choices(text), [Choice::KeepAll]);
        assert!(
            ReadOptions::default().with(Choice::KeepAll).read(text.as_bytes(), unwatched).is_ok()
        );
    }
}

#[test]
fn numbers_that_may_be_labels_are_refused_until_an_option_settles_it() {
    let (header, names) = ([true, false].map(Choice::Header), [true, false].map(Choice::RowNames));
    for text in [
        "2019,2020,2021\n1,5,2\n4,2,6\n",
        "Rain\n2021;2020;2019\n1;5;2\n4;2;6\n",
        "0.33 0.67 1.00\n8.1 8.9 8.2\n8.4 8.2 8.6\n",
        "1,2,3,4,5,6,7,8\n3,1,4,1,5,9,2,6\n",
        "0,1,2\n1510,1540,1505\n1523,1501,1577\n",
        ",1,2,500\n7,3,1,4\n2,1,5,2\n",
    ] {
        assert_eq!(choices(text), header, "{text}");
    }
    let indexed: String =
        (0..8).map(|row| format!("{row},{},{}\n", row * 5 % 8, row * 3 % 7)).collect();
    let profile: String = (0..8).map(|row| format!("{} {}\n", 2 * row - 5, row * 5 % 8)).collect();
    for text in [&indexed, &format!("t,a,b\n{indexed}"), &profile, "500,3,9\n530,8,1\n560,2,4\n"] {
        assert_eq!(choices(text), names, "{text}");
    }
    let both = "0,500,530,560\n100,3,12,41\n130,25,33,8\n160,9,61,17\n";
    assert_eq!(choices(both), [header.clone(), names.clone()].concat());
    let with = |header: &Choice| ReadOptions::default().with(header.clone());
    assert_eq!(with(&header[0]).read(both.as_bytes(), unwatched).unwrap_err().choices(), names);
    assert_eq!(
        read_with(both, with(&header[0]).with(names[0].clone())).0,
        "3 12 41 / 25 33 8 / 9 61 17"
    );
    assert!(
        read_with(both, with(&header[1]).with(names[1].clone()))
            .0
            .starts_with("0 500 530 560 / 100")
    );
    assert_refused("50 53\n10 3 1\n13 2 9\n", "line 1 may be a header [Header(true)]");
}

#[test]
fn labels_may_be_rounded_or_reach_past_the_cells_on_both_sides() {
    let cells = "20.6,30.2,36,35.8,38.3,31.7,21.5,14.6\n18.6,26.9,31.9,36.2,33.9,2,20.6,14.1";
    for labels in [
        "100,100.008,100.017,100.025,100.033,100.042,100.05,100.058",
        "-180,-135,-90,-45,0,45,90,135",
    ] {
        assert_eq!(choices(format!("{labels}\n{cells}")), [true, false].map(Choice::Header));
    }
}

#[test]
fn typed_grids_ramps_and_permutations_are_read_with_no_word() {
    let grid = |cell: fn(usize, usize) -> usize| {
        let row = |row| Vec::from_iter((0..9).map(|col| cell(row, col).to_string())).join(",");
        Vec::from_iter((0..9).map(row)).join("\n")
    };
    for text in [
        "1,2,3\n9,7,8\n8,9,7\n",
        "0,1,2\n7,8,3\n",
        "0,5,9\n1,4,8\n2,7,1\n",
        "1,2,3\n2,4,6\n3,6,9\n",
        "1,2,3\n4,5,9\n",
        "500,500,500\n3,1,4\n",
        "0,1,2,3,4\n24,23,22,21,5\n12,13,14,15,16\n11,17,18,19,20\n10,9,8,7,6\n",
        "150,300,450\n200,400,600\n70,140,210\n",
        &grid(|row, col| row + col),
        &grid(|row, col| 100 * row + col + usize::from(row == 4 && col == 4)),
        &grid(|row, col| 9 * row + if row == 0 { col } else { col * 4 % 9 }),
    ] {
        let opened = assert_reads(text, &text.trim().replace(',', " ").replace('\n', " / "));
        assert_eq!(opened.notes.to_string(), "", "{text}");
    }
}
