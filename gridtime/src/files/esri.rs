//! ESRI ASCII grids: a header of keys and values, then the cells in any layout.

use std::collections::HashMap;
use std::iter::{Peekable, successors};
use std::str::SplitAsciiWhitespace;

use gridtime_nostd::{Pos, Size};

use super::text::{Text, walls_note, write_cells};
use super::words::{number, read_cells};
use super::{Sink, Source};
use crate::error::{Error, Result, quoted};
use crate::grid::limits::{check_size, parse_side};
use crate::grid::no_data::{NoData, USUAL_NO_DATA, matches_in_text};
use crate::{Document, Format, Georeference, MapPoint, Value};

const KEYS: &[&str] = &[
    "ncols",
    "nrows",
    "xllcorner",
    "yllcorner",
    "xllcenter",
    "yllcenter",
    "cellsize",
    "dx",
    "dy",
    "nodata_value",
];

type Words<'a> = Peekable<SplitAsciiWhitespace<'a>>;

fn key_of(word: &str) -> Option<&'static str> {
    KEYS.iter().copied().find(|key| key.eq_ignore_ascii_case(word))
}

/// The text from the header's first key, if the first lines give `ncols` or `nrows`.
fn find_header<'a>(text: &'a Text) -> Option<&'a str> {
    let mut keys = text.filled_lines().take(2 * KEYS.len()).filter_map(|(index, line)| {
        let mut words = line.split_ascii_whitespace();
        let key = key_of(words.next()?)?;
        key_of(words.next()?).is_none().then_some((key, index))
    });
    let (_, first) = keys.clone().next()?;
    keys.find(|(key, _)| matches!(*key, "ncols" | "nrows"))?;
    Some(&text[text.offset_of(text.lines().nth(first)?)..])
}

pub(super) fn read(text: &Text, source: &mut Source) -> Result<Option<Document>> {
    let Some(start) = find_header(text) else { return Ok(None) };
    source.notes.extend(text.comment_note());
    let title = text[..text.offset_of(start)].trim();
    if !title.is_empty() {
        source.note(format!("skipped {} above the header", quoted(title)));
    }
    let mut words = start.split_ascii_whitespace().peekable();
    let header = Header::read(text, &mut words)?;
    let size = header.size()?;
    let declared = header.parsed("nodata_value", number)?;
    let no_data = declared.unwrap_or(Some(USUAL_NO_DATA.into()));
    let is_wall = |value| no_data.is_some_and(|no_data| matches_in_text(value, no_data));
    let cell = |word: &str| Ok(number(word)?.filter(|&value| !is_wall(value)));
    let mut document = Document::new(read_cells(text, words, size, cell, &mut source.progress)?);
    document.georeference = header.georeference(size.rows)?;
    let walls = document.raster.wall_count();
    document.no_data = no_data.filter(|_| declared.is_some() || walls > 0).map(NoData::Number);
    source.notes.extend(walls_note(walls, "no-data"));
    Ok(Some(document))
}

struct Header<'a> {
    text: &'a Text<'a>,
    values: HashMap<&'static str, &'a str>,
}

impl<'a> Header<'a> {
    fn read(text: &'a Text, words: &mut Words<'a>) -> Result<Self> {
        let mut values = HashMap::new();
        while let Some(word) =
            words.next_if(|word| word.starts_with(char::is_alphabetic) && number(word).is_err())
        {
            let fault = |message: String| Error::malformed(message).at_line(text.line_of(word));
            let key = key_of(word).ok_or_else(|| {
                let expected = format!("a number or one of the keys {}", KEYS.join(", "));
                Error::unexpected(expected, word).at_line(text.line_of(word))
            })?;
            let value =
                words.next().ok_or_else(|| fault(format!("expected a value after {key}")))?;
            if values.insert(key, value).is_some() {
                return Err(fault(format!("expected {key} once, found it twice")));
            }
        }
        Ok(Self { text, values })
    }

    fn parsed<T>(&self, key: &str, parse: impl Fn(&str) -> Result<T>) -> Result<Option<T>> {
        let parse = |word: &&str| {
            parse(word).map_err(|error| error.at(key).at_line(self.text.line_of(word)))
        };
        self.values.get(key).map(parse).transpose()
    }

    fn length(&self, key: &str) -> Result<Option<f64>> {
        self.parsed(key, |word| Ok(number(word)?.map_or(f64::NAN, Value::to_f64)))
    }

    fn size(&self) -> Result<Size> {
        let side = |key| self.parsed(key, parse_side)?.ok_or_else(|| missing(key));
        check_size(Size::new(side("nrows")?, side("ncols")?))
    }

    fn georeference(&self, rows: usize) -> Result<Option<Georeference>> {
        let has_corner = self.values.keys().any(|key| key.contains("llc"));
        if !(has_corner || ["cellsize", "dx", "dy"].iter().any(|key| self.values.contains_key(key)))
        {
            return Ok(None);
        }
        let axis = |corner, center, step| -> Result<(f64, f64)> {
            let step = self
                .length(step)?
                .or(self.length("cellsize")?)
                .ok_or_else(|| missing("cellsize"))?;
            let from_center = self.length(center)?.map(|center| center - step / 2.0);
            let given = self.length(corner)?.or(from_center);
            Ok((given.or((!has_corner).then_some(0.0)).ok_or_else(|| missing(corner))?, step))
        };
        let (x, cell_width) = axis("xllcorner", "xllcenter", "dx")?;
        let (y, cell_height) = axis("yllcorner", "yllcenter", "dy")?;
        Georeference::new(MapPoint { x, y }, rows, cell_width, cell_height).map(Some)
    }
}

fn missing(key: &str) -> Error {
    Error::malformed(format_args!("expected {key} in the header"))
}

pub(super) fn write(document: &Document, Sink { output, progress }: Sink) -> Result<()> {
    let raster = &document.raster;
    Format::EsriAscii.refuse(raster, "finite numbers", Value::is_infinite)?;
    let mut nines =
        successors(Some(i64::from(USUAL_NO_DATA)), |nines| nines.checked_mul(10)?.checked_sub(9));
    let no_data =
        nines.find(|&nines| raster.find(|cell| matches_in_text(cell, nines.into())).is_none());
    let no_data = no_data.map_or("nan".into(), |nines| nines.to_string());

    let Size { rows, cols } = raster.size();
    let place = document.georeference.unwrap_or(Georeference::bare(rows));
    if !place.is_north_up() {
        let fault = "north is not up in this grid, which the ESRI ASCII format cannot say";
        return Err(Error::inexact(fault).advise("a .tif can"));
    }
    let (MapPoint { x, y }, [width, height]) = (place.corner(Pos::new(rows, 0)), place.cell_size());
    writeln!(
        output,
        "ncols         {cols}\nnrows         {rows}\nxllcorner     {x}\nyllcorner     {y}"
    )?;
    // A GeoTIFF's square cells may differ in their last digits, and few programs read dx and dy.
    if (width / height - 1.0).abs() < 1e-12 {
        writeln!(output, "cellsize      {width}")?;
    } else {
        writeln!(output, "dx            {width}\ndy            {height}")?;
    }
    writeln!(output, "NODATA_value  {no_data}")?;
    for row in 0..rows {
        progress.report_count(row, rows)?;
        write_cells(output, raster.row(row), " ", &no_data)?;
        writeln!(output)?;
    }
    Ok(())
}
