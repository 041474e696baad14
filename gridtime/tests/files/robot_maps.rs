//! ROS maps.

use gridtime::gridtime_nostd::{Neighbors, Pos, Wrap};
use gridtime::{Choice, Error, Format, MapPoint, Opened, ReadOptions};
use png::{BitDepth, ColorType};

use crate::georeferencing::placed;
use crate::images::png;
use crate::support::{Folder, assert_reads, assert_refused, export, read, shown, unwatched};

const YAML: &str = "image: floor.pgm\nresolution: 0.5\norigin: [-1, 2.0, 0]\nnegate: 0\n\
                    occupied_thresh: 0.65\nfree_thresh: 0.196\n";
const FLOOR: &[u8] = b"P5 3 2 255\n\xFE\xCD\x00\x80\x32\xFF";

fn open_with(yaml: &str, image: &[u8], options: ReadOptions) -> Result<Opened, Error> {
    let folder = Folder::new();
    folder.write("floor.pgm", image);
    options.open(folder.write("map.yaml", yaml), unwatched)
}

fn cells(yaml: &str, image: &[u8]) -> String {
    shown(&open_with(yaml, image, ReadOptions::default()).unwrap().document.raster)
}

#[test]
fn free_cells_are_zero_and_the_origin_is_the_bottom_left_corner() {
    let reordered = "\u{FEFF}# By hand\r\n---\r\nfree_thresh: 0.196 # low\r\norigin:\r\n  - -1\r\n  - 2\r\n  - 0\r\n\
                     extra: {image: other.pgm}\r\nimage: \"./floor.pgm\"\r\nnegate: false\r\nmode: Trinary\r\n\
                     occupied_thresh: 0.65\r\nresolution: 5e-1\r\n";
    let flow = format!("{{{}}}", YAML.trim().replace('\n', ", "));
    for yaml in [YAML, reordered, &flow] {
        let opened = open_with(yaml, FLOOR, ReadOptions::default()).unwrap();
        assert_eq!(shown(&opened.document.raster), "0 # # / # # 0");
        let place = opened.document.georeference.unwrap();
        assert_eq!(place.center(Pos::new(0, 2)), MapPoint { x: 0.25, y: 2.75 });
        assert_eq!((opened.format, opened.companions.len()), (Format::RosMap, 1));
        assert_eq!(opened.notes.to_string(), "took 2 unknown cells as walls");
        assert_eq!(opened.notes[0].choices(), [Choice::OpenUnknown]);
    }
}

#[test]
fn a_yaw_turns_the_map_about_its_origin() {
    let yaml = YAML.replace("2.0, 0]", "2.0, 1.5707963267948966]");
    let document = open_with(&yaml, FLOOR, ReadOptions::default()).unwrap().document;
    let center = document.georeference.unwrap().center(Pos::new(0, 2));
    assert_eq!(center, MapPoint { x: -1.75, y: 3.25 });
    assert_eq!(document.query.neighbors, Neighbors::EightStrict);
    assert_eq!(document.ground().length_unit, "m");
}

/// Three by two, with the bottom row first and each row padded to four bytes.
fn bmp(bits: u16, palette: &[u8], rows: &[u8]) -> Vec<u8> {
    let start = 54 + palette.len() as u32;
    let words =
        [start + rows.len() as u32, 0, start, 40, 3, 2, u32::from(bits) << 16 | 1, 0, 0, 0, 0];
    let words = words.into_iter().chain([palette.len() as u32 / 4, 0]).flat_map(u32::to_le_bytes);
    [b"BM", &words.collect::<Vec<_>>()[..], palette, rows].concat()
}

#[test]
fn the_image_may_be_a_bmp() {
    let palette = [0, 0, 0, 0, 205, 205, 205, 0, 254, 254, 254, 0];
    let indexed = bmp(8, &palette, &[0, 2, 2, 0, 2, 1, 0, 0]);
    let direct = bmp(24, &[], &[0, 254, 254, 0, 254, 205, 0, 0].map(|grey| [grey; 3]).concat());
    let one_bit = bmp(1, &[0, 0, 0, 0, 255, 255, 255, 0], &[0x60, 0, 0, 0, 0x80, 0, 0, 0]);
    for image in [indexed, direct, one_bit] {
        assert_eq!(cells(YAML, &image), "0 # # / # 0 0");
        open_with(YAML, &image[..image.len() - 6], ReadOptions::default()).unwrap_err();
    }
}

#[test]
fn a_written_map_reads_back_the_same_and_keeps_its_unknown_cells() {
    let yaml = YAML.replace("2.0, 0]", "2.0, 0.3]");
    let mut document = open_with(&yaml, FLOOR, ReadOptions::default()).unwrap().document;
    let folder = Folder::new();
    let path = folder.path("first floor: #1.yaml");
    export(&document, &path).unwrap();
    assert_eq!(gridtime::open(&path).unwrap().document, document);
    let image = std::fs::read(path.with_extension("pgm")).unwrap();
    assert_eq!(image, b"P5\n3 2\n255\n\xFE\xCD\x00\xCD\x00\xFE");

    document.raster.set(Pos::new(0, 0), Some(99.into())).unwrap();
    (document.query.neighbors, document.query.wrap) = (Neighbors::Eight, Wrap::Rows);
    export(&document, &path).unwrap();
    assert_eq!(gridtime::open(&path).unwrap().document, document);
}

#[test]
fn a_wall_that_came_through_a_tiff_is_occupied_and_not_unknown() {
    let (folder, map) = (Folder::new(), open_with(YAML, FLOOR, ReadOptions::default()).unwrap());
    export(&map.document, folder.path("a.tif")).unwrap();
    export(&gridtime::open(folder.path("a.tif")).unwrap().document, folder.path("a.yaml")).unwrap();
    assert!(std::fs::read(folder.path("a.pgm")).unwrap().ends_with(&[254, 0, 0, 0, 0, 254]));
}

#[test]
fn what_a_map_cannot_hold_is_refused_and_so_is_a_strangers_image() {
    let folder = Folder::new();
    for document in [
        read("0,100").unwrap().document,
        read("0,0.5").unwrap().document,
        placed([1, 2], [0.0, 1.0, 0.0, 0.0, 0.0, -2.0], ""),
        placed([1, 2], [0.0, 1.0, 0.0, 0.0, 0.0, 1.0], ""),
        placed([1, 2], [0.0, 1.0, 0.0, 0.0, 0.0, -1.0], "EPSG:4326"),
    ] {
        export(&document, folder.path("a.yaml")).unwrap_err();
    }
    let image = folder.write("a.pgm", "a photograph");
    export(&read("0,0").unwrap().document, folder.path("a.yaml")).unwrap_err();
    assert!(!folder.path("a.yaml").exists());
    let other = folder.write("a.yaml", YAML.replace("floor", "area"));
    export(&read("0,0").unwrap().document, other).unwrap_err();
    assert_eq!(std::fs::read(image).unwrap(), b"a photograph");
}

#[test]
fn the_mode_and_negate_decide_what_a_grey_means() {
    assert_eq!(cells(&YAML.replace("negate: 0", "negate: 1"), FLOOR), "# # 0 / # # #");
    assert_eq!(cells(&format!("{YAML}mode: scale"), FLOOR), "0 0 # / 67 # 0");
    assert_eq!(cells(&format!("{YAML}mode: raw"), b"P2 4 1 255 0 99 100 255"), "0 99 # #");
}

#[test]
fn any_image_counts_by_how_light_it_looks() {
    assert_eq!(cells(YAML, b"P2 3 1 15 15 8 0"), "0 # #");
    assert_eq!(cells(YAML, &png(2, 1, ColorType::Grayscale, BitDepth::One, &[0x80])), "0 #");
    assert_eq!(
        cells(YAML, &png(2, 1, ColorType::Grayscale, BitDepth::Sixteen, &[255, 0, 0, 255])),
        "0 #"
    );
    let (yellow, blue, glass) = ([255, 255, 0, 255], [0, 0, 255, 255], [255, 255, 255, 254]);
    assert_eq!(
        cells(YAML, &png(3, 1, ColorType::Rgba, BitDepth::Eight, &[yellow, blue, glass].concat())),
        "0 # #"
    );
}

#[test]
fn unknown_cells_open_on_request_and_no_threshold_frees_the_usual_grey() {
    let opened = open_with(YAML, FLOOR, ReadOptions::default().with(Choice::OpenUnknown)).unwrap();
    assert_eq!(shown(&opened.document.raster), "0 0 # / 0 # 0");
    let opened = open_with(&YAML.replace("0.196", "0.25"), FLOOR, ReadOptions::default()).unwrap();
    assert_eq!(shown(&opened.document.raster), "0 # # / # # 0");
}

#[test]
fn a_missing_or_wrong_key_or_image_is_named() {
    let assert_says = |yaml: String, says: &str| {
        let error = open_with(&yaml, FLOOR, ReadOptions::default()).unwrap_err().to_string();
        assert!(error.contains(says), "{error}");
    };
    for line in YAML.lines() {
        assert_says(
            YAML.replace(line, ""),
            &format!("expected the key {}", line.split(':').next().unwrap()),
        );
    }
    assert_says("image: floor.pgm".into(), "expected the key");
    assert_says(YAML.replace("floor", "attic"), "attic.pgm: ");
    assert_says(YAML.replace("floor.pgm", "map.yaml"), "expected a PGM, a PNG or a BMP");
    assert_says(YAML.replace("2.0, 0]", "2.0]"), "origin to be [x, y, yaw]");
    assert_says(YAML.replace("0.5", "0,5"), "resolution to be a number");
    assert_says(YAML.replace("0.5", "0"), "positive cell size");
    assert_says(YAML.replace("0.196", "0.9"), "free_thresh");
    assert_says(YAML.replace("0]", "0"), "expected YAML");
    assert_says(format!("{YAML}mode: grey"), "trinary, scale or raw");
    assert_says(format!("{YAML}negate: 1"), "line 7: expected the key \"negate\" once");
    assert_refused(YAML, "open that file by its name");
}

#[test]
fn a_table_whose_title_has_some_of_the_keys_is_still_a_table() {
    assert_reads("image: north slope\nresolution: fine\n1,2\n3,4\n", "1 2 / 3 4");
    assert_reads("image: north slope\ngrid: [[1, 2]]", "1 2");
}
