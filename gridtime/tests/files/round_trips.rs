use gridtime::gridtime_nostd::Size;
use gridtime::{CellType, Document, ErrorKind, Format, Raster, Value};
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::{for_all, read, shown, unwatched, written};

/// Small rasters of any type, with many walls and many small numbers, which look most like labels.
pub(crate) fn rasters() -> impl Strategy<Value = Raster> {
    let value = prop_oneof![
        8 => (0..4_u8).prop_map(Value::from),
        1 => any::<u16>().prop_map(Value::from),
        1 => any::<i64>().prop_map(Value::from),
        1 => any::<u64>().prop_map(Value::from),
        1 => any::<f32>().prop_map(Value::from),
        1 => select(&[-9999.0, 1.234, 1e300, f64::INFINITY, f64::NEG_INFINITY][..]).prop_map(Value::from),
    ];
    let cells = prop::collection::vec((value, 0..10), 16);
    (1..5_usize, 1..5_usize, select(CellType::ALL), select(&[0, 2, 7][..]), cells).prop_map(
        |(rows, cols, cell_type, walls, cells)| {
            let mut raster = Raster::filled(Size::new(rows, cols), cell_type, 1.into()).unwrap();
            for (pos, (value, luck)) in raster.size().positions().zip(cells) {
                raster
                    .set(
                        pos,
                        Some(value).filter(|&value| cell_type.holds(value)).or(Some(2.into())),
                    )
                    .unwrap();
                raster.set_wall(pos, luck < walls).unwrap();
            }
            raster
        },
    )
}

/// Those that are both written to a stream and read from one.
fn streamed_formats() -> impl Iterator<Item = Format> {
    Format::writable().filter(|&it| !it.is_source_code() && it != Format::RosMap)
}

#[test]
fn every_format_gives_back_what_it_took_or_refuses_it() {
    for_all(3000, rasters(), |raster| {
        let document = Document::new(raster);
        let is_low = |value: &Value| value.to_f64() <= -999.0;
        let kept_values = document.raster.values().flatten().filter(is_low).collect();
        let keeping_fillers = gridtime::ReadOptions { kept_values, ..Default::default() };
        let is_plain = document
            .raster
            .values()
            .all(|cell| cell.is_some_and(|value| CellType::U16.holds(value)));
        for format in streamed_formats() {
            match written(&document, format) {
                Ok(bytes) => {
                    let text = String::from_utf8_lossy(&bytes);
                    let opened = keeping_fillers.read(&bytes[..], unwatched);
                    let opened = opened.unwrap_or_else(|error| panic!("{text:?}: {error}"));
                    assert_eq!(shown(&opened.document.raster), shown(&document.raster), "{text:?}");
                    assert_eq!(opened.format, format);
                    assert!(format != Format::Document || opened.document == document);
                }
                Err(error) => {
                    assert_eq!(error.kind(), ErrorKind::Inexact);
                    assert!(
                        !is_plain && ![Format::Document, Format::Csv].contains(&format),
                        "{error}"
                    );
                }
            }
        }
    });
}

#[test]
fn csv_is_bare_numbers_with_an_empty_cell_for_a_wall() {
    let document = read("[[1,null,2.5],[3,4,null]]").unwrap().document;
    assert_eq!(written(&document, Format::Csv).unwrap(), b"1,,2.5\n3,4,\n");
}

#[test]
fn a_failed_export_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("grid.pgm");
    std::fs::write(&path, "old").unwrap();
    let error = crate::support::export(&read("1,-2").unwrap().document, &path).unwrap_err();
    assert!(error.to_string().contains("grid.pgm: cell 0,1 is -2"), "{error}");
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn reading_any_format_can_be_cancelled() {
    let document = read("1,2").unwrap().document;
    for format in streamed_formats() {
        let bytes = written(&document, format).unwrap();
        let result =
            gridtime::ReadOptions::default().read(&bytes[..], |_| std::ops::ControlFlow::Break(()));
        assert_eq!(result.unwrap_err().kind(), ErrorKind::Cancelled, "{format}");
    }
}

#[test]
fn a_table_that_looks_like_labels_totals_digits_or_points_reads_back_with_no_option() {
    type Cell = fn(usize, usize) -> usize;
    let shapes: [(usize, usize, Cell); 7] = [
        (4, 4, |row, col| if row == 0 { 2019 + col } else { (row * 7 + col * col) % 5 }),
        (9, 9, |row, col| if col == 0 { row } else { (row * row + col * col) % 7 }),
        (3, 3, |row, col| [[120, 7, 127], [40, 51, 91], [3, 8, 11]][row][col]),
        (3, 1, |row, _| 129 + row * row),
        (27, 4, |row, col| [row % 3, row / 3 % 3, row / 9, 5][col]),
        (60, 3, |row, col| [row * 7 % 61, 900 + row * 11 % 61, 3][col]),
        (4, 3, |row, col| [row % 2, row / 2, 5 + row][col]),
    ];
    for (rows, cols, cell) in shapes {
        let size = Size::new(rows, cols);
        let cells = size.positions().map(|pos| cell(pos.row, pos.col) as u16).collect();
        let whole = Raster::from_cells(size, cells).unwrap();
        let bare = shown(&whole).replace(" / ", "\n").replace(' ', ",");
        assert!(read(&bare).is_err(), "{bare}");
        let walls: [&dyn Fn(usize, usize) -> bool; 4] =
            [&|_, _| false, &|row, col| row + col == 0, &|_, col| col + 1 == cols, &|row, _| {
                row == 1
            }];
        for is_wall in walls {
            let mut raster = whole.clone();
            size.positions()
                .for_each(|pos| raster.set_wall(pos, is_wall(pos.row, pos.col)).unwrap());
            let text = written(&Document::new(raster.clone()), Format::Csv).unwrap();
            crate::support::assert_reads(text, &shown(&raster));
        }
    }
}
