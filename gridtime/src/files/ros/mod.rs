//! A robot's map: a YAML file and the image that it names, read as Nav2's map server reads them.

mod keys;
mod write;

use std::io::BufReader;
use std::path::Path;

use gridtime_nostd::{Neighbors, Size};
use image::ImageDecoder;
use image::codecs::bmp::BmpDecoder;

pub(super) use write::{export, image_of, write};

use super::samples::Pixels;
use super::source::Source;
use super::text::walls_note;
use super::{pgm, png};
use crate::error::{Error, Result, counted};
use crate::grid::cell_type::Cells;
use crate::grid::limits::check_size;
use crate::grid::no_data::NoData;
use crate::grid::raster::CellBits;
use crate::grid::unit::Unit;
use crate::{
    CellType, Choice, CoordinateSystem, Document, Georeference, MapPoint, Note, Raster, memory,
};
use keys::{Keys, unexpected};

/// The grey that mapping programs give to what they have not seen.
const USUAL_UNKNOWN: u8 = 205;
const OCCUPIED: u8 = 100;
/// It lies beneath the wall of an unknown cell, so that a written map can tell the two kinds apart.
const UNKNOWN: u8 = u8::MAX;

/// A robot does not squeeze between two corners.
const NEIGHBORS: Neighbors = Neighbors::EightStrict;
/// gridtime's own keys, which a map server ignores.
const NEIGHBORS_KEY: &str = "gridtime_neighbors";
const WRAP_KEY: &str = "gridtime_wrap";

pub(super) fn map_frame() -> CoordinateSystem {
    CoordinateSystem::local("map", Some(Unit::METER))
}

/// Whether the text has a threshold, or else has some key of a map and nothing but keys. A table's
/// title may name an image or a resolution too, but rows follow it.
pub(super) fn claims(head: &[u8]) -> bool {
    let text = encoding_rs::UTF_8.decode(&head[..head.len().min(1 << 13)]).0;
    let mut lines =
        text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
    let entries = lines.clone().flat_map(|line| line.split([',', '{']));
    let keys =
        entries.filter_map(|entry| Some(entry.split_once(':')?.0.trim_matches([' ', '"', '\''])));
    let has_any = |names: &[&str]| keys.clone().any(|key| names.contains(&key));
    let is_entry = |line: &str| {
        let has_key =
            line.starts_with(char::is_alphabetic) && line.contains(':') && !line.contains("[[");
        has_key
            || line == "---"
            || line.strip_prefix("- ").is_some_and(|item| item.parse::<f64>().is_ok())
    };
    has_any(&["free_thresh", "occupied_thresh"])
        || has_any(&["image", "resolution", "negate"]) && lines.all(is_entry)
}

pub(super) fn read(source: &mut Source, head: &[u8]) -> Result<Document> {
    if source.len > head.len() as u64 {
        return Err(Error::malformed(format_args!(
            "expected a ROS map's YAML to be at most {} bytes",
            head.len()
        )));
    }
    let keys = Keys::parse(&encoding_rs::UTF_8.decode(head).0)?;
    let (image, rules) = (keys.word("image")?, Rules::of(&keys)?);
    let ([resolution], [x, y, yaw]) = (keys.numbers("resolution")?, keys.numbers("origin")?);
    let folder = source.path.and_then(Path::parent).ok_or_else(|| {
        Error::malformed(
            "a ROS map's image lies beside its YAML file, so open that file by its name",
        )
    })?;
    let path = folder.join(image);
    let pixels = read_image(source, &path)
        .map_err(|error| error.at(format_args!("its image {}", path.display())))?;

    let (rows, origin) = (pixels.size.rows, MapPoint { x, y });
    let (sin, cos) = (resolution * yaw.sin(), resolution * yaw.cos());
    let steps = [MapPoint { x: cos, y: sin }, MapPoint { x: sin, y: -cos }];
    let place = Georeference::new(origin, rows, resolution, resolution)
        .and_then(|_| Georeference::from_steps(origin, rows, steps));
    let mut document = Document::new(rules.apply(&pixels, source)?);
    document.georeference = Some(place.map_err(|error| error.at("origin and resolution"))?);
    document.coordinate_system = Some(map_frame());
    document.no_data = Some(NoData::Number(UNKNOWN.into()));
    source.metadata.neighbors = Some(keys.named(NEIGHBORS_KEY)?.unwrap_or(NEIGHBORS));
    source.metadata.wrap = keys.named(WRAP_KEY)?;
    Ok(document)
}

fn read_image(source: &mut Source, path: &Path) -> Result<Pixels> {
    source.read_companion(path, |image| {
        let head = image.head()?;
        if png::claims(&head) {
            png::read_pixels(image)
        } else if pgm::claims(&head) {
            pgm::read_pixels(image, &head)
        } else if head.starts_with(b"BM") {
            read_bmp(image)
        } else {
            Err(Error::malformed("expected a PGM, a PNG or a BMP; save the image as one of those"))
        }
    })
}

fn read_bmp(source: &mut Source) -> Result<Pixels> {
    let damaged =
        |error| Error::malformed(format!("the BMP file is damaged or cut short: {error}"));
    let decoder = BmpDecoder::new(BufReader::new(source)).map_err(damaged)?;
    let (cols, rows) = decoder.dimensions();
    let size = check_size(Size::new(rows as usize, cols as usize))?;
    let mut samples = Cells::zeroed(CellType::U8, decoder.total_bytes() as usize)?;
    decoder.read_image(samples.bytes_mut()).map_err(damaged)?;
    Ok(Pixels { size, samples, white: u8::MAX.into() })
}

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Trinary,
    Scale,
    Raw,
}

/// How a grey becomes an occupancy. The map server works in `f32`, which decides ties.
struct Rules {
    mode: Mode,
    negates: bool,
    free: f32,
    occupied: f32,
}

impl Rules {
    fn of(keys: &Keys) -> Result<Self> {
        let mode = if keys.has("mode") { keys.word("mode")? } else { "trinary" };
        let mode = match mode.to_ascii_lowercase().as_str() {
            "trinary" => Mode::Trinary,
            "scale" => Mode::Scale,
            "raw" => Mode::Raw,
            _ => return Err(unexpected("mode", "trinary, scale or raw", mode)),
        };
        let negate = keys.word("negate")?;
        let negates = match negate.to_ascii_lowercase().as_str() {
            "true" | "yes" | "on" | "y" => true,
            "false" | "no" | "off" | "n" => false,
            word => {
                word.parse::<i32>()
                    .map_err(|_| unexpected("negate", "0, 1, true or false", negate))?
                    != 0
            }
        };
        let ([free], [occupied]) = (keys.numbers("free_thresh")?, keys.numbers("occupied_thresh")?);
        if mode != Mode::Raw && (free > occupied || free >= 1.0) {
            return Err(Error::malformed(format_args!(
                "expected free_thresh to be below 1 and at most occupied_thresh, found {free} and {occupied}"
            )));
        }
        Ok(Self { mode, negates, free: free as f32, occupied: occupied as f32 })
    }

    /// From 0 for free to 100 for occupied, or `None` for unknown.
    fn occupancy(&self, grey: u8) -> Option<u8> {
        let light = f32::from(grey) / 255.0;
        let dark = if self.negates { light } else { 1.0 - light };
        match self.mode {
            Mode::Raw => (grey <= OCCUPIED).then_some(grey),
            // The map server frees it under the threshold of 0.25 that its own saver writes.
            Mode::Trinary if grey == USUAL_UNKNOWN && !self.negates => None,
            _ if dark <= self.free => Some(0),
            _ if dark >= self.occupied => Some(OCCUPIED),
            Mode::Trinary => None,
            Mode::Scale => {
                Some(((dark - self.free) / (self.occupied - self.free) * 100.0).round() as u8)
            }
        }
    }

    fn apply(&self, pixels: &Pixels, source: &mut Source) -> Result<Raster> {
        let (opens_unknown, white) = (source.options.open_unknown, u32::from(pixels.white));
        let by_sample = |sample| self.occupancy(((sample * 255 + white / 2) / white) as u8);
        let table = Vec::from_iter((0..=white).map(|sample| by_sample(sample).unwrap_or(UNKNOWN)));
        let mut cells = memory::collected(pixels.iter().map(|(color, opacity)| {
            // A color counts by how light it looks.
            let [red, green, blue] = color.map(usize::from);
            let is_seen = opacity == pixels.white || self.mode == Mode::Raw;
            if is_seen {
                table[(299 * red + 587 * green + 114 * blue + 500) / 1000]
            } else {
                UNKNOWN
            }
        }))?;
        let unknown = cells.iter().filter(|&&cell| cell == UNKNOWN).count();
        source.notes.extend(walls_note(unknown, "unknown").map(|as_walls| match opens_unknown {
            true => Note::from(format!("took {} as free", counted(unknown, "unknown cell"))),
            false => Note::new(as_walls, [Choice::OpenUnknown]),
        }));
        let is_wall = |cell| cell == OCCUPIED || (cell == UNKNOWN && !opens_unknown);
        let walls = CellBits::passing(&cells, is_wall)?;
        let is_zero = |cell| cell == OCCUPIED || (cell == UNKNOWN && opens_unknown);
        cells.iter_mut().for_each(|cell| *cell = if is_zero(*cell) { 0 } else { *cell });
        Ok(Raster::from_parts(pixels.size, cells, walls))
    }
}
