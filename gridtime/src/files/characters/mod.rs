//! Grids with a character for each cell: rows of digits, mazes and MovingAI maps.

mod micromouse;

use gridtime_nostd::{Pos, Size};

use super::source::Source;
use super::text::{Text, comment_note, is_comment, lines};
use crate::error::{Error, Result, counted};
use crate::grid::limits::check_size;
use crate::grid::raster::Builder;
use crate::{Choice, Document, Layout, MAX_SIDE, Note, Notes, Place};

const DIGITS: &[u8] = b"0123456789#";
const MAZE: &[u8] = b".# SGE";
const MOVING_AI: &str = "type octile";

/// A row's text and the number of its line.
type Line<'a> = (&'a str, usize);

pub(super) fn read(text: &Text, source: &mut Source) -> Result<Option<Document>> {
    let layout = source.options.layout;
    if layout.is_some_and(|layout| layout != Layout::Digits) {
        return Ok(None);
    }
    let mut comments = 0;
    let lines = lines(&text.with_comments).zip(1..).filter(|&(line, _)| {
        let is_remark =
            is_comment(line) && !is_made_of(line, MAZE) && !is_made_of(line.trim(), DIGITS);
        comments += usize::from(is_remark);
        !is_remark && !line.trim().is_empty()
    });
    let mut lines = lines.take(MAX_SIDE + 8);
    let top: Vec<Line> = lines.by_ref().take(2).collect();
    // Most tables are told here, without a pass over the whole text.
    if layout.is_none() && top.iter().all(|(row, _)| row.contains([',', ';'])) {
        return Ok(None);
    }
    let lines: Vec<Line> = top.into_iter().chain(lines).collect();
    let (claimed, untrimmed) = split_size(&lines, source.is_partial);
    let rows: Vec<Line> = untrimmed.iter().map(|&(row, line)| (row.trim(), line)).collect();
    let any = |mark| rows.iter().any(|(row, _)| row.contains(mark));
    let has_spaces = || untrimmed.iter().any(|(row, _)| row.contains(' '));
    let is_maze = rows.iter().all(|(row, _)| is_made_of(row, MAZE));

    let document = if lines.first().is_some_and(|(first, _)| first.trim() == MOVING_AI) {
        source.note("read a MovingAI map, with ground and swamp as 0 and all else as walls");
        read_moving_ai(&rows, &claimed, source)?
    } else if micromouse::is_maze(&lines) {
        source.note("read a maze, with a cell for each room, side and post");
        micromouse::read(&lines)?
    } else if is_maze && (any('.') || any('#') && has_spaces() && rows.len() > 2) {
        source.note("read a maze, with # as a wall and all else as 0");
        read_maze(untrimmed, any('.'), source)?
    } else if layout.is_some() || are_digits(&rows, claimed.len() == 2, &mut source.notes)? {
        let cell = |mark: u8| DIGITS.contains(&mark).then(|| mark.checked_sub(b'0'));
        read_rows(&rows, cell, "a digit or #", source)?
    } else {
        return Ok(None);
    };
    source.notes.extend(comment_note(comments));
    Ok(Some(document))
}

fn read_moving_ai(rows: &[Line], claimed: &[usize], source: &mut Source) -> Result<Document> {
    let cell = |mark| match mark {
        b'.' | b'G' | b'S' => Some(Some(0)),
        b'@' | b'O' | b'T' | b'W' => Some(None),
        _ => None,
    };
    let document = read_rows(rows, cell, "a MovingAI terrain", source)?;
    let size = document.raster.size();
    if claimed != [size.rows, size.cols] {
        return Err(Error::malformed(format_args!(
            "expected the size in the MovingAI header, found {size}"
        )));
    }
    Ok(document)
}

/// Spaces separate the cells of a maze that has dots, and are the floor of one that has none.
fn read_maze(rows: &[Line], has_dots: bool, source: &mut Source) -> Result<Document> {
    let closed_up: Vec<_> = rows
        .iter()
        .map(|(row, _)| row.replace([' ', '\t'], if has_dots { "" } else { "." }))
        .collect();
    let rows: Vec<Line> =
        closed_up.iter().zip(rows).map(|(row, &(_, line))| (&row[..], line)).collect();
    let cell = |mark| MAZE.contains(&mark).then_some((mark != b'#').then_some(0));
    let mut document = read_rows(&rows, cell, ". or #", source)?;
    if let Some(start) = only_place(&rows, &['S'])? {
        document.query.starts = vec![Place::Cell(start)];
    }
    if let Some(goal) = only_place(&rows, &['G', 'E'])? {
        document.query.goals = vec![Place::Cell(goal)];
    }
    Ok(document)
}

fn is_made_of(line: &str, alphabet: &[u8]) -> bool {
    line.bytes().all(|byte| alphabet.contains(&byte))
}

/// Whether rows of equally many digits are cells, and not one column of numbers.
fn are_digits(rows: &[Line], has_size: bool, notes: &mut Notes) -> Result<bool> {
    let size = Size::new(rows.len(), rows.first().map_or(0, |(row, _)| row.len()));
    let is_row = |(row, _): &Line| row.len() == size.cols && is_made_of(row, DIGITS);
    if size.rows < 2 || size.cols < 2 || !rows.iter().all(is_row) {
        return Ok(false);
    }
    let is_no_number =
        |(row, _): &Line| row.starts_with('0') || row.trim_start_matches('#').contains('#');
    if has_size || may_be_digits(size) && size.cols > 4 || rows.iter().any(is_no_number) {
        notes.push(Note::new("took each digit as a cell", [Choice::Layout(Layout::Table)]));
        Ok(true)
    } else if may_be_digits(size) {
        let doubt = Error::malformed("each line may be one number, or a row of digits");
        Err(doubt.settled_by([Layout::Digits, Layout::Table].map(Choice::Layout)))
    } else {
        Ok(false)
    }
}

/// Whether so many digits may well be cells.
pub(super) fn may_be_digits(digits: Size) -> bool {
    digits.rows > 2 && digits.cols > 2
        || digits.rows > 1 && digits.cols > u64::MAX.ilog10() as usize + 1
}

/// The size that a MovingAI header or an exercise's first line gives, and the rows beneath.
fn split_size<'a, 'b>(lines: &'a [Line<'b>], is_partial: bool) -> (Vec<usize>, &'a [Line<'b>]) {
    let numbers = |line: &str| -> Vec<usize> {
        line.split_whitespace().take(3).filter_map(|word| word.parse().ok()).collect()
    };
    match lines {
        [(kind, _), (height, _), (width, _), _, rows @ ..] if kind.trim() == MOVING_AI => {
            ([numbers(height), numbers(width)].concat(), rows)
        }
        [(first, _), rows @ ..] if !rows.is_empty() => {
            let (claimed, height, width) = (numbers(first), rows.len(), rows[0].0.trim().len());
            let is_height =
                |side| side == height || is_partial && side > height && side <= MAX_SIDE;
            let is_size = [width, width.div_ceil(2)]
                .into_iter()
                .take(1 + usize::from(rows[0].0.contains(' ')))
                .any(|width| match claimed[..] {
                    [one, other] => {
                        is_height(one) && other == width || one == width && is_height(other)
                    }
                    [side] => is_height(side),
                    _ => false,
                });
            if is_size && (claimed.len() == 2 || first.trim().len() != width) {
                (claimed, rows)
            } else {
                (Vec::new(), lines)
            }
        }
        _ => (Vec::new(), lines),
    }
}

/// `cell` gives a character's time or wall, or `None` if it is not what is `expected`.
fn read_rows(
    rows: &[Line],
    cell: impl Fn(u8) -> Option<Option<u8>>,
    expected: &str,
    source: &mut Source,
) -> Result<Document> {
    let size = check_size(Size::new(rows.len(), rows.first().map_or(0, |(row, _)| row.len())))?;
    let mut cells = Builder::narrowest();
    for (index, &(row, line)) in rows.iter().enumerate() {
        source.progress.report_count(index, size.rows)?;
        let fault = |expected: &str, found| Error::unexpected(expected, found).at_line(line);
        for (at, mark) in row.bytes().enumerate().take(size.cols) {
            cells.push(cell(mark).ok_or_else(|| fault(expected, &row[at..]))?.map(Into::into))?;
        }
        if row.len() != size.cols {
            return Err(fault(
                &format!("{} as on line {}", counted(size.cols, "cell"), rows[0].1),
                row,
            ));
        }
    }
    cells.finish(size).map(Document::new)
}

/// Where a maze has one of these marks.
fn only_place(rows: &[Line], marks: &[char]) -> Result<Option<Pos>> {
    let mut places = rows.iter().enumerate().flat_map(|(row, &(text, line))| {
        text.match_indices(marks).map(move |(col, mark)| (Pos::new(row, col), mark, line))
    });
    match (places.next(), places.next()) {
        (_, Some((_, mark, line))) => Err(Error::malformed(format_args!(
            "expected one start and one goal, found a further {mark}"
        ))
        .at_line(line)),
        (first, None) => Ok(first.map(|(pos, ..)| pos)),
    }
}
