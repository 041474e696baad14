//! Arrays and data frames that were changed when they were printed, to fit a console.

use gridtime_nostd::Size;

use super::text::{Text, has_either, is_comment, parse_cell};
use crate::error::{Error, ErrorKind, Result};

/// Refuses text that shows a gap among its numbers, or that says how much it leaves out.
pub(super) fn refuse(text: &Text) -> Result<()> {
    const SIGNS: [&str; 6] = ["..", "…", "⋮", " more row", " more variable", "max.print"];
    let text = &*text.with_comments;
    // All but the first have one of these bytes, which numbers lack.
    let is_wordy = has_either(text, [b'm', "…".as_bytes()[0]]);
    let signs = if is_wordy { &SIGNS } else { &SIGNS[..1] };
    if !signs.iter().any(|sign| memchr::memmem::find(text.as_bytes(), sign.as_bytes()).is_some()) {
        return Ok(());
    }
    let says_so = |line: &str| {
        SIGNS[3..].iter().any(|sign| line.contains(sign))
            && line.contains(|next: char| next.is_ascii_digit())
    };
    match text.lines().position(|line| {
        says_so(line) && line.trim_start().starts_with(['#', '[']) || shows_gap(line)
    }) {
        Some(index) => Err(cut_short().at_line(index + 1)),
        None => Ok(()),
    }
}

fn shows_gap(line: &str) -> bool {
    let (mut gaps, mut numbers, mut words) = (0, 0, 0);
    for word in
        line.split([' ', '\t', ',', ';', '|', '│', '┆', '[', ']']).filter(|word| !word.is_empty())
    {
        match word {
            ".." | "..." | "…" | "⋮" => gaps += 1,
            _ if parse_cell(word).is_ok() => numbers += 1,
            _ => words += 1,
        }
    }
    // One word may name the row. More make a sentence.
    gaps > 0 && (words == 0 || words == 1 && numbers > 1) && !is_comment(line)
}

/// The text above pandas's last line, `[3 rows x 4 columns]`, and the size that this gives.
pub(super) fn split_footer(text: &str) -> (&str, Option<Size>) {
    let split = || {
        let (above, footer) = text.trim_end().strip_suffix(" columns]")?.rsplit_once("\n[")?;
        let (rows, cols) = footer.split_once(" rows x ")?;
        Some((above, Some(Size::new(rows.parse().ok()?, cols.parse().ok()?))))
    };
    split().unwrap_or((text, None))
}

/// Names the cause of a table's error, if MATLAB or pandas wrapped or scaled it.
pub(super) fn explain(text: &str, error: Error) -> Error {
    let cause = text.lines().take(10).map(str::trim).find_map(|line| {
        if line.ends_with(" \\") || line.starts_with("Columns 1 ") {
            return Some("broken into blocks of columns");
        }
        line.strip_suffix(" *")?.parse::<f64>().ok().map(|_| "divided by a common factor")
    });
    cause.filter(|_| error.kind() == ErrorKind::Malformed).map_or(error, changed)
}

pub(super) fn cut_short() -> Error {
    changed("cut short")
}

fn changed(how: &str) -> Error {
    Error::malformed(format_args!("the grid was {how} when it was printed"))
        .advise("save it whole, as to_csv, numpy.save, writematrix and write.csv do")
}
