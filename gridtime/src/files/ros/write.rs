//! Writing a ROS map: a YAML file, and a PGM of the same name.

use std::path::{Path, PathBuf};

use gridtime_nostd::{Pos, Wrap};

use super::{
    Keys, NEIGHBORS, NEIGHBORS_KEY, OCCUPIED, UNKNOWN, USUAL_UNKNOWN, WRAP_KEY, map_frame,
};
use crate::error::{Error, ErrorKind, Result};
use crate::files::atomic::Batch;
use crate::files::sidecar::name_of;
use crate::files::{Sink, pgm};
use crate::progress::Progress;
use crate::{CellType, Document, Format, Georeference, MapPoint, Named, Raster, Value};

/// The greys of Nav2's map saver.
const FREE_GREY: u8 = 254;
const OCCUPIED_GREY: u8 = 0;

pub(in crate::files) fn write(_: &Document, _: Sink) -> Result<()> {
    Err(Error::inexact("a ROS map is two files, so it cannot be written to a stream"))
}

pub(in crate::files) fn image_of(yaml: &Path) -> PathBuf {
    yaml.with_extension("pgm")
}

pub(in crate::files) fn export(
    document: &Document,
    path: &Path,
    batch: &mut Batch,
    progress: &mut Progress,
) -> Result<()> {
    let (raster, image) = (&document.raster, image_of(path));
    let name = name_of(&image).to_string();
    let old = std::fs::read_to_string(path).ok().and_then(|text| Keys::parse(&text).ok());
    let is_own = |old: Keys| old.word("image").is_ok_and(|it| it.trim_start_matches("./") == name);
    if image.exists() && !old.is_some_and(is_own) {
        let kind = ErrorKind::Io(std::io::ErrorKind::AlreadyExists);
        let fault = Error::new(kind, format_args!("the map's image would replace {name}"));
        return Err(fault.advise("choose another name").in_file(path));
    }
    let is_raw = raster.find(|value| value != 0.into()).is_some();
    batch.write(path, |output| {
        let is_misfit = |value| !CellType::U8.holds(value) || value >= OCCUPIED.into();
        Format::RosMap.refuse(raster, "whole numbers from 0 to 99", is_misfit)?;
        Ok(output.write_all(yaml(document, &name, is_raw)?.as_bytes())?)
    })?;

    // Other formats take any wall for no data, and a planner may cross what is unknown.
    let is_robot_map = document.coordinate_system == Some(map_frame());
    let unknown = is_robot_map.then_some(Value::from(UNKNOWN));
    let [unknown_grey, occupied_grey] =
        if is_raw { [UNKNOWN, OCCUPIED] } else { [USUAL_UNKNOWN, OCCUPIED_GREY] };
    let grey = |pos| match raster.get(pos) {
        Some(value) if is_raw => value.to_f64() as u8,
        Some(_) => FREE_GREY,
        None if raster.beneath(pos) == unknown => unknown_grey,
        None => occupied_grey,
    };
    let greys = Document::new(Raster::from_fn(raster.size(), grey)?);
    batch.write(&image, |output| pgm::write(&greys, Sink { output, progress }))
}

fn yaml(document: &Document, image: &str, is_raw: bool) -> Result<String> {
    let rows = document.raster.size().rows;
    let place = document.georeference.unwrap_or(Georeference::bare(rows));
    let ([across, down], [resolution, _]) = (place.steps(), place.cell_size());
    let is_square = (down.x - across.y).hypot(down.y + across.x) < 1e-9 * resolution;
    let is_in_meters = ["", "m"].contains(&&*document.ground().length_unit);
    if !(is_square && is_in_meters) {
        let fault = "a ROS map has square cells in meters, and is not mirrored, unlike this grid";
        return Err(Error::inexact(fault).advise("a .tif can hold it"));
    }
    let MapPoint { x, y } = place.corner(Pos::new(rows, 0));
    let [resolution, x, y, yaw] = [resolution, x, y, across.y.atan2(across.x)]
        .map(|number| format!("{:?}", Value::from(number).rounded().to_f64()));
    // JSON's quoting is YAML's too.
    let image = serde_json::Value::from(image);
    let mode = if is_raw { "raw" } else { "trinary" };
    let mut text = format!(
        "image: {image}\nmode: {mode}\nresolution: {resolution}\norigin: [{x}, {y}, {yaw}]\n\
         negate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n"
    );
    let query = &document.query;
    if query.neighbors != NEIGHBORS {
        text += &format!("{NEIGHBORS_KEY}: {}\n", query.neighbors.name());
    }
    if query.wrap != Wrap::None {
        text += &format!("{WRAP_KEY}: {}\n", query.wrap.name());
    }
    Ok(text)
}
