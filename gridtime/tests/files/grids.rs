//! Lists of rows, and ESRI ASCII grids.

use gridtime::gridtime_nostd::Pos;
use gridtime::{Format, MapPoint};

use crate::support::{assert_reads, assert_refused, read, written};

#[test]
fn a_list_of_rows_is_read_as_any_language_prints_it() {
    for text in [
        "[[0,2],[null,3]]",
        "Input: grid = [[0,2],[None,3]]\nOutput: 3",
        "// saved\n[\n  [\"0\", 2.0],\n  [NaN, 3,], // last\n]",
        "array([[ 0.,  2.],\n       [nan,  3.]], dtype=float32)",
        "[[ 0.  2.]\n [nan  3.]]",
        "double[][] grid = {{0, 2}, {NAN, 3}};",
        "let grid: [[f32; 2]; 2] = vec![vec![0, 2], vec![nan, 3]];",
        "{\"grid\": [[0,2],[null,3]], \"answer\": 3}",
        "[0, 2]\n[null, 3]\n",
    ] {
        assert_reads(text, "0 2 / # 3");
    }
}

#[test]
fn a_damaged_list_is_refused_with_its_place() {
    assert_refused("[[0,2],\n[1]]", "line 2: row 1 has 1 cell, expected 2");
    assert_refused("[[0,2],[1,x]]", "cell 1,1");
    assert_refused("[[x,2],[1,3]]", "cell 0,0");
    assert_refused("[[0,,2]]", "cell 0,1");
    assert_refused("[[0,5 2,5]]", "expected a comma");
    assert_refused("[[0 5,2]]", "cell 0,2");
    assert_refused("[[0,2],[1,3]", "closing bracket");
    assert_refused("[[0,2]],[1,3]]", "end of the grid");
    assert_refused("[[[0]]]", "expected a number");
    assert_refused("a = [[0]]\nb = [[1]]", "second list");
    assert_refused("[[]]", "empty");
    assert_refused("[]", "empty");
}

const HEADER: &str = "ncols 2\nnrows 2\nxllcorner 100\nyllcorner 200\ncellsize 10\n";

#[test]
fn an_esri_header_may_have_any_order_case_and_origin() {
    for text in [
        &format!("{HEADER}NODATA_value -1\n0 2\n-1 3\n"),
        &format!("{HEADER}0 2,0 nan\r\n\r\n3"),
        &format!("{HEADER}nodata_value -3.4028234663852886e+38\n0 2\n-3.402823e+38 3\n"),
        "CELLSIZE 10\nYLLCENTER 205\nXLLCENTER 105\nNROWS 2\nNCOLS 2\n0\n2\nnan\n3\n",
        "A title\nncols 2\nnrows 2\nxllcorner 104\nyllcorner 180\ndx 2\ndy 50\n0 2 nan 3",
    ] {
        let place = assert_reads(text, "0 2 / # 3").document.georeference.unwrap();
        assert_eq!(place.center(Pos::new(1, 0)), MapPoint { x: 105.0, y: 205.0 }, "{text}");
    }
}

#[test]
fn an_esri_grid_must_have_the_cells_that_it_claims() {
    assert_refused(format!("{HEADER}1 2 3"), "expected 4 cells for a grid of 2x2, found 3");
    assert_refused(
        format!("{HEADER}1 2\n3 4\n5"),
        "line 8: expected 4 cells for a grid of 2x2, found 5",
    );
    assert_refused(format!("{HEADER}1 2\n3 4x"), "line 7: cell 1,1");
    assert_refused(format!("{HEADER}nodata -1\n1 2 3 4"), "\"nodata\"");
    assert_refused("ncols 2\n1 2", "expected nrows");
    assert_refused("ncols 2000000\nnrows 2\n1", "limit");
    assert_refused("ncols 60000\nnrows 60000\n1", "limit");
}

#[test]
fn an_esri_export_keeps_its_place_and_picks_a_free_no_data_value() {
    let document = assert_reads(format!("{HEADER}-9999 nan 1 2"), "-9999 # / 1 2").document;
    let text = String::from_utf8(written(&document, Format::EsriAscii).unwrap()).unwrap();
    assert!(text.ends_with("NODATA_value  -99999\n-9999 -99999\n1 2\n"), "{text}");
    assert_eq!(assert_reads(text, "-9999 # / 1 2").document.georeference, document.georeference);
}

#[test]
fn an_undeclared_filler_gets_a_note_until_it_is_a_wall() {
    for filler in ["-999", "-9999", "-32767", "-32768", "65535", "-3.4e38", "9.96921e36", "1e20"] {
        let mut opened = read(format!("[[5, {filler}], [700, 3]]")).unwrap();
        assert!(opened.notes.concat().contains(&format!("--wall {filler}")), "{filler}");
        opened.add_walls(&[filler.parse().unwrap()]);
        assert_eq!(opened.notes, [format!("took 1 cell of {filler} as walls")]);
    }
    assert!(read("[[-10911, -9999, 0]]").unwrap().notes.concat().contains("--wall -9999"));
    for honest in ["[[65535, 65000]]", "[[255, 0]]", "[[999, 1]]", "[[-9000, 1]]", "[[inf, 1]]"] {
        assert_eq!(read(honest).unwrap().notes, [""; 0], "{honest}");
    }
}

#[test]
fn a_wall_value_is_found_all_through_a_large_grid() {
    let cells: Vec<u8> = (0..1100 * 1001).map(|index| (index % 251) as u8).collect();
    let mut opened = read([b"P5 1100 1001 255\n", &cells[..]].concat()).unwrap();
    opened.add_walls(&["7".parse().unwrap()]);
    let raster = opened.document.raster;
    assert!(raster.values().map(|cell| cell.is_none()).eq(cells.iter().map(|&cell| cell == 7)));
    assert_eq!(raster.wall_count(), (cells.len() - 7).div_ceil(251));
}

#[test]
fn a_lone_nan_is_a_wall_wherever_it_is() {
    let header =
        b"\x93NUMPY\x01\x00\x39\x00{'descr': '<f4', 'fortran_order': False, 'shape': (1, 5)}";
    for col in 0..5 {
        let cell = |at| if at == col { f32::NAN } else { 1.5 };
        let cells = (0..5).flat_map(|at| cell(at).to_le_bytes());
        let shown: Vec<_> = (0..5).map(|at| if at == col { "#" } else { "1.5" }).collect();
        assert_reads(header.iter().copied().chain(cells).collect::<Vec<_>>(), &shown.join(" "));
    }
}

#[test]
fn a_filler_is_noted_at_the_end_of_a_large_grid() {
    // The top half becomes walls, which must hide no cell below them.
    let mut cells = vec![[0_u8, 7]; 550 * 1001];
    cells.extend([[0, 9]].repeat(550 * 1001 - 1));
    cells.insert(1000 * 1001, [255, 255]);
    let mut opened = read([b"P5 1001 1100 65535\n", cells.as_flattened()].concat()).unwrap();
    opened.add_walls(&["7".parse().unwrap()]);
    assert!(
        opened.notes.last().unwrap().starts_with("65535 is not declared"),
        "{:?}",
        opened.notes
    );
}
