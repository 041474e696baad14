//! Reading the file of `--pairs`.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Result, anyhow, bail, ensure};
use gridtime::gridtime_nostd::Pos;
use gridtime::{MapPoint, Place, Value};

use crate::guard::is_stream;
use crate::terminal::say;

const MOST_BYTES: u64 = 256 << 20;
/// In the order in which they are tried.
const SEPARATORS: [u8; 5] = *b"\t;,| ";
/// How far down the header is looked for.
const MOST_TITLE_ROWS: usize = 20;
const CELL_NAMES: [&str; 4] = ["start_row", "start_col", "goal_row", "goal_col"];
const POINT_NAMES: [&str; 4] = ["start_x", "start_y", "goal_x", "goal_y"];

pub(crate) struct Pair {
    /// Counted from 1.
    pub(crate) line: usize,
    pub(crate) ends: Result<[Place; 2]>,
}

/// A row that is not blank, with its line.
type Record = (usize, Vec<String>);

struct Columns {
    separator: u8,
    /// Where each of the four is, and how many there are in all.
    order: [usize; 4],
    count: usize,
    are_points: bool,
}

pub(crate) fn read(path: &Path) -> Result<Vec<Pair>> {
    let input: Box<dyn Read> =
        if is_stream(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    input.take(MOST_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(
        bytes.len() as u64 <= MOST_BYTES,
        "the list is over the limit of {} MiB",
        MOST_BYTES >> 20
    );
    let text = encoding_rs::UTF_8.decode(&bytes).0.replace("\r\n", "\n").replace('\r', "\n");
    let text = text.trim_end().to_owned() + "\n";

    let (columns, heading) = Columns::of(&text)?;
    let mut records = records(&text, columns.separator);
    if let [_, .., (line, _)] = Vec::from_iter(records.by_ref().take(heading))[..] {
        say(format_args!("note: {}: skipped the title above line {line}", path.display()));
    }
    let (mut pairs, mut records) = (Vec::new(), records.peekable());
    while let Some((line, fields)) = records.next() {
        // A quote that is never closed takes in the rest, down to the line end that was added above.
        let has_line_end = fields.last().is_some_and(|last| last.ends_with('\n'));
        let is_open = has_line_end && records.peek().is_none() && !text.ends_with("\n\"\n");
        ensure!(!is_open, "line {line}: expected a closing quote");
        pairs.try_reserve(1)?;
        pairs.push(Pair { line, ends: columns.ends(&fields) });
    }
    Ok(pairs)
}

fn records(text: &str, separator: u8) -> impl Iterator<Item = Record> {
    let mut reader = csv::ReaderBuilder::new();
    let reader = reader.delimiter(separator).has_headers(false).flexible(true);
    let records = reader.from_reader(text.as_bytes()).into_records().flatten();
    let records = records.filter_map(move |record| {
        // A record's position is that of the blank lines before it.
        let start = record.position()?;
        let blank = text[start.byte() as usize..].bytes().take_while(|&byte| byte == b'\n').count();
        let fields = record.iter().filter(|field| separator != b' ' || !field.is_empty());
        Some((start.line() as usize + blank, Vec::from_iter(fields.map(String::from))))
    });
    records.filter(|(_, fields)| fields.concat().contains(|mark| !" \t,;\"".contains(mark)))
}

impl Columns {
    /// With how many rows the header and the title above it take.
    fn of(text: &str) -> Result<(Self, usize)> {
        let named = SEPARATORS.into_iter().find_map(|separator| {
            let mut top = records(text, separator).take(MOST_TITLE_ROWS).zip(1..);
            top.find_map(|((_, names), rows)| Some((Self::named(&names, separator)?, rows)))
        });
        let bare = SEPARATORS.into_iter().find(|&separator| {
            let is_number = |field: &String| field.trim().parse::<Value>().is_ok();
            let first = records(text, separator).next();
            first.is_some_and(|(_, fields)| fields.len() > 1 && fields.iter().any(is_number))
        });
        let bare = bare.map(|separator| Self {
            separator,
            order: [0, 1, 2, 3],
            count: 4,
            are_points: false,
        });
        let Some((line, _)) = records(text, b',').next() else { bail!("the list has no pairs") };
        named.or(bare.map(|columns| (columns, 0))).ok_or_else(|| {
            let [cells, points] = [CELL_NAMES, POINT_NAMES].map(|names| names.join(","));
            anyhow!("line {line}: expected the header {cells}, or {points}")
        })
    }

    fn named(names: &[String], separator: u8) -> Option<Self> {
        let plain = |name: &str| {
            name.to_lowercase()
                .replace(|mark: char| !mark.is_alphanumeric(), "")
                .replace("column", "col")
        };
        [(CELL_NAMES, false), (POINT_NAMES, true)].into_iter().find_map(|(wanted, are_points)| {
            let [a, b, c, d] =
                wanted.map(|wanted| names.iter().position(|name| plain(name) == plain(wanted)));
            Some(Self { separator, order: [a?, b?, c?, d?], count: names.len(), are_points })
        })
    }

    fn ends(&self, fields: &[String]) -> Result<[Place; 2]> {
        let last = fields.iter().rposition(|field| !field.trim().is_empty());
        let found = last.map_or(0, |last| last + 1);
        let is_whole = found <= self.count && self.order.iter().all(|&column| column < found);
        ensure!(is_whole, "expected {} fields, found {found}", self.count);
        let [a, b, c, d] =
            self.order.map(|column| fields[column].trim_matches([' ', '\t', '\u{A0}', '"']));
        Ok([self.place(a, b)?, self.place(c, d)?])
    }

    fn place(&self, first: &str, second: &str) -> Result<Place> {
        if self.are_points {
            // Spreadsheets that write a decimal comma separate their fields with semicolons.
            let mark = if self.separator == b';' { "," } else { "." };
            let number = |field: &str| field.replacen(mark, ".", 1).parse().map(Value::to_f64);
            return Ok(Place::Point(MapPoint { x: number(first)?, y: number(second)? }));
        }
        let index = |field: &str| {
            let index =
                field.parse::<Value>()?.to_i128().and_then(|index| usize::try_from(index).ok());
            index.ok_or_else(|| {
                anyhow!(
                    "expected a row or a column, found {field}; map coordinates need the header {}",
                    POINT_NAMES.join(",")
                )
            })
        };
        Ok(Place::Cell(Pos::new(index(first)?, index(second)?)))
    }
}
