//! Points on a lattice, and lists of cells.

use gridtime::gridtime_nostd::{Pos, Wrap};
use gridtime::{Choice, Format, Layout, MapPoint, ReadOptions};
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::{
    assert_notes, assert_reads, assert_refused, for_all, read, read_with, shown, unwatched, written,
};

const POINTS: &str = "10 0.5 1\n20 0.5 2\n30 0.5 3\n10 1.5 4\n20 1.5 5\n30 1.5 6\n";
const GRID: &str = "4 5 6 / 1 2 3";
pub(crate) const PLUMED: &str = "#! FIELDS a b file.free der_a der_b
#! SET min_a -pi\n#! SET nbins_a 3\n#! SET periodic_a true
#! SET min_b 0\n#! SET nbins_b 2\n#! SET periodic_b false
-3.14 0 1 9 9\n-1.05 0 2 9 9\n1.05 0 inf 9 9\n\n-3.14 1 4 9 9\n-1.05 1 5 9 9\n1.05 1 6 9 9\n";
pub(crate) const COLVARS: &str = "# 2\n# -1 2 2 0\n# -1 2 2 1\n\n0 0 1\n0 2 2\n\n2 0 3\n2 2 4\n";

#[test]
fn points_are_cell_centers_with_the_greatest_y_on_top() {
    let swapped = POINTS.lines().map(|line| {
        let fields: Vec<_> = line.split(' ').collect();
        format!("7,{},{},{}\n", fields[1], fields[0], fields[2])
    });
    let labelled = POINTS.lines().map(|line| {
        let (place, value) = line.rsplit_once(' ').unwrap();
        format!("{place} 1 0 {value}\n")
    });
    for text in [
        POINTS.into(),
        format!("x y band spatial_ref height\n{}", labelled.collect::<String>()),
        format!("PC 1,PC 2,G (kJ/mol)\n{}", POINTS.replace(' ', ",")),
        format!("X;Y;Z\r\n{}", POINTS.replace(' ', ";").replace('.', ",")),
        format!("@ title \"G\"\n# x y z\n{POINTS}"),
        format!(",lat,lon,z\n{}", swapped.collect::<String>()),
    ] {
        let opened = assert_reads(&text, GRID);
        let center = opened.document.georeference.unwrap().center(Pos::new(0, 2));
        assert_eq!((opened.format, center), (Format::Lattice, MapPoint { x: 30.0, y: 1.5 }));
    }
    assert_reads(
        POINTS.replace("20 1.5 5\n", "").replace("10 0.5", "x y z\n10 0.5"),
        "4 # 6 / 1 2 3",
    );
    assert_reads("z,y,x\n1,0,0\n2,0,1\n3,1,0\n4,1,1\n", "3 4 / 1 2");
    assert_reads("x y z\n0 0 NA\n1 0 2\n0 1 3\n1 1 4\n", "3 4 / # 2");
    assert_reads(POINTS.replace("20 1.5", "20.0000001 1.5"), GRID);
}

#[test]
fn a_periodic_axis_wraps() {
    let wrap = |text: &str, grid| assert_reads(text, grid).document.query.wrap;
    assert_eq!(wrap(PLUMED, "4 5 6 / 1 2 inf"), Wrap::Cols);
    assert_eq!(wrap(&PLUMED.replace("false", "true"), "4 5 6 / 1 2 inf"), Wrap::Both);
    assert_eq!(wrap(COLVARS, "2 4 / 1 3"), Wrap::Rows);
    assert_eq!(wrap(POINTS, GRID), Wrap::None);
}

#[test]
fn rounded_points_in_any_order_find_their_cells() {
    let order = (4..12_usize, 4..12_usize).prop_flat_map(|(rows, cols)| {
        (Just(cols), Just((0..rows * cols).collect::<Vec<_>>()).prop_shuffle())
    });
    for_all(
        200,
        (order, -1e4..1e4, 0.1..40.0, select(&[2, 5][..])),
        |((cols, order), origin, step, decimals): (_, f64, f64, usize)| {
            let point = |cell: &usize| {
                let (x, y) = (origin + step * (cell % cols) as f64, -step * (cell / cols) as f64);
                format!("{x:.decimals$} {y:.decimals$} {cell}\n")
            };
            let raster =
                read(order[1..].iter().map(point).collect::<String>()).unwrap().document.raster;
            let expected =
                (0..order.len()).map(|cell| (cell != order[0]).then_some((cell as u64).into()));
            assert!(
                raster.size().cols == cols && raster.values().eq(expected),
                "{}",
                shown(&raster)
            );
        },
    );
}

#[test]
fn the_layout_settles_what_could_be_points_or_three_columns() {
    let with =
        |text, layout| read_with(text, ReadOptions::default().with(Choice::Layout(layout))).0;
    let small = "0 0 1\n1 0 2\n0 1 3\n1 1 4\n";
    assert_notes(small, "0 0 1 / 1 0 2 / 0 1 3 / 1 1 4", "Layout(Lattice)");
    assert_eq!(with(small, Layout::Lattice), "3 4 / 1 2");
    assert_eq!(with(small, Layout::Indexed), "1 3 / 2 4");
    assert_notes(POINTS, GRID, "Layout(Table)");
    assert!(with(POINTS, Layout::Table).starts_with("10 0.5 1 / 20"));
    assert_reads("x,y,z\n5,9,2\n4,8,6\n7,1,9\n", "5 9 2 / 4 8 6 / 7 1 9");
}

#[test]
fn a_grid_that_looks_like_points_reads_back_as_it_was_written() {
    let table = ReadOptions::default().with(Choice::Layout(Layout::Table));
    let document = table.read(POINTS.as_bytes(), unwatched).unwrap().document;
    assert_reads(written(&document, Format::Csv).unwrap(), &shown(&document.raster));
}

#[test]
fn a_list_of_rows_columns_and_values_is_a_grid() {
    assert_reads("row,col,value\n0,0,1\n0,2,2\n1,1,3\n", "1 # 2 / # 3 #");
    assert_reads("col row value\n1 1 1\n2 1 2\n", "1 2");
    assert_refused("row,col,value\n0,0,1\n0,2.5,2\n", "whole number");
}

#[test]
fn points_that_make_no_grid_are_refused_by_name() {
    let ambiguous = |text: String, says| {
        assert_refused(&text, says);
        assert!(!read(&text).unwrap_err().choices().is_empty(), "{text}");
    };
    ambiguous(POINTS.replace("30", "34"), "no lattice: x is not evenly spaced");
    ambiguous(
        format!("{POINTS}20 1.5 7\n"),
        "line 7: this point of the lattice repeats that on line 5",
    );
    let scattered = (0..20).map(|point: i32| format!("{} {} 1\n", point.pow(3), point * 7 % 20));
    ambiguous(format!("x y z\n{}", scattered.collect::<String>()), "no lattice");
    ambiguous(COLVARS.replace("# 2\n", "# 3\n# 0 1 1 0\n"), "declares 3");
    ambiguous(PLUMED.replace("nbins_b 2", "nbins_b 5"), "declares a lattice with 5 values of y");
    assert_refused("x y z\n0 0 1\n1 0 1\n0 1 1\n60000 60000 1\n", "limit");
    assert_refused("x y z\n0 0 1\n1 0 1\n0 1 1\n1e300 1 1\n", "limit");
    let more = format!("{POINTS}10 2.5 7\n20 2.5 8\n30 2.5 9\n");
    assert_refused(more.replacen("10", "1O", 1), "line 1: expected a number");
    assert_refused(more.replacen("10", "NA", 1), "line 1: expected a coordinate");
    assert_refused(more.replace("10 2.5", "\"10 2.5"), "line 7: expected a closing quote");
    assert_refused(format!("{POINTS}10 2.5"), "line 7: expected 3 fields");
    assert_refused(format!("{POINTS}10 2.5 x"), "line 7: expected a number");
}

#[test]
fn a_lattice_may_have_more_points_than_a_table_has_rows() {
    let points = (0..300 * 300).map(|cell| format!("{} {} 7\n", cell % 300, cell / 300));
    assert_eq!(read(points.collect::<String>()).unwrap().document.raster.size().rows, 300);
}

#[test]
fn a_lattice_may_begin_with_any_number_of_missing_values() {
    let point =
        |at: usize| format!("{},{},{}\n", at % 40, 99 - at / 40, if at < 1500 { "" } else { "7" });
    let text = "x,y,z\n".to_owned() + &(0..1600).map(point).collect::<String>();
    let raster = read(text).unwrap().document.raster;
    assert_eq!((raster.size().rows, raster.wall_count()), (40, 1500));
}

#[test]
fn many_bare_points_that_are_no_lattice_are_cells_with_a_note() {
    let twice: String = (0..60).map(|at| format!("{} {} 7\n", at % 5, at / 5 % 6)).collect();
    assert_eq!(read(twice).unwrap().notes[0].choices(), [Choice::Layout(Layout::Lattice)]);
}

#[test]
fn row_names_are_not_the_values_of_columns_called_x_and_y() {
    assert_reads(",x,y\n0,1,1\n1,1,2\n2,2,1\n3,2,2\n", "1 1 / 1 2 / 2 1 / 2 2");
}
