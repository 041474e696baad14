//! Transforms, the globe, units and scales.

use gridtime::gridtime_nostd::{Neighbors, Pos, Size, Wrap};
use gridtime::{
    CellType, Choice, CoordinateSystem, Document, ErrorKind, Format, Georeference, MapPoint, Place,
    Raster, ReadOptions,
};
use proptest::prelude::*;

use crate::support::{
    Folder, assert_reads, assert_refused, choices, for_all, read, shown, unwatched, written,
};

/// A flat grid as it comes out of a GeoTIFF, with the rules that its kind has.
pub(crate) fn placed([rows, cols]: [usize; 2], transform: [f64; 6], system: &str) -> Document {
    let raster = Raster::filled(Size::new(rows, cols), CellType::U8, 1.into()).unwrap();
    let (folder, numbers) = (Folder::new(), transform.map(|number| number.to_string()).join(","));
    let xml = format!(
        "<PAMDataset><SRS>{system}</SRS><GeoTransform>{numbers}</GeoTransform></PAMDataset>"
    );
    folder.write("a.tif.aux.xml", xml);
    let path = folder.write("a.tif", written(&Document::new(raster), Format::Tiff).unwrap());
    gridtime::open(path).unwrap().document
}

fn cell(document: &Document, x: f64, y: f64) -> Option<Pos> {
    Place::Point(MapPoint { x, y }).cell(document)
}

#[track_caller]
fn assert_near(found: f64, wanted: f64) {
    assert!((found / wanted - 1.0).abs() < 1e-4, "{found} is not {wanted}");
}

#[test]
fn under_any_transform_a_cell_holds_its_center_and_the_file_keeps_it() {
    let step = || prop_oneof![Just(0.0), -30.0..30.0_f64];
    let steps = [step(), step(), step(), step()]
        .prop_filter("flat", |[a, b, d, e]| (a * e - b * d).abs() > 0.1);
    for_all(100, (-1e6..1e6, -1e6..1e6, steps), |(x, y, [a, b, d, e])| {
        let document = placed([3, 4], [x, a, b, y, d, e], "EPSG:32632");
        let place = document.georeference.unwrap();
        for pos in document.raster.size().positions() {
            let (row, col) = (pos.row as f64 + 0.5, pos.col as f64 + 0.5);
            let (x, y) = (x + col * a + row * b, y + col * d + row * e);
            assert!((place.center(pos).x - x).hypot(place.center(pos).y - y) < 1e-6);
            assert_eq!(cell(&document, x, y), Some(pos));
            assert_near(document.ground().cell_area(pos), (a * e - b * d).abs());
        }
        assert_eq!(cell(&document, x - (a + b) / 2.0, y - (d + e) / 2.0), None);
        for format in [Format::Tiff, Format::Document] {
            let again = read(written(&document, format).unwrap()).unwrap().document;
            assert_eq!(again.georeference, Some(place));
        }
    });
}

#[test]
fn an_esri_grid_is_refused_unless_north_is_up_but_for_a_rounding() {
    for transform in [[0.0, 2.0, 0.0, 0.0, 0.0, 2.0], [0.0, 2.0, 1.0, 0.0, 1.0, -2.0]] {
        let refusal = written(&placed([2, 2], transform, ""), Format::EsriAscii).unwrap_err();
        assert_eq!(refusal.kind(), ErrorKind::Inexact);
    }
    written(&placed([2, 2], [0.0, 2.0, 1e-15, 0.0, 0.0, -2.0], ""), Format::EsriAscii).unwrap();
    assert!(Georeference::from_transform([0.0, 1.0, 2.0, 0.0, 2.0, 4.0], 1).is_err());
}

#[test]
fn firmware_gets_both_steps_of_a_turned_grid() {
    let document = placed([1, 2], [0.0, 4.0, 3.0, 0.0, 3.0, -4.0], "");
    let source = |format| String::from_utf8(written(&document, format).unwrap()).unwrap();
    let rust = "TURNED_PLACEMENT: [[f64; 2]; 3] = [[3.5, -0.5], [4.0, 3.0], [3.0, -4.0]];";
    assert!(source(Format::Rust).contains(rust));
    assert!(
        source(Format::C).contains("PLACEMENT[3][2] = {{3.5, -0.5}, {4.0, 3.0}, {3.0, -4.0}};")
    );
}

#[test]
fn the_kind_of_grid_sets_the_neighbors() {
    let neighbors = |text: &str| read(text).unwrap().document.query.neighbors;
    let esri = |header| neighbors(&format!("ncols 2\nnrows 1\n{header}\n1 2"));
    assert_eq!(neighbors("1,2"), Neighbors::Four);
    assert_eq!(esri("xllcorner 0\nyllcorner 0\ncellsize 1"), Neighbors::Four);
    assert_eq!(esri("xllcorner 0\nyllcorner 1\ncellsize 1"), Neighbors::Eight);
    assert_eq!(esri("cellsize 2"), Neighbors::Eight);
    assert_eq!(neighbors("x,y,z\n0,0,1\n1,0,2\n0,1,3\n1,1,4"), Neighbors::Eight);
    let place = r#""georeference": {"left":5,"top":5,"cell_width":2,"cell_height":2}"#;
    assert_eq!(
        neighbors(&format!(r#"{{"gridtime": 2, {place}, "cells": [[1]]}}"#)),
        Neighbors::Four
    );
}

#[test]
fn a_cell_size_with_no_corner_gives_areas() {
    let document = read("ncols 2\nnrows 1\ncellsize 10\n1 2").unwrap().document;
    assert_eq!(document.ground().cell_area(Pos::new(0, 1)), 100.0);
}

#[test]
fn the_whole_globe_wraps_and_has_the_area_of_the_earth() {
    let area = |document: &Document| -> f64 {
        let ground = document.ground();
        document.raster.size().positions().map(|pos| ground.cell_area(pos)).sum()
    };
    let by_edges = placed([18, 36], [0.0, 10.0, 0.0, 90.0, 0.0, -10.0], "EPSG:4326");
    let by_centers = placed([19, 37], [-185.0, 10.0, 0.0, -95.0, 0.0, 10.0], "EPSG:4326");
    for document in [&by_edges, &by_centers] {
        assert_eq!(document.query.wrap, Wrap::Cols);
        assert_near(area(document), 5.10066e14);
    }
    assert_eq!(cell(&by_edges, -105.0, 85.0), Some(Pos::new(0, 25)));
    assert_eq!(cell(&by_centers, 250.0, -90.0), Some(Pos::new(0, 7)));

    let mars =
        r#"GEOGCS["Mars",DATUM["D",SPHEROID["S",3396190,0]],UNIT["Degree",0.0174532925199433]]"#;
    let rounded = placed([3, 7], [0.0, 51.4286, 0.0, 90.0, 0.0, -60.0], mars);
    assert_eq!(rounded.query.wrap, Wrap::Cols);
    assert_near(area(&rounded), 4.0 * std::f64::consts::PI * 3_396_190_f64.powi(2));
    for (cols, system) in [(35, "EPSG:4326"), (38, "EPSG:4326"), (36, "EPSG:32632"), (36, "")] {
        let document = placed([2, cols], [0.0, 10.0, 0.0, 20.0, 0.0, -10.0], system);
        assert_eq!(document.query.wrap, Wrap::None, "{cols} {system}");
    }
}

#[test]
fn a_longitude_matches_across_the_date_line_and_nowhere_else() {
    let document = placed([1, 4], [178.0, 1.0, 0.0, 1.0, 0.0, -1.0], "EPSG:4326");
    assert_eq!(cell(&document, -178.5, 0.5), Some(Pos::new(0, 3)));
    assert_eq!(cell(&document, -177.5, 0.5), None);
    let plane = placed([1, 4], [178.0, 1.0, 0.0, 1.0, 0.0, -1.0], "EPSG:32632");
    assert_eq!(cell(&plane, -178.5, 0.5), None);
}

#[test]
fn areas_are_on_the_ground_and_depths_are_converted() {
    let measures = |system: &str, [y, side]: [f64; 2], unit: &str| {
        let mut document = placed([1, 1], [0.0, side, 0.0, y, 0.0, -side], system);
        if !unit.is_empty() {
            document.quantity.unit = unit.into();
        }
        let ground = document.ground();
        (ground.cell_area(Pos::new(0, 0)), ground.volume_factor, ground.volume_unit)
    };
    let esri_mercator =
        r#"PROJCS["WGS_1984_Web_Mercator_Auxiliary_Sphere",GEOGCS["G"],UNIT["Meter",1.0]]"#;
    let compound = r#"COMPD_CS["C",PROJCS["P",GEOGCS["G",UNIT["degree",0.0174532925199433]],UNIT["metre",1]],VERT_CS["V",UNIT["foot",0.3048]]]"#;
    let old_style = "Projection STATEPLANE\nFipszone 3104\nUnits FEET\nZunits METERS\n";
    for (system, place, unit, area, factor, volume_unit) in [
        ("EPSG:4326", [60.0, 1.0 / 3600.0], "", 479.69, 1.0, "m³"),
        ("EPSG:3857", [8_399_738.0, 20.0], "cm", 100.336, 0.01, "m³"),
        (esri_mercator, [8_399_738.0, 20.0], "Feet", 100.336, 0.3048, "m³"),
        ("EPSG:2263", [0.0, 10.0], "metre", 100.0, 3.28083, "US ft³"),
        ("EPSG:2263", [0.0, 10.0], "", 100.0, 1.0, "US ft³"),
        (compound, [0.0, 10.0], "", 100.0, 0.3048, "m³"),
        (old_style, [0.0, 10.0], "", 100.0, 3.28083, "US ft³"),
        ("EPSG:32632", [0.0, 10.0], "feet above sea level", 100.0, 0.3048, "m³"),
        ("EPSG:32632", [0.0, 10.0], "Feet (US survey)", 100.0, 0.3048, "m³"),
        ("EPSG:32632", [0.0, 10.0], "mM", 100.0, 1.0, "m²·mM"),
        ("", [0.0, 10.0], "ft", 100.0, 1.0, ""),
    ] {
        let found = measures(system, place, unit);
        assert_near(found.0, area);
        assert_near(found.1, factor);
        assert_eq!(found.2, volume_unit, "{system}");
    }
}

#[test]
fn a_geotiffs_vertical_system_names_the_unit() {
    let keys = r#"{"geotiff": {"revision": 1, "keys": {"1024": 1, "3072": 26910, "4096": 6360}}}"#;
    let text = format!(
        r#"{{"gridtime": 3, "cells": [[1]], "coordinate_system": {keys}, "georeference": {{"transform": [0,1,0,0,0,1]}}}}"#
    );
    let tiff = written(&read(text).unwrap().document, Format::Tiff).unwrap();
    let document = read(tiff).unwrap().document;
    assert_eq!(document.quantity.unit, "US ft");
    assert_near(document.ground().volume_factor, 0.3048);
}

#[test]
fn an_old_style_prj_gives_the_usual_systems_their_codes() {
    for (text, code) in [
        ("Projection    GEOGRAPHIC\r\nDatum WGS84\r\nUnits DD\r\n", Some(4326)),
        ("Projection UTM\nZone 10\nDatum NAD83\nUnits METERS\n", Some(26910)),
        ("Projection UTM\nZone 33\nDatum WGS84\nUnits METERS\nYshift 10000000.0\n", Some(32733)),
        ("Projection UTM\nZone 10\nDatum NAD83\nUnits FEET\n", None),
        ("Projection ALBERS\nDatum NAD83\nUnits METERS\n", None),
    ] {
        assert_eq!(CoordinateSystem::from_text(text).unwrap().epsg(), code, "{text}");
    }
}

fn grass(extra: &str, cells: &str) -> String {
    format!(
        "north: 45:30\nsouth: 45\neast: -0:30\nwest: -1:30\nrows: 1\ncols: 2\n{extra}\n{cells}\n"
    )
}

#[test]
fn the_sign_of_a_grass_angle_covers_its_minutes() {
    let center =
        |text: String| read(text).unwrap().document.georeference.unwrap().center(Pos::new(0, 1));
    assert_eq!(center(grass("", "1 2")), MapPoint { x: -0.75, y: 45.25 });
    assert_eq!(center(grass("", "1 2").replace("-0:30", "179W").replace("-1:30", "179E")).x, 180.5);
    assert!(read(grass("", "1 2")).unwrap().document.coordinate_system.unwrap().is_geographic());
    assert_refused(grass("", "1 2").replace("45:30", "up"), "north: expected a coordinate");
}

#[test]
fn a_scale_is_applied_after_walls_and_fillers_are_found() {
    assert_reads(grass("multiplier: 0.1\nnull: 7", "3 7"), "0.3 #");
    assert_reads(grass("multiplier: -2", "3 0"), "-6 0");
    assert_refused(grass("multiplier: 0", "3 7"), "scale other than 0");
    let with_filler = grass("multiplier: 0.1", "3 -32768");
    assert_eq!(choices(&with_filler)[0], Choice::Wall("-32768".into()));
    for wall in ["-32768", "-3276.8"] {
        let options = ReadOptions::default().with(Choice::Wall(wall.into()));
        let opened = options.read(with_filler.as_bytes(), unwatched).unwrap();
        assert_eq!(shown(&opened.document.raster), "0.3 #");
    }
}

#[test]
fn an_esri_grids_no_data_has_a_default_and_may_be_rounded() {
    let grid = |header: &str, cells: &str| format!("ncols 2\nnrows 1\n{header}\n{cells}");
    assert_reads(grid("", "-9999 2"), "# 2");
    assert_reads(grid("NODATA_value -9999.9", "-9999.900390625 -9999.8"), "# -9999.8");
    assert_reads(grid("NODATA_value 16777216", "16777216 16777217"), "# 16777217");
    let folder = Folder::new();
    let xml = r#"<PAMDataset><PAMRasterBand band="1"><NoDataValue>5</NoDataValue>
        <Offset>100</Offset><Scale>0.1</Scale><UnitType>m</UnitType></PAMRasterBand></PAMDataset>"#;
    folder.write("a.asc.aux.xml", xml);
    let document = gridtime::open(folder.write("a.asc", grid("", "5 45"))).unwrap().document;
    assert_eq!((&*shown(&document.raster), &*document.quantity.unit), ("# 104.5", "m"));
    folder.write("a.asc.aux.xml", xml.replace(">m<", ">Unspecified<"));
    assert_eq!(gridtime::open(folder.path("a.asc")).unwrap().document.quantity.unit, "");
}

#[test]
fn a_world_file_places_a_png_or_a_pgm() {
    let grid = read("1,2").unwrap().document;
    for (format, world) in [(Format::Png, "a.pgw"), (Format::Png, "a.wld"), (Format::Pgm, "a.pgmw")]
    {
        let folder = Folder::new();
        folder.write(world, "0\n2\n3\n0\n10\n20\n");
        folder.write("a.prj", "EPSG:32632");
        let image =
            folder.write(&format!("a.{}", format.extension()), written(&grid, format).unwrap());
        let document = gridtime::open(image).unwrap().document;
        assert_eq!(cell(&document, 10.0, 22.0), Some(Pos::new(0, 1)), "{world}");
        assert_eq!(document.ground().area_unit, "m²");
    }
}

fn clearance(document: &Document, row: usize, col: usize) -> f64 {
    let mut document = document.clone();
    document.query.clearance = true;
    document.surface().unwrap().get(Pos::new(row, col)).unwrap().to_f64()
}

/// At 60° on WGS 84, a degree is 55,800 m to the east and 111,412 m to the north.
#[test]
fn clearance_is_in_meters_on_the_ground() {
    let mut degrees = placed([9, 9], [10.0, 0.001, 0.0, 60.0045, 0.0, -0.001], "EPSG:4326");
    assert_near(clearance(&degrees, 4, 4), 4.5 * 55.8);
    assert_near(clearance(&degrees, 0, 4), 0.5 * 111.412);
    let mercator = placed([9, 9], [0.0, 20.0, 0.0, 8_399_828.0, 0.0, -20.0], "EPSG:3857");
    assert_near(clearance(&mercator, 4, 0), 0.5 * 10.0252);
    assert_near(clearance(&mercator, 0, 4), 0.5 * 10.0083);
    let tall = placed([61, 1], [0.0, 1.0, 0.0, 60.5, 0.0, -1.0], "EPSG:4326");
    assert_near(clearance(&tall, 0, 0), 0.5 * 55_800.0);
    assert_near(clearance(&tall, 30, 0), 0.5 * 96_486.0);

    (degrees.query.clearance, degrees.quantity.unit) = (true, "ft".into());
    assert_eq!(degrees.with_surface(degrees.surface().unwrap().into_owned()).quantity.unit, "m");
    let source = String::from_utf8(written(&degrees, Format::Rust).unwrap()).unwrap();
    assert!(source.contains("whole cells of 55.80"), "{source}");
}

#[test]
fn clearance_is_refused_on_sheared_cells_but_not_on_turned_ones() {
    assert_near(clearance(&placed([3, 3], [0.0, 4.0, 3.0, 0.0, 3.0, -4.0], ""), 1, 1), 7.5);
    let mut sheared = placed([3, 3], [0.0, 4.0, 3.0, 0.0, 0.0, -4.0], "");
    sheared.query.clearance = true;
    assert!(sheared.surface().unwrap_err().to_string().contains("sheared"));
}

#[test]
fn an_old_documents_radius_in_degrees_becomes_meters() {
    let radius = |version: u8, code: u16| {
        let system = CoordinateSystem::from_text(&format!("EPSG:{code}")).unwrap();
        let text = format!(
            r#"{{"gridtime": {version}, "clearance": true, "good_enough": 0.5, "cells": [[1]],
                "georeference": {{"left": 0, "top": 60.5, "cell_width": 1, "cell_height": 1}},
                "coordinate_system": {{"wkt": {:?}}}}}"#,
            system.wkt().unwrap()
        );
        read(text).unwrap().document.query.radius().unwrap().to_f64()
    };
    assert_near(radius(2, 4326), 0.5 * 111_412.0);
    assert_eq!([radius(3, 4326), radius(2, 32632)], [0.5; 2]);
}

#[test]
fn a_globe_wraps_though_its_cell_size_was_rounded_by_more_than_a_cell_in_all() {
    let wrap =
        |cols, width| placed([1, cols], [0.0, width, 0.0, 1.0, 0.0, -1.0], "EPSG:4326").query.wrap;
    assert_eq!([wrap(43_200, 0.008_333), wrap(21_600, 0.016_67)], [Wrap::Cols; 2]);
    assert_eq!(
        [wrap(43_199, 0.008_333_3), wrap(3599, 0.1), wrap(11_519, 0.031_25)],
        [Wrap::None; 3]
    );
}

#[test]
fn a_copy_of_a_bare_image_with_gdals_default_transform_keeps_four_neighbors() {
    let neighbors = |system| placed([2, 2], [0.0, 1.0, 0.0, 0.0, 0.0, 1.0], system).query.neighbors;
    assert_eq!([neighbors(""), neighbors("EPSG:32632")], [Neighbors::Four, Neighbors::Eight]);
}

#[test]
fn a_grass_grid_of_projection_3_is_in_degrees() {
    let text = "proj: 3\nzone: 0\nnorth: 60.5\nsouth: 59.5\neast: 1\nwest: 0\nrows: 1\ncols: 1\n5";
    assert_eq!(read(text).unwrap().document.ground().area_unit, "m²");
}

#[test]
fn a_surfer_grid_may_run_from_north_to_south() {
    let document = read("DSAA\n2 2\n0 10\n30 20\n1 4\n1 2\n3 4").unwrap().document;
    assert_eq!(document.raster.get(cell(&document, 10.0, 30.0).unwrap()), Some(2.into()));
}
