//! Lists of rows, and ESRI ASCII grids.

use gridtime::gridtime_nostd::Pos;
use gridtime::{Choice, Format, MapPoint, ReadOptions};

use crate::support::{assert_reads, assert_refused, choices, read, read_with, unwatched, written};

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
    let keep = ReadOptions::default().with(Choice::KeepValue("-9999".into()));
    let read = |text: String| keep.read(text.as_bytes(), unwatched).unwrap().document;
    let document = read(format!("{HEADER}nodata_value nan\n-9999 nan 1 2"));
    let text = String::from_utf8(written(&document, Format::EsriAscii).unwrap()).unwrap();
    assert!(text.ends_with("NODATA_value  -99999\n-9999 -99999\n1 2\n"), "{text}");
    let back = read(text);
    assert_eq!((back.raster, back.georeference), (document.raster, document.georeference));
}

fn either(filler: &str) -> [Choice; 2] {
    let filler = filler.parse::<gridtime::Value>().unwrap().to_string();
    [Choice::Wall(filler.clone()), Choice::KeepValue(filler)]
}

fn on_a_map(cells: &str) -> String {
    let cols = cells.split(' ').count();
    format!(
        "ncols {cols}\nnrows 1\nxllcorner 50\nyllcorner 70\ncellsize 30\nnodata_value -1\n{cells}"
    )
}

#[test]
fn an_undeclared_filler_is_refused_until_it_is_a_wall_or_is_kept() {
    for filler in ["-999", "-9999", "-32767", "-32768", "65535", "-3.4e38", "9.96921e36", "1e20"] {
        let (text, [wall, keep]) = (on_a_map(&format!("5 {filler} 700")), either(filler));
        assert_eq!(choices(&text), [wall.clone(), keep.clone()]);
        let with = |choice| read_with(&text, ReadOptions::default().with(choice));
        assert_eq!(with(wall).0, "5 # 700");
        let Choice::KeepValue(number) = &keep else { unreachable!() };
        assert_eq!(with(keep.clone()), (format!("5 {number} 700"), String::new()));
    }
}

#[test]
fn a_filler_that_an_f32_has_rounded_is_refused() {
    for filler in ["-999999999", "-99999999999", "-2147483647", "-4294967295"] {
        let rounded = gridtime::Value::from(filler.parse::<f32>().unwrap());
        assert_eq!(choices(format!("[[0.5, {rounded}]]")), either(&rounded.to_string()));
    }
}

#[test]
fn a_filler_is_found_behind_another_and_beside_deep_or_high_ground() {
    assert_eq!(choices("[[-32768, -32767, 4]]"), either("-32768"));
    assert_eq!(choices("[[-inf, -999, 4]]"), either("-999"));
    let kept = ReadOptions::default().with(Choice::KeepValue("-9999".into()));
    let error = kept.read(&b"[[-9999, -999, 4]]"[..], unwatched).unwrap_err();
    assert_eq!(error.choices(), either("-999"));
    let ground =
        |sign: i32| (0..89).map(|step| format!("{} ", sign * 99 * step)).collect::<String>();
    assert_eq!(choices(on_a_map(&(ground(-1) + "-9999"))), either("-9999"));
    assert_eq!(choices(on_a_map(&(ground(1) + "9999"))), either("9999"));
}

#[test]
fn a_fillers_value_is_a_cell_near_others_or_as_a_late_time_in_a_bare_grid() {
    for cells in ["65535 65000", "255 0", "999 1", "-9000 1", "-10911 -9999 -9950", "-999 -700 0"] {
        assert_eq!(read(on_a_map(cells)).unwrap().notes.to_string(), "", "{cells}");
    }
    for bare in ["[[0, 9999]]", "[[1e300, 2]]", "[[65535, 2]]", "[[inf, 1]]"] {
        assert_eq!(read(bare).unwrap().notes.to_string(), "", "{bare}");
    }
}

#[test]
fn a_wall_value_is_found_all_through_a_large_grid() {
    let cells: Vec<u8> = (0..1100 * 1001).map(|index| (index % 251) as u8).collect();
    let (file, wall) = ([b"P5 1100 1001 255\n", &cells[..]].concat(), Choice::Wall("7".into()));
    let opened = ReadOptions::default().with(wall).read(&file[..], unwatched).unwrap();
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
fn a_filler_is_found_at_the_end_of_a_large_grid() {
    // The top half becomes walls, which must hide no cell below them.
    let mut cells = [vec![7_i16; 550 * 1001], vec![9; 550 * 1001]].concat();
    cells[1000 * 1001] = i16::MIN;
    let raster =
        gridtime::Raster::from_cells(gridtime::gridtime_nostd::Size::new(1100, 1001), cells);
    let file = written(&gridtime::Document::new(raster.unwrap()), Format::Npy).unwrap();
    let walled = ReadOptions::default().with(Choice::Wall("7".into()));
    assert_eq!(walled.read(&file[..], unwatched).unwrap_err().choices(), either("-32768"));
}
