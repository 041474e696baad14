//! TIFF files as GDAL writes them, and the files beside them.

use std::io::Cursor;

use gridtime::gridtime_nostd::{Pos, Size};
use gridtime::{CellType, Document, Format, MapPoint, Raster, Value};
use tiff::encoder::{TiffEncoder, TiffValue, colortype};
use tiff::tags::Tag;

use crate::support::{Folder, assert_reads, assert_refused, read, shown, written};

const GDAL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/files/samples/gdal");

#[test]
fn one_grid_reads_the_same_however_gdal_stores_its_cells_and_its_walls() {
    let expected: Vec<_> = Size::new(18, 20)
        .positions()
        .map(|Pos { row, col }| {
            let is_wall = (row + col) % 5 == 0 || row < 16 && col >= 16;
            (!is_wall).then(|| Value::from((row * 7 + col * 3) as u32 % 50 + 1))
        })
        .collect();
    for (name, cell_type, note) in [
        ("sparse-lzw-tiles", CellType::I16, "no-data"),
        ("big-endian-zstd", CellType::F32, "no-data"),
        ("bigtiff-half-floats", CellType::F32, "no-data"),
        ("mask-behind-overviews", CellType::U8, "masked"),
        ("mask-beside", CellType::U16, "mask-beside.tif.msk"),
        ("alpha-interleaved", CellType::U16, "transparent"),
        ("alpha-planar", CellType::U8, "transparent"),
        ("palette-of-6-bits", CellType::U8, "palette"),
        ("twelve-bits", CellType::U16, "no-data"),
        ("no-data-in-aux-xml", CellType::I32, "no-data value from no-data-in-aux-xml.tif.aux.xml"),
    ] {
        let opened = gridtime::open(format!("{GDAL}/{name}.tif")).unwrap();
        let (raster, notes) = (opened.document.raster, opened.notes.to_string());
        assert_eq!(raster.values().collect::<Vec<_>>(), expected, "{name}");
        assert_eq!(raster.cell_type(), cell_type, "{name}");
        assert!(notes.contains(note) && !notes.contains("several"), "{name}: {notes}");
    }
    assert_reads(include_bytes!("samples/one-bit.tif"), "1 0 1 / 0 0 1");
}

/// Noise fills the dictionary twice, and a run at the end makes long strings.
#[test]
fn lzw_is_unpacked_through_every_width_of_code() {
    let expected =
        (0..9000_u64).map(|at| if at < 8000 { (at.pow(3) % 8191 % 251) as u8 } else { 7 });
    let raster = read(include_bytes!("samples/long-lzw.tif")).unwrap().document.raster;
    assert_eq!(raster.as_slice::<u8>().unwrap(), expected.collect::<Vec<_>>());
}

#[test]
fn a_file_cut_short_before_its_mask_is_refused() {
    let bytes = std::fs::read(format!("{GDAL}/mask-behind-overviews.tif")).unwrap();
    let whole = read(&bytes).unwrap().document;
    for opened in (8..bytes.len()).filter_map(|len| read(&bytes[..len]).ok()) {
        assert_eq!(opened.document, whole);
    }
}

#[test]
fn several_images_are_refused() {
    let mut file = Cursor::new(Vec::new());
    let mut encoder = TiffEncoder::new(&mut file).unwrap();
    (0..2).for_each(|_| encoder.write_image::<colortype::Gray8>(2, 1, &[1, 2]).unwrap());
    assert_refused(file.into_inner(), "several images");
}

fn with_no_data<Color: colortype::ColorType>(cells: [Color::Inner; 2], text: &str) -> Vec<u8>
where
    [Color::Inner]: TiffValue,
{
    let mut file = Cursor::new(Vec::new());
    let mut encoder = TiffEncoder::new(&mut file).unwrap();
    let mut image = encoder.new_image::<Color>(2, 1).unwrap();
    image.encoder().write_tag(Tag::GdalNodata, text).unwrap();
    image.write_data(&cells).unwrap();
    file.into_inner()
}

#[test]
fn no_data_is_found_however_its_text_was_printed() {
    let floats = with_no_data::<colortype::Gray32Float>;
    for (cell, text) in [
        (f32::MIN, "-3.40282e+38"),
        (f32::MIN, "-3,40282346639e+038"),
        (f32::MIN, "-1.7976931348623157e+308"),
        (-9999.9, "-9999,9"),
        (-9999.001, "-9999"),
        (f32::NAN, "-1.#IND"),
        (f32::NAN, "1.#QNAN"),
        (f32::NAN, "-nan(ind)"),
        (f32::NEG_INFINITY, "-1.#INF"),
    ] {
        assert_reads(floats([cell, 2.0], text), "# 2");
    }
    assert_reads(floats([-9998.0, 2.0], "-9999"), "-9998 2");
    assert_reads(
        with_no_data::<colortype::Gray64Float>([f32::MIN.into(), 2.0], "-3.402823e38"),
        "# 2",
    );
    assert_reads(with_no_data::<colortype::GrayI16>([-7, 2], "-7,0"), "# 2");
    for text in ["nan", "-0.5", "256"] {
        assert_reads(with_no_data::<colortype::Gray8>([0, 2], text), "0 2");
    }
    assert_refused(floats([1.0, 2.0], "void"), "the no-data tag: expected a number");
}

#[test]
fn a_declared_value_that_misses_the_filler_is_named() {
    assert_refused(
        with_no_data::<colortype::GrayI16>([-32768, 2], "-9999"),
        "-32768 lies far from all other cells, so it may stand for no data; no cell holds the declared -9999",
    );
}

#[test]
fn what_is_not_read_is_named_with_the_way_out() {
    assert_refused(
        include_bytes!("samples/lerc.tif"),
        "LERC; `gdal_translate -co COMPRESS=DEFLATE",
    );
    assert_refused(include_bytes!("samples/three-bands.tif"), "3 bands; `gdal_translate -b 1");
}

#[test]
fn a_scale_and_an_offset_are_applied() {
    for bytes in
        [&include_bytes!("samples/scaled.tif")[..], include_bytes!("samples/scaled-heights.tif")]
    {
        assert_reads(bytes, "3.5 3 3.5 / 3 3 3.5");
    }
}

const WORLD: &str = "10,0\r\n0\r\n0\r\n-20\r\n105\r\n490\r\n";

#[test]
fn a_world_file_under_any_of_its_names_places_an_image_that_has_no_place() {
    let center = |image, bytes: &[u8], world| {
        let folder = Folder::new();
        let world = folder.write(world, WORLD);
        let opened = gridtime::open(folder.write(image, bytes)).unwrap();
        (opened.document.georeference.unwrap().center(Pos::new(1, 2)), opened.companions == [world])
    };
    for (image, world) in
        [("a.tif", "a.tfw"), ("A.TIF", "A.TFW"), ("a.1.tiff", "a.1.tiffw"), ("a.tif", "a.wld")]
    {
        let found = center(image, include_bytes!("samples/scaled.tif"), world);
        assert_eq!(found, (MapPoint { x: 125.0, y: 470.0 }, true), "{world}");
    }
    let own = center("a.tif", include_bytes!("samples/utm.tif"), "a.tfw");
    assert_eq!(own, (MapPoint { x: 1025.0, y: 470.0 }, false));
}

#[test]
fn an_aux_xml_overrules_the_tags() {
    let folder = Folder::new();
    let image = folder.write("a.tif", include_bytes!("samples/utm.tif"));
    let xml = r#"<PAMDataset><SRS>GEOGCS[&quot;Mars&quot;]</SRS><GeoTransform>1, 2, 0, 9, 0, -4</GeoTransform>
        <PAMRasterBand band="1"><NoDataValue>7.0E+00</NoDataValue></PAMRasterBand>
        <PAMRasterBand band="2"><NoDataValue>4</NoDataValue></PAMRasterBand></PAMDataset>"#;
    folder.write("a.tif.AUX.XML", xml);
    let document = gridtime::open(&image).unwrap().document;
    assert_eq!(shown(&document.raster), "1 -5 3 / 4 # 6");
    assert_eq!(document.georeference.unwrap().center(Pos::new(0, 0)), MapPoint { x: 2.0, y: 7.0 });
    assert_eq!(document.coordinate_system.unwrap().to_string(), "Mars");
}

#[test]
fn a_sidecar_that_does_not_fit_is_an_error_that_names_it() {
    for (name, bytes, says) in [
        ("a.tfw", &b"10 0 0"[..], "a.tfw: expected the six numbers"),
        ("a.tif.aux.xml", b"<PAMDataset><SRS>", "a.tif.aux.xml: expected XML"),
        (
            "a.tif.msk",
            include_bytes!("samples/gdal/mask-beside.tif.msk"),
            "a.tif.msk: expected a mask of 2x3",
        ),
    ] {
        let folder = Folder::new();
        folder.write(name, bytes);
        let error = gridtime::open(folder.write("a.tif", include_bytes!("samples/scaled.tif")))
            .unwrap_err();
        assert!(error.to_string().contains(says), "{error}");
    }
}

#[test]
fn a_written_tiff_keeps_the_cell_type_even_with_no_value_to_spare() {
    let mut raster =
        Raster::from_cells(Size::new(1, 257), (0..=256).map(|cell| cell as u8).collect()).unwrap();
    raster.set_wall(Pos::new(0, 256), true).unwrap();
    let opened = read(written(&Document::new(raster.clone()), Format::Tiff).unwrap()).unwrap();
    assert_eq!(opened.document.raster, raster);
}

/// Large enough for several strips, several threads and mapped memory.
#[test]
fn a_large_grid_comes_back_whole_from_each_binary_format() {
    let size = Size::new(1101, 1003);
    let cells =
        (0..size.cell_count()).map(|at| if at % 97 == 0 { f32::NAN } else { (at % 50_021) as f32 });
    let document = Document::new(Raster::from_cells(size, cells.collect()).unwrap());
    for format in [Format::Tiff, Format::Npy] {
        let raster = read(written(&document, format).unwrap()).unwrap().document.raster;
        assert!(raster.values().eq(document.raster.values()), "{format}");
    }
}
