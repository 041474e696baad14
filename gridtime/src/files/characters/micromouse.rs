//! Mazes drawn with lines between their rooms, as micromouse contests publish them.
//!
//! ```text
//! o---o---o
//! | S   G |
//! o---o---o
//! ```

use gridtime_nostd::{Pos, Size};

use super::{Line, is_made_of};
use crate::error::{Error, Result};
use crate::grid::limits::check_size;
use crate::grid::raster::Builder;
use crate::{Document, Place};

const POSTS: [char; 3] = ['o', '+', '.'];

pub(super) fn is_maze(rows: &[Line]) -> bool {
    let is_edge = |(row, _): &Line| row.trim_start().starts_with(POSTS) && row.contains('-');
    rows.len() > 2 && is_edge(&rows[0]) && rows.iter().all(|(row, _)| is_made_of(row, b"o+.-| SGE"))
}

/// Each room, each post and each side between two posts becomes a cell.
pub(super) fn read(rows: &[Line]) -> Result<Document> {
    let posts: Vec<_> = rows[0].0.match_indices(POSTS).map(|(at, _)| at).collect();
    let size = check_size(Size::new(rows.len(), 2 * posts.len() - 1))?;
    let (mut cells, mut starts, mut goals) = (Builder::narrowest(), Vec::new(), Vec::new());
    for (row, &(text, line)) in rows.iter().enumerate() {
        let has_posts =
            posts.iter().all(|&at| text.get(at..).is_some_and(|it| it.starts_with(POSTS)));
        let wants_posts = row % 2 == 0 || row + 1 == rows.len();
        if has_posts != wants_posts || has_posts && row % 2 == 1 {
            let expected = if has_posts { "a row of the maze's rooms" } else { "the maze's posts" };
            return Err(Error::unexpected(expected, text).at_line(line));
        }
        for col in 0..size.cols {
            let post = posts[col / 2];
            let span = if col % 2 == 0 { post..post + 1 } else { post + 1..posts[col / 2 + 1] };
            let marks = &text[span.start.min(text.len())..span.end.min(text.len())];
            let is_wall = marks.contains(POSTS) && has_posts || marks.contains(['-', '|']);
            cells.push((!is_wall).then_some(0.into()))?;
            starts.extend(marks.contains('S').then_some(Pos::new(row, col)));
            goals.extend(marks.contains(['G', 'E']).then_some(Pos::new(row, col)));
        }
    }
    // Unmarked, a micromouse runs from the bottom left to the rooms in the middle.
    let middle =
        |side: usize| [side / 4, (side / 2).saturating_sub(1) / 2].map(|room| 2 * room + 1);
    if starts.is_empty() {
        starts.push(Pos::new(size.rows - 2, 1));
    }
    if goals.is_empty() {
        let cols = middle(size.cols);
        goals.extend(middle(size.rows).iter().flat_map(|&row| cols.map(|col| Pos::new(row, col))));
        goals.sort_by_key(|pos| (pos.row, pos.col));
        goals.dedup();
    }
    let mut document = Document::new(cells.finish(size)?);
    [document.query.starts, document.query.goals] =
        [starts, goals].map(|ends| ends.into_iter().map(Place::Cell).collect());
    Ok(document)
}
