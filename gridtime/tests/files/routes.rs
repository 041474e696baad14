//! Routes as CSV and GeoJSON.

use gridtime::gridtime_nostd::{Pos, Wrap};
use gridtime::{Document, ErrorKind};
use serde_json::{Value, json};

use crate::georeferencing::placed;
use crate::support::{Folder, read, unwatched};

fn saved(document: &Document, name: &str) -> String {
    let (folder, answer) = (Folder::new(), document.solve(unwatched).unwrap().unwrap());
    gridtime::save_route(document, &answer, folder.path(name)).unwrap();
    std::fs::read_to_string(folder.path(name)).unwrap()
}

fn geojson(document: &Document) -> Value {
    serde_json::from_str(&saved(document, "route.GeoJSON")).unwrap()
}

fn crs(file: &Value) -> &str {
    file["crs"]["properties"]["name"].as_str().unwrap_or_default()
}

#[test]
fn a_csv_has_a_row_for_each_cell_with_its_place_if_that_is_known() {
    let text = saved(&read(include_bytes!("samples/utm.tif")).unwrap().document, "route.csv");
    assert_eq!(
        text,
        "step,row,col,time,x,y\n0,0,0,1,1005,490\n1,1,1,7,1015,470\n2,1,2,6,1025,470\n"
    );
    let plain = saved(&read("[[1.5,2]]").unwrap().document, "route.csv");
    assert_eq!(plain, "step,row,col,time\n0,0,0,1.5\n1,0,1,2\n");
    let mut timed = read("[[1.5,2]]").unwrap().document;
    timed.query.step_time = Some(3.into());
    assert_eq!(
        saved(&timed, "route.csv"),
        "step,row,col,time,arrival\n0,0,0,1.5,1.5\n1,0,1,2,4.5\n"
    );
}

#[test]
fn geojson_has_the_line_the_bottleneck_and_the_system() {
    let file = geojson(&read(include_bytes!("samples/utm.tif")).unwrap().document);
    let centers = [[1005.0, 490.0], [1015.0, 470.0], [1025.0, 470.0]];
    assert_eq!(
        file["features"][0]["geometry"],
        json!({"type": "LineString", "coordinates": centers})
    );
    assert_eq!(
        file["features"][1]["geometry"],
        json!({"type": "Point", "coordinates": centers[1]})
    );
    assert_eq!(file["features"][1]["properties"]["time"], 7);
    assert_eq!(file["crs"]["properties"]["name"], "urn:ogc:def:crs:EPSG::32632");

    let file = geojson(&read(include_bytes!("samples/lambert.tif")).unwrap().document);
    assert!(crs(&file).starts_with("LOCAL_CS[") && crs(&file).contains("metre"), "{file}");
}

#[test]
fn a_route_that_wraps_draws_no_line_across_the_map() {
    let mut document = read("[[0,9,9,1,2]]").unwrap().document;
    (document.query.wrap, document.query.goals) =
        (Wrap::Cols, vec![gridtime::Place::Cell(Pos::new(0, 3))]);
    let lines = [[[0.5, 0.5], [0.5, 0.5]], [[4.5, 0.5], [3.5, 0.5]]];
    let file = geojson(&document);
    assert_eq!(
        file["features"][0]["geometry"],
        json!({"type": "MultiLineString", "coordinates": lines})
    );
    assert!(crs(&file).starts_with("LOCAL_CS["), "{file}");
}

#[test]
fn longitudes_are_written_from_minus_180_to_180_and_cut_only_there() {
    let mut globe = placed([1, 4], [0.0, 90.0, 0.0, 10.0, 0.0, -20.0], "EPSG:4326");
    let file = geojson(&globe);
    assert_eq!(file["features"][0]["geometry"]["coordinates"], json!([[45.0, 0.0], [-45.0, 0.0]]));
    assert!(file.get("crs").is_none());
    globe.query.wrap = Wrap::None;
    let lines = json!([[[45.0, 0.0], [135.0, 0.0]], [[-135.0, 0.0], [-45.0, 0.0]]]);
    assert_eq!(geojson(&globe)["features"][0]["geometry"]["coordinates"], lines);
}

#[test]
fn another_extension_is_refused() {
    assert_eq!(
        gridtime::RouteFormat::of_path("route.kml").unwrap_err().kind(),
        ErrorKind::UnknownFormat
    );
}
