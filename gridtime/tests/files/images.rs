//! The binary formats.

use gridtime::MapPoint;
use gridtime::gridtime_nostd::Pos;
use png::{BitDepth, ColorType};

use crate::support::{assert_reads, assert_refused};

#[test]
fn pgm_samples_are_never_scaled_or_taken_for_white_space() {
    assert_reads("P2\n2# c\n2\n15\n0 2 1 3\n", "0 2 / 1 3");
    assert_reads(b"P5\n2 2\n255\n\n \t#", "10 32 / 9 35");
    assert_reads(b"P5 2 1 1000# c\n\x01\x00\x01,", "256 300");
    assert_reads(b"P5\r\n2 1\r\n255\r\n\x01\x02", "1 2");
    assert_refused("P2 2 1 9 1 10", "cell 0,1: expected a whole number from 0 to 9");
    assert_refused(b"P5 2 2 255\n\x01", "expected 4 cells");
    assert_refused(b"P5 1 1 255\n\x01\x02", "found more");
    assert_refused("P3 1 1 255 1 2 3", "color");
    assert_refused("P5 70000 1 255\n", "limit");
}

pub(crate) fn png(cols: u32, rows: u32, color: ColorType, depth: BitDepth, data: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, cols, rows);
    encoder.set_color(color);
    encoder.set_depth(depth);
    if color == ColorType::Indexed {
        encoder.set_palette(&[40, 40, 40, 9, 9, 9][..]);
        encoder.set_trns(&[255, 0][..]);
    }
    let mut writer = encoder.write_header().unwrap();
    if writer.write_image_data(data).is_err() {
        writer.write_chunk(png::chunk::IDAT, data).unwrap();
    }
    drop(writer);
    bytes
}

#[test]
fn png_greys_are_unscaled_and_transparent_pixels_are_walls() {
    assert_reads(include_bytes!("samples/grey16.png"), "256 300 / 400 257");
    assert_reads(png(4, 1, ColorType::Grayscale, BitDepth::Two, &[0b00_01_10_11]), "0 1 2 3");
    assert_reads(png(2, 1, ColorType::Indexed, BitDepth::Eight, &[0, 1]), "40 #");
    assert_reads(png(2, 1, ColorType::Rgba, BitDepth::Eight, &[7, 8, 7, 255, 255, 0, 0, 0]), "7 #");
    assert_refused(png(1, 1, ColorType::Rgb, BitDepth::Eight, &[200, 10, 10]), "color 200,10,10");
}

#[test]
fn a_short_file_that_claims_a_large_grid_is_refused_unread() {
    assert_refused(
        png(16_000, 16_000, ColorType::Grayscale, BitDepth::Eight, &[0]),
        "header claims",
    );
    assert_refused(png(70_000, 1, ColorType::Grayscale, BitDepth::Eight, &[0]), "limit");
    assert_refused(npy("<f8", "(16000, 16000)", &[]), "cut short");
    assert_refused(npy("<f8", "(99999999999, 99999999999)", &[]), "limit");
}

fn npy(dtype: &str, shape: &str, data: &[u8]) -> Vec<u8> {
    let header = format!("{{'descr': '{dtype}', 'fortran_order': False, 'shape': {shape}, }}\n");
    [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), data]
        .concat()
}

#[test]
fn npy_arrays_are_read_in_either_order_and_byte_order() {
    assert_reads(include_bytes!("samples/fortran-order.npy"), "1 2 3 / 9 8 4");
    assert_reads(npy("<i2", "(1, 2, 1)", &[255, 255, 0, 1]), "-1 / 256");
    assert_reads(npy("<f2", "(2,)", &[0x00, 0x3E, 0x00, 0x7E]), "1.5 #");
    assert_reads(npy(">u4", "(1L, 1L)", &[0, 0, 1, 2]), "258");
    let mut by_column = npy(
        "<f4",
        "(2, 3)",
        [1.0, f32::NAN, 3.0, 4.0, 5.0, 6.0].map(f32::to_le_bytes).as_flattened(),
    );
    let order = by_column.windows(5).position(|word| word == b"False").unwrap();
    by_column[order..][..5].copy_from_slice(b"True ");
    assert_reads(by_column, "1 3 5 / # 4 6");
    assert_reads(npy("|b1", "(1, 2)", &[1, 0]), "1 0");
    assert_refused(npy("<c8", "(1, 1)", &[0; 8]), "integers or floats");
    assert_refused(npy("|u1", "(2, 2, 2)", &[0; 8]), "two dimensions");
}

#[test]
fn a_geotiff_gives_its_no_data_and_its_place() {
    for bytes in
        [&include_bytes!("samples/lzw-nodata.tif")[..], include_bytes!("samples/tiled-point.tif")]
    {
        let place = assert_reads(bytes, "1 # 3 / 4 7 6").document.georeference.unwrap();
        assert_eq!(place.center(Pos::new(1, 2)), MapPoint { x: 1025.0, y: 470.0 });
    }
    assert_refused(include_bytes!("samples/three-bands.tif"), "single band");
}

#[test]
fn foreign_files_are_named() {
    assert_refused(b"PK\x03\x04....", "xlsx");
    assert_refused(b"\x00\x01\x02", "binary");
}
