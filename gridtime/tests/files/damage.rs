//! No input may panic a reader.

use gridtime::{Document, Format};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::lattices::{COLVARS, PLUMED};
use crate::lookalikes::{GRASS, MOVING_AI, SURFER, XPM};
use crate::round_trips::rasters;
use crate::support::{for_all, read, written};

/// A damaged file is refused with a reason, or is a grid that can be saved and opened again.
fn assert_survives(bytes: &[u8]) {
    match read(bytes) {
        Ok(opened) => {
            let saved = written(&opened.document, Format::Document).unwrap();
            assert_eq!(read(saved).unwrap().document.raster, opened.document.raster);
        }
        Err(error) => assert!(error.to_string().len() > 10),
    }
}

fn files() -> impl Strategy<Value = Vec<u8>> {
    let ours = (rasters(), select(Vec::from_iter(Format::writable())))
        .prop_filter_map("refused", |(raster, format)| {
            written(&Document::new(raster), format).ok()
        });
    let others: &[&[u8]] = &[
        include_bytes!("samples/lzw-nodata.tif"),
        include_bytes!("samples/tiled-point.tif"),
        include_bytes!("samples/lambert.tif"),
        include_bytes!("samples/gdal/alpha-planar.tif"),
        include_bytes!("samples/gdal/big-endian-zstd.tif"),
        include_bytes!("samples/fortran-order.npy"),
        include_bytes!("samples/excel-unicode.txt"),
        "Höhe;;\n\"\";\"V1\";\"V2\"\n1;1.200,5;−2\n2;NA;3\n".as_bytes(),
        b"2 2\n| 1 | 2 |\n| 3 | 4 |\n",
        b"A = [1 2; % c\n3, ...\n4];",
        b"2 2\nS#\n.G\n",
        b"x y z\n0 0 1\n1 0 2\n0 1 3\n",
        GRASS.as_bytes(),
        SURFER.as_bytes(),
        XPM.as_bytes(),
        MOVING_AI.as_bytes(),
        PLUMED.as_bytes(),
        COLVARS.as_bytes(),
        b"P2 # c\n2 2 9\n1 2 3 4",
    ];
    prop_oneof![ours, select(others.to_vec()).prop_map(Vec::from)]
}

#[test]
fn truncated_files_never_panic() {
    for_all(150, files(), |bytes| (0..bytes.len()).for_each(|len| assert_survives(&bytes[..len])));
}

#[test]
fn mutated_files_never_panic() {
    let byte = prop_oneof![any::<u8>(), select(&b"\0\xFF\n\"[],;# 09-e"[..])];
    let changes = prop::collection::vec((any::<Index>(), byte, any::<bool>()), 1..4);
    for_all(30_000, (files(), changes), |(mut bytes, changes)| {
        for (place, byte, inserts) in changes {
            let place = place.index(bytes.len());
            bytes.splice(place..place + usize::from(!inserts), [byte]);
        }
        assert_survives(&bytes);
    });
}
