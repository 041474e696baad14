//! Coordinate systems and no-data values, from the input to each output.

use std::fs;

use gridtime::gridtime_nostd::Pos;
use gridtime::{Document, Format, export_notes};

use crate::support::{Folder, read, shown, written};

const UTM: &[u8] = include_bytes!("samples/utm.tif");
const LAMBERT: &[u8] = include_bytes!("samples/lambert.tif");
const GRID: &str =
    "ncols 2\nnrows 1\nxllcorner 1\nyllcorner 2\ncellsize 1\nNODATA_value -9999\n5 -9999\n";
const WKT: &str = r#"PROJCS["Région",GEOGCS["Earth",AUTHORITY["EPSG","4326"]],UNIT["metre",1,AUTHORITY["EPSG","9001"]]]"#;

fn through(format: Format, document: &Document) -> Document {
    read(written(document, format).unwrap()).unwrap().document
}

#[test]
fn a_geotiff_or_a_document_is_written_with_all_that_it_came_with() {
    for (bytes, name) in [(UTM, "EPSG:32632"), (LAMBERT, "unknown")] {
        let document = read(bytes).unwrap().document;
        assert_eq!(document.coordinate_system.as_ref().unwrap().to_string(), name);
        assert_eq!(through(Format::Tiff, &document), document);
        assert_eq!(through(Format::Document, &document), document);
        assert!(export_notes(&document, Format::Tiff, None).is_empty());
    }
}

#[test]
fn a_cell_that_holds_the_no_data_value_does_not_become_a_wall() {
    let mut document = read(UTM).unwrap().document;
    document.raster.set(Pos::new(0, 0), Some((-5).into())).unwrap();
    assert_eq!(shown(&through(Format::Tiff, &document).raster), "-5 # 3 / 4 7 6");
    let notes = export_notes(&document, Format::Tiff, None);
    assert_eq!(notes, ["a cell holds the no-data value -5, so -9999 marks the walls"]);
}

#[test]
fn each_format_that_drops_the_system_says_so() {
    let document = read(UTM).unwrap().document;
    for &format in Format::WRITABLE {
        let is_noted = export_notes(&document, format, None).concat().contains("EPSG:32632");
        assert_eq!(is_noted, ![Format::Tiff, Format::Document].contains(&format), "{format}");
    }
}

fn esri_grid(folder: &Folder, prj: &str) -> Document {
    folder.write("in.PRJ", prj);
    gridtime::open(folder.write("in.asc", GRID)).unwrap().document
}

#[test]
fn a_prj_goes_into_a_geotiff_by_its_code_or_else_as_text() {
    let coded = WKT.replace("]]]", "]],\n  AUTHORITY[\"EPSG\",\"2154\"]]\r\n");
    for (prj, epsg, wkt) in [(WKT, None, Some(WKT)), (&coded, Some(2154), None)] {
        let document = through(Format::Tiff, &esri_grid(&Folder::new(), prj));
        let system = document.coordinate_system.unwrap();
        assert_eq!((system.epsg(), system.wkt()), (epsg, wkt));
        assert_eq!(document.raster.beneath(Pos::new(0, 1)), Some((-9999).into()));
    }
    assert_eq!(esri_grid(&Folder::new(), "Projection UTM\nZone 32").coordinate_system, None);
}

#[test]
fn a_prj_is_written_beside_an_esri_grid_but_never_over_a_stranger() {
    let folder = Folder::new();
    let document = esri_grid(&folder, WKT);
    let export = |name| {
        let path = folder.path(name);
        let notes = export_notes(&document, Format::EsriAscii, Some(&path)).concat();
        crate::support::export(&document, &path).unwrap();
        (fs::read_to_string(path.with_extension("prj")).unwrap(), notes)
    };
    assert_eq!(export("new.asc"), (WKT.into(), "the coordinate system is in new.prj".into()));
    folder.write("new.prj", "older");
    assert_eq!(export("new.asc").0, WKT);
    folder.write("roads.prj", "a shapefile's");
    let (prj, notes) = export("roads.asc");
    assert!(prj == "a shapefile's" && notes.contains("older roads.prj"), "{notes}");
}

#[test]
fn an_esri_grid_gives_a_geotiff_its_no_data_value_even_if_its_cells_are_small() {
    let document = through(Format::Tiff, &read(GRID).unwrap().document);
    assert_eq!(document.raster.beneath(Pos::new(0, 1)), Some((-9999).into()));
}

#[test]
fn an_old_mask_beside_a_new_tiff_is_named() {
    let folder = Folder::new();
    folder.write("out.tif.msk", "");
    let notes =
        export_notes(&read(UTM).unwrap().document, Format::Tiff, Some(&folder.path("out.tif")));
    assert!(notes[0].contains("out.tif.msk"), "{notes:?}");
}

#[test]
fn a_document_takes_the_second_version_only_for_what_the_first_cannot_hold() {
    let plain = read(GRID).unwrap().document;
    let unusual = read(GRID.replace("-9999", "-1")).unwrap().document;
    for (document, version) in [(plain, 1), (unusual, 2), (esri_grid(&Folder::new(), WKT), 2)] {
        let text = String::from_utf8(written(&document, Format::Document).unwrap()).unwrap();
        assert!(text.contains(&format!("\"gridtime\": {version}")), "{text}");
        assert_eq!(read(text).unwrap().document, document);
    }
}
