//! What goes from the input to each output besides the cells, and the files that hold it.

use std::fs;

use gridtime::gridtime_nostd::{Neighbors, Pos, Wrap};
use gridtime::{Document, Format, export_notes};

use crate::georeferencing::placed;
use crate::support::{Folder, export, read, shown, written};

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
fn each_stream_that_drops_the_system_says_so() {
    let document = read(UTM).unwrap().document;
    for format in Format::writable() {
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
    for (prj, epsg, wkt) in [(WKT, None, WKT), (&coded, Some(2154), "RGF93")] {
        let document = through(Format::Tiff, &esri_grid(&Folder::new(), prj));
        let system = document.coordinate_system.unwrap();
        assert_eq!(system.epsg(), epsg);
        assert!(system.wkt().unwrap().contains(wkt));
        assert_eq!(document.raster.beneath(Pos::new(0, 1)), Some((-9999).into()));
    }
    assert_eq!(
        esri_grid(&Folder::new(), "A project of some other program").coordinate_system,
        None
    );
}

fn names(folder: &Folder) -> String {
    let entries = fs::read_dir(folder.path("")).unwrap();
    let mut names =
        Vec::from_iter(entries.map(|it| it.unwrap().file_name().into_string().unwrap()));
    names.sort();
    names.join(" ")
}

const OLD_STYLE: &str = "Projection ALBERS\r\nUnits METERS\r\nParameters\r\n29 30 0.0\r\n";

/// Each is written over all that the one before it left.
#[test]
fn whatever_is_written_reads_back_with_its_place_its_units_and_its_rules() {
    let bare = read("1,1,1,1\n1,1,1,1").unwrap().document;
    let globe = placed([2, 4], [0.0, 90.0, 0.0, 90.0, 0.0, -90.0], "EPSG:4326");
    let mut ruled = [bare.clone(), globe.clone()];
    (ruled[0].query.wrap, ruled[0].query.neighbors) = (Wrap::Both, Neighbors::EightStrict);
    (ruled[1].query.wrap, ruled[1].query.neighbors) = (Wrap::None, Neighbors::Four);
    (ruled[1].quantity.name, ruled[1].quantity.unit) = ("<Höhe> & \"so\"".into(), "µm".into());
    let in_feet = placed([2, 4], [5.0, 2.0, 0.0, 9.0, 0.0, -3.0], "EPSG:2263");
    let no_system = placed([2, 4], [5.0, 2.0, 0.0, 9.0, 0.0, -3.0], "");
    let looks_bare = placed([2, 4], [0.0, 1.0, 0.0, 2.0, 0.0, -1.0], "");
    let old_style = placed([2, 4], [0.0, 1.0, 0.0, 2.0, 0.0, -1.0], OLD_STYLE);
    let [periodic, flat] = ruled;
    let all =
        [globe, bare.clone(), periodic, flat, in_feet, no_system, old_style, looks_bare, bare];
    for extension in ["asc", "tif", "csv", "json", "npy", "png", "pgm", "gridtime"] {
        let (folder, name) = (Folder::new(), format!("out.{extension}"));
        for document in &all {
            export(document, folder.path(&name)).unwrap();
            let again = gridtime::open(folder.path(&name)).unwrap().document;
            let facts = |it: &Document| {
                (it.query.clone(), it.georeference, it.quantity.clone(), it.ground())
            };
            assert_eq!(facts(&again), facts(document), "{name}");
        }
        assert_eq!(names(&folder), name);
    }
}

#[test]
fn a_stream_says_that_it_loses_the_wrapping() {
    let mut document = read("1,2").unwrap().document;
    assert!(export_notes(&document, Format::Csv, None).is_empty());
    document.query.wrap = Wrap::Cols;
    assert_eq!(export_notes(&document, Format::Csv, None), ["left out the wrapping (cols)"]);
}

#[test]
fn a_sidecar_is_skipped_once_another_grid_has_taken_the_name() {
    let folder = Folder::new();
    export(&read(UTM).unwrap().document, folder.path("a.csv")).unwrap();
    let opened = gridtime::open(folder.write("a.csv", "1,2")).unwrap();
    assert_eq!(opened.document.georeference, None);
    assert!(opened.notes.to_string().contains("skipped a.csv.aux.xml"));
}

#[test]
fn a_prj_is_written_as_it_came_but_never_over_another_files() {
    let folder = Folder::new();
    for prj in [WKT, OLD_STYLE] {
        export(&esri_grid(&folder, prj), folder.path("new.asc")).unwrap();
        assert_eq!(fs::read_to_string(folder.path("new.prj")).unwrap(), prj);
    }
    let (prj, _) = (folder.write("roads.prj", WKT), folder.write("roads.shp", ""));
    for document in [esri_grid(&folder, OLD_STYLE), read("1").unwrap().document] {
        let refusal = export(&document, folder.path("roads.asc")).unwrap_err().to_string();
        assert!(refusal.contains("may belong to roads.shp"), "{refusal}");
    }
    export(&esri_grid(&folder, WKT), folder.path("roads.asc")).unwrap();
    assert_eq!(fs::read_to_string(prj).unwrap(), WKT);
}

#[test]
fn a_grid_stays_as_it_was_if_its_prj_cannot_be_written() {
    let folder = Folder::new();
    let (document, grid) = (esri_grid(&folder, WKT), folder.write("out.asc", "old"));
    folder.write("out.asc.aux.xml", "old");
    fs::create_dir(folder.path("out.prj")).unwrap();
    let before = names(&folder);
    export(&document, &grid).unwrap_err();
    assert_eq!((fs::read_to_string(grid).unwrap(), names(&folder)), ("old".into(), before));
}

#[test]
fn the_old_sidecars_come_back_if_the_grid_cannot_be_put_in_place() {
    let folder = Folder::new();
    let (document, grid) = (esri_grid(&folder, WKT), folder.path("out.asc"));
    let olds = ["out.prj", "out.asc.aux.xml"].map(|name| folder.write(name, "old"));
    // A folder takes the name while the grid is being written.
    let take_name = |done| {
        _ = fs::create_dir(&grid);
        crate::support::unwatched(done)
    };
    gridtime::export(&document, &grid, Format::EsriAscii, take_name).unwrap_err();
    assert_eq!(olds.map(|path| fs::read_to_string(path).unwrap()), ["old", "old"]);
    assert_eq!(names(&folder), "in.PRJ in.asc out.asc out.asc.aux.xml out.prj");
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_permissions_and_its_owner() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
    let folder = Folder::new();
    let path = folder.write("out.csv", "old");
    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
    // Only root can set this up; for others, the owner is the writer.
    _ = chown(&path, Some(1234), Some(5678));
    let facts = || fs::metadata(&path).map(|it| (it.mode(), it.uid(), it.gid())).unwrap();
    let before = facts();
    export(&read("1,2").unwrap().document, &path).unwrap();
    assert_eq!(facts(), before);
}

#[test]
fn an_esri_grid_gives_a_geotiff_its_no_data_value_even_if_its_cells_are_small() {
    let document = through(Format::Tiff, &read(GRID).unwrap().document);
    assert_eq!(document.raster.beneath(Pos::new(0, 1)), Some((-9999).into()));
}

#[test]
fn a_world_file_stays_only_if_it_agrees_and_an_old_prj_goes_in_any_encoding() {
    let (folder, document) = (Folder::new(), placed([1, 2], [4.0, 2.0, 0.0, 8.0, 0.0, -2.0], ""));
    folder.write("out.wld", "2 0 0 -2 5 7");
    folder.write("out.pgw", "2 0 0 -2 5 9");
    folder.write("out.prj", b"\xEF\xBB\xBFGEOGCS[\"R\xE9gion\"]");
    export(&document, folder.path("out.png")).unwrap();
    assert_eq!(names(&folder), "out.png out.png.aux.xml out.wld");
}

#[test]
fn old_sidecars_go_unless_they_may_be_another_images() {
    let (folder, bare) = (Folder::new(), read("1,2").unwrap().document);
    for name in ["out.tif.msk", "out.TIF.aux.xml", "out.tif.ovr", "out.tfw", "out.wld", "out.txt"] {
        folder.write(name, "old");
    }
    let notes = export_notes(&bare, Format::Tiff, Some(&folder.path("out.tif")));
    assert!(notes.contains(&"removed the old out.tif.msk".into()), "{notes:?}");
    export(&bare, folder.path("out.tif")).unwrap();
    assert_eq!(names(&folder), "out.tif out.txt");
    folder.write("out.wld", "the TIFF's");
    export(&bare, folder.path("out.png")).unwrap_err();
    assert_eq!(names(&folder), "out.tif out.txt out.wld");
}

#[test]
fn the_prj_of_an_image_with_a_world_file_is_left_alone() {
    let folder = Folder::new();
    let [prj, ..] = ["map.prj", "map.png", "map.pgw"].map(|name| folder.write(name, WKT));
    let refusal = export(&read("1").unwrap().document, folder.path("map.asc")).unwrap_err();
    assert!(refusal.to_string().contains("may belong to map.png"), "{refusal}");
    assert_eq!(fs::read_to_string(prj).unwrap(), WKT);
}

#[test]
fn a_prj_is_neither_taken_from_another_grid_nor_given_to_one() {
    let folder = Folder::new();
    let (with_system, without) = (read(UTM).unwrap().document, read(GRID).unwrap().document);
    let refused = |document: &Document, name: &str, owner: &str| {
        let refusal = export(document, folder.path(name)).unwrap_err().to_string();
        assert!(refusal.contains(owner), "{refusal}");
    };
    export(&without, folder.path("a.tif")).unwrap();
    refused(&with_system, "a.asc", "a.tif");
    folder.write("a.prj", WKT);
    refused(&without, "a.asc", "a.tif");
    let _ = [("b.txt", GRID), ("b.prj", WKT)].map(|(name, text)| folder.write(name, text));
    refused(&without, "b.asc", "b.txt");

    // A GeoTIFF that has a system of its own needs none.
    let _ = [("c.tif", UTM), ("c.prj", WKT.as_bytes())].map(|(name, it)| folder.write(name, it));
    export(&with_system, folder.path("c.asc")).unwrap();
}

#[cfg(target_os = "linux")]
#[test]
fn old_sidecars_go_in_every_letter_case_but_a_namesakes_stay() {
    let (folder, bare) = (Folder::new(), read("1").unwrap().document);
    for name in ["out.prj", "out.PRJ", "DEM.asc", "DEM.prj", "DEM.asc.aux.xml"] {
        folder.write(name, WKT);
    }
    export(&bare, folder.path("out.asc")).unwrap();
    export(&bare, folder.path("dem.asc")).unwrap();
    assert_eq!(names(&folder), "DEM.asc DEM.asc.aux.xml DEM.prj dem.asc out.asc");
}

#[test]
fn a_table_that_replaces_a_grid_loses_its_sidecar() {
    let (folder, document) = (Folder::new(), placed([1, 2], [4.0, 2.0, 0.0, 8.0, 0.0, -2.0], ""));
    export(&document, folder.path("out.csv")).unwrap();
    let minima = document.minima(&[], crate::support::unwatched).unwrap();
    gridtime::save_minima(&document, &minima, folder.path("out.csv")).unwrap();
    assert_eq!(names(&folder), "out.csv");
}
