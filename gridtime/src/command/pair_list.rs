//! Reading the file of `--pairs`.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Result, anyhow, bail, ensure};
use gridtime::gridtime_nostd::Pos;
use gridtime::{MapPoint, Place, Value};

use crate::files::is_stream;
use crate::terminal::say;

const MOST_BYTES: u64 = 256 << 20;
const CELL_NAMES: [&str; 4] = ["start_row", "start_col", "goal_row", "goal_col"];
const POINT_NAMES: [&str; 4] = ["start_x", "start_y", "goal_x", "goal_y"];

pub(crate) struct Pair {
    /// Counted from 1.
    pub(crate) line: usize,
    pub(crate) ends: Result<[Place; 2]>,
}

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
    let text = encoding_rs::UTF_8.decode(&bytes).0.replace("\r\n", "\n");
    let is_filled = |(_, line): &(usize, &str)| line.contains(|mark| !" \t,;\"".contains(mark));
    let mut lines = (1..).zip(text.split(['\n', '\r'])).filter(is_filled).peekable();

    // Above the first row with a number there may be a header, and above that a title.
    let has_number = |line: &str| {
        fields(line, separator(line)).iter().any(|field| field.parse::<Value>().is_ok())
    };
    let heading = lines.clone().take(20).position(|(_, line)| Columns::named_by(line).is_some());
    let title: Vec<_> =
        lines.by_ref().take(heading.unwrap_or(0)).map(|(line, _)| line.to_string()).collect();
    if !title.is_empty() {
        say(format_args!(
            "note: {}: skipped line {} above the header",
            path.display(),
            title.join(", ")
        ));
    }
    let Some(&(line, first)) = lines.peek() else { bail!("the list has no pairs") };
    let columns = match Columns::named_by(first) {
        Some(columns) => lines.next().map(|_| columns),
        None => has_number(first).then(|| Columns {
            separator: separator(first),
            order: [0, 1, 2, 3],
            count: 4,
            are_points: false,
        }),
    };
    let columns = columns.ok_or_else(|| {
        anyhow!(
            "line {line}: expected the header {}, or {}",
            CELL_NAMES.join(","),
            POINT_NAMES.join(",")
        )
    })?;
    Ok(lines.map(|(line, text)| Pair { line, ends: columns.ends(text) }).collect())
}

fn separator(line: &str) -> u8 {
    b"\t;,|".iter().copied().find(|mark| line.trim().as_bytes().contains(mark)).unwrap_or(b' ')
}

fn fields(line: &str, separator: u8) -> Vec<String> {
    let mut fields: Vec<String> = if line.contains('"') {
        let mut reader = csv::ReaderBuilder::new()
            .delimiter(separator)
            .has_headers(false)
            .from_reader(line.as_bytes());
        reader
            .records()
            .flatten()
            .flat_map(|record| record.iter().map(|field| field.trim().into()).collect::<Vec<_>>())
            .collect()
    } else {
        line.split(char::from(separator)).map(|field| field.trim().into()).collect()
    };
    fields.retain(|field| separator != b' ' || !field.is_empty());
    fields
}

impl Columns {
    fn named_by(line: &str) -> Option<Self> {
        let plain = |name: &str| {
            name.to_lowercase()
                .replace(|mark: char| !mark.is_alphanumeric(), "")
                .replace("column", "col")
        };
        let separator = separator(line);
        let names: Vec<_> = fields(line, separator).iter().map(|name| plain(name)).collect();
        [(CELL_NAMES, false), (POINT_NAMES, true)].into_iter().find_map(|(wanted, are_points)| {
            let [a, b, c, d] =
                wanted.map(|wanted| names.iter().position(|name| *name == plain(wanted)));
            Some(Self { separator, order: [a?, b?, c?, d?], count: names.len(), are_points })
        })
    }

    fn ends(&self, line: &str) -> Result<[Place; 2]> {
        let fields = fields(line, self.separator);
        let found = fields.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1);
        let is_whole = found <= self.count && self.order.iter().all(|&column| column < found);
        ensure!(is_whole, "expected {} fields, found {found}", self.count);
        let [a, b, c, d] = self.order.map(|column| fields[column].as_str());
        Ok([self.place(a, b)?, self.place(c, d)?])
    }

    fn place(&self, first: &str, second: &str) -> Result<Place> {
        if self.are_points {
            // Spreadsheets that write a decimal comma part their fields with semicolons.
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
