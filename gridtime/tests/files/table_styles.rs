//! Tables in the usual styles: numbers are never dropped without a note, and its flag keeps them.

use std::cell::Cell;

use gridtime::{Choice, Layout, ReadOptions};
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::{for_all, read, shown, unwatched};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Labels {
    None,
    Words,
    Numbers { first: usize, step: usize },
}

impl Labels {
    fn at(self, index: usize) -> Option<String> {
        match self {
            Self::None => None,
            Self::Words => Some(format!("V{index}")),
            Self::Numbers { first, step } => Some((first + step * index).to_string()),
        }
    }
}

#[derive(Debug)]
struct Table {
    cells: Vec<Vec<u8>>,
    separator: &'static str,
    title: &'static str,
    header: Labels,
    corner: &'static str,
    row_names: Labels,
    /// What one more row begins with.
    extra: Option<&'static str>,
}

impl Table {
    fn text(&self) -> String {
        let line = |name: Option<String>, cells: Vec<String>| {
            name.into_iter().chain(cells).collect::<Vec<_>>().join(self.separator) + "\n"
        };
        let shown = |row: &[u8]| row.iter().map(u8::to_string).collect();
        let mut text = self.title.to_owned();
        if self.header != Labels::None {
            let names = (0..self.cells[0].len()).filter_map(|col| self.header.at(col)).collect();
            text += &line(self.row_names.at(0).map(|_| self.corner.into()), names);
        }
        text.extend(
            self.cells
                .iter()
                .enumerate()
                .map(|(row, cells)| line(self.row_names.at(row), shown(cells))),
        );
        text + &match (self.extra, self.row_names) {
            (Some("#"), names) => {
                format!("#{}", line(names.at(self.cells.len()), shown(&self.cells[0])))
            }
            (Some(total), Labels::Words) => line(Some(total.into()), shown(&self.cells[0])),
            _ => String::new(),
        }
    }

    /// How many numbers the text holds.
    fn numbers(&self) -> usize {
        let text = self.text().replace('#', "").replace(self.separator, "\n");
        text.lines().filter(|field| field.parse::<usize>().is_ok()).count()
    }
}

fn tables() -> impl Strategy<Value = Table> {
    let cells = (2..7_usize, 2..6_usize, select(&[2, 10, 255_u8][..])).prop_flat_map(
        |(rows, cols, end)| prop::collection::vec(prop::collection::vec(0..end, cols), rows),
    );
    let numbers = [(0, 1), (1, 1), (500, 30)].map(|(first, step)| Labels::Numbers { first, step });
    let labels = || select([&[Labels::None, Labels::None, Labels::Words][..], &numbers].concat());
    let parts = (
        cells,
        select(&[",", ";", "\t", " "][..]),
        select(&["", "", "Heights\n\n", "# by hand\n"][..]),
        labels(),
        select(&["", "id", "0", "y\\x"][..]),
        labels(),
        select(&[None, None, Some("#"), Some("Total")][..]),
    );
    parts.prop_map(|(cells, separator, title, header, corner, row_names, extra)| Table {
        cells,
        separator,
        title,
        header,
        corner,
        row_names,
        extra,
    })
}

#[test]
fn numbers_are_dropped_only_with_a_note_whose_choice_keeps_them() {
    let (kept, refused) = (Cell::new(0), Cell::new(0));
    for_all(3000, tables(), |table| {
        let (text, mut options) = (table.text(), ReadOptions::default());
        // Each turn follows the notes of the last. A refusal loses nothing.
        for turn in 0..4 {
            let Ok(opened) = options.read(text.as_bytes(), unwatched) else {
                return refused.set(refused.get() + usize::from(turn == 0));
            };
            let (grid, notes) = (shown(&opened.document.raster), opened.notes);
            if grid.split(' ').filter(|cell| !["/", "#"].contains(cell)).count() == table.numbers()
            {
                return kept.set(kept.get() + usize::from(turn > 0));
            }
            let before = options.clone();
            let keeps = [
                Choice::Header(false),
                Choice::RowNames(false),
                Choice::KeepAll,
                Choice::Layout(Layout::Table),
            ];
            let offered = notes.iter().flat_map(|note| note.choices().to_vec());
            options = offered.filter(|it| keeps.contains(it)).fold(options, ReadOptions::with);
            assert_ne!(options, before, "{text:?} lost numbers: {notes}");
        }
        panic!("no flag keeps the numbers of {text:?}");
    });
    assert!(kept.get() > 500 && refused.get() < 600, "{kept:?} kept, {refused:?} refused");
}

#[test]
fn labels_in_words_leave_exactly_the_cells() {
    for_all(1000, tables(), |table| {
        let words = |labels| if labels == Labels::None { labels } else { Labels::Words };
        let (header, row_names) = (words(table.header), words(table.row_names));
        let table = Table { header, row_names, corner: "id", ..table };
        let rows = table
            .cells
            .iter()
            .map(|row| row.iter().map(u8::to_string).collect::<Vec<_>>().join(" "));
        match read(table.text()) {
            Ok(opened) => {
                assert_eq!(shown(&opened.document.raster), rows.collect::<Vec<_>>().join(" / "));
            }
            Err(error) => assert!(!error.choices().is_empty(), "{error}"),
        }
    });
}
